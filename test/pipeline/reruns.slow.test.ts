import { appendFileSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sentences } from '../../scripts/ais/encoder.ts';
import { EVERY_TYPE } from '../../scripts/ais/every-type.ts';
import { compact, verify } from '../../src/index.ts';
import { digestsOf } from '../contract/digests.ts';
import { convert, wakeline } from '../support/command.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { log, rawLines, recordsOf, sparseLog, watched, workplace } from './support.ts';

const [A, B, C] = [1, 2, 3].map((seed) => log(200, seed));
const half = (text) => text.slice(0, text.indexOf('\n', text.length / 2) + 1);
const partsOf = (out) => filesBelow(out).filter((path) => path.endsWith('.parquet'));
const conflict = (message) => ({ code: 'conflict', message: expect.stringMatching(message) });

/** The dataset has the rows that one run over today's inputs gives, in the same order. */
async function expectAsIfOnce(place) {
  const once = join(scratch(), 'once');
  await place.convert({ output: once });
  expect(await digestsOf(place.out)).toEqual(await digestsOf(once));
  expect(await verify(place.out)).toMatchObject({ faults: [] });
}

test('what is done is skipped, also when it was touched, renamed or compressed, and what is new is added', async () => {
  const place = workplace();
  const [a, b] = [place.write('a', A), place.write('b', B)];
  await place.convert();
  const files = filesBelow(place.out);
  expect(await place.convert()).toMatchObject({ records: 0, skipped: 2 });
  expect(filesBelow(place.out)).toEqual(files);

  utimesSync(a, 1, 1);
  rmSync(b);
  place.write('b.gz', gzipSync(B));
  place.write('c', C);
  expect(await place.convert()).toMatchObject({ records: recordsOf(C).length, skipped: 2 });
  expect(await rawLines(place.out)).toEqual(recordsOf(A + B + C));
});

test('a dataset takes two copies of a log once, and a single file takes what it is given', async () => {
  const place = workplace();
  place.write('a', A);
  place.write('copy', A);
  const records = recordsOf(A).length;
  expect(await place.convert()).toMatchObject({ records, skipped: 1 });
  const output = join(scratch(), 'one.parquet');
  expect(await place.convert({ output })).toMatchObject({ records: 2 * records, skipped: 0 });
  expect(await rawLines(output)).toEqual(recordsOf(A + A));
});

test('stdin always appends, and raw keeps the runs apart', async () => {
  const { out } = workplace();
  for (const input of [A, B, A]) await convert(['-', '-o', out], { input });
  expect(await rawLines(out)).toEqual(recordsOf(A + B + A));
});

test('a large file is resumed where a kill left it, as --dry-run says', async () => {
  const place = workplace();
  const text = sparseLog(18e6);
  const args = ['convert', place.write('a', text), '-o', place.out, '--max-file-size', '500kB'];
  // The first conditional write is the file that bars version 1.
  expect(await watched(args, { KILL_AT: 'commit:3' })).toMatchObject({ code: null });
  const [{ action, from }] = JSON.parse((await wakeline([...args, '--dry-run', '--json'])).stdout).plan;
  expect(action).toBe('resume');
  expect(from).toBeGreaterThan(text.length / 3);
  const { records } = await place.convert();
  // A fragment that was waiting at the cut is counted with the rest of its message.
  expect(records - recordsOf(text.slice(from)).length).toBeOneOf([0, 1]);
  await expectAsIfOnce(place);
});

describe('a log that grows', () => {
  const [first, second] = sentences(EVERY_TYPE[5]);
  const ais = Buffer.from(`${half(A)}# a comment\n${first}\n${second}\n${A.slice(half(A).length)}`);
  const file = (path) => readFileSync(fixture(path));
  const sbs = file('sbs/readsb.sbs');

  test.each([
    ['after a line', ais, [half(A).length]],
    ['before a line ending', ais, [half(A).length - 1]],
    ['inside a sentence', ais, [half(A).length - 20]],
    ['between two fragments, and twice inside the second', ais, [0, 9, 20].map((i) => ais.indexOf(second) + i)],
    ['inside an SBS line', sbs, [sbs.indexOf('MSG', 9000) + 20]],
    ['inside a Beast frame, between two halves of a position', file('modes/traffic.beast'), [9001]],
    ['inside a captured packet', file('f1/start-2018.pcapng'), [9001]],
  ])('has each record stored once, if it ended %s', async (_, bytes, cuts) => {
    const place = workplace();
    for (const end of [...cuts, bytes.length]) {
      place.write('feed.log', bytes.subarray(0, end));
      await place.convert();
    }
    await expectAsIfOnce(place);
    expect(await place.convert()).toMatchObject({ records: 0 });
  });

  test('takes back only its own cut line, when several logs share a file of rejects', async () => {
    const place = workplace();
    const logs = ['a', 'b', 'c'].map((name) => [name, `# ${name}\n${A}`]);
    for (const [name, text] of logs) place.write(name, text.slice(0, -20));
    await place.convert();
    for (const [name, text] of logs.slice(1)) {
      place.write(name, text);
      await place.convert();
    }
    await expectAsIfOnce(place);
  });

  test('takes back a cut line that compact has merged with other rejects', async () => {
    const place = workplace();
    for (const [name, text] of Object.entries({ a: A, b: B })) {
      place.write(name, `# ${name}\n${text.slice(0, -20)}`);
      await place.convert();
    }
    await compact(place.out, { threads: 1 });
    expect(partsOf(place.out).filter((path) => path.startsWith('rejects/'))).toHaveLength(1);
    place.write('b', `# b\n${B}`);
    await place.convert();
    await expectAsIfOnce(place);
  });

  test('is completed when a cut download of it is', async () => {
    const place = workplace();
    const packed = gzipSync(A);
    place.write('a.gz', packed.subarray(0, packed.length / 2));
    await expect(place.convert()).rejects.toMatchObject({ code: 'input' });
    place.write('a.gz', packed);
    await place.convert();
    await expectAsIfOnce(place);
  });

  test('is neither doubled nor lost when logrotate compresses it and starts another', async () => {
    const place = workplace();
    place.write('feed.log', half(A).slice(0, -20));
    await place.convert();
    place.write('feed.log.1.gz', gzipSync(A));
    for (const text of ['', '\r\n', `\r\n${half(B)}`, `\r\n${B}`]) {
      place.write('feed.log', text);
      await place.convert();
    }
    rmSync(join(place.folder, 'feed.log.1.gz'));
    await place.convert();
    expect(await rawLines(place.out)).toEqual(recordsOf(A + B));
  });

  test('is told from others that start with the same header', async () => {
    const place = workplace();
    const header = '# logger 1.0\n';
    place.write('0', A);
    for (const [day, text] of ['', B, '', C, ''].entries()) {
      place.write(`day ${day}`, header + text);
      // A header alone does not show the format.
      await place.convert({ format: 'ais' });
    }
    const messages = (await rawLines(place.out)).filter((line) => !line.startsWith('#'));
    expect(messages).toEqual(recordsOf(A + B + C));
    expect(await verify(place.out)).toMatchObject({ faults: [] });
  });
});

test.each([
  ['in its first bytes', (text) => `#${text.slice(1)}`, /bytes 0 to \d+ differ/],
  ['further on', (text) => `${text.slice(0, 9000)}#${text.slice(9001)}${C}`, /bytes 0 to \d+ differ/],
  ['by being cut', half, /it had \d+ bytes and now has \d+/],
])('an input that changed %s is refused with the remedy, and the others are converted', async (_, change, how) => {
  const place = workplace();
  place.write('a', A);
  await place.convert();
  place.write('a', change(A));
  place.write('b', B);
  const failure = await place.convert().catch((error) => error);
  expect(failure).toMatchObject(conflict(/a has changed since it was converted.*--replace.*--overwrite/));
  expect(failure.message).toMatch(how);
  expect(await rawLines(place.out)).toEqual(recordsOf(A + B));
});

test('other options are refused and named, unless they only concern the work', async () => {
  const place = workplace();
  const a = place.write('a', A);
  await place.convert();
  const files = filesBelow(place.out);
  await expect(place.convert({ raw: false })).rejects.toMatchObject(
    conflict(/leave out --no-raw.*convert .* -o NEW --no-raw/),
  );
  await expect(place.convert({ partition: ['day'] })).rejects.toMatchObject(conflict(/--partition.*--overwrite/));
  await expect(place.convert({ source: 'roof' })).rejects.toMatchObject(conflict(/without --source.*--replace/));
  expect(filesBelow(place.out)).toEqual(files);
  appendFileSync(a, B);
  await place.convert({ threads: 2, rowGroupSize: 50, writer: 'parquet-wasm' });
  expect(await rawLines(place.out)).toEqual(recordsOf(A + B));
});

test('--overwrite removes only what Wakeline wrote, and only once there is something new', async () => {
  const place = workplace();
  place.write('a', A);
  await place.convert({ partition: ['hour'] });
  const old = partsOf(place.out);
  const mine = ['notes.txt', 'ais_positions/notes.txt'].map((name) => join(place.out, name));
  for (const path of mine) writeFileSync(path, 'mine');
  await expect(place.convert({ inputs: [mine[0]], overwrite: true })).rejects.toThrow(/Nothing in/);
  expect(partsOf(place.out)).toEqual(old);

  place.write('a', B);
  await place.convert({ overwrite: true });
  expect(await rawLines(place.out)).toEqual(recordsOf(B));
  expect(partsOf(place.out).filter((path) => old.includes(path))).toEqual([]);
  expect(mine.map(existsSync)).toEqual([true, true]);
});

test('processes share a dataset, also while they take back rejects from one file', async () => {
  const place = workplace();
  const logs = Object.entries({ a: A, b: B, c: C });
  const together = (...paths) => Promise.all(paths.map((path) => convert([path, '-o', place.out, '--threads', 1])));
  for (const [name, text] of logs) place.write(name, half(text).slice(0, -20));
  await place.convert();
  await together(...logs.map(([name, text]) => place.write(name, text)));
  await expectAsIfOnce(place);
});

test('processes start a dataset together, and two on the same input double nothing', async () => {
  const place = workplace();
  const [a, b] = [place.write('a', A), place.write('b', B)];
  await Promise.all([a, b, a].map((path) => convert([path, '-o', place.out, '--threads', 1])));
  expect(await rawLines(place.out)).toEqual(recordsOf(A + B));
});

test('work whose staged file was deleted after a kill is done again', async () => {
  const place = workplace();
  const killed = await watched(['convert', place.write('a', A), '-o', place.out], { KILL_AT: 'move:2' });
  expect(killed.code).toBe(null);
  const staged = filesBelow(place.out).filter((path) => path.endsWith('.tmp'));
  expect(staged.length).toBeGreaterThan(1);
  rmSync(join(place.out, staged[0]));
  await place.convert();
  await expectAsIfOnce(place);
});
