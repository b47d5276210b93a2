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
  /** A random id. A dataset recognises an input by its first bytes, so these must differ between segments. */
  readonly id: string;
  /**
   * When the segment was created, in milliseconds since 1970. It lets a dataset tell that the segment is too new to
   * have been converted already.
   */
  readonly created?: number;
  readonly input: string;
  readonly source?: string;
  /** The feed offset of the first frame after the copied ones. */
  readonly offset: number;
  /**
   * Set if this segment continues the previous one. It is the size in bytes of the frames copied from the end of that
   * one. They come right after the header, and are replayed only to restore the decoder's state.
   */
  readonly lookback?: number;
  /** The framing's state at that same frame. */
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
