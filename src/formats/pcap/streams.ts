/**
 * Feeds that send a stream of lines or frames over UDP. A relay may split the stream anywhere, so an unfinished record
 * at the end of a datagram is held until the next datagram of the same flow. The framing's state carries the held bytes
 * from slice to slice.
 */
import { textOf, viewOf } from '../../tables/strings.ts';
import type { DecodeOptions, Framing, FramingState, Span } from '../format.ts';
import { cutLines, isBlank, isLineEnd } from '../lines.ts';
import type { DatagramReader, DecodeTarget, UdpFeed } from './framing.ts';
import type { Packet } from './network.ts';

/** How records lie in a stream. */
export interface Stream {
  readonly isText: boolean;
  /** Whether a datagram surely is a part of such a stream. */
  recognises(datagram: Uint8Array): boolean;
  /** The index after the last whole record of `bytes[start..end)`. */
  wholeEnd(bytes: Uint8Array, start: number, end: number): number;
  /** The index after the first record, whose first `held` bytes came earlier. Undefined if it is still not whole. */
  firstEnd(bytes: Uint8Array, held: number): number | undefined;
  /** A framing whose state the decoder needs, such as the kind of a receiver's clock. */
  readonly framing?: Framing;
}

/** Text has no control characters but tabs and line endings. */
const isText = (bytes: Uint8Array): boolean => bytes.every((byte) => byte >= 32 || byte === 9 || isLineEnd(byte));

interface LineRules {
  /** Whether some text holds a record. */
  recognises(text: Uint8Array): boolean;
  /** Whether a datagram starts a new line, and so is not the rest of the one that is held. */
  startsAnew(datagram: string, held: string): boolean;
  /** Matches a line that is whole though it has no ending. Many senders put none on a datagram. */
  readonly whole: RegExp;
}

/** No record is longer, so a longer end of a datagram is not held. */
const MAX_HELD_BYTES = 2048;

export function lineStream({ recognises, startsAnew, whole }: LineRules): Stream {
  const isWhole = (bytes: Uint8Array, start: number, end: number) =>
    end - start > MAX_HELD_BYTES || isBlank(bytes, start, end) || whole.test(textOf(bytes, start, end));
  return {
    isText: true,
    recognises: (datagram) => isText(datagram) && recognises(datagram),
    wholeEnd(bytes, start, end) {
      const last = cutLines({ bytes, start, end, base: 0 });
      return isWhole(bytes, last, end) ? end : last;
    },
    firstEnd(bytes, held) {
      if (startsAnew(textOf(bytes, held), textOf(bytes, 0, held))) return held;
      const ending = bytes.findIndex(isLineEnd);
      if (ending >= 0) return ending;
      return isWhole(bytes, 0, bytes.length) ? bytes.length : undefined;
    },
  };
}

/** The start of a record, with its input offset and its datagram's time. JSON has null for no time. */
interface Held {
  readonly base64: string;
  readonly offset: number;
  readonly time: number | null;
}

/** A flow is the datagrams from one socket to another. It is tracked from its first datagram that holds a record. */
interface Flow {
  /** An index into the feed's streams. */
  readonly stream: number;
  held?: Held;
}

/** Keeps the state small. The flow that was found first is forgotten first. */
const MAX_FLOWS = 64;

const flowsOf = ({ flows }: FramingState) => new Map<number, Flow>(typeof flows === 'string' ? JSON.parse(flows) : []);

/** IEC 61162-450, which is NMEA on a ship's Ethernet, starts each datagram with this. */
const SHIP_NETWORK_HEADER = Buffer.from('UdPbC\0');

/** Where a stream's bytes lie in a datagram, as far as they were captured. */
function payloadOf(
  stream: Stream,
  bytes: Uint8Array,
  { start, length, frameEnd }: Packet,
): [start: number, end: number] {
  const end = Math.max(start, Math.min(frameEnd, start + length));
  if (!stream.isText) return [start, end];
  const hasHeader =
    length >= SHIP_NETWORK_HEADER.length && SHIP_NETWORK_HEADER.every((byte, i) => bytes[start + i] === byte);
  const first = hasHeader ? Math.min(end, start + SHIP_NETWORK_HEADER.length) : start;
  // Some senders count the NUL that ends a C string.
  return [first, end > first && bytes[end - 1] === 0 ? end - 1 : end];
}

const holds = (stream: Stream, bytes: Uint8Array, packet: Packet): boolean =>
  stream.recognises(bytes.subarray(...payloadOf(stream, bytes, packet)));

class StreamReader implements DatagramReader {
  private readonly streams: readonly Stream[];
  private readonly span: Span;
  private readonly view: DataView;
  private readonly state: FramingState;
  private readonly options: DecodeOptions;
  private readonly output: DecodeTarget | undefined;
  private readonly flows: Map<number, Flow>;
  /** The flow of the datagram that was last accepted. */
  private flow: Flow = { stream: 0 };

  constructor(
    streams: readonly Stream[],
    span: Span,
    state: FramingState,
    options: DecodeOptions,
    output?: DecodeTarget,
  ) {
    this.streams = streams;
    this.span = span;
    this.view = viewOf(span.bytes);
    this.state = state;
    // A capture has each packet's time, so `startTime` does not apply.
    this.options = { ...options, startTime: undefined };
    this.output = output;
    this.flows = flowsOf(state);
    // A lookback is replayed with the state from its end. Drop what was held from within it, since that will be read
    // again.
    for (const flow of this.flows.values())
      if (flow.held && flow.held.offset >= span.base + span.start) flow.held = undefined;
    if (!output) return;
    // Reading an empty span only passes the framing's state to the decoder.
    const nothing = { ...span, end: span.start };
    for (const { framing } of streams) framing?.read(nothing, state, output.decoder, output.sink, this.options);
  }

  accepts(packet: Packet): boolean {
    const flow = this.flows.get(packet.flow(this.view)) ?? this.open(packet);
    if (flow) this.flow = flow;
    return flow !== undefined;
  }

  read(packet: Packet): void {
    const { flow } = this;
    const { bytes, base } = this.span;
    const stream = this.streams[flow.stream];
    let [start, end] = payloadOf(stream, bytes, packet);
    if (flow.held) {
      const first = Buffer.from(flow.held.base64, 'base64');
      const joined = Buffer.concat([first, bytes.subarray(start, end)]);
      const firstEnd = stream.firstEnd(joined, first.length);
      if (firstEnd === undefined) {
        flow.held = { ...flow.held, base64: joined.toString('base64') };
        return;
      }
      const length = Math.max(firstEnd, first.length);
      // A record's time is that of the datagram with its last byte.
      if (length > first.length) flow.held = { ...flow.held, time: packet.time };
      this.release(flow, joined.subarray(0, length));
      start += length - first.length;
    }
    const whole = stream.wholeEnd(bytes, start, end);
    if (whole > start) this.decode(stream, { bytes, start, end: whole, base }, packet.time);
    if (whole === end) return;
    const base64 = Buffer.from(bytes.subarray(whole, end)).toString('base64');
    flow.held = { base64, offset: base + whole, time: packet.time };
  }

  save(): void {
    this.state.flows = JSON.stringify([...this.flows]);
  }

  /** Starts to track a flow, if this datagram shows that it belongs to the feed. */
  private open(packet: Packet): Flow | undefined {
    const { flows, streams } = this;
    const { bytes } = this.span;
    let stream = streams.findIndex((one) => holds(one, bytes, packet));
    if (stream < 0 && this.options.port === undefined) return undefined;
    if (stream < 0) {
      // The user chose this port, so everything sent to it belongs to the feed.
      const seemsText = isText(bytes.subarray(packet.start, Math.min(packet.frameEnd, packet.start + packet.length)));
      stream = seemsText ? streams.findIndex((one) => one.isText) : 0;
    }
    if (flows.size === MAX_FLOWS) {
      const [[key, oldest]] = flows;
      if (oldest.held) this.release(oldest, Buffer.from(oldest.held.base64, 'base64'));
      flows.delete(key);
    }
    const flow = { stream };
    flows.set(packet.flow(this.view), flow);
    return flow;
  }

  /** Decodes the record whose start a flow held. */
  private release(flow: Flow, bytes: Uint8Array): void {
    const { offset = 0, time } = flow.held ?? {};
    flow.held = undefined;
    this.decode(this.streams[flow.stream], { bytes, start: 0, end: bytes.length, base: offset }, time ?? Number.NaN);
  }

  private decode(stream: Stream, span: Span, time: number): void {
    if (!this.output) {
      stream.framing?.cut(span, this.state, this.options);
      return;
    }
    const { decoder, sink } = this.output;
    const { defaultTime } = sink;
    sink.defaultTime = time;
    sink.isTimeStamped = true;
    decoder.decode(span.bytes, span.start, span.end, span.base, stream.isText);
    sink.defaultTime = defaultTime;
    sink.isTimeStamped = false;
  }
}

/** The feed of a format whose records come in any of these streams. */
export const streamFeed = (...streams: Stream[]): UdpFeed => ({
  recognises: (bytes, packet) => streams.some((one) => holds(one, bytes, packet)),
  reader: (span, state, options, output) => new StreamReader(streams, span, state, options, output),
  stateTracker: (span, state, options) => new StreamReader(streams, span, state, options),
  finish(state, sink) {
    for (const { stream, held } of flowsOf(state).values()) {
      if (!held) continue;
      const bytes = Buffer.from(held.base64, 'base64');
      sink.begin(held.offset, held.time ?? Number.NaN);
      sink.reject('truncated', bytes, 0, bytes.length, streams[stream].isText);
    }
  },
});
