/** Packets one after the other, bare or each behind a prefix of a fixed width. A packet's header gives its length. */
import { viewOf } from '../../../tables/strings.ts';
import { type Container, cutBlocks, readBlocks } from '../../container.ts';
import { type Framing, type FramingState, inBatch, type Recognition } from '../../format.ts';
import { IDENTITY_BYTES, layoutAt, yearAt } from '../catalogue.ts';

/** A cheap first test: the high byte of the year is 7 from 1792 to 2047. It rules out most bytes of a damaged file. */
export const hasYear = (view: DataView, at: number): boolean => view.getUint8(at + 1) === 7;

/** The length of the packet whose header is at `at`, or 0. */
export function packetBytes(view: DataView, at: number): number {
  if (!hasYear(view, at)) return 0;
  return layoutAt(new Uint8Array(view.buffer, view.byteOffset + at, IDENTITY_BYTES), 0, IDENTITY_BYTES)?.bytes ?? 0;
}

/** A prefix this wide may hold a time. Its unit and origin are unknown, so it is not read, and a warning says so. */
const TIME_BYTES = 8;

function framingOf(prefixBytes: number): Framing {
  const size = (view: DataView, at: number): number => {
    const length = packetBytes(view, at + prefixBytes);
    return length && prefixBytes + length;
  };
  const container: Container<FramingState> = {
    headerBytes: prefixBytes + IDENTITY_BYTES,
    peekBytes: prefixBytes + IDENTITY_BYTES,
    size,
    resumes: (view, at) => size(view, at) > 0,
  };
  return {
    name: prefixBytes === 0 ? 'f1-datagrams' : `f1-prefixed-${prefixBytes}`,
    packets: prefixBytes === 0 ? 'bare' : 'wrapped',
    cut: (span, state) => cutBlocks(container, span, state),
    read(span, state, decoder, sink) {
      const readPacket = (_view: DataView, at: number, size: number) => {
        if (prefixBytes >= TIME_BYTES) sink.warn('unreadable_time');
        decoder.decode(span.bytes, at + prefixBytes, at + size, span.base, false);
      };
      inBatch(decoder, () => readBlocks(container, span, state, sink, readPacket));
    },
  };
}

export const DATAGRAMS = framingOf(0);

/** By width: a length of 2, 4 or 8 bytes, a time of 4 or 8, or both. */
export const PREFIXED = new Map([2, 4, 6, 8, 10, 12, 16].map((width) => [width, framingOf(width)]));

/** How far a recorder's own file header may reach, and how much it may put between two packets. */
const MAX_HEADER_BYTES = 4096;
const MAX_GAP_BYTES = 64;
/** This many equal gaps between packets show that each has a prefix. Fewer may be damage. */
const MIN_EQUAL_GAPS = 3;

/** Where the first packet from `start` to `last` is, if there is one. */
function findPacket(view: DataView, start: number, last: number): number | undefined {
  for (let at = start; at <= last && at + IDENTITY_BYTES <= view.byteLength; at++) if (packetBytes(view, at)) return at;
  return undefined;
}

/** The framing of a file of packets, from the gaps between its first few. */
export function recogniseDatagrams(head: Uint8Array): Recognition {
  const view = viewOf(head);
  const first = findPacket(view, 0, MAX_HEADER_BYTES);
  if (first === undefined) return { framing: DATAGRAMS, score: 0 };
  const score = Math.floor((head.length - first) / packetBytes(view, first));
  if (first === 0) return { framing: DATAGRAMS, score };
  const gaps: number[] = [];
  for (let at = first; gaps.length < MIN_EQUAL_GAPS; ) {
    const end = at + packetBytes(view, at);
    const next = findPacket(view, end, end + MAX_GAP_BYTES);
    if (next === undefined || yearAt(head, next) !== yearAt(head, first)) break;
    gaps.push(next - end);
    at = next;
  }
  // Without a file header, the bytes before the first packet are a prefix like the others.
  if (gaps[0] !== first && gaps.length < MIN_EQUAL_GAPS) return { framing: DATAGRAMS, score: 0 };
  const isEven = gaps[0] === first || gaps.every((gap) => gap === gaps[0] && gap < first);
  return { framing: (isEven && PREFIXED.get(gaps[0])) || DATAGRAMS, score };
}
