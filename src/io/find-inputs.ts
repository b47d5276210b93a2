import { addAbortSignal } from 'node:stream';
import { WakelineError } from '../errors.ts';
import { blame } from './damage.ts';
import { findLocal, realPathOf } from './find-local.ts';
import type { InputFile } from './input.ts';
import { type Found, isS3 } from './names.ts';
import { ChunkSource, type Source, StoredSource } from './source.ts';
import { unpack } from './unpack.ts';

export interface FindOptions {
  /** The output's path or URL. It is not read, even if it lies in a folder of inputs. */
  readonly exclude?: string;
  /** Ends a wait for stdin. */
  readonly signal?: AbortSignal;
}

/** The files that these paths, folders, globs and `s3://` URLs stand for, each once, in a fixed order. `-` is stdin. */
export async function findInputs(
  names: readonly string[],
  { exclude, signal }: FindOptions = {},
): Promise<InputFile[]> {
  const localOutput = exclude === undefined || isS3(exclude) ? undefined : await realPathOf(exclude);
  const find = async (name: string): Promise<Found[]> => {
    if (name === '-') return [stdin(signal)];
    if (isS3(name)) return (await import('./find-s3.ts')).findInS3(name, exclude);
    if (/^[a-z][a-z0-9+]+:\/\//i.test(name)) {
      throw new WakelineError('usage', `Cannot read ${name}: an input is a path, an s3:// URL, or - for stdin.`);
    }
    return findLocal(name, localOutput);
  };

  const files = new Map<string, Found>();
  for (let i = 0; i < names.length; i += NAMES_AT_ONCE) {
    for (const found of (await Promise.all(names.slice(i, i + NAMES_AT_ONCE).map(find))).flat()) {
      if (!files.has(found.identity)) files.set(found.identity, found);
    }
  }
  return [...files.values()].map(inputOf);
}

const NAMES_AT_ONCE = 32;

class StdinSource extends ChunkSource {
  override async close(): Promise<void> {
    process.stdin.destroy();
  }
}

const stdin = (signal: AbortSignal | undefined): Found => ({
  name: 'stdin',
  identity: '-',
  open: async () => new StdinSource(signal ? addAbortSignal(signal, process.stdin) : process.stdin),
});

function inputOf({ name, size, stamp, open }: Found): InputFile {
  let source: Source | undefined;
  let progress = 0;
  const progressOf = (from: Source): number =>
    from instanceof StoredSource ? Math.min(from.progress, size ?? from.progress) : from.position;
  return {
    name,
    size,
    stamp,
    get progress() {
      return source ? progressOf(source) : progress;
    },
    async *open() {
      const opened = await open().catch((error) => Promise.reject(blame(name, error)));
      source = opened;
      try {
        yield* unpack(name, opened);
      } finally {
        // A source may hold buffers, and thousands of inputs outlive theirs.
        progress = progressOf(opened);
        source = undefined;
        await opened.close();
      }
    },
  };
}
