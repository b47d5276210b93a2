/** A format's records in a packet capture of its UDP feed. */
import { viewOf } from '../../tables/strings.ts';
import { cutBlocks, readBlocks } from '../container.ts';
import { type DecodeOptions, type Decoder, type Framing, type FramingState, inBatch, type Span } from '../format.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import type { CaptureFile } from './capture-file.ts';
import { Packet } from './network.ts';
import { PCAP } from './pcap.ts';
import { PCAPNG } from './pcapng.ts';

/** Where records go. It is absent while an input is only being cut into slices. */
export interface DecodeTarget {
  readonly decoder: Decoder;
  readonly sink: Sink;
}

/** Reads the datagrams of one span. */
export interface DatagramReader {
  /** Whether a datagram belongs to the feed. With the option `port`, it is called only for datagrams to that port. */
  accepts(packet: Packet): boolean;
  /** Reads the datagram that was just accepted, which was captured whole. */
  read(packet: Packet): void;
  /** Writes what it must remember into the state. */
  save?(): void;
}

/** How a format is sent over UDP. */
export interface UdpFeed {
  /** Whether this datagram, taken by itself, is of the format. */
  recognises(bytes: Uint8Array, packet: Packet): boolean;
  reader(span: Span, state: FramingState, options: DecodeOptions, output: DecodeTarget): DatagramReader;
  /**
   * A reader that updates the state but decodes nothing. It is used in cutting, if datagrams depend on earlier ones.
   */
  stateTracker?(span: Span, state: FramingState, options: DecodeOptions): DatagramReader;
  readonly finish?: Framing['finish'];
}

const FILES: readonly CaptureFile<FramingState>[] = [PCAP, PCAPNG];

/** Enough for the magic numbers of either kind of file. */
const MAGIC_BYTES = 12;

/** The kind of capture that starts with these bytes, if any does. */
export const captureFileOf = (head: Uint8Array): CaptureFile<FramingState> | undefined =>
  head.length < MAGIC_BYTES ? undefined : FILES.find((file) => file.isHeader(viewOf(head), 0));

export const isCapture = (framing: string | undefined): boolean => FILES.some(({ name }) => name === framing);

export const isSelectedUdp = ({ carries, port }: Packet, options: DecodeOptions): boolean =>
  carries === 'udp' && (options.port ?? port) === port;

/** Passes a packet's datagram to the reader, or returns the reason for rejecting the packet. */
function deliver(packet: Packet, reader: DatagramReader, options: DecodeOptions): Reason | undefined {
  if (packet.carries === 'unknown_link') return 'unknown_link';
  if (!isSelectedUdp(packet, options) || !reader.accepts(packet)) return 'other_traffic';
  if (packet.length < 0) return 'malformed';
  if (packet.start + packet.length > packet.frameEnd) return 'truncated';
  reader.read(packet);
  return undefined;
}

/** As `cutBlocks`, and visits each packet. */
export function cutPackets(
  file: CaptureFile<FramingState>,
  span: Span,
  state: FramingState,
  visit: (packet: Packet) => void,
): number {
  const packet = new Packet();
  return cutBlocks(file, span, state, (view, at, size) => {
    if (file.findPacket(view, at, size, state, packet)) visit(packet);
  });
}

function framingOf(file: CaptureFile<FramingState>, feed: UdpFeed): Framing {
  return {
    name: file.name,
    packets: 'wrapped',
    finish: feed.finish,

    cut(span, state, options) {
      const stateTracker = feed.stateTracker?.(span, state, options);
      if (!stateTracker) return cutBlocks(file, span, state);
      const end = cutPackets(file, span, state, (packet) => deliver(packet, stateTracker, options));
      stateTracker.save?.();
      return end;
    },

    read(span, state, decoder, sink, options) {
      const reader = feed.reader(span, state, options, { decoder, sink });
      const packet = new Packet();
      const readPacket = (view: DataView, at: number, size: number) => {
        if (!file.findPacket(view, at, size, state, packet)) return;
        sink.defaultTime = packet.time;
        const reason = deliver(packet, reader, options);
        if (reason === undefined) return;
        sink.begin(span.base + packet.frameStart, Number.NaN);
        sink.reject(reason, span.bytes, packet.frameStart, packet.frameEnd, false);
      };
      inBatch(decoder, () => readBlocks(file, span, state, sink, readPacket));
      reader.save?.();
    },

    rewind: (span, distance, state = {}) =>
      cutBlocks(file, { ...span, end: span.end - distance }, structuredClone(state)),
  };
}

/** The framings `pcap` and `pcapng` of a format. */
export const captureFramings = (feed: UdpFeed): Framing[] => FILES.map((file) => framingOf(file, feed));
