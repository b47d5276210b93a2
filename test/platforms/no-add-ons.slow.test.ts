/** A machine for which no native add-on is built. Node's --no-addons hides them all, on every thread. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { journalled, receiver, rowCount, startCapture } from '../support/capture.ts';
import { wakeline } from '../support/command.ts';
import { fixture, scratch } from '../support/files.ts';

const SBS = fixture('sbs/readsb.sbs');
const BYTES = readFileSync(SBS);
const LINES = BYTES.toString().trim().split(/\r?\n/);
const BARE = { NODE_OPTIONS: '--no-addons' };

async function succeed(...args) {
  const { code, stdout, stderr } = await wakeline(args, { env: BARE });
  expect(code, stderr).toBe(0);
  return stdout;
}

test.each(['snappy', 'zstd'])('convert, compact, verify, info and raw work with %s', async (codec) => {
  const dataset = join(scratch(), 'flights');
  await succeed('convert', SBS, fixture('sbs/producers.sbs'), '-o', dataset, '--compression', codec, '--threads', 2);
  const rows = await rowCount(dataset, 'adsb_messages');
  await succeed('compact', dataset);
  await succeed('verify', dataset);
  expect(await succeed('info', dataset)).toContain('adsb_messages');
  expect((await succeed('raw', dataset)).split(/\r?\n/)).toEqual(expect.arrayContaining(LINES));
  expect(await rowCount(dataset, 'adsb_messages')).toBe(rows);
});

test.each([
  ['query', 'select 1'],
  ['report', '--output=page.html'],
])('%s says that it needs DuckDB', async (command, argument) => {
  const { code, stderr } = await wakeline([command, '.', argument], { env: BARE, cwd: scratch() });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`"wakeline ${command}" needs DuckDB`)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

// Only Linux is sure to have the program flock.
test.runIf(process.platform === 'linux').each([
  ['without', 'without', BARE, BARE],
  ['with', 'without', {}, BARE],
  ['without', 'with', BARE, {}],
])('a capture %s add-ons keeps out one %s, until it is killed', async (_, __, firstEnv, env) => {
  const [server, dataset] = [await receiver(), join(scratch(), 'flights')];
  const first = await startCapture(server.url, dataset, ['--format', 'sbs'], { env: firstEnv });
  (await server.connection()).write(BYTES);
  await journalled(dataset, BYTES);
  const refused = await wakeline(['capture', server.url, '-o', dataset, '--format', 'sbs'], { env });
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('Another capture is running')]);
  await first.kill();
  await (await startCapture(server.url, dataset, ['--format', 'sbs'], { env })).stop();
  expect(await rowCount(dataset, 'adsb_messages')).toBe(LINES.length);
});

test('a capture that has no way to lock its journal says what to install', async () => {
  const args = ['capture', (await receiver()).url, '-o', join(scratch(), 'flights')];
  const { code, stderr } = await wakeline(args, { env: { ...BARE, PATH: scratch() } });
  expect([code, stderr]).toEqual([1, expect.stringContaining('Install util-linux or BusyBox')]);
});
