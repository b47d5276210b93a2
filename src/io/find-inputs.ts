import { refuse, WakelineError } from '../errors.ts';
import { readError, wasCutShort } from './damage.ts';
import { allExcluded, EXCLUDED, type Exclusion, exclusionOf } from './exclusion.ts';
import { findLocal, findLocalParts, realPathOf } from './find-local.ts';
import type { InputFile } from './input.ts';
import { type FoundFile, isS3, type Listing, otherScheme } from './names.ts';
import { StreamSource } from './pipe.ts';
import { type Source, StoredSource } from './source.ts';
import { joinParts } from './split.ts';
import { mayBeArchive, unpack } from './unpack.ts';

export interface FindOptions {
  /** The output's path or URL. It is not read, even if it lies in a folder of inputs. */
  readonly output?: string;
  /** Globs of the files, folders and members of archives to pass over. */
  readonly exclude?: readonly string[];
  /** Ends a wait for stdin or a named pipe. */
  readonly signal?: AbortSignal;
}

/** The files that these paths, folders, globs and `s3://` URLs stand for, each once, in a fixed order. `-` is stdin. */
export async function findInputs(names: readonly string[], options: FindOptions = {}): Promise<InputFile[]> {
  const { exclude = [] } = options;
  const files = await listFiles(names, options);
  if (exclude.length === 0) return files.map((file) => inputOf(file));

  // Only after the last archive has been read can we know that `--exclude` left nothing in any of them.
  const emptied = new Set<FoundFile>();
  return inBatches(files, async (file) =>
    inputOf({ ...file, stamp: await stampWithExclusion(file) }, () => {
      if (emptied.add(file).size === files.length) throw allExcluded(exclude);
    }),
  );
}

/** As `findInputs`, for a caller that wants only names and sizes. It opens no file. */
export async function listFiles(
  names: readonly string[],
  { output, exclude = [], signal }: FindOptions,
): Promise<FoundFile[]> {
  const exclusion = await exclusionOf(exclude);
  const localOutput = output === undefined || isS3(output) ? undefined : await realPathOf(output);
  const find = async (name: string): Promise<Listing> => {
    if (name === '-') return [stdin(exclusion, signal)];
    if (isS3(name)) return (await import('./find-s3.ts')).findInS3(name, output, exclusion);
    const scheme = otherScheme(name);
    if (scheme)
      refuse(`Cannot read a URL that starts with ${scheme}, as an input is a path, an s3:// URL, or - for stdin.`);
    return findLocal(name, { output: localOutput, exclusion, signal });
  };

  const files = new Map<string, FoundFile>();
  for (const found of (await inBatches(names, find)).flat()) {
    if (found !== EXCLUDED && !files.has(found.identity)) files.set(found.identity, found);
  }
  if (files.size === 0 && names.length > 0) throw allExcluded(exclude);
  return joinParts([...files.values()], async (whole, part) =>
    isS3(whole)
      ? (await import('./find-s3.ts')).findPartsInS3(whole, part.exclusion)
      : findLocalParts(whole, part.exclusion),
  );
}

const BATCH_SIZE = 32;

async function inBatches<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let i = 0; i < items.length; i += BATCH_SIZE) {
    results.push(...(await Promise.all(items.slice(i, i + BATCH_SIZE).map(work))));
  }
  return results;
}

/**
 * Adds the exclusion's fingerprint to the stamp of a file that may be an archive. Otherwise an archive that was
 * converted without some members would count as finished in a later run that wants them.
 */
async function stampWithExclusion({ stamp, exclusion, open }: FoundFile): Promise<string | undefined> {
  if (stamp === undefined) return undefined;
  const canMatter = await open()
    .then((source) => mayBeArchive(source).finally(() => source.close()))
    // A file that cannot be read is reported when its turn comes, and does not hold up the others.
    .catch(() => true);
  return canMatter ? `${stamp}:${exclusion.key()}` : stamp;
}

const stdin = (exclusion: Exclusion, signal: AbortSignal | undefined): FoundFile => ({
  name: 'stdin',
  identity: '-',
  exclusion,
  open: async () => new StreamSource(process.stdin, signal),
});

/** `onEmpty` is called when the file turns out to be an archive with no member to read. */
function inputOf({ name, size, stamp, exclusion, cutShortMessage, open }: FoundFile, onEmpty?: () => void): InputFile {
  let source: Source | undefined;
  let progress = 0;
  const progressOf = (from: Source): number =>
    from instanceof StoredSource ? Math.min(from.progress, size ?? from.progress) : from.position;
  const explainCut = (error: unknown): never => {
    throw cutShortMessage && wasCutShort(name, error)
      ? new WakelineError('input', cutShortMessage, { cause: error })
      : error;
  };
  return {
    name,
    size,
    stamp,
    get progress() {
      return source ? progressOf(source) : progress;
    },
    async *open() {
      const opened = await open().catch((error) => Promise.reject(readError(name, error)));
      source = opened;
      try {
        let isEmpty = true;
        for await (const stream of unpack(name, opened, exclusion)) {
          isEmpty = false;
          yield cutShortMessage ? { ...stream, read: (target) => stream.read(target).catch(explainCut) } : stream;
        }
        if (isEmpty) onEmpty?.();
      } catch (error) {
        explainCut(error);
      } finally {
        // Drop the source and its buffers, because a run may keep thousands of finished inputs.
        progress = progressOf(opened);
        source = undefined;
        await opened.close();
      }
    },
  };
}
