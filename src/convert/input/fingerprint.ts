/**
 * How an input is recognised again. Its head, the first few kilobytes, finds it under any name. Its landmarks, hashes
 * of a few records all through it, tell an edited log from a rotated one that has taken over its name.
 */
import { crc32 } from 'node:zlib';
import type { Head, Input } from '../../dataset/commit.ts';
import { sha256 } from '../../dataset/hash.ts';

/** Whether a line holds a record, and is no banner, comment or header that other logs may have too. */
export type RecordTest = (line: Uint8Array) => boolean;

const HEAD_BYTES = 4096;
const NEWLINE = 10;
const SPACE = 32;

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** The lines from `start` on that are not blank, without the white space around them. Binary data has lines too. */
function* linesOf(bytes: Buffer, start = 0): Generator<{ line: Buffer; next: number }> {
  for (let next = start; next < bytes.length; ) {
    let from = next;
    next = bytes.indexOf(NEWLINE, from) + 1 || bytes.length;
    let to = next;
    // A byte order mark is an edit like any other.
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

/** A head must reach past the first record, or logs with the same long banner would have the same. */
export function headLength(recordEnd: number): number {
  return HEAD_BYTES * 2 ** Math.max(0, Math.ceil(Math.log2(recordEnd / HEAD_BYTES)));
}

export const headOf = (bytes: Uint8Array): Head => [bytes.length, sha256(bytes)];

/** One line may come again in another log, as a buoy's report does. So a landmark is a run of this many. */
const RUN_LINES = 3;
/** In fewer bytes than this, a landmark is one line. */
const TINY_BYTES = 2048;
/** A line that comes again within this distance is no landmark. */
const NEARBY_BYTES = 32 * 2 ** 10;
/** But a copy this close does not count. It is the same message from a second receiver, and every line may have one. */
const ECHO_BYTES = 512;
/** How many lines are tried for each landmark. */
const TRIES = 24;

const extend = (hash: number, crc: number): number => (Math.imul(hash, 0x01000193) + crc) >>> 0;

function hashOf(lines: readonly Buffer[]): number {
  return lines.reduce((hash, line) => extend(hash, crc32(line)), 0);
}

/** `count` landmarks, evenly spread. The first is at the first distinctive record, and the last ends the bytes. */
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

/** So many landmarks in their old order show that a long stretch is the same. */
const IN_A_ROW = 4;

/** Whether these first bytes of a file, or with `isWhole` all of them, hold records of a known input. */
export function isEditOf(data: Uint8Array, isWhole: boolean, { checksums, mark }: Input): boolean {
  const bytes = asBuffer(data);
  const landmarks = checksums.flatMap(([, , some = []]) => some);
  // The mark of a short log may lie in its banner, so the landmarks of what it has gained since are trusted instead.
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
  // What `tail` and `head` leave of a log may hold only one landmark.
  const isTail = isWhole && places.at(-1) === lines;
  const isHead = isWhole && places[0] > 0 && bytes.length < Math.min(HEAD_BYTES, checksums[0][0] / 2);
  return 2 * lineOf.size >= wanted.size || hasStretch || isTail || isHead;
}

/** How far an edit may have moved a mark of version 1. */
const MARK_SHIFT_BYTES = 64 * 2 ** 10;

/** Version 1 kept one CRC-32 of a few bytes. It is sought at every offset, and with either line ending. */
function holdsMark(bytes: Buffer, [start, end, crc]: NonNullable<Input['mark']>): boolean {
  const text = bytes.toString('latin1', 0, end + MARK_SHIFT_BYTES);
  return [...new Set([text, text.replaceAll('\r\n', '\n'), text.replace(/\r?\n/g, '\r\n')])].some((form) => {
    const near = Buffer.from(form, 'latin1');
    for (let at = 0; at + end - start <= near.length; at++)
      if (crc32(near.subarray(at, at + end - start)) === crc) return true;
    return false;
  });
}
