/** The sentences that describe an AIS message from the line before it (`$PGHP`) or after it (VSI). */
import { dateMicros, timeMicros } from '../clock.ts';
import { readDigits, skipDigits } from '../time-text.ts';
import { COMMA, DOLLAR, find, hasTextAt, STAR, statedChecksum, xorOf } from './characters.ts';
import { type AisRecord, RANK } from './record.ts';

const MINUS = 45;
const DOT = 46;

/** A decimal such as `-097` or `56.137`, or NaN. */
export function readNumber(bytes: Uint8Array, start: number, end: number): number {
  if (start < end && bytes[start] === MINUS)
    return 0 - readNumber(bytes, start + 1, bytes[start + 1] === MINUS ? start : end);
  const point = skipDigits(bytes, start, end);
  if (point === end || bytes[point] !== DOT) return readDigits(bytes, start, end);
  const scale = 10 ** (end - point - 1);
  return (readDigits(bytes, start, point) * scale + readDigits(bytes, point + 1, end)) / scale;
}

/** Neither sentence is longer than this. The limit keeps a line full of dollar signs from taking quadratic time. */
const MAX_BYTES = 160;

/** Where each field starts, and where one more would. Empty if the sentence is cut or its checksum is wrong. */
function fieldStarts(bytes: Uint8Array, start: number, limit: number): number[] {
  const end = Math.min(limit, start + MAX_BYTES);
  const star = find(bytes, STAR, start, end);
  if (statedChecksum(bytes, star, end) !== xorOf(bytes, start + 1, star)) return [];
  const starts = [start];
  for (let at = start; at <= star; starts.push(at)) at = find(bytes, COMMA, at, star) + 1;
  return starts;
}

/** `$PGHP,1,year,month,day,hour,minute,second,millisecond,country,region,station,…`, if that starts at `start`. */
export function readPghp(record: AisRecord, start: number, limit: number): void {
  const { bytes } = record;
  if (!hasTextAt(bytes, start, limit, '$PGHP,1,')) return;
  const starts = fieldStarts(bytes, start, limit);
  if (starts.length < 13) return;
  const field = (n: number) => readDigits(bytes, starts[n], starts[n + 1] - 1);
  const day = dateMicros(field(2), field(3), field(4));
  const millis = field(8) < 1000 ? field(8) : Number.NaN;
  record.offerTime(day + timeMicros(field(5), field(6), field(7)) + millis * 1000, RANK.pghp);
  record.offerSource(starts[11], starts[12] - 1, RANK.pghp);
}

/** `$--VSI,station,id,hhmmss.ssssss,slot,dBm,…`. Tells whether that is what starts at `start`. */
export function readVsi(record: AisRecord, start: number): boolean {
  const { bytes, end } = record;
  if (bytes[start] !== DOLLAR || !hasTextAt(bytes, start + 3, end, 'VSI,')) return false;
  const starts = fieldStarts(bytes, start, end);
  if (starts.length < 7) return false;
  record.arrival = readNumber(bytes, starts[3] + 4, starts[4] - 1);
  record.slot = readNumber(bytes, starts[4], starts[5] - 1);
  record.signal = readNumber(bytes, starts[5], starts[6] - 1);
  return true;
}
