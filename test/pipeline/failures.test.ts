import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { IncompleteError } from '../../src/index.ts';
import { LocalStore } from '../../src/io/local-store.ts';
import { convert, MAIN, run, wakeline } from '../support/command.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { log, rawLines, recordsOf, sparseLog, workplace } from './support.ts';

const [A, B] = [1, 2].map((seed) => log(200, seed));
const [SAMPLE, DAMAGED] = [fixture('ais/sample.nm4'), fixture('ais/damaged.nmea')];
const GPS = '$GPZDA,060100.00,17,05,2024,00,00*66\n';
const BAD_CHECKSUM = '!AIVDM,1,1,,B,15M67FC000G?ufbE`FepT@3n00Sa,0*00\n';

function expectFailure({ code, stdout, stderr }, expectedCode, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ code, stdout }).toEqual({ code: expectedCode, stdout: '' });
}

describe.each(['out', 'out.parquet'])('into %s', (name) => {
  const attempt = async (args) => {
    const folder = scratch();
    return { ...(await wakeline(['convert', ...args, '-o', join(folder, name)])), left: filesBelow(folder) };
  };

  test.each([
    ['an empty file', '', [], /nothing to decode: .*input is empty/],
    ['blank lines', '\uFEFF\r\n \r\n', [], /nothing to decode: .*input is empty/],
    ['a decoded CSV', 'mmsi,lat,lon\n257000000,60.1,5.2\n', [], /CSV that is already decoded/],
    ['only bad records', BAD_CHECKSUM, [], /Every record was rejected: 1 bad_checksum.*--ignore-checksums/],
    ['another format than was said', A, ['--format', 'sbs'], /Nothing in .*input can be decoded as sbs/],
    ['damage under --strict', A + BAD_CHECKSUM + B, ['--strict'], `bad_checksum) at byte ${A.length}`],
  ])('%s fails with its cause, and leaves no file', async (_, content, flags, cause) => {
    const result = await attempt([workplace().write('input', content), ...flags]);
    expectFailure(result, 1, cause);
    expect(result.left).toEqual([]);
  });

  test('a missing file is named before anything is converted', async () => {
    const result = await attempt([SAMPLE, 'no-such.nm4']);
    expectFailure(result, 1, /no-such\.nm4.*no such file/);
    expect(result.left).toEqual([]);
  });

  test('an output that cannot be made is named', async () => {
    const output = join(workplace().write('a file', ''), name);
    expectFailure(await wakeline(['convert', SAMPLE, '-o', output]), 1, /Cannot (write|use) .*a file.*not a directory/);
  });

  test('a write that the system refuses leaves no file', async () => {
    const folder = scratch();
    const args = [process.execPath, MAIN, 'convert', SAMPLE, '-o', join(folder, name)];
    expectFailure(
      await run('sh', ['-c', 'ulimit -f 64; exec "$@"', 'sh', ...args]),
      1,
      /Cannot write .*file too large/,
    );
    expect(filesBelow(folder)).toEqual([]);
  });

  test('an abort rejects with its reason, and leaves no file', async () => {
    const [place, folder, controller] = [workplace(), scratch(), new AbortController()];
    place.write('a', sparseLog(18e6));
    const options = { output: join(folder, name), signal: controller.signal, onProgress: () => controller.abort() };
    await expect(place.convert(options)).rejects.toMatchObject({ name: 'AbortError' });
    await expect(place.convert(options)).rejects.toMatchObject({ name: 'AbortError' });
    expect(filesBelow(folder)).toEqual([]);
  });

  test('--dry-run prints the plan, and writes nothing', async () => {
    const result = await attempt([SAMPLE, '--dry-run']);
    expect(result).toMatchObject({ code: 0, stdout: `convert  ${SAMPLE}  (ais)\n`, left: [] });
  });
});

test.each(['put', 'create', 'move'])('a disk that is full at %s is named, and the rerun finishes', async (step) => {
  const place = workplace();
  place.write('a', A);
  const full = Object.assign(new Error("ENOSPC: no space left on device, write 'x'"), { code: 'ENOSPC' });
  const spy = vi.spyOn(LocalStore.prototype, step).mockRejectedValueOnce(full);
  const failure = await place.convert().catch((error) => error);
  spy.mockRestore();
  expect(failure).toMatchObject({ code: 'output', message: `Cannot write ${place.out}: no space left on device` });
  expect(filesBelow(dirname(place.out)).filter((path) => path.endsWith('.parquet'))).toEqual([]);
  await place.convert();
  expect(await rawLines(place.out)).toEqual(recordsOf(A));
});

test('an abort with a reason of its own rejects with that', async () => {
  const [place, controller, reason] = [workplace(), new AbortController(), new Error('enough')];
  place.write('a', sparseLog(9e6));
  await expect(place.convert({ signal: controller.signal, onProgress: () => controller.abort(reason) })).rejects.toBe(
    reason,
  );
});

test('an interrupt ends a wait for stdin, and leaves no file', async () => {
  const folder = scratch();
  const child = spawn(process.execPath, [MAIN, 'convert', '-', '-o', join(folder, 'one.parquet')]);
  // More than a pipe holds, so the command is reading by the time it has all been taken.
  await new Promise((resolve) => child.stdin.write(sparseLog(1e6), resolve));
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(filesBelow(folder)).toEqual([]);
});

test('a stream that fails stops the run', async () => {
  const output = new Writable({ write: (_chunk, _encoding, done) => done(new Error('gone')) }).on('error', () => {});
  await expect(workplace().convert({ inputs: [SAMPLE], output })).rejects.toThrow('Cannot write the stream: gone');
});

test('an existing file is kept, unless --overwrite is given, which also removes its old rejects', async () => {
  const folder = scratch();
  const output = join(folder, 'one.parquet');
  await convert([DAMAGED, '-o', output]);
  const before = readFileSync(output);
  expectFailure(await wakeline(['convert', SAMPLE, '-o', output]), 1, /one\.parquet exists. Add --overwrite/);
  expectFailure(await wakeline(['convert', SAMPLE, '-o', output, '--dry-run']), 1, /one\.parquet exists/);
  expect(readFileSync(output).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(['one.parquet', 'one.rejects.parquet']);
  await convert([workplace().write('a', A), '-o', output, '--overwrite']);
  expect(await rawLines(output)).toEqual(recordsOf(A));
});

test("a table's folder with files of another's is refused", async () => {
  const place = workplace();
  mkdirSync(join(place.out, 'ais_positions'), { recursive: true });
  writeFileSync(join(place.out, 'ais_positions/theirs.parquet'), '');
  await expect(place.convert({ inputs: [SAMPLE] })).rejects.toThrow(/theirs\.parquet, which no manifest lists/);
});

test('--strict lets records of other kinds pass', async () => {
  const place = workplace();
  place.write('a', `# a comment\n${A}${GPS}`);
  expect(await place.convert({ strict: true })).toMatchObject({ rejects: { comment: 1, other_sentence: 1 } });
});

test('a cut archive gives what it holds, is named, and fails the run once the others are done', async () => {
  const place = workplace();
  const packed = gzipSync(A);
  place.write('a.gz', packed.subarray(0, packed.length / 2));
  place.write('b', B);
  const { code, stdout, stderr } = await wakeline(['convert', place.folder, '-o', place.out, '--json']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/a\.gz.*cut/);
  const kept = await rawLines(place.out);
  expect(JSON.parse(stdout).records).toBe(kept.length);
  const saved = kept.slice(0, -recordsOf(B).length).join('\n');
  expect(saved.length).toBeGreaterThan(A.length / 4);
  expect(kept).toEqual(recordsOf(`${A.slice(0, saved.length)}\n${B}`));
  await expect(place.convert()).rejects.toBeInstanceOf(IncompleteError);
});

describe('an input with only bad records', () => {
  test('is kept in the rejects if another input gives rows, in this run or an earlier one', async () => {
    const place = workplace();
    place.write('a', A);
    await place.convert();
    place.write('b', BAD_CHECKSUM);
    expect(await place.convert()).toMatchObject({ records: 1, rejected: 1, skipped: 1 });
    expect(await rawLines(place.out)).toEqual(recordsOf(A + BAD_CHECKSUM));
  });

  test('is kept even if it has a unit of work to itself', async () => {
    const place = workplace();
    place.write('a', readFileSync(fixture('sbs/readsb.sbs')));
    place.write('b', BAD_CHECKSUM);
    await place.convert({ maxFileSize: 5000 });
    expect(await rawLines(place.out, { format: 'ais' })).toEqual(recordsOf(BAD_CHECKSUM));
  });

  test('fails the run however long it is', async () => {
    const place = workplace();
    place.write('a', sparseLog(9e6));
    await expect(place.convert({ format: 'sbs', maxFileSize: 100_000 })).rejects.toThrow(/Every record was rejected/);
    expect(existsSync(place.out) ? filesBelow(place.out) : []).toEqual([]);
  });
});

test.each([
  [[SAMPLE], /required option '-o/],
  [[SAMPLE, '-o', 'out', '--threads', '0'], /--threads/],
  [[SAMPLE, '-o', 'out', '--timezone', 'Mars/Olympus'], /Mars\/Olympus/],
  [[SAMPLE, '-o', 'out', '--table', 'adsb_messages'], /no ais table "adsb_messages"/],
  [[SAMPLE, '-o', 'out.parquet', '--partition', 'day'], /--partition needs a dataset/],
  [[SAMPLE, '-o', '-', '--json'], /Leave out --json/],
  [[SAMPLE, fixture('sbs/readsb.sbs'), '-o', 'out.parquet'], /holds one table/],
  [[fixture('f1/race-2025.pcap'), '-o', 'out.parquet'], /Add --table/],
])('wrong call %# exits 2', async (args, cause) => {
  const cwd = scratch();
  expectFailure(await wakeline(['convert', ...args], { cwd }), 2, cause);
  expect(filesBelow(cwd)).toEqual([]);
});

test('the summary goes to stderr, as JSON to stdout, and with --quiet nowhere', async () => {
  const runWith = (...flags) => wakeline(['convert', DAMAGED, '-o', scratch(), ...flags]);
  const [plain, json, quiet] = [await runWith(), await runWith('--json'), await runWith('--quiet')];
  expect(plain).toMatchObject({ code: 0, stdout: '' });
  expect(plain.stderr).toMatch(/^142 records.*Damaged records.*1 {2}bad_checksum +!AIVDM.*other kinds.*# receiver/s);
  expect(json.stderr).toBe('');
  expect(JSON.parse(json.stdout)).toMatchObject({
    ...{ records: 142, decoded: 131, rejected: 11, duplicates: 0, filtered: 0, seconds: expect.any(Number) },
    tables: { ais_positions: 131 },
    rejects: { bad_checksum: 1, orphan_fragment: 2 },
  });
  expect(quiet).toMatchObject({ code: 0, stdout: '', stderr: '' });
});

test('progress rises to the size of the inputs', async () => {
  const [place, seen] = [workplace(), []];
  const inputs = [sparseLog(18e6), gzipSync(A), B];
  for (const [i, content] of inputs.entries()) place.write(String(i), content);
  const { records } = await place.convert({ onProgress: (progress) => seen.push(progress) });
  const bytes = inputs.reduce((sum, { length }) => sum + length, 0);
  expect(seen.at(-1)).toEqual({ bytes, totalBytes: bytes, records });
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual(seen.toSorted((a, b) => a.bytes - b.bytes));
});
