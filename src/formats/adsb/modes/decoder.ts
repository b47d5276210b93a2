import type { DecodeOptions, Decoder } from '../../format.ts';
import { LineReader } from '../../lines.ts';
import { classifyLine } from '../../other-lines.ts';
import type { Reason } from '../../rejects.ts';
import type { Sink } from '../../sink.ts';
import { BeastReader } from './beast.ts';
import { Frame } from './frame.ts';
import { HexLine } from './hex-line.ts';
import { isTime, Receiver } from './receiver.ts';
import { MEMORY_BYTES } from './recent-aircraft.ts';
import { FrameWriter } from './rows.ts';

/**
 * A time from readsb's 0xE8 record is used to order frames only for this many bytes after it. A worker's lookback then
 * always includes that record, so the result does not depend on where slices are cut.
 */
export const WALL_TIME_BYTES = 16 * 2 ** 10;

const REASONS = { notice: 'receiver_status', cut: 'truncated', junk: 'unrecognised' } as const;

/** Finds the frames in Beast records or lines of text, and works out when each was heard. */
export class ModesDecoder implements Decoder {
  /** The framing replaces this at the start of each slice, with the state that it saved there. */
  receiver: Receiver;
  private readonly sink: Sink;
  private readonly frame = new Frame();
  private readonly beast = new BeastReader();
  private readonly lines: LineReader;
  private readonly line: HexLine;
  private readonly writer: FrameWriter;

  constructor(sink: Sink, options: DecodeOptions) {
    this.sink = sink;
    this.receiver = new Receiver(options);
    this.lines = new LineReader(sink);
    this.line = new HexLine(this.frame, options);
    this.writer = new FrameWriter(sink, this.frame, options.receiver);
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number, text: boolean): void {
    const { lines } = this;
    if (text) {
      lines.reset(bytes, start, end, base);
      while (lines.next()) this.decodeLine(bytes, lines.start, lines.end, base + lines.start);
    } else {
      for (let at = start; at < end; at = this.beast.end) this.decodeRecord(bytes, at, end, base + at);
    }
  }

  /** A position uses only earlier frames, so no record is ever held. */
  finish(): void {}

  private decodeLine(bytes: Uint8Array, start: number, end: number, offset: number): void {
    const { sink, line } = this;
    let fault = line.read(bytes, start, end);
    if (fault === undefined) fault = this.decodeFrame(offset, line.time, line.time);
    else sink.begin(offset, line.time);
    if (fault !== undefined) {
      sink.reject(fault === 'unrecognised' ? classifyLine(bytes, start, end) : fault, bytes, start, end, true);
      return;
    }
    sink.line(bytes, start, end);
    if (line.hasUnreadTime && Number.isNaN(sink.defaultTime)) sink.warn('unreadable_time');
  }

  private decodeRecord(bytes: Uint8Array, start: number, limit: number, offset: number): void {
    const { sink, beast, receiver } = this;
    const kind = beast.next(bytes, start, limit);
    let fault: Reason | undefined;
    if (kind === 'frame') {
      beast.fill(this.frame);
      const behind = offset - receiver.wallOffset;
      fault = this.decodeFrame(
        offset,
        receiver.wall,
        behind > 0 && behind < WALL_TIME_BYTES ? receiver.wall : Number.NaN,
      );
    } else {
      if (kind === 'notice') beast.updateReceiver(receiver, offset);
      sink.begin(offset, receiver.wall);
      fault = REASONS[kind];
    }
    if (fault === undefined) sink.frame(bytes, start, beast.end);
    else sink.reject(fault, bytes, start, beast.end, false);
  }

  /**
   * `written` is the absolute time that the input states for the frame, or NaN. `order` is the same time if it may be
   * used to measure the gaps between frames, and NaN if not.
   */
  private decodeFrame(offset: number, written: number, order: number): Reason | undefined {
    const { sink, receiver } = this;
    const { ticks } = this.frame;
    const hasTicks = isTime(ticks);
    let heard = written;
    if (hasTicks && receiver.hasStartTime) {
      const counted = receiver.date(ticks);
      if (Number.isNaN(heard)) heard = counted;
      if (Number.isNaN(heard)) sink.warn('ticks_from_another_clock');
    }
    sink.begin(offset, heard);
    sink.source(receiver.id, 0, receiver.id.length);
    const time = !Number.isNaN(order) ? order : hasTicks ? receiver.micros(ticks) : sink.defaultTime;
    return this.writer.write(time, offset, Math.max(offset - MEMORY_BYTES, receiver.modeOffset));
  }
}
