import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { explain } from '../errors.ts';
import type { InputFile, InputStream } from './input.ts';

/** The files that these names stand for, in a fixed order. `-` is stdin. */
export async function findInputs(names: readonly string[]): Promise<InputFile[]> {
  return Promise.all(names.map(findInput));
}

async function findInput(name: string): Promise<InputFile> {
  const found =
    name === '-'
      ? undefined
      : await stat(name).catch((error) => Promise.reject(explain('input', `Cannot read ${name}`, error)));
  const file = {
    name: found ? name : 'stdin',
    size: found?.size,
    stamp: found && `${found.size}:${found.mtimeMs}`,
    progress: 0,
    async *open(): AsyncIterable<InputStream> {
      const source = found ? createReadStream(name, { highWaterMark: 2 ** 20 }) : process.stdin;
      const chunks: AsyncIterator<Uint8Array> = source[Symbol.asyncIterator]();
      let rest: Uint8Array = new Uint8Array(0);
      const read = async (target: Uint8Array): Promise<number> => {
        if (rest.length === 0) rest = (await chunks.next()).value ?? rest;
        const count = Math.min(rest.length, target.length);
        target.set(rest.subarray(0, count));
        rest = rest.subarray(count);
        file.progress += count;
        return count;
      };
      try {
        yield { name: file.name, read };
      } finally {
        source.destroy();
      }
    },
  };
  return file;
}
