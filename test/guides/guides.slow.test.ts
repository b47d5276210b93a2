/** Follows each guide in a folder of its own. A `text` block is what the `sh` block before it prints on stdout. */
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { succeed } from '../support/command.ts';
import { ROOT, scratch } from '../support/files.ts';
import { withWakelineOnPath } from '../support/installed.ts';
import { writeJourneys } from '../support/journeys.ts';

const GUIDES = join(ROOT, 'docs/guides');

/** What writes the files that a guide starts from, where they are not the journeys. */
const INPUTS = {
  'compare-laps.md': (cwd) => cpSync(join(ROOT, 'fixtures/f1'), join(cwd, 'fixtures/f1'), { recursive: true }),
};

test.each(readdirSync(GUIDES).filter((name) => name.endsWith('.md')))('%s prints what it shows', async (name) => {
  const page = readFileSync(join(GUIDES, name), 'utf8');
  const blocks = [...page.matchAll(/^```sh\n(.*?)^```\n(?:\n?```text\n(.*?)^```\n)?/gms)];
  const shown = blocks.filter(([, , prints]) => prints !== undefined);
  expect(page.match(/^\s*```(sh|text)$/gm), 'no block is passed over').toHaveLength(blocks.length + shown.length);
  expect(shown).not.toEqual([]);

  const cwd = scratch();
  await (INPUTS[name] ?? writeJourneys)(cwd);
  const env = withWakelineOnPath();
  for (const [, code, prints] of blocks) {
    const printed = await succeed('bash', ['-euo', 'pipefail', '-c', code], { cwd, env });
    if (prints !== undefined) expect(printed, code).toBe(prints);
  }
});
