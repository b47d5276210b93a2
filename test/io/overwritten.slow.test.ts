import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { open } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { convert } from '../../src/convert/convert.ts';
import { findInputs } from '../../src/io/find-inputs.ts';
import { wakeline } from '../support/command.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';
import { lines, readInput, saved } from './support.ts';

const [OLD, NEW] = [lines(250_000, 1), lines(260_000, 2)];
const MESSAGE = 'was overwritten or truncated while it was being read. Run again when it is whole.';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** Lets another process `act` once, before the first read of `path` from `offset` on, or just after that read. */
async function duringRead(path, offset, act, isAfter = false) {
  const handle = await open(path);
  const { ino } = await handle.stat();
  await handle.close();
  const prototype = Object.getPrototypeOf(handle);
  const { read } = prototype;
  const hook = { hasActed: false };
  /** Gives what to do after the read. */
  const beforeRead = (fd, position) => {
    const isDue = !hook.hasActed && position >= offset && fs.fstatSync(fd).ino === ino;
    hook.hasActed ||= isDue;
    if (isDue && !isAfter) act();
    return (result) => {
      if (isDue && isAfter) act();
      return result;
    };
  };
  vi.spyOn(prototype, 'read').mockImplementation(async function (...args) {
    return beforeRead(this.fd, args[3])(await read.apply(this, args));
  });
  // A small file is read this way.
  const { readSync } = fs;
  vi.spyOn(fs, 'readSync').mockImplementation((...args) => beforeRead(args[0], args[4])(readSync(...args)));
  syncBuiltinESMExports();
  return hook;
}

/** Packs bytes as the file `a.log`, with a command that writes the file `packed.out`. */
function packedBy(program, args, bytes) {
  const cwd = dirname(saved(bytes, 'a.log'));
  execFileSync(program, [...args, 'packed.out', 'a.log'], { cwd });
  return fs.readFileSync(join(cwd, 'packed.out'));
}
const tar = (bytes) => packedBy('tar', ['-cf'], bytes);
const sevenZip = (type) => (bytes) =>
  packedBy(process.execPath, [join(ROOT, 'node_modules/7z-wasm/cli.js'), 'a', '-mx1', `-t${type}`], bytes);

describe.each([
  ['plain', (bytes) => bytes],
  ['gzip', gzipSync],
  ['bzip2', sevenZip('bzip2')],
  ['tar', tar],
  ['tar.gz', (bytes) => gzipSync(tar(bytes))],
  ['zip', sevenZip('zip')],
  ['7z', sevenZip('7z')],
])('a %s file', (_, pack) => {
  const [before, after] = [pack(OLD), pack(NEW)];

  test.each([
    ['copied over', (path) => fs.writeFileSync(path, after)],
    ['written over without truncation', (path) => fs.writeFileSync(path, after, { flag: 'r+' })],
    ['emptied', (path) => fs.truncateSync(path)],
    ['cut ahead of the reader', (path) => fs.truncateSync(path, before.length - 20_000)],
  ])('that is %s gives only old bytes, and then an error', async (_, change) => {
    const path = saved(before);
    await duringRead(path, 100_000, () => change(path));
    const { streams, error } = await readInput(path);
    expect(error).toMatchObject({ code: 'input', message: `${path} ${MESSAGE}` });
    for (const text of Object.values(streams)) expect(OLD.toString().startsWith(text)).toBe(true);
  });

  test.each([
    ['touched', (path) => fs.utimesSync(path, 1, 1)],
    ['renamed', (path) => fs.renameSync(path, `${path}.1`)],
    ['replaced by a rename', (path) => fs.renameSync(saved(after), path)],
  ])('that is %s is read whole', async (_, change) => {
    const path = saved(before);
    const hook = await duringRead(path, 1, () => change(path));
    const { streams, error } = await readInput(path);
    expect([hook.hasActed, error]).toEqual([true, undefined]);
    expect(Object.values(streams).join() === OLD.toString()).toBe(true);
  });
});

test('a log that grows is read to its new end', async () => {
  const path = saved(OLD);
  await duringRead(path, 1, () => fs.appendFileSync(path, NEW));
  const { streams, error } = await readInput(path);
  expect(error).toBeUndefined();
  expect(streams[''] === `${OLD}${NEW}`).toBe(true);
});

test('an overwrite is noticed behind a long banner that both logs have', async () => {
  const banner = '# banner\n'.repeat(2000);
  const path = saved(banner + OLD);
  await duringRead(path, 100_000, () => fs.writeFileSync(path, banner + NEW));
  expect((await readInput(path)).error.message).toBe(`${path} ${MESSAGE}`);
});

test('a small file that is overwritten during its only read gives nothing', async () => {
  const path = saved('old\n');
  await duringRead(path, 0, () => fs.writeFileSync(path, 'new\n'), true);
  expect(await readInput(path)).toMatchObject({ streams: { '': '' }, error: { message: `${path} ${MESSAGE}` } });
});

test('a file that shrinks before it is opened is an error, unless a rename has replaced it', async () => {
  const paths = [saved(OLD), saved(OLD)];
  const [cut, replaced] = await findInputs(paths);
  fs.truncateSync(paths[0]);
  fs.renameSync(saved('new\n'), paths[1]);
  await expect(cut.open().next()).rejects.toThrow(`${paths[0]} ${MESSAGE}`);
  const target = Buffer.alloc(10);
  let text;
  for await (const stream of replaced.open()) text = target.toString('utf8', 0, await stream.read(target));
  expect(text).toBe('new\n');
});

test('convert stores nothing of the old log, goes on with the other inputs, and takes the new log next time', async () => {
  const sentence = '!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5C';
  const log = (start) => Array.from({ length: 60_000 }, (_, i) => `${sentence},${start + i}\n`).join('');
  const [old, output] = [log(1_600_000_000), join(scratch(), 'out')];
  const path = saved(old);
  await duringRead(path, 10_000, () => fs.writeFileSync(path, log(1_700_000_000)));
  const error = await convert({ inputs: [path, fixture('sbs', 'producers.sbs')], output }).catch((thrown) => thrown);
  expect(error.message).toContain(`${path} ${MESSAGE}`);
  const stored = async () => (await wakeline(['raw', output])).stdout.split('\n').filter((line) => line !== '');
  const others = await stored();
  expect(others.length).toBeGreaterThan(0);
  expect(others.filter((line) => line.startsWith('!'))).toEqual([]);
  await convert({ inputs: [path], output });
  const ours = (await stored()).filter((line) => line.startsWith('!'));
  expect(`${ours.join('\n')}\n` === log(1_700_000_000)).toBe(true);
});
