/**
 * Writes frames to a journal. `append` only queues a frame. The loop in `run` writes the queue, syncs it to disk, and
 * rolls: it closes the open segment when that is due, and starts the next.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { explain } from '../errors.ts';
import { release } from '../memory.ts';
import type { JournalFolder } from './folder.ts';
import { advance, encodeFrame, FLAG, type FrameHead, MAX_PAYLOAD_BYTES, type Position } from './frames.ts';
import type { FeedFormat } from './header.ts';
import { Positions } from './positions.ts';
import { type Recording, Segment } from './segment.ts';

/** When a segment is closed: at whichever comes first. */
export interface Roll {
  /** Roll whenever the clock reaches a multiple of this. With 300, that is at :00, :05, :10 and so on. */
  readonly seconds?: number;
  readonly bytes?: number;
}

export interface JournalListener {
  /** These frames are on disk, and so is everything up to these positions. */
  durable(writes: readonly WrittenFrames[], positions: readonly Position[]): void;
  /** A segment is ready to be converted. */
  sealed(): void;
}

export interface WrittenFrames {
  readonly feedFormat: FeedFormat;
  readonly frames: Uint8Array;
}

/** Frames that are written at once. A roll falls only between batches. */
interface Batch {
  readonly feedFormat: FeedFormat;
  readonly frames: Uint8Array[];
  readonly positions: Positions;
  bytes: number;
  /** The feed's offset after it. */
  offset: number;
}

/** How often queued frames are written. A SIGKILL loses the frames that are still queued. */
const WRITE_MS = 20;
/** How often the file is synced. A power cut can lose the frames that are written but not yet synced. */
const SYNC_MS = 500;

export class JournalWriter {
  /** The bytes that wait in memory. */
  backlog = 0;
  /** The last position appended for each partition, even if its frame is not written yet. */
  readonly taken: Positions;
  private readonly folder: JournalFolder;
  private readonly recording: Recording;
  private readonly roll: Roll;
  private readonly listener: JournalListener;
  private readonly written: Positions;
  private readonly queue: Batch[] = [];
  private readonly unsynced: WrittenFrames[] = [];
  private readonly waiting: { resolve(): void; reject(error: Error): void }[] = [];
  private takenOffset: number;
  private writtenOffset: number;
  private segment: Segment | undefined;
  private syncedAt = 0;
  private isPartial = false;
  private failure: Error | undefined;

  constructor(folder: JournalFolder, recording: Recording, roll: Roll, listener: JournalListener) {
    const { offset, positions } = folder.reached(recording.input);
    this.folder = folder;
    this.recording = recording;
    this.roll = roll;
    this.listener = listener;
    this.taken = new Positions(positions);
    this.written = new Positions(positions);
    this.takenOffset = offset;
    this.writtenOffset = offset;
  }

  append(
    feedFormat: FeedFormat,
    { flags, time, source, position }: Omit<FrameHead, 'offset'>,
    payload: Uint8Array,
  ): void {
    if (this.failure) return;
    const batch = this.batchFor(feedFormat);
    if (position) {
      batch.positions.set(position);
      this.taken.set(position);
    }
    this.isPartial = (flags & FLAG.partial) !== 0;
    // An empty message gives no row, so it does no harm if a crash forgets its position.
    if (payload.length === 0) return;
    const frame = encodeFrame({ flags, time, offset: this.takenOffset, source, position }, payload);
    this.takenOffset += advance(payload.length, frame.length);
    batch.offset = this.takenOffset;
    batch.frames.push(frame);
    batch.bytes += frame.length;
    this.backlog += frame.length;
  }

  /** The seconds and the bytes that are left until the open segment is closed. Undefined while it is empty. */
  get nextRoll(): Roll | undefined {
    const { seconds, bytes } = this.roll;
    if (!this.segment?.bytes) return undefined;
    return {
      seconds: seconds && seconds - ((Date.now() / 1000) % seconds),
      bytes: bytes && Math.max(0, bytes - this.segment.bytes),
    };
  }

  /** Resolves when all that was appended is on disk. */
  sync(): Promise<void> {
    if (this.failure) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /**
   * Writes until `ending` aborts, and then closes the last segment. After a failure the segment stays open, and
   * `recover` closes it at the next start.
   */
  async run(ending: AbortSignal): Promise<void> {
    try {
      while (!ending.aborted) {
        await this.step();
        if (this.backlog < MAX_PAYLOAD_BYTES) await sleep(WRITE_MS);
      }
      await this.step();
      await this.close(false);
      for (const { resolve } of this.waiting.splice(0)) resolve();
    } catch (error) {
      this.failure = explain('output', `Cannot write the journal ${this.folder.path}`, error);
      for (const { reject } of this.waiting.splice(0)) reject(this.failure);
      await this.segment?.close();
      throw this.failure;
    }
  }

  private batchFor(feedFormat: FeedFormat): Batch {
    const last = this.queue.at(-1);
    const limit = Math.min(MAX_PAYLOAD_BYTES, this.roll.bytes ?? Number.POSITIVE_INFINITY);
    if (last?.feedFormat === feedFormat && (last.bytes < limit || this.isPartial)) return last;
    const batch = { feedFormat, frames: [], positions: new Positions(), bytes: 0, offset: this.takenOffset };
    this.queue.push(batch);
    return batch;
  }

  private async step(): Promise<void> {
    const served = this.waiting.length;
    for (const batch of this.queue.splice(0)) {
      if (this.segment && this.segment.feedFormat !== batch.feedFormat) await this.close(false);
      await this.write(batch);
      if (this.isDue()) await this.close(true);
    }
    if (this.isDue()) await this.close(true);
    if (served > 0 || performance.now() - this.syncedAt > SYNC_MS) await this.flush();
    for (const { resolve } of this.waiting.splice(0, served)) resolve();
  }

  private async write({ feedFormat, frames, positions, bytes, offset }: Batch): Promise<void> {
    if (bytes > 0) {
      const joined = Buffer.concat(frames);
      frames.forEach(release);
      this.segment ??= await Segment.create(this.folder, feedFormat, this.recording, this.writtenOffset);
      await this.segment.append(joined);
      this.unsynced.push({ feedFormat, frames: joined });
    }
    this.written.add(positions.list());
    this.writtenOffset = offset;
    this.backlog -= bytes;
  }

  private async flush(): Promise<void> {
    this.syncedAt = performance.now();
    await this.segment?.sync();
    this.listener.durable(this.unsynced.splice(0), this.written.list());
  }

  private isDue(): boolean {
    const { segment, roll } = this;
    if (!segment?.bytes) return false;
    const period = (time: number) => (roll.seconds ? Math.floor(time / 1000 / roll.seconds) : 0);
    // Compare the periods with `!==` and not `>`, because the clock may be set back.
    return period(Date.now()) !== period(segment.begunAt) || segment.bytes >= (roll.bytes ?? Number.POSITIVE_INFINITY);
  }

  private async close(isContinued: boolean): Promise<void> {
    const { segment, folder, recording, writtenOffset: offset } = this;
    await this.flush();
    if (!segment) return;
    try {
      this.segment = isContinued
        ? await Segment.create(folder, segment.feedFormat, recording, offset, segment)
        : undefined;
      if (isContinued) await segment.markContinued();
    } finally {
      await segment.close();
    }
    await folder.seal(segment.path, { name: recording.input, reached: { offset, positions: this.written.list() } });
    this.listener.sealed();
  }
}
