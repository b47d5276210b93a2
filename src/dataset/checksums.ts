import { joinCrcs } from '../io/crc.ts';
import type { Checksum } from './commit.ts';

/**
 * This many of the latest checksums are never merged, so that a copy of the log from one of those runs still matches.
 */
const KEPT_UNMERGED = 64;
const MERGED_BYTES = 8 * 2 ** 20;
const MERGED_LANDMARKS = 12;

/** At most `count` items, evenly spread, with the first and the last. */
function thin<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))]);
}

/**
 * Merges older checksums that cover few bytes, so that they do not pile up for a log that is converted every few
 * minutes.
 */
export function mergeChecksums(checksums: readonly Checksum[]): readonly Checksum[] {
  if (checksums.length <= 2 * KEPT_UNMERGED) return checksums;
  const merged: Checksum[] = [];
  for (const checksum of checksums.slice(0, -KEPT_UNMERGED)) {
    const [end, crc, landmarks = []] = checksum;
    const last = merged.at(-1);
    if (last && end - (merged.at(-2)?.[0] ?? 0) <= MERGED_BYTES) {
      merged[merged.length - 1] = [end, joinCrcs(last[1], crc, end - last[0]), [...(last[2] ?? []), ...landmarks]];
    } else {
      merged.push(checksum);
    }
  }
  const thinned = merged.map(([end, crc, landmarks = []]): Checksum => [end, crc, thin(landmarks, MERGED_LANDMARKS)]);
  return [...thinned, ...checksums.slice(-KEPT_UNMERGED)];
}
