/**
 * Reads a journal segment as an input. There are two layers: `JOURNAL` finds the journal's frames, and each frame's
 * payload is then read according to the framing of the feed that was recorded.
 */
import type { ResumePoint } from '../dataset/commit.ts';
import {
  type DecodeOptions,
  type Decoder,
  type Format,
  type Framing,
  type FramingState,
  inBatch,
  MAX_RECORD_BYTES,
  type Span,
} from '../formats/format.ts';
import { LINES } from '../formats/lines.ts';
import { formatNamed, framingNamed } from '../formats/registry.ts';
import type { Sink } from '../formats/sink.ts';
import { FLAG, FrameReader, MAX_FRAME_BYTES } from './frames.ts';
import { type FeedFormat, readHeader } from './header.ts';

interface JournalState extends FramingState, FeedFormat {
  readonly input: string;
  readonly source?: string;
  /** The state of the feed's framing, as JSON. */
  inner: string;
  /** The feed's offset after the last frame. */
  offset: number;
  continued?: boolean;
}

export const framingOf = ({ format, framing }: FeedFormat): Framing => framingNamed(formatNamed(format), framing);

export const isText = ({ framing }: FeedFormat): boolean => framing.endsWith('lines');

/**
 * Advances the state of the feed's framing over some frames, without decoding them. Returns the feed offset after them,
 * and whether the last one is a `continued` mark.
 */
export function advanceFraming(
  reader: FrameReader,
  feedFormat: FeedFormat,
  state: FramingState,
  options: DecodeOptions,
): { continued: boolean; offset: number | undefined } {
  const framing = framingOf(feedFormat);
  const hasState = framing !== LINES && framing.packets !== 'bare';
  const payloads: Uint8Array[] = [];
  let continued = false;
  let offset: number | undefined;
  while (reader.next()) {
    continued = reader.has(FLAG.continued);
    if (reader.isMark) continue;
    offset = reader.nextOffset;
    if (hasState && !reader.has(FLAG.overlong)) payloads.push(reader.payload);
  }
  // One call for them all, since a framing takes microseconds to set up and a frame may hold one short record.
  const bytes = Buffer.concat(payloads);
  if (bytes.length > 0)
    framing.cut({ bytes, start: 0, end: bytes.length, base: (offset ?? 0) - bytes.length }, state, options);
  return { continued, offset };
}

function readFrames(
  { bytes, start, end }: Span,
  state: JournalState,
  decoder: Decoder,
  sink: Sink,
  options: DecodeOptions,
) {
  const framing = framingOf(state);
  const inner: FramingState = JSON.parse(state.inner);
  const text = isText(state);
  const source = sink.defaultSource ?? state.source;
  const reader = new FrameReader(bytes, start, end);
  let { offset } = state;
  const rejectDamage = (reason: 'bad_checksum' | 'truncated', from: number, to: number) => {
    sink.defaultTime = Number.NaN;
    sink.begin(offset, Number.NaN);
    sink.reject(reason, bytes, from, to, false);
  };
  sink.input = state.input;
  sink.defaultSource = source;
  // Reading an empty span passes the framing's saved state to the decoder, which keeps it up to date from then on.
  framing.read({ bytes, start, end: start, base: offset - start }, inner, decoder, sink, options);
  while (reader.next()) {
    if (reader.gap < reader.start) rejectDamage('bad_checksum', reader.gap, reader.start);
    if (reader.isMark) continue;
    const { payloadAt } = reader;
    const base = reader.offset - payloadAt;
    sink.defaultTime = reader.time;
    sink.defaultSource = reader.source ?? source;
    if (reader.has(FLAG.overlong)) {
      sink.begin(reader.offset, Number.NaN);
      sink.reject('line_too_long', bytes, payloadAt, reader.end, text);
    } else if (framing.packets === 'wrapped' || (framing.packets === 'bare' && !reader.has(FLAG.message))) {
      // The framing must first find the packets in the payload. A datagram with a bare packet needs no such step.
      framing.read({ bytes, start: payloadAt, end: reader.end, base }, inner, decoder, sink, options);
    } else {
      decoder.decode(bytes, payloadAt, reader.end, base, text);
    }
    offset = reader.nextOffset;
  }
  if (reader.end < end) rejectDamage('truncated', reader.end, end);
  sink.defaultSource = source;
}

export const JOURNAL: Framing = {
  name: 'journal',

  cut({ bytes, start, end }, anyState, options) {
    const state = anyState as JournalState;
    const reader = new FrameReader(bytes, start, end);
    const inner: FramingState = JSON.parse(state.inner);
    const { continued, offset = state.offset } = advanceFraming(reader, state, inner, options);
    if (reader.end === start) return end - start >= MAX_RECORD_BYTES ? end - MAX_FRAME_BYTES : start;
    Object.assign(state, { inner: JSON.stringify(inner), continued, offset });
    return reader.end;
  },

  read(span, state, decoder, sink, options) {
    inBatch(decoder, () => readFrames(span, state as JournalState, decoder, sink, options));
  },

  rewind: ({ bytes, start, end }, distance) => lookbackStart(bytes, start, end, distance),

  finish: (state, sink) => framingOf(state as JournalState).finish?.(JSON.parse((state as JournalState).inner), sink),

  isContinued: (state) => state.continued === true,
};

/** Finds the last frames that together cover `distance` bytes of the feed, and returns where they start. */
export function lookbackStart(bytes: Uint8Array, start: number, end: number, distance: number): number {
  const starts: number[] = [];
  const offsets: number[] = [];
  let last = 0;
  for (const reader = new FrameReader(bytes, start, end); reader.next(); ) {
    if (reader.isMark) continue;
    starts.push(reader.start);
    offsets.push(reader.offset);
    last = reader.nextOffset;
  }
  if (starts.length === 0) return end;
  return starts[
    Math.max(
      0,
      offsets.findLastIndex((offset) => offset <= last - distance),
    )
  ];
}

export interface OpenSegment {
  readonly format: Format;
  readonly framing: Framing;
  readonly feed: string;
  readonly created: number | undefined;
  readonly resume: ResumePoint;
}

/** Reads a segment's header from its first bytes, and returns its format and where to start reading. */
export function openSegment(name: string, head: Uint8Array): OpenSegment {
  const { header, end } = readHeader(name, head);
  const { format, framing, input, source, offset, lookback = 0 } = header;
  const state: JournalState = { format, framing, input, source, offset, inner: JSON.stringify(header.state) };
  return {
    format: formatNamed(format),
    framing: JOURNAL,
    feed: input,
    created: header.created,
    resume: { offset: end + lookback, replayFrom: end, state },
  };
}

/** As `framingNamed`, for an input that may be a segment. */
export const inputFraming = (format: Format, name: string): Framing =>
  name === JOURNAL.name ? JOURNAL : framingNamed(format, name);
