import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { findInputs } from '../../src/io/find-inputs.ts';
import { scratch } from '../support/files.ts';
import { lines, readInput, saved } from './support.ts';

function folderWith(...paths) {
  const root = scratch();
  for (const path of paths) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), path);
  }
  const find = async (names, output) => {
    const options = { output: output && join(root, output) };
    const files = await findInputs(
      names.map((name) => join(root, name)),
      options,
    );
    return files.map(({ name }) => relative(root, name));
  };
  return { root, find };
}

test('a folder gives all files below it in order, without hidden ones or a manifest', async () => {
  const { find } = folderWith('b', 'a/2', 'a/10', '.hidden', '.git/x', 'old/_wakeline/commits/1.json');
  expect(await find(['.'])).toEqual(['a/10', 'a/2', 'b']);
  expect(await find(['.hidden'])).toEqual(['.hidden']);
});

test('an output among the inputs is not read', async () => {
  const { find } = folderWith('a', 'out/t/part', 'outer', 'x.parquet', 'x.rejects.parquet');
  expect(await find(['.'], 'out/')).toEqual(['a', 'outer', 'x.parquet', 'x.rejects.parquet']);
  expect(await find(['**'], 'x.parquet')).toEqual(['a', 'out/t/part', 'outer']);
  await expect(find(['a'], 'a')).rejects.toThrow(/both an input and the output/);
});

test('inputs that lie in the output folder are read', async () => {
  const { find } = folderWith('data/raw/a');
  expect(await find(['data/raw'], 'data')).toEqual(['data/raw/a']);
  expect(await find(['data/raw/*'], 'data')).toEqual(['data/raw/a']);
});

test('a glob gives the files and folders that match, unless a file has that very name', async () => {
  const { find } = folderWith('2021/a.gz', '2022/b.gz', '2022/c.txt', 'log[1]', 'log1');
  expect(await find(['**/*.gz'])).toEqual(['2021/a.gz', '2022/b.gz']);
  expect(await find(['*22'])).toEqual(['2022/b.gz', '2022/c.txt']);
  expect(await find(['log[1]'])).toEqual(['log[1]']);
});

test('a file counts once, by whatever names and links it is reached', async () => {
  const { root, find } = folderWith('in/a', 'in/b');
  symlinkSync('b', join(root, 'in/latest'));
  symlinkSync('.', join(root, 'in/loop'));
  expect(await find(['in/b', 'in', 'in/*'])).toEqual(['in/b', 'in/a']);
});

test.each([
  ['missing', /Cannot read .*missing: no such file/],
  ['only', /only holds no files/],
  ['*.gz', /No file matches .*\*\.gz/],
])('%s, which stands for no file, is an error that says so', async (name, message) => {
  const error = await folderWith('only/.hidden')
    .find([name])
    .catch((thrown) => thrown);
  expect(error.code).toBe('input');
  expect(error.message).toMatch(message);
});

test('a URL that is no input says what is', async () => {
  await expect(findInputs(['tcp://127.0.0.1:1'])).rejects.toThrow(/an input is a path, an s3:\/\/ URL/);
});

test.each([
  'https://ann:hunter2@127.0.0.1/a.nmea',
  'wss://127.0.0.1/?key=hunter2',
  'ftp://ann:a/hunter2@127.0.0.1',
  's3://ann:hunter2@bucket/a.nmea',
])('the refusal of %s does not repeat its secret', async (url) => {
  const error = await findInputs([url]).catch((error) => error);
  expect([error.code, error.message]).toEqual(['usage', expect.stringContaining(url.split('//')[0])]);
  expect(error.stack).not.toContain('hunter2');
});

test('a named pipe is read, and has no stamp', async () => {
  const path = join(scratch(), 'pipe');
  execFileSync('mkfifo', [path]);
  expect((await findInputs([path]))[0]).toMatchObject({ size: undefined, stamp: undefined });
  const [read] = await Promise.all([readInput(path), writeFile(path, gzipSync(lines(50_000)))]);
  expect(read).toEqual({ streams: { '': lines(50_000).toString() } });
});

test('a plain file fills the target at once, skips, and counts its progress', async () => {
  const bytes = lines(200_000);
  const [file] = await findInputs([saved(bytes)]);
  for await (const stream of file.open()) {
    const target = Buffer.alloc(2 ** 21);
    await stream.read(target.subarray(0, 10));
    await stream.skip(99_990);
    expect(await stream.read(target)).toBe(target.length);
    expect(target.equals(bytes.subarray(100_000, 100_000 + target.length))).toBe(true);
  }
  expect(file.progress).toBe(100_000 + 2 ** 21);
});

test('a log that grows gets another stamp, and is read to its new end', async () => {
  const path = saved('one\n');
  const [file] = await findInputs([path]);
  appendFileSync(path, 'two\n');
  expect((await findInputs([path]))[0].stamp).not.toBe(file.stamp);
  const target = Buffer.alloc(100);
  for await (const stream of file.open())
    expect(target.toString('utf8', 0, await stream.read(target))).toBe('one\ntwo\n');
});
