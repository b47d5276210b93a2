import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findInputs } from '../../src/io/find-inputs.ts';
import { scratch } from '../support/files.ts';

/** Numbered lines that compress about as well as a log does. The fixtures in `fixtures/archives` hold `lines(300)`. */
export function lines(count, seed = 1) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return state % 100000;
  };
  return Buffer.from(Array.from({ length: count }, (_, i) => `line ${i} ${next()}\n`).join(''));
}

export function saved(bytes, name = 'input') {
  const path = join(scratch(), name);
  writeFileSync(path, bytes);
  return path;
}

/** Reads one input as `convert` does. Gives the bytes of each stream, by its name after `path`, and the error. */
export async function readInput(path) {
  const chunks = {};
  let error;
  try {
    const target = Buffer.alloc(300_000);
    for await (const stream of (await findInputs([path]))[0].open()) {
      const name = stream.name.slice(path.length);
      chunks[name] ??= [];
      for (let count = await stream.read(target); count > 0; count = await stream.read(target)) {
        chunks[name].push(Buffer.from(target.subarray(0, count)));
      }
    }
  } catch (thrown) {
    error = thrown;
  }
  // As text, which compares and shows far faster than a buffer.
  const entries = Object.entries(chunks).map(([name, list]) => [name, Buffer.concat(list).toString('latin1')]);
  return { streams: Object.fromEntries(entries), error };
}

export const readBytes = (bytes) => readInput(saved(bytes));
