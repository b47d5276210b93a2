/** Stamps what a feed delivers, and makes frames of it that hold only whole records. */

import type { FeedState, MessageMetadata, Recorder } from '../feeds/feed.ts';
import type { FramingState } from '../formats/format.ts';
import { isLineEnd } from '../formats/lines.ts';
import { FLAG, type FrameHead, MAX_PAYLOAD_BYTES, type Position } from '../journal/frames.ts';
import { framingOf, isText } from '../journal/framing.ts';
import type { JournalWriter } from '../journal/writer.ts';
import type { FormatDetector } from './format-detector.ts';
import type { Forwarder } from './forward.ts';
import type { Monitor } from './monitor.ts';

/** With this much in memory, a feed that can pause does. */
const PAUSE_BYTES = 32 * 2 ** 20;
/** With this much, the messages of one that cannot are counted and dropped. */
const DROP_BYTES = 128 * 2 ** 20;
/** Binary bytes are held until they show their format, since a line ending in them may lie inside a frame. */
const UNDECIDED_BYTES = 4096;

const NOTHING = new Uint8Array(0);
const NEWLINE = Uint8Array.of(10);

/** `publish` has no disk, and puts Kafka in the place of the journal. */
type Journal = Pick<JournalWriter, 'append' | 'backlog' | 'sync' | 'taken'>;

type Stamp = Omit<FrameHead, 'offset' | 'flags'>;

const now = (): number => Date.now() * 1000;

export class JournalRecorder implements Recorder {
  private readonly journal: Journal;
  private readonly detector: FormatDetector;
  private readonly monitor: Monitor;
  private readonly forwarder: Forwarder | undefined;
  /** The start of a record whose end has not come, and when its last bytes did. */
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

  /** Text gets its last line ending, so that a framing can read frames as one run of lines. */
  private ended(bytes: Uint8Array): Uint8Array {
    const isOpen = bytes.length > 0 && !isLineEnd(bytes[bytes.length - 1]) && isText(this.detector.feedFormat);
    return isOpen ? Buffer.concat([bytes, NEWLINE]) : bytes;
  }

  /** Appends whole records for as long as `least` bytes are left, and gives the rest. */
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
