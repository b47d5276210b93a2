/**
 * A worker's memory grows with its rows, and every line gives at least a reject. So a slice of very short lines has to
 * end early. The main thread has no time to look at every byte, and counts the lines in samples at fixed places.
 */
import { isLineEnd } from '../../formats/lines.ts';

/** A slice of real records has fewer. */
export const MAX_LINES = 2 ** 18;

const SAMPLE_BYTES = 128;
/** A prime, so that the samples do not keep step with records of one length. */
const STRIDE_BYTES = 16_381;

/** About how many lines there are, up to `MAX_LINES`. If there are more, `fullAt` is the index where they reach it. */
export function estimateLines(bytes: Uint8Array): { lines: number; fullAt?: number } {
  let lines = 0;
  for (let start = 0; start < bytes.length; start += STRIDE_BYTES) {
    if (lines >= MAX_LINES) return { lines, fullAt: start };
    const rest = bytes.length - start;
    const end = start + Math.min(SAMPLE_BYTES, rest);
    let found = 0;
    for (let at = start + 1; at < end; at++) if (isLineEnd(bytes[at]) && !isLineEnd(bytes[at - 1])) found++;
    lines += (found * Math.min(STRIDE_BYTES, rest)) / (end - start);
  }
  return { lines };
}
