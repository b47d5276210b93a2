/** A slice is megabytes long. Shortening it lets small inputs span several, with records and messages across the cuts. */
import { statSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { Workers } from '../../src/convert/workers.ts';
import { formatNamed } from '../../src/formats/registry.ts';
import { convert } from '../../src/index.ts';

const MOST_BYTES = 2 ** 17;
/** Each format's longest input spans at least so many. */
const LEAST_SLICES = 4;

/** As `convert`. `inputs` are the `{ format, path }` that it will read, in whatever wrapping. */
export async function inSmallSlices(inputs, options) {
  const formats = [...new Set(inputs.map(({ format }) => format))];
  const spies = formats.map((name) => {
    const sizes = inputs.filter(({ format }) => format === name).map(({ path }) => statSync(path).size);
    const bytes = Math.min(MOST_BYTES, Math.floor(Math.max(...sizes) / (LEAST_SLICES + 1)));
    return vi.spyOn(formatNamed(name), 'sliceBytes', 'get').mockReturnValue(bytes);
  });
  const run = vi.spyOn(Workers.prototype, 'run');
  try {
    const summary = await convert(options);
    for (const name of formats) {
      const slices = run.mock.calls.flatMap(([, task]) => (task.format === name && task.slices) || []);
      expect(slices.filter(({ last }) => !last).length, `cuts in ${name}`).toBeGreaterThanOrEqual(LEAST_SLICES - 1);
    }
    return summary;
  } finally {
    for (const spy of [run, ...spies]) spy.mockRestore();
  }
}
