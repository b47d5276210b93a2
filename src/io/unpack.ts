/** Tells compressed files and archives by their first bytes, and opens them layer by layer. */
import { constants, gunzipSync } from 'node:zlib';
import { WakelineError } from '../errors.ts';
import { release } from '../memory.ts';
import { Damage, readError } from './damage.ts';
import type { Exclusion } from './exclusion.ts';
import { gunzip, gunzipSmall } from './inflate.ts';
import type { InputStream } from './input.ts';
import { type ArchiveEvent, type Member, Members } from './members.ts';
import { isHiddenOrMetadata } from './names.ts';
import { readAhead } from './read-ahead.ts';
import { ChunkSource, chunksOf, isSeekable, type Source } from './source.ts';
import { concatenate, traceFolderOf } from './traces.ts';
import { unzip } from './zip.ts';

/** A `.tar.gz` of zips of `.gz` files has four layers. An archive that holds itself has no end. */
const MAX_LAYERS = 8;

/** Enough bytes to recognise any kind of file. The most that is needed is a tar's first header. */
const HEAD_BYTES = 512;

type Kind = 'gzip' | 'zstd' | 'bzip2' | 'xz' | 'zip' | '7z' | 'tar';

/** How each kind starts, in hex. */
const SIGNATURES: readonly (readonly [Kind, RegExp])[] = [
  ['gzip', /^1f8b08/],
  // A frame, or a skippable frame.
  ['zstd', /^(28b52ffd|5.2a4d18)/],
  // "BZh", the level, and the mark of a block or of the end.
  ['bzip2', /^425a683[1-9](314159265359|177245385090)/],
  ['xz', /^fd377a585a00/],
  // A file, or the end of an empty zip.
  ['zip', /^504b(0304|0506)/],
  ['7z', /^377abcaf271c/],
];

function kindOf(head: Buffer): Kind | undefined {
  const start = head.toString('hex', 0, 10);
  return SIGNATURES.find(([, mark]) => mark.test(start))?.[0] ?? (isTar(head) ? 'tar' : undefined);
}

/** The oldest tars have no mark, but every header holds the sum of its bytes, counting that field as spaces. */
function isTar(head: Buffer): boolean {
  const stated = /^ *([0-7]+)[ \0]*\0[ \0]*$/.exec(head.toString('latin1', 148, 156));
  if (!stated || head.length < HEAD_BYTES) return false;
  return Number.parseInt(stated[1], 8) === head.reduce((sum, byte, i) => sum + (i >= 148 && i < 156 ? 32 : byte), 0);
}

/** False if its first bytes show that a source is one log, plain or gzipped. Other codecs are too slow to look into. */
export async function mayBeArchive(source: Source): Promise<boolean> {
  const buffer = Buffer.alloc(2 * HEAD_BYTES);
  const head = buffer.subarray(0, await source.read(buffer));
  const kind = kindOf(head.subarray(0, HEAD_BYTES));
  if (kind !== 'gzip') return kind !== undefined;
  const inner = gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH });
  return inner.length < HEAD_BYTES || kindOf(inner.subarray(0, HEAD_BYTES)) !== undefined;
}

async function* decompress(kind: Kind, source: Source): AsyncGenerator<Uint8Array> {
  yield* kind === 'gzip' ? gunzip(source) : (await import('./seven-zip.ts')).decompress(kind, source);
}

/**
 * Yields a small gzip file's inflated `bytes`, and then goes back to the source, which may have grown or may still have
 * a read failure to throw.
 */
async function* followedBy(bytes: Uint8Array, source: Source): AsyncGenerator<Uint8Array> {
  yield bytes;
  if ((await source.peek(1)).length > 0) yield* gunzip(source);
  yield* chunksOf(source);
}

async function* extract(kind: Kind, source: Source): AsyncGenerator<ArchiveEvent> {
  if (kind === 'zip') yield* readAhead(unzip(source));
  else if (kind === 'tar') yield* (await import('./tar.ts')).untar(source);
  else yield* readAhead((await import('./seven-zip.ts')).extract(kind, source));
}

/**
 * Removes every layer of compression and archiving from a source. Yields one stream, or one for each file of an
 * archive.
 */
export async function* unpack(
  name: string,
  source: Source,
  exclusion: Exclusion,
  layers = 0,
): AsyncGenerator<InputStream> {
  const kind = kindOf(await source.peek(HEAD_BYTES));
  if (!kind) {
    const read = (target: Uint8Array) => source.read(target).catch((error) => Promise.reject(readError(name, error)));
    yield isSeekable(source) ? { name, read, skip: async (count) => source.skip(count) } : { name, read };
  } else if (layers === MAX_LAYERS) {
    throw readError(name, new Damage(`is packed more than ${MAX_LAYERS} layers deep. Unpack it, and give the files.`));
  } else if (kind === 'zip' || kind === 'tar' || kind === '7z') {
    yield* unpackArchive(name, extract(kind, source), exclusion.within(name), layers + 1);
  } else {
    // A small gzip file is inflated in one call. That is not tried on a pipe, where waiting for the end would delay the
    // data that has already arrived.
    const whole = kind === 'gzip' && (layers > 0 || isSeekable(source)) ? await gunzipSmall(source) : undefined;
    const inner = new ChunkSource(whole ? followedBy(whole, source) : readAhead(decompress(kind, source)));
    // The buffer can be freed only if it holds the last layer. A further layer might still be reading it on another
    // thread.
    const isLastLayer = whole !== undefined && !kindOf(await inner.peek(HEAD_BYTES));
    try {
      yield* unpack(name, inner, exclusion, layers + 1);
    } finally {
      await inner.close();
      if (isLastLayer) release(new Uint8Array(whole.buffer));
    }
  }
}

/**
 * Yields the streams of an archive's files. The error for a damaged file is thrown only at the end of the archive, so
 * that the files after it are still read.
 */
async function* unpackArchive(
  name: string,
  events: AsyncGenerator<ArchiveEvent>,
  exclusion: Exclusion,
  layers: number,
): AsyncGenerator<InputStream> {
  const members = new Members(events);
  const faults = new Map<string, Error>();
  const archive = { hasTraces: false };
  const traceFolders = new Set<string>();

  const next = async (): Promise<Member | undefined> => {
    for (let member = await members.next(); member; member = await members.next()) {
      const parts = member.path.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
      if (/[\\/]$/.test(member.path) || parts.some(isHiddenOrMetadata)) continue;
      const path = [name, ...parts].join('/');
      if (!exclusion.has(path)) return { path, source: member.source };
    }
    return undefined;
  };
  async function* streamsOf({ path, source }: Member): AsyncGenerator<InputStream> {
    const deferError = (error: unknown): number => {
      if (members.failure) throw readError(name, members.failure);
      if (!faults.has(path)) faults.set(path, readError(path, error));
      return 0;
    };
    try {
      for await (const stream of unpack(path, source, exclusion, layers)) {
        const read = (target: Uint8Array) => stream.read(target).catch(deferError);
        yield { name: stream.name, archive: stream.archive ?? archive, read };
      }
    } catch (error) {
      deferError(error);
    }
  }
  let member: Member | undefined;
  async function* tracesIn(folder: string): AsyncGenerator<InputStream> {
    try {
      for (; member && traceFolderOf(member.path) === folder; member = await next()) yield* streamsOf(member);
    } catch (error) {
      throw readError(name, error);
    }
  }

  try {
    for (member = await next(); member; ) {
      const folder = traceFolderOf(member.path);
      if (folder === undefined) {
        yield* streamsOf(member);
        member = await next();
        continue;
      }
      archive.hasTraces = true;
      const traces = tracesIn(folder);
      // Other files may interrupt a folder of traces. The first stretch of traces is then named after the folder, and
      // each later one after its first file.
      yield concatenate(traceFolders.has(folder) ? member.path : folder, traces);
      traceFolders.add(folder);
      await traces.return(undefined);
      while (member && traceFolderOf(member.path) === folder) member = await next();
    }
  } catch (error) {
    throw readError(name, error);
  } finally {
    // Not awaited: a read that is under way ends only when the pipe behind it is closed.
    events.return(undefined).catch(() => {});
  }
  const [first] = faults.values();
  if (faults.size > 1) throw new WakelineError('input', `${first.message} In all, ${faults.size} files in it fail.`);
  if (first) throw first;
}
