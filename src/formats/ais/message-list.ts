import { KernelMemory } from '../../kernel/memory.ts';
import { textOf, utf8 } from '../../tables/strings.ts';
import { copyWords } from '../../tables/words.ts';
import type { Sink } from '../sink.ts';
import { aisKernel } from './kernel.ts';
import * as at from './memory-map.ts';
import { LAYOUTS, leastBits } from './messages/layouts.ts';
import type { Payload } from './payload.ts';
import { type AisRecord, bestSource, bestTime, NONE, RANK } from './record.ts';

const LF = 10;
const NEVER = 2 ** 30;
/** The kernel may read this far past the end of a text. */
const SLACK_BYTES = 32;
/** The signal strengths and slots that receivers state all fit well inside this. */
const MAX_READING = 2 ** 15;

export interface ScanOptions {
  /** The input offset of the first of the bytes. 0 for those of a `RecordList`. */
  readonly base: number;
  /** In a `RecordList`, the index of a record at or before the start of the scan. Otherwise `NONE`. */
  readonly listIndex: number;
  /** The decoder holds no fragments, so the kernel may join two-part messages by itself. */
  readonly mayJoin: boolean;
  /** Which times to read outside tag blocks: one of the choices in `kernel-times.ts`. */
  readonly times: number;
}

/**
 * Parsed messages whose rows are not yet written. Their bits, raw text and reception details are in the kernel's
 * memory.
 */
export class MessageList {
  /** With `estimateTimes`: the time at an input offset, or NaN. */
  timeAt: (offset: number) => number = () => Number.NaN;
  /**
   * For messages of several records, which may have other lines between them: the input offset of the last fragment.
   */
  private readonly lastOffsets = new Map<number, number>();
  private readonly kernel = aisKernel();
  private readonly memory = KernelMemory.get();
  private readonly sink: Sink;
  /** Where the next text goes. */
  private top = at.TEXT;
  /**
   * The kernel holds a copy of the input up to `windowEnd`. Add `shift` to an index in `bytes` to get its address
   * there.
   */
  private windowEnd = 0;
  private shift = 0;
  private defaultName: string | undefined;
  private defaultNumber = NONE;

  constructor(sink: Sink) {
    this.sink = sink;
    for (let key = 0; key < 256; key++) {
      // The kernel checks only the least length, so it leaves a type with a greatest one to the decoder.
      const least = LAYOUTS[key >> 2]?.maxBits ? undefined : leastBits(key >> 2, key & 3);
      this.memory.words[(at.MIN_BITS >> 2) + key] = least ?? NEVER;
    }
  }

  get count(): number {
    return this.memory.words[at.MESSAGE_COUNT >> 2];
  }

  /** A full list must be cleared before anything is added. */
  get isFull(): boolean {
    const sources = this.memory.words[at.SOURCE_COUNT >> 2];
    return Math.max(this.count, sources + 1) >= at.CAPACITY || this.top > at.TEXT + 2 * at.WINDOW_BYTES;
  }

  /** Whether `scan` can start at this index with no `clear` first. */
  canScan(start: number): boolean {
    return start < this.windowEnd || this.top < at.TEXT + at.WINDOW_BYTES / 2;
  }

  /** Call this before scanning a different buffer. */
  forgetWindow(): void {
    this.windowEnd = 0;
  }

  clear(): void {
    this.kernel.clearList();
    this.lastOffsets.clear();
    this.top = at.TEXT;
    this.windowEnd = 0;
    this.defaultName = undefined;
  }

  /** Has the kernel add the messages from `start` on. Returns the index of the first line that it cannot read. */
  scan(bytes: Uint8Array, start: number, end: number, { base, listIndex, mayJoin, times }: ScanOptions): number {
    const { words } = this.memory;
    if (start >= this.windowEnd) this.copyWindow(bytes, start, end);
    const { shift, sink } = this;
    const source = this.defaultSource();
    const stop = this.kernel.scan(start + shift, base - shift, sink.defaultTime, source, mayJoin, times, listIndex);
    sink.warn('bad_tag_checksum', words[at.BAD_TAG_COUNT >> 2]);
    words[at.BAD_TAG_COUNT >> 2] = 0;
    return Math.min(stop - shift, end);
  }

  /** Adds the message of these records. `payload` holds its bits, and `last` is its last fragment. */
  add(records: readonly AisRecord[], last: AisRecord, payload: Payload): void {
    const { kernel } = this;
    const { bytes, view } = this.memory;
    const named = bestSource(records);
    const source =
      named.sourceRank === RANK.none
        ? this.defaultSource()
        : kernel.sourceOf(this.append(named, named.sourceStart, named.sourceEnd), this.top);
    const start = this.top;
    for (let i = 0; i < records.length; i++) {
      if (i > 0) bytes[this.top++] = LF;
      this.append(records[i], records[i].start, records[i].end);
    }
    const timed = bestTime(records);
    const time = Number.isNaN(timed.time) ? this.sink.defaultTime : timed.time;
    const { channel, ownStation } = last;
    const { length, origin } = payload;
    const size = (length + 7) >> 3;
    copyWords(payload.view, origin - size, origin, view, kernel.nextOrigin() - size);
    const message = kernel.add(
      length,
      start,
      this.top,
      records.length,
      source,
      channel,
      ownStation,
      time,
      records[0].offset,
    );
    for (let i = records.length - 1; i >= 0; i--) this.addReception(message, records[i], timed.timeRank);
    if (records.length > 1 && this.sink.options.estimateTimes) this.lastOffsets.set(message, last.offset);
  }

  /** Dates the listed messages that have no time, if the user asked for that. */
  estimateTimes(): void {
    if (!this.sink.options.estimateTimes) return;
    const { doubles } = this.memory;
    for (let message = 0; message < this.count; message++) {
      const isDated = !Number.isNaN(doubles[(at.TIMES >> 3) + message]);
      const offset = this.lastOffsets.get(message) ?? doubles[(at.OFFSETS >> 3) + message];
      const estimate = isDated ? Number.NaN : this.timeAt(offset);
      if (!isDated) doubles[(at.TIMES >> 3) + message] = estimate;
      doubles[(at.ESTIMATED >> 3) + message] = Number(!Number.isNaN(estimate));
    }
  }

  private addReception(message: number, record: AisRecord, timeRank: number): void {
    const { setReception } = this.kernel;
    const { stampRank, stamp, laterStamp, signal, slot, arrival } = record;
    setReception(at.RELAY_TIMES, message, stampRank < timeRank ? stamp : laterStamp);
    if (Math.abs(signal) < MAX_READING) setReception(at.SIGNALS, message, Math.trunc(signal));
    if (Math.abs(slot) < MAX_READING) setReception(at.SLOTS, message, Math.trunc(slot));
    setReception(at.ARRIVALS, message, arrival);
  }

  private copyWindow(bytes: Uint8Array, start: number, end: number): void {
    this.windowEnd = Math.min(end, start + at.WINDOW_BYTES);
    this.shift = this.memory.place(bytes.subarray(start, this.windowEnd), this.top) - start;
    this.top = this.windowEnd + this.shift;
    // The kernel gives up on a line that the window cuts, and stops at a zero.
    this.memory.view.setUint16(this.top, this.windowEnd === end ? LF : 0, true);
    this.top += SLACK_BYTES;
  }

  private defaultSource(): number {
    const name = this.sink.defaultSource;
    if (name === undefined) return NONE;
    if (name !== this.defaultName) this.defaultNumber = this.kernel.sourceOf(this.place(utf8(name)), this.top);
    this.defaultName = name;
    return this.defaultNumber;
  }

  /** Copies part of a record as valid UTF-8, and returns its address. */
  private append({ bytes, view }: AisRecord, start: number, end: number): number {
    if (!copyWords(view, start, end, this.memory.view, this.top)) return this.place(utf8(textOf(bytes, start, end)));
    this.top += end - start;
    return this.top - (end - start);
  }

  private place(text: Uint8Array): number {
    this.memory.bytes.set(text, this.top);
    this.top += text.length;
    return this.top - text.length;
  }
}
