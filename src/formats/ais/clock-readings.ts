/** Finds the sentences of a log that state the time: GPS sentences, and the reports of AIS base stations. */
import { viewOf } from '../../tables/strings.ts';
import { dateMicros, SECOND, timeMicros } from '../clock.ts';
import { Payload } from './payload.ts';

/** The `station` of a GPS sentence. No MMSI is negative. */
export const GPS = -1;

export interface ClockReading {
  /** The index at which its record starts. */
  readonly at: number;
  /** An MMSI, or `GPS`. */
  readonly station: number;
  /** NaN from a GPS receiver that has no fix. */
  readonly time: number;
}

/** RMC, ZDA, or a message of type 4 in one part. */
const SENTENCE = /(?:\$[A-Z]{2}(?:RMC|ZDA),|!..VD[MO],1,1,\d?,\w?,4)[^*\r\n]{5,90}\*[\dA-Fa-f]{2}/g;
/** A sentence that starts further than this into its line is taken to follow another sentence, not a prefix. */
const MAX_PREFIX_BYTES = 120;
/** A receiver that has no fix yet counts from 1980 or 2000, before there was AIS. */
const FIRST_YEAR = 2001;
const LAST_YEAR = 2079;
/** The bits of a base station report up to the end of its time. */
const TIME_BITS = 78;

const payload = new Payload();

const dayOf = (year: number, month: number, day: number): number =>
  year >= FIRST_YEAR && year <= LAST_YEAR ? dateMicros(year, month, day) : Number.NaN;

function hasChecksum(sentence: string): boolean {
  let sum = 0;
  for (let at = 1; at < sentence.length - 3; at++) sum ^= sentence.charCodeAt(at);
  return sum === Number.parseInt(sentence.slice(-2), 16);
}

function gpsTime(fields: readonly string[]): number {
  const [, hour, minute, second, fraction = '0'] = /^(\d\d)(\d\d)([0-5]\d)(\.\d+)?$/.exec(fields[1]) ?? [];
  const time = timeMicros(Number(hour), Number(minute), Number(second)) + Math.round(Number(fraction) * SECOND);
  if (fields[0].endsWith('ZDA')) return dayOf(Number(fields[4]), Number(fields[3]), Number(fields[2])) + time;
  // The status V says that the receiver has no fix, and so perhaps no time.
  const [, day, month, year] = (fields[2] === 'A' && /^(\d\d)(\d\d)(\d\d)$/.exec(fields[9])) || [];
  return dayOf(2000 + Number(year), Number(month), Number(day)) + time;
}

function baseStationTime(armoured: string): number {
  const characters = Buffer.from(armoured, 'latin1');
  payload.dearmour(viewOf(characters), 0, characters.length);
  const second = payload.unsigned(72, 6);
  if (payload.length < TIME_BITS || second >= 60) return Number.NaN;
  const day = dayOf(payload.unsigned(38, 14), payload.unsigned(52, 4), payload.unsigned(56, 5));
  return day + timeMicros(payload.unsigned(61, 5), payload.unsigned(66, 6), second);
}

/** Yields the clock readings in `bytes[start..end)` whose sentences have a correct checksum. */
export function* clockReadings(bytes: Uint8Array, start: number, end: number): Generator<ClockReading> {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start).toString('latin1');
  for (const { 0: sentence, index } of text.matchAll(SENTENCE)) {
    if (!hasChecksum(sentence)) continue;
    const fields = sentence.slice(0, -3).split(',');
    const isGps = sentence[0] === '$';
    const time = isGps ? gpsTime(fields) : baseStationTime(fields[5]);
    if (Number.isNaN(time) && !isGps) continue;
    let at = index;
    while (at > 0 && index - at < MAX_PREFIX_BYTES && text[at - 1] !== '\n' && text[at - 1] !== '\r') at--;
    const isFirstOnLine = index - at < MAX_PREFIX_BYTES;
    yield { at: start + (isFirstOnLine ? at : index), station: isGps ? GPS : payload.unsigned(8, 30), time };
  }
}
