/**
 * What a format must provide. A format does no I/O: it sees bytes, and writes to a `Sink`.
 *
 * A record is one unit of input, such as a line, a frame or a datagram. A `Framing` finds the records in the bytes, and
 * a `Decoder` turns them into rows. To use several threads, the main thread cuts an input into slices at record
 * boundaries. Before a worker decodes its slice, it replays the bytes just before it (the lookback), so that its
 * decoder is in the same state as one that had read the input from the start.
 */
import type { Table } from '../tables/table.ts';
import type { Packet } from './pcap/network.ts';
import type { Sink } from './sink.ts';

/** Options that change what records mean. */
export interface DecodeOptions {
  /** The IANA zone of times that name none. Default: UTC. */
  readonly timezone?: string;
  /** For a log kept as CSV or JSON lines: the name of the column that holds the record, or its number from 1. */
  readonly rawColumn?: string;
  /** The column that holds the time of records that carry none, or two as in `Date,Time`. Default: found by name. */
  readonly timeColumn?: string;
  /** A strftime pattern for the times in a column or beside a record, or `none` to ignore all times on the lines. */
  readonly timeFormat?: string;
  /** AIS: decode sentences whose checksum is wrong. */
  readonly ignoreChecksums?: boolean;
  /** AIS: date the messages that have no time by the log's GPS sentences or base stations, and add `time_estimated`. */
  readonly estimateTimes?: boolean;
  /** Mode S: where the receiver stands, which surface positions need. */
  readonly receiver?: { readonly latitude: number; readonly longitude: number };
  /** Mode S: when the first frame with receiver ticks was heard, in ISO 8601. F1: when an `.f1raw` began. */
  readonly startTime?: string;
  /** Take only this UDP port from a packet capture. */
  readonly port?: number;
  /** F1: keep the rows of unused car slots. */
  readonly allCars?: boolean;
}

/** Many text records in one buffer, each followed by a newline, and each with its own time and input offset. */
export interface RecordSet {
  readonly bytes: Uint8Array;
  /** The index at which the first record starts. */
  readonly start: number;
  readonly count: number;
  /** The index of the newline after a record. */
  endOf(record: number): number;
  /** Within this record, `base + i` is the input offset of `bytes[i]`. */
  baseOf(record: number): number;
  /** In microseconds, or NaN if the record has no time. */
  timeOf(record: number): number;
}

/** Turns records into rows and rejects. */
export interface Decoder {
  /**
   * Decodes `bytes[start..end)`: whole lines if `text`, else whole binary frames or one datagram.
   * `base + i` is the input offset of `bytes[i]`. The caller reuses `bytes` afterwards.
   * When a lookback is replayed, `start` may lie inside a record.
   */
  decode(bytes: Uint8Array, start: number, end: number, base: number, text: boolean): void;
  /** Optional and faster: the same as calling `decode` on each record, with its time as the sink's `defaultTime`. */
  decodeList?(records: RecordSet): void;
  /**
   * Runs `work`, which calls `decode` many times and must not change the input bytes meanwhile. The decoder may then
   * put off filling in its rows until `work` returns.
   */
  batch?(work: () => void): void;
  /** Call this at the end of the input. It writes or rejects every record that the decoder still holds. */
  finish(): void;
}

/** Runs `work` as one batch, if the decoder supports that. It speeds up a framing that decodes one record a call. */
export const inBatch = (decoder: Decoder, work: () => void): void => (decoder.batch ? decoder.batch(work) : work());

/** What a framing must remember from earlier bytes, such as a capture's link type. It is stored as JSON. */
export type FramingState = Record<string, number | string | boolean | number[] | string[] | undefined>;

/** A run of an input's bytes. `base + i` is the input offset of `bytes[i]`. */
export interface Span {
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly end: number;
  readonly base: number;
}

/** How a stream of bytes divides into records: as lines, as the rows of a CSV, as captured packets, and so on. */
export interface Framing {
  /** Stored in manifests, so it never changes. */
  readonly name: string;
  /**
   * Set if the records are network packets, which the decoder takes one at a time. `bare` packets follow each other
   * with nothing between them, so the framing keeps no state. `wrapped` ones lie in a container, such as a pcap file.
   */
  readonly packets?: 'bare' | 'wrapped';
  /**
   * Returns the index after the last whole record of `span`, and advances `state` to there. `span` starts at a record.
   *
   * It runs on the main thread over the whole input, so it must be cheap. It must make progress whenever `span` is
   * longer than the longest record. That is `MAX_RECORD_BYTES`, except for JSON documents.
   */
  cut(span: Span, state: FramingState, options: DecodeOptions): number;
  /**
   * Hands the records of `span` to the decoder. `state` is a copy of what it was at `span.start`. A span ends
   * where `cut` said, or at the input's end, which may be inside a record.
   */
  read(span: Span, state: FramingState, decoder: Decoder, sink: Sink, options: DecodeOptions): void;
  /**
   * Returns the index of a record from which at least `distance` bytes of records lead up to `span.end`, for replaying
   * a lookback. A framing needs it only if its `read` cannot start at an arbitrary byte, and its format has a lookback.
   * `span` starts at a record, and `state` is the state at the end of `span`.
   */
  rewind?(span: Span, distance: number, state?: FramingState): number;
  /** Call this at the end of the input, with the state that the last `read` left. It rejects any unfinished record. */
  finish?(state: FramingState, sink: Sink): void;
  /**
   * Whether an input that ends in this state is continued by another input. If so, the records that the decoder still
   * holds are written or rejected when that next input is read.
   */
  isContinued?(state: FramingState): boolean;
}

/** The longest line or frame. Anything longer is rejected in pieces of this size. */
export const MAX_RECORD_BYTES = 4 * 2 ** 20;

/** How many of an input's first bytes `recognise` sees. */
export const PROBE_BYTES = 64 * 2 ** 10;

export interface Recognition {
  /** The likeliest framing, even when the score is 0. */
  readonly framing: Framing;
  /** How many records of this format the bytes seem to hold; `Infinity` for a magic number. */
  readonly score: number;
  /** The framing's state at the input's start, if the first bytes decide some of it. */
  readonly state?: FramingState;
}

/** One kind of message. */
export interface Kind {
  /** What `--types` calls it. The first is its proper name. */
  readonly names: readonly string[];
  /** A kind is identified by its `value` in the format's `kindColumn`, or else by the `tables` that only it fills. */
  readonly value?: number;
  readonly tables?: readonly string[];
}

export const numberedKind = (value: number): Kind => ({ names: [String(value)], value });

export interface Format {
  readonly name: string;
  /** The tables of a dataset, without `rejects`. */
  readonly tables: readonly Table[];
  /** The table of a single file or a stream, unless the user names one. */
  readonly singleTable?: Table;
  /** The column that says which vehicle a row is about. */
  readonly idColumn: string;
  /** The column that says what kind of message a row came from, unless the table's name does. */
  readonly kindColumn?: string;
  readonly kinds: readonly Kind[];
  /**
   * Whether a record may be a document, such as a trace, that gives many rows of the format's one table, each with its
   * own time and position. The decoder calls `Sink.begin` for each row, and attaches the raw record to the first. If a
   * filter drops that row, the raw record moves to the first row that is kept.
   */
  readonly hasDocuments?: boolean;
  /** The input that a worker takes at a time, at least `MAX_RECORD_BYTES`. It sets the size of row groups. */
  readonly sliceBytes: number;
  /**
   * How many bytes before a slice a new decoder must replay. After them, it must write exactly what a decoder that had
   * read the whole input would write from there on.
   */
  readonly lookbackBytes: number;
  readonly framings: readonly Framing[];
  /** Tells whether a UDP datagram is of this format. A format has it if its framings include `captureFramings`. */
  readonly udp?: { recognises(bytes: Uint8Array, packet: Packet): boolean };
  /**
   * Wraps a framing so that its state also carries what the decoder needs from further back than the lookback, such as
   * the header of a CSV.
   */
  adapt?(framing: Framing, options: DecodeOptions): Framing;
  recognise(head: Uint8Array): Recognition;
  decoder(sink: Sink, options: DecodeOptions): Decoder;
}

/** The framing to cut and read an input with. */
export const adapted = (format: Format, framing: Framing, options: DecodeOptions): Framing =>
  format.adapt?.(framing, options) ?? framing;
