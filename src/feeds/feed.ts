/** What a live feed must provide, and what it is given. A feed only moves bytes: it neither decodes nor stores. */
import type { Position } from '../journal/frames.ts';

export type { Position };

/** What the transport knows about a message. A time or a station inside the record takes priority over these. */
export interface MessageMetadata {
  /** Microseconds since 1970. Default: now. */
  readonly time?: number;
  readonly source?: string;
  readonly position?: Position;
}

/** `waiting` is the pause before another attempt to connect. */
export type FeedState = 'connecting' | 'connected' | 'listening' | 'waiting';

/** Takes what a feed delivers. It copies the bytes, and never waits. */
export interface Recorder {
  /** The next bytes of a stream, cut anywhere. */
  chunk(bytes: Uint8Array): void;
  /** The stream broke off, so its last bytes must not be joined to the first of the next. */
  endStream(): void;
  /** A datagram or a Kafka value: one packet, or whole lines or frames. An empty one only advances its position. */
  message(bytes: Uint8Array, details?: MessageMetadata): void;
  /**
   * Backpressure: resolves at once unless the disk is behind. A feed that can pause without losing data awaits this
   * between deliveries.
   */
  room(): Promise<void>;
  /** Resolves when all that was delivered is on disk, and `Feed.durable` has been told. Rejects if the disk fails. */
  sync(): Promise<void>;
  /**
   * The last position of each partition that this journal has taken, in this run or in any before it. They outlive
   * crashes and converted segments. Delivering such a message again would give duplicate rows.
   */
  positions(): readonly Position[];
  /** `detail` goes to the log, so it must hold no secret. */
  report(state: FeedState, detail?: string): void;
  /** Logs a fault that leaves the feed's state as it is. */
  warn(message: string): void;
  /** The source deleted this many messages before they were read. `cause` goes to the log. */
  missed(messages: number, cause: string): void;
}

export interface Feed {
  /** The URL without secrets. It is the `input` column, and appears in logs and in the manifest. */
  readonly name: string;
  /**
   * Delivers data until `signal` aborts or stdin ends, then closes what it opened and resolves. It retries after a
   * temporary fault, such as a peer that is down. It rejects with a `WakelineError` only for a permanent one, such as a
   * port that is already in use.
   */
  run(recorder: Recorder, signal: AbortSignal): Promise<void>;
  /** Everything up to these positions is on disk. It is called several times a second, and must not throw. */
  durable?(positions: readonly Position[]): void;
}

/** Options for one kind of feed or another. */
export interface FeedOptions {
  /** TCP, WebSocket and HTTP: connect again after this many seconds of silence; 0 never does. Default: 120. */
  readonly idleTimeout?: number;
  /** WebSocket: a file whose text is sent on each connection. */
  readonly subscribe?: string;
  /** HTTP: ask for the URL every so many seconds, and record what is new in the document. */
  readonly poll?: number;
  /** Kafka: a client properties file, for TLS, SASL and any other setting of librdkafka. */
  readonly kafkaConfig?: string;
  /** Kafka: the consumer group. Default: the file's `group.id`, else one for this host and destination. */
  readonly group?: string;
}
