import { readFileSync } from 'node:fs';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { findInputs } from '../../src/io/find-inputs.ts';
import { run } from '../support/command.ts';
import { fixture, ROOT } from '../support/files.ts';
import { lines, readBytes, readInput, saved } from './support.ts';

const LOG = lines(300).toString();
const BOTH = { '/a.log': LOG, '/old/bø.log.gz': LOG };
const LARGE = lines(1_500_000);
const archive = (name) => readFileSync(fixture('archives', name));
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const flipped = (bytes, at) =>
  Buffer.from(bytes).fill(bytes.at(at) ^ 0xff, at < 0 ? bytes.length + at : at, (at < 0 ? bytes.length + at : at) + 1);

const ARCHIVES = ['deflated.zip', 'stored.zip', 'zip64.zip', 'piped.zip', 'piped-stored.zip', 'deflate64.zip'].concat([
  'solid.7z',
  'gnu.tar',
  'v7.tar.gz',
  'pax.tar.xz',
]);

function expectFailure(error, words) {
  expect(error).toMatchObject({ name: 'WakelineError', code: 'input' });
  expect(error.message).toMatch(/^\S+input/);
  expect(error.message).toMatch(words);
}

/** Pipes bytes into a process that reads its stdin as an input. */
async function readPiped(input) {
  const script = `
    import { findInputs } from './dist/io/find-inputs.js';
    const streams = {}, target = Buffer.alloc(1000);
    let error;
    try {
      for await (const stream of (await findInputs(['-']))[0].open()) {
        const name = stream.name.replace('stdin', '');
        streams[name] = '';
        for (let n; (n = await stream.read(target)); ) streams[name] += target.toString('latin1', 0, n);
      }
    } catch ({ message }) { error = message; }
    console.log(JSON.stringify({ streams, error }));`;
  const { stdout, stderr } = await run(process.execPath, ['--input-type=module', '-e', script], { input, cwd: ROOT });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

describe('compressed files', () => {
  const STREAMS = { gzip: gzipSync(LOG), zstd: archive('log.zst'), bzip2: archive('log.bz2'), xz: archive('log.xz') };

  test.each(Object.keys(STREAMS))('%s is known by its content, and read over all its members', async (kind) => {
    expect(await readBytes(joined(STREAMS[kind], STREAMS[kind]))).toEqual({ streams: { '': LOG + LOG } });
  });

  test('a plain file with the name of an archive is plain', async () => {
    expect(await readInput(saved(LOG, 'log.gz'))).toEqual({ streams: { '': LOG } });
  });

  test('zeros between and after gzip members are passed over', async () => {
    const bytes = joined(STREAMS.gzip, Buffer.alloc(3_000_000), STREAMS.gzip, Buffer.alloc(1));
    expect(await readBytes(bytes)).toEqual({ streams: { '': LOG + LOG } });
  });

  test('skippable zstd frames are passed over', async () => {
    const skippable = Buffer.from('502a4d1802000000abcd', 'hex');
    const bytes = joined(skippable, STREAMS.zstd, skippable, STREAMS.zstd, skippable);
    expect(await readBytes(bytes)).toEqual({ streams: { '': LOG + LOG } });
  });

  test.each(Object.keys(STREAMS))('other data after %s is told of, and costs nothing before it', async (kind) => {
    const { streams, error } = await readBytes(joined(STREAMS[kind], 'a line that was appended\n'));
    expect(streams).toEqual({ '': LOG });
    expectFailure(error, /is damaged/);
  });

  test.each(Object.keys(STREAMS))('%s that is cut in its second member gives the first', async (kind) => {
    const { streams, error } = await readBytes(joined(STREAMS[kind], STREAMS[kind].subarray(0, 30)));
    expect(streams['']).toBe(LOG);
    expectFailure(error, /is cut short/);
  });

  test('a gzip that is cut anywhere gives all that zlib can get out of it', async () => {
    const large = gzipSync(LARGE, { level: 1 });
    const cuts = [3, 10, 200, 1001, -9, -8, -1].map((at) => STREAMS.gzip.subarray(0, at));
    for (const cut of [...cuts, large.subarray(0, 5_000_001)]) {
      const { streams, error } = await readBytes(cut);
      expect(streams[''] === gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).toString()).toBe(true);
      expectFailure(error, /is cut short/);
    }
  });

  test.each([
    ['small', LOG],
    ['large', LARGE.toString()],
  ])('a %s gzip gives every byte before its damage', async (_size, text) => {
    const open = gzipSync(text, { level: 1, finishFlush: constants.Z_FULL_FLUSH });
    for (const bytes of [flipped(gzipSync(text, { level: 1 }), -6), joined(open, Buffer.alloc(99, 0xff))]) {
      const { streams, error } = await readBytes(bytes);
      expect(streams[''] === text).toBe(true);
      expectFailure(error, /is damaged/);
    }
  });

  test('a highly compressible file is unpacked only a little ahead of its reader', async () => {
    const member = gzipSync(Buffer.alloc(2 ** 26, 'line\n'));
    const [file] = await findInputs([saved(Buffer.concat(Array(64).fill(member)))]);
    const before = process.memoryUsage().arrayBuffers;
    for await (const stream of file.open()) {
      expect(await stream.read(Buffer.alloc(10))).toBe(10);
      await new Promise((resolve) => setTimeout(resolve, 500));
      expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 25);
    }
    expect(file.progress).toBeLessThan(file.size / 2);
  });

  test('packing without end is refused', async () => {
    const wrap = (layers) => (layers === 0 ? LOG : gzipSync(wrap(layers - 1)));
    expect(await readBytes(wrap(8))).toEqual({ streams: { '': LOG } });
    expectFailure((await readBytes(wrap(9))).error, /more than 8 layers/);
  });
});

describe('archives', () => {
  test.each([...ARCHIVES, 'mixed.zip'])('%s gives its files, but no folder, link or hidden file', async (name) => {
    expect(await readBytes(archive(name))).toEqual({ streams: BOTH });
  });

  test.each(['piped.zip', 'solid.7z', 'pax.tar.xz'])('%s is read from stdin', async (name) => {
    expect(await readPiped(archive(name))).toEqual({ streams: BOTH });
  });

  test('a zip that turns to a rare method on stdin says what to do', async () => {
    const error = expect.stringMatching(/^stdin uses a method .* Save it as a file/);
    expect(await readPiped(archive('mixed.zip'))).toEqual({ streams: { '/old/bø.log.gz': LOG }, error });
  });

  test('a damaged gzip on stdin gives its bytes', async () => {
    const error = expect.stringMatching(/^stdin is damaged/);
    expect(await readPiped(flipped(gzipSync(LOG), -6))).toEqual({ streams: { '': LOG }, error });
  });

  test('archives in an archive are named by their whole path', async () => {
    const paths = ['/deflated.zip', '/solid.7z'].flatMap((outer) => Object.keys(BOTH).map((inner) => outer + inner));
    const streams = Object.fromEntries(paths.map((path) => [path, LOG]));
    expect(await readBytes(archive('nested.tar.zst'))).toEqual({ streams });
  });

  test.each(['deflated.zip', 'gnu.tar'])('two of %s that were joined give the files of both', async (name) => {
    const streams = { '/a.log': LOG + LOG, '/old/bø.log.gz': LOG + LOG };
    expect(await readBytes(joined(archive(name), archive(name)))).toEqual({ streams });
  });

  test.each([...ARCHIVES, 'nested.tar.zst'])('a file of %s can be left half read', async (name) => {
    const heads = [];
    for await (const stream of (await findInputs([fixture('archives', name)]))[0].open()) {
      const head = Buffer.alloc(7);
      await stream.read(head);
      heads.push(head.toString());
    }
    expect(heads).toEqual(Array(name.startsWith('nested') ? 4 : 2).fill('line 0 '));
  });

  test.each(['encrypted.zip', 'encrypted.7z', 'encrypted-names.7z'])('%s says that it is encrypted', async (name) => {
    expectFailure((await readBytes(archive(name))).error, /is encrypted/);
  });

  test.each(ARCHIVES)('%s, cut anywhere, gives only true bytes and then fails', async (name) => {
    const bytes = archive(name);
    // A tar is whole once the first of its two closing blocks is there.
    const whole = name === 'gnu.tar' ? bytes.length - 512 : bytes.length;
    for (let length = whole - 1; length >= 512; length -= 97) {
      const { streams, error } = await readBytes(bytes.subarray(0, length));
      for (const text of Object.values(streams)) expect(LOG.startsWith(text), `at ${length}`).toBe(true);
      expectFailure(error, /is cut short|is damaged/);
    }
  });

  test.each(['stored.zip', 'piped-stored.zip', 'gnu.tar'])('a cut %s gives its very last byte', async (name) => {
    const bytes = archive(name);
    const { streams, error } = await readBytes(bytes.subarray(0, bytes.indexOf(LOG) + 1234));
    expect(streams).toEqual({ '/a.log': LOG.slice(0, 1234) });
    expectFailure(error, /is cut short/);
  });

  test('a damaged file in a zip is named, and costs no other', async () => {
    const bytes = archive('stored.zip');
    bytes.write('LINE', bytes.indexOf(LOG));
    const { streams, error } = await readBytes(bytes);
    expect(streams).toEqual({ ...BOTH, '/a.log': LOG.replace('line', 'LINE') });
    expectFailure(error, /input\/a\.log is damaged \(wrong checksum\)/);
  });

  test.each([...ARCHIVES, 'log.zst', 'log.bz2'])('no changed byte of %s gives a foreign error', async (name) => {
    const bytes = archive(name);
    let failures = 0;
    for (let at = 4; at < bytes.length; at += 131) {
      const { error } = await readBytes(flipped(bytes, at));
      if (!error) continue;
      failures++;
      expectFailure(error, / (is|holds) /);
    }
    expect(failures).toBeGreaterThan(0);
  });
});
