/** Cut and damaged files, byte for byte against the tools that made them. */
import { expect, test } from 'vitest';
import { lines, readBytes, saved } from '../io/support.ts';
import { run } from '../support/command.ts';

const LOG = lines(300_000);
const TEXT = LOG.toString();

const TOOLS = {
  gzip: ['gzip -1 <"$0"', 'gzip -dc <"$0"'],
  zstd: ['zstd -q <"$0"', 'zstd -dc <"$0"'],
  bzip2: ['bzip2 -1 <"$0"', 'bzip2 -dc <"$0"'],
  xz: ['xz -1 <"$0"', 'xz -dc <"$0"'],
  zip: ['zip -q1j - "$0" | cat', 'funzip <"$0"'],
  tar: ['tar -cP "$0"', 'tar -xO <"$0"'],
  'tar.gz': ['tar -czP "$0"', 'tar -xzO <"$0"'],
};

const shell = async (script, bytes) => (await run('sh', ['-c', script, saved(bytes)])).bytes;

test.each(Object.keys(TOOLS))('a cut %s gives true bytes, and all that its own tool gives', async (kind) => {
  const [pack, unpack] = TOOLS[kind];
  const packed = await shell(pack, LOG);
  for (const share of [0.13, 0.5, 0.77, 0.98]) {
    const cut = packed.subarray(0, Math.floor(packed.length * share));
    const { streams, error } = await readBytes(cut);
    const [ours] = Object.values(streams);
    const theirs = (await shell(unpack, cut)).toString();
    expect(error.message).toMatch(/input is cut short/);
    expect(theirs.length).toBeGreaterThan(0);
    expect(TEXT.startsWith(ours) && ours.startsWith(theirs), `${ours.length} and ${theirs.length}`).toBe(true);
  }
});

test.each(['gzip', 'zstd', 'bzip2', 'xz'])('%s with a zeroed sector gives what came before it', async (kind) => {
  const [pack, unpack] = TOOLS[kind];
  const packed = await shell(pack, LOG);
  const at = Math.floor(packed.length * 0.7);
  const before = (await shell(unpack, packed.subarray(0, at))).toString();
  const { streams, error } = await readBytes(packed.fill(0, at, at + 4096));
  expect(error.message).toMatch(/input is (damaged|cut short)/);
  expect(before.length).toBeGreaterThan(LOG.length / 2);
  expect(streams[''].startsWith(before), `${streams[''].length} and ${before.length}`).toBe(true);
});
