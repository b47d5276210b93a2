/** A segment is one line of header, then frames. It can be converted without any other segment. */
import { crc32 } from 'node:zlib';
import { WakelineError } from '../errors.ts';
import type { FramingState } from '../formats/format.ts';
import { textOf, utf8 } from '../tables/strings.ts';

/** Version 2 added the checksum of a Kafka message to its position. */
export const JOURNAL_VERSION = 2;

const SIGNATURE = 'wakeline-journal ';

/** How a feed's bytes are read: the names of a format and of one of its framings. */
export interface FeedFormat {
  readonly format: string;
  readonly framing: string;
}

export interface SegmentHeader extends FeedFormat {
  readonly version: number;
  /** Random, since a dataset knows an input by its first bytes. */
  readonly id: string;
  /** When it was begun, in milliseconds since 1970. A dataset tells by this that it cannot have it yet. */
  readonly created?: number;
  readonly input: string;
  readonly source?: string;
  /** The feed's offset at the segment's own first frame. */
  readonly offset: number;
  /** Set if it continues the segment before: how many bytes of that one's last frames come first, to be replayed. */
  readonly lookback?: number;
  /** The state of the format's framing at the segment's own first frame. */
  readonly state: FramingState;
}

export function encodeHeader(header: SegmentHeader): Uint8Array {
  const json = JSON.stringify(header);
  return utf8(`${SIGNATURE}${json} ${crc32(json)}\n`);
}

export const isSegment = (head: Uint8Array): boolean => textOf(head.subarray(0, SIGNATURE.length)) === SIGNATURE;

/** The header, and where the frames start. */
export function readHeader(name: string, head: Uint8Array): { header: SegmentHeader; end: number } {
  const end = head.indexOf(10) + 1;
  const [, json = '', version, check] =
    /^(\{"version":(\d+).*) (\d+)\n$/s.exec(textOf(head.subarray(SIGNATURE.length, end))) ?? [];
  if (crc32(json) !== Number(check)) {
    throw new WakelineError('input', `${name} is a journal segment whose header is damaged.`);
  }
  if (Number(version) > JOURNAL_VERSION) {
    throw new WakelineError('input', `${name} has journal version ${version}. Upgrade Wakeline.`);
  }
  return { header: JSON.parse(json), end };
}
