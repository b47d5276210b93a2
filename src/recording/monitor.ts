/** Tracks the status of a running capture, and writes the lines of its log. */

import { addSummary, emptySummary, type Summary } from '../convert/summary.ts';
import type { FeedState } from '../feeds/feed.ts';
import type { Roll } from '../journal/writer.ts';
import { count, plural } from '../number-text.ts';

/** How many vehicles a feed has heard in the last so many seconds. Of a fast feed, only a sample is counted. */
export interface VehiclesHeard {
  readonly kind: 'ship' | 'aircraft' | 'car';
  readonly count: number;
  readonly seconds: number;
}

/** A capture at one moment. The counts are those of this run. */
export interface CaptureStatus {
  /** The feed's URL, without secrets. */
  readonly input: string;
  readonly state: FeedState;
  /** Undefined until the format has been detected from a record. */
  readonly format: string | undefined;
  readonly receivedBytes: number;
  /** Milliseconds since 1970. */
  readonly lastReceivedAt: number | undefined;
  readonly lastWrittenAt: number | undefined;
  /** How often the feed was lost, or could not be reached. */
  readonly interruptions: number;
  /** Datagrams that came while the disk was too far behind to take them. */
  readonly dropped: number;
  /** Messages that Kafka deleted before they were read. */
  readonly missed: number;
  /** Closed segments that are not yet converted. */
  readonly waitingSegments: number;
  /** How many of the waiting segments are themselves faulty. They are tried again at the next start. */
  readonly setAsideSegments: number;
  /** The error, while the output cannot be written. */
  readonly writeError: string | undefined;
  /** Undefined until the feed has delivered something. */
  readonly heard?: VehiclesHeard;
  /**
   * The seconds and bytes left until the next rows are written, whichever runs out first. Undefined if nothing has been
   * recorded since the last roll.
   */
  readonly nextRoll?: Roll;
  /** What became of the records that are converted. */
  readonly summary: Summary;
}

/** One line of the log of a live feed. */
export interface CaptureEvent {
  readonly level: 'info' | 'warning';
  readonly message: string;
}

export class Monitor {
  /** Called when the feed's format is detected, or changes. */
  onFormat: ((format: string) => void) | undefined;
  private readonly now: { -readonly [K in keyof CaptureStatus]: CaptureStatus[K] };
  private readonly onEvent: ((event: CaptureEvent) => void) | undefined;
  private readonly started = performance.now();
  private warnedOfDropsAt = Number.NEGATIVE_INFINITY;

  constructor(input: string, onEvent: ((event: CaptureEvent) => void) | undefined) {
    this.onEvent = onEvent;
    this.now = {
      input,
      state: 'connecting',
      format: undefined,
      receivedBytes: 0,
      lastReceivedAt: undefined,
      lastWrittenAt: undefined,
      interruptions: 0,
      dropped: 0,
      missed: 0,
      waitingSegments: 0,
      setAsideSegments: 0,
      writeError: undefined,
      summary: emptySummary(),
    };
  }

  status(): CaptureStatus {
    this.now.summary.seconds = (performance.now() - this.started) / 1000;
    return structuredClone(this.now);
  }

  info(message: string): void {
    this.onEvent?.({ level: 'info', message });
  }

  warn(message: string): void {
    this.onEvent?.({ level: 'warning', message });
  }

  feedIs(state: FeedState, detail: string | undefined): void {
    const { now } = this;
    now.state = state;
    if (state === 'waiting') {
      now.interruptions++;
      this.warn(`${now.input}: ${detail ?? 'waiting to try again'}`);
    } else if (state !== 'connecting' || detail) {
      this.info(`${now.input}: ${state}${detail ? ` ${detail}` : ''}`);
    }
  }

  receive(bytes: number, format: string | undefined): void {
    const { now } = this;
    now.receivedBytes += bytes;
    now.lastReceivedAt = Date.now();
    if (format === now.format) return;
    now.format = format;
    this.info(`${now.input}: receiving ${format}`);
    if (format !== undefined) this.onFormat?.(format);
  }

  drop(datagrams: number): void {
    this.now.dropped += datagrams;
    if (performance.now() - this.warnedOfDropsAt < 60_000) return;
    this.warnedOfDropsAt = performance.now();
    this.warn(`The output is too far behind: ${plural(this.now.dropped, 'datagram')} dropped so far.`);
  }

  warnOfFeed(message: string): void {
    this.warn(`${this.now.input}: ${message}`);
  }

  miss(messages: number, cause: string): void {
    this.now.missed += messages;
    this.warn(`${this.now.input}: ${cause}`);
  }

  backlog(segments: number, setAside: number): void {
    this.now.setAsideSegments = setAside;
    this.now.waitingSegments = segments;
  }

  converted(more: Summary, isLogged: boolean): void {
    const { now } = this;
    addSummary(now.summary, more);
    now.lastWrittenAt = Date.now();
    now.writeError = undefined;
    if (!isLogged || more.records === 0) return;
    const tallies = (all: Record<string, number>) =>
      Object.entries(all).map(([name, value]) => `${count(value)} ${name}`);
    const { tables, rejected, duplicates, filtered } = more;
    const others = Object.fromEntries(
      Object.entries({ rejected, duplicates, filtered }).filter(([, value]) => value > 0),
    );
    this.info(`Converted ${plural(more.records, 'record')}: ${[...tallies(tables), ...tallies(others)].join(', ')}`);
  }

  cannotWrite(cause: string, remedy: string): void {
    this.now.writeError = cause;
    this.warn(`${cause.replace(/\.$/, '')}. ${remedy}`);
  }
}
