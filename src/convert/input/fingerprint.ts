/**
 * Fingerprints by which a later run recognises an input. There are two kinds:
 *
 * - The head is a hash of the first few kilobytes. It finds the input under any name.
 * - Landmarks are hashes of a few records spread through the input. When a known name has a new head, they tell whether
 *   the log was edited (some landmarks are still there) or rotated (none are).
 */
import { crc32 } from 'node:zlib';
import type { Head, Input } from '../../dataset/commit.ts';
import { sha256 } from '../../dataset/hash.ts';

/** Whether a line holds a record, rather than a banner, comment or header that other logs may have too. */
export type RecordTest = (line: Uint8Array) => boolean;

const HEAD_BYTES = 4096;
const NEWLINE = 10;
const SPACE = 32;

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Yields the non-blank lines from `start` on, trimmed. Binary data is split at its newline bytes in the same way. */
function* linesOf(bytes: Buffer, start = 0): Generator<{ line: Buffer; next: number }> {
  for (let next = start; next < bytes.length; ) {
    let from = next;
    next = bytes.indexOf(NEWLINE, from) + 1 || bytes.length;
    let to = next;
    // Skip a byte order mark, so that a file still matches after an editor has added or removed one.
    if (from === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) from = 3;
    while (from < to && bytes[from] <= SPACE) from++;
    while (from < to && bytes[to - 1] <= SPACE) to--;
    if (from < to) yield { line: bytes.subarray(from, to), next };
  }
}

/** Where the first line with a record ends, if there is one. */
export function firstRecordEnd(bytes: Uint8Array, isRecord: RecordTest): number | undefined {
  for (const { line, next } of linesOf(asBuffer(bytes))) if (isRecord(line)) return next;
  return undefined;
}

/**
 * How many bytes the head covers: 4 KiB, doubled until it includes the first record. Otherwise two logs that start with
 * the same long banner would have the same head.
 */
export function headLength(recordEnd: number): number {
  return HEAD_BYTES * 2 ** Math.max(0, Math.ceil(Math.log2(recordEnd / HEAD_BYTES)));
}

export const headOf = (bytes: Uint8Array): Head => [bytes.length, sha256(bytes)];

/**
 * A landmark covers this many consecutive lines, because one line, such as a buoy's report, can recur in another log.
 */
const RUN_LINES = 3;
/** In data shorter than this, a landmark is a single line. */
const TINY_BYTES = 2048;
/** A landmark does not start at a line that is repeated within this distance. */
const NEARBY_BYTES = 32 * 2 ** 10;
/** A repeat this close is ignored. It is the same message from a second receiver, and every line may have one. */
const ECHO_BYTES = 512;
/** How many lines are tried for each landmark. */
const TRIES = 24;

const extend = (hash: number, crc: number): number => (Math.imul(hash, 0x01000193) + crc) >>> 0;

function hashOf(lines: readonly Buffer[]): number {
  return lines.reduce((hash, line) => extend(hash, crc32(line)), 0);
}

/**
 * Picks up to `count` landmarks, evenly spread. The first starts at the first record that is not repeated nearby, and
 * the last covers the final lines.
 */
export function landmarksOf(data: Uint8Array, count: number, isRecord: RecordTest): number[] {
  const bytes = asBuffer(data);
  const width = bytes.length < TINY_BYTES ? 1 : RUN_LINES;
  const echo = bytes.length < TINY_BYTES ? 0 : ECHO_BYTES;
  const isDistinctive = (line: Buffer) => {
    const at = line.byteOffset - bytes.byteOffset;
    const before = bytes.subarray(Math.max(0, at - NEARBY_BYTES), Math.max(0, at - echo));
    const after = bytes.subarray(at + line.length + echo, at + NEARBY_BYTES);
    return isRecord(line) && !after.includes(line) && !before.includes(line);
  };
  const found = new Set<number>();
  for (let index = 0; index < count - 1; index++) {
    const start = index === 0 ? 0 : bytes.indexOf(NEWLINE, Math.floor((index * bytes.length) / (count - 1))) + 1;
    if (index > 0 && start === 0) break;
    const run: Buffer[] = [];
    let tries = 0;
    for (const { line } of linesOf(bytes, start)) {
      if (run.length > 0 || isDistinctive(line)) run.push(line);
      if (run.length === width || ++tries === TRIES) break;
    }
    if (run.length === width) found.add(hashOf(run));
  }
  const tailStart = bytes.length < TINY_BYTES ? 0 : bytes.lastIndexOf(NEWLINE, -TINY_BYTES) + 1;
  const last = [...linesOf(bytes, tailStart)].slice(-width).map(({ line }) => line);
  if (last.length === width && isDistinctive(last[0])) found.add(hashOf(last));
  return [...found];
}

/** If this many consecutive landmarks are found in their old order, a long stretch of the input is unchanged. */
const IN_A_ROW = 4;

/**
 * Whether `data` contains records of a known input, so that the file is an edited form of it. `data` is the start of
 * the file, or all of it if `isWhole` is set.
 */
export function isEditOf(data: Uint8Array, isWhole: boolean, { checksums, mark }: Input): boolean {
  const bytes = asBuffer(data);
  const landmarks = checksums.flatMap(([, , some = []]) => some);
  // Format version 1 stored a mark instead of landmarks. In a short log the mark may lie in the banner, which other
  // logs share, so it is ignored once the log has grown and has landmarks.
  if (mark && (landmarks.length === 0 || mark[1] >= MARK_SHIFT_BYTES) && holdsMark(bytes, mark)) return true;
  if (landmarks.length === 0) return false;

  const wanted = new Set(landmarks);
  const lineOf = new Map<number, number>();
  let [lines, one, two] = [0, 0, 0];
  for (const { line } of linesOf(bytes)) {
    const crc = crc32(line);
    const three = extend(two, crc);
    [one, two] = [crc, extend(one, crc)];
    lines++;
    if (wanted.has(one)) lineOf.set(one, lines);
    if (wanted.has(three)) lineOf.set(three, lines);
  }

  const places = landmarks.map((hash) => lineOf.get(hash) ?? Number.NaN);
  const follows = (index: number) => places[index] > places[index - 1];
  const hasStretch = places.some((_, index) =>
    Array.from({ length: IN_A_ROW - 1 }, (_, i) => index - i).every(follows),
  );
  // A log that was cut down with `tail` or `head` may contain only its last or its first landmark.
  const isTail = isWhole && places.at(-1) === lines;
  const isHead = isWhole && places[0] > 0 && bytes.length < Math.min(HEAD_BYTES, checksums[0][0] / 2);
  return 2 * lineOf.size >= wanted.size || hasStretch || isTail || isHead;
}

/** How far an edit may have shifted the bytes that a mark of format version 1 covers. */
const MARK_SHIFT_BYTES = 64 * 2 ** 10;

/** Looks for a mark of format version 1, the CRC-32 of a few bytes, at every offset and with both LF and CRLF. */
function holdsMark(bytes: Buffer, [start, end, crc]: NonNullable<Input['mark']>): boolean {
  const text = bytes.toString('latin1', 0, end + MARK_SHIFT_BYTES);
  return [...new Set([text, text.replaceAll('\r\n', '\n'), text.replace(/\r?\n/g, '\r\n')])].some((form) => {
    const near = Buffer.from(form, 'latin1');
    for (let at = 0; at + end - start <= near.length; at++)
      if (crc32(near.subarray(at, at + end - start)) === crc) return true;
    return false;
  });
}
