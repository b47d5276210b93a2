import { textOf } from '../../tables/strings.ts';
import { classifyLine } from '../other-lines.ts';
import type { Reason } from '../rejects.ts';

/** Enough of a line to get past a logger's prefix and tag blocks. */
const HEAD_BYTES = 512;

/** Such as `$GPRMC,` or `!AIPWR,`, at the start or after a prefix. */
const OTHER_SENTENCE = /(?:^|[\s\\",;:\]\d])[$!][!-+\--~]{2}[A-Z0-9]{1,8}[,*]/;
/** Signal K's multiplexed log marks its own JSON with `I`, and NMEA 2000 with `A`. NMEA 0183 has `N`. */
const SIGNAL_K_OTHER = /^\d{13};[AI];/;
/** Sentences that would have been read if they were valid. */
const DAMAGED_SENTENCE = /[$!]..VD[MO],|^\$PGHP,1,/i;
/** A line that stops before its sentence is known as one, or that holds only a sentence's end. */
const CUT = /^[\\!]|\\![^,]{0,4}$|,\d\*[\dA-F]{2}/i;

/** The reason for rejecting a line that is neither an AIS sentence nor metadata for one. */
export function classifyNonAis(bytes: Uint8Array, start: number, end: number): Reason {
  const reason = classifyLine(bytes, start, end);
  if (reason === 'comment') return reason;
  const line = textOf(bytes, start, Math.min(end, start + HEAD_BYTES));
  if (SIGNAL_K_OTHER.test(line)) return 'other_sentence';
  if (DAMAGED_SENTENCE.test(line)) return 'malformed';
  if (OTHER_SENTENCE.test(line)) return 'other_sentence';
  return CUT.test(line) ? 'truncated' : reason;
}
