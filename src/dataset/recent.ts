/**
 * Stores the messages that `--dedupe` remembered at the end of each input. They are kept in files beside the log,
 * because only an input's latest list is needed, whereas commits are kept for ever.
 */
import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { explain } from '../errors.ts';
import type { Store } from '../io/store.ts';
import { ownerOf, type RecentPlace } from './commit.ts';
import { recentPath } from './paths.ts';
import { newStagingFolder } from './staging.ts';
import type { NewRange, Transaction } from './transaction.ts';

/**
 * Stages one file with all `lists`, which are keyed by input or feed. Returns the ranges, in which the last of each
 * input or feed now says where its list is.
 */
export async function stageRecent(
  store: Store,
  ranges: readonly NewRange[],
  lists: ReadonlyMap<string, Uint8Array>,
): Promise<Required<Pick<Transaction, 'ranges' | 'recent'>>> {
  const lastOf = new Map(ranges.map((range) => [ownerOf(range), range]));
  const own = ranges.map(
    (range) => (lastOf.get(ownerOf(range)) === range && lists.get(ownerOf(range))) || new Uint8Array(0),
  );
  const bytes = Buffer.concat(own);
  if (bytes.length === 0) return { ranges, recent: [] };
  const [name, folder] = [randomBytes(16).toString('hex'), newStagingFolder()];
  await store.create(`${folder}/recent.tmp`, bytes, folder);
  let end = 0;
  return {
    recent: [{ from: `${folder}/recent.tmp`, to: recentPath(name) }],
    ranges: ranges.map((range, index) => {
      const start = end;
      end += own[index].length;
      return end > start ? { ...range, recent: [name, start, end, crc32(own[index])] } : range;
    }),
  };
}

/** Reads one list. `moves` are the pending moves, which say where to find its file if that is still staged. */
export async function readRecent(
  store: Store,
  [name, start, end, crc]: RecentPlace,
  moves: readonly { readonly from: string; readonly to?: string }[],
): Promise<Uint8Array> {
  const path = recentPath(name);
  const staged = moves.find(({ to }) => to === path)?.from;
  const read = (from: string) => store.read(from, { start, end });
  try {
    const bytes = await (staged ? read(staged).catch(() => read(path)) : read(path));
    if (crc32(bytes) !== crc) throw new Error('it is damaged');
    return bytes;
  } catch (error) {
    throw explain('input', `--dedupe needs ${store.location}/${path} to go on. Restore it, or add --overwrite`, error);
  }
}
