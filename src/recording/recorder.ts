/** Turns what a feed delivers into journal frames. Each frame has its time of arrival, and holds only whole records. */

import type { FeedState, MessageMetadata, Recorder } from '../feeds/feed.ts';
import type { FramingState } from '../formats/format.ts';
import { isLineEnd } from '../formats/lines.ts';
import { FLAG, type FrameHead, MAX_PAYLOAD_BYTES, type Position } from '../journal/frames.ts';
import { framingOf, isText } from '../journal/framing.ts';
import type { JournalWriter } from '../journal/writer.ts';
import type { FormatDetector } from './format-detector.ts';
import type { Forwarder } from './forward.ts';
import type { Monitor } from './monitor.ts';

/** When this many bytes are waiting for the disk, a feed that can pause, such as TCP, is paused. */
const PAUSE_BYTES = 32 * 2 ** 20;
/** When this many are waiting, the messages of a feed that cannot pause, such as UDP, are dropped and counted. */
const DROP_BYTES = 128 * 2 ** 20;
/**
 * Up to this many bytes of binary data are held back until their format is detected. They cannot be split as lines
 * meanwhile, because a byte that looks like a line ending may be in the middle of a binary record.
 */
const UNDECIDED_BYTES = 4096;

const NOTHING = new Uint8Array(0);
const NEWLINE = Uint8Array.of(10);

/** The part of `JournalWriter` that a recorder uses. `publish` has its own version, which sends to Kafka. */
type Journal = Pick<JournalWriter, 'append' | 'backlog' | 'sync' | 'taken'>;

type Stamp = Omit<FrameHead, 'offset' | 'flags'>;

const now = (): number => Date.now() * 1000;

export class JournalRecorder implements Recorder {
  private readonly journal: Journal;
  private readonly detector: FormatDetector;
  private readonly monitor: Monitor;
  private readonly forwarder: Forwarder | undefined;
  /** The first bytes of a record that is not complete yet. `restTime` is when the latest of them arrived. */
  private rest: Uint8Array = NOTHING;
  private restTime = 0;
  private state: FramingState = {};

  constructor(journal: Journal, detector: FormatDetector, monitor: Monitor, forwarder?: Forwarder) {
    this.forwarder = forwarder;
    this.journal = journal;
    this.detector = detector;
    this.monitor = monitor;
  }

  chunk(chunk: Uint8Array): void {
    const bytes = Buffer.concat([this.rest, chunk]);
    this.note(bytes, chunk.length);
    this.restTime = now();
    const isUndecided = !this.detector.isDetected && bytes.length < UNDECIDED_BYTES && bytes.some(isControl);
    this.rest = isUndecided ? bytes : this.appendWhole(bytes, 0, { time: this.restTime }, this.state, 1);
    this.forwarder?.records(this.detector.feedFormat, bytes.subarray(0, bytes.length - this.rest.length));
  }

  endStream(): void {
    this.forwarder?.records(this.detector.feedFormat, this.rest);
    this.journal.append(this.detector.feedFormat, { flags: 0, time: this.restTime }, this.ended(this.rest));
    this.rest = NOTHING;
    this.state = {};
    this.detector.reopen();
  }

  message(message: Uint8Array, { time = now(), source, position }: MessageMetadata = {}): void {
    this.forwarder?.message(message);
    if (this.journal.backlog > DROP_BYTES && !position) {
      this.monitor.drop(1);
      return;
    }
    this.note(message, message.length);
    const bytes = this.ended(message);
    const isLong = bytes.length > MAX_PAYLOAD_BYTES;
    const last = isLong ? this.appendWhole(bytes, FLAG.partial, { time, source }, {}, MAX_PAYLOAD_BYTES + 1) : bytes;
    this.journal.append(this.detector.feedFormat, { flags: isLong ? 0 : FLAG.message, time, source, position }, last);
  }

  async room(): Promise<void> {
    while (this.journal.backlog > PAUSE_BYTES) await this.journal.sync();
  }

  sync(): Promise<void> {
    return this.journal.sync();
  }

  positions(): readonly Position[] {
    return this.journal.taken.list();
  }

  report(state: FeedState, detail?: string): void {
    this.monitor.feedIs(state, detail);
  }

  warn(message: string): void {
    this.monitor.warnOfFeed(message);
  }

  missed(messages: number, cause: string): void {
    this.monitor.miss(messages, cause);
  }

  private note(bytes: Uint8Array, arrived: number): void {
    this.detector.look(bytes);
    this.monitor.receive(arrived, this.detector.isDetected ? this.detector.feedFormat.format : undefined);
  }

  /** Adds a line ending to text that lacks one, so that the payloads of successive frames can be read as lines. */
  private ended(bytes: Uint8Array): Uint8Array {
    const isOpen = bytes.length > 0 && !isLineEnd(bytes[bytes.length - 1]) && isText(this.detector.feedFormat);
    return isOpen ? Buffer.concat([bytes, NEWLINE]) : bytes;
  }

  /** Appends frames of whole records while at least `least` bytes remain. Returns the bytes that are left over. */
  private appendWhole(bytes: Uint8Array, flags: number, stamp: Stamp, state: FramingState, least: number): Uint8Array {
    const { feedFormat } = this.detector;
    const framing = framingOf(feedFormat);
    let start = 0;
    while (bytes.length - start >= least) {
      const limit = Math.min(bytes.length, start + MAX_PAYLOAD_BYTES);
      const whole = framing.cut({ bytes, start, end: limit, base: 0 }, state, {});
      const isOverlong = whole === start;
      if (isOverlong && limit - start < MAX_PAYLOAD_BYTES) break;
      const end = isOverlong ? limit : whole;
      this.journal.append(
        feedFormat,
        { ...stamp, flags: flags | (isOverlong ? FLAG.overlong : 0) },
        bytes.subarray(start, end),
      );
      start = end;
    }
    return bytes.subarray(start);
  }
}

/** Below a space, and neither a tab nor a line ending. */
const isControl = (byte: number): boolean => byte < 32 && byte !== 9 && !isLineEnd(byte);
