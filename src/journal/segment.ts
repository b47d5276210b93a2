import { randomUUID } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import type { DecodeOptions, FramingState } from '../formats/format.ts';
import { formatNamed } from '../formats/registry.ts';
import type { JournalFolder } from './folder.ts';
import { encodeMark, FLAG, FrameReader } from './frames.ts';
import { advanceFraming, lookbackStart } from './framing.ts';
import { encodeHeader, type FeedFormat, JOURNAL_VERSION } from './header.ts';

/** What all the segments of one capture share. */
export interface Recording extends DecodeOptions {
  readonly input: string;
  readonly source?: string;
}

/** What a segment hands on to the one that continues it. */
interface CarryOver {
  readonly state: FramingState;
  /** The last writes, at least a lookback's worth, each with the feed's offset at its start. */
  readonly recent: { readonly bytes: Uint8Array; readonly offset: number }[];
}

/** A segment that is being written. */
export class Segment {
  readonly path: string;
  readonly feedFormat: FeedFormat;
  /** The size of its own frames, and when the first was written. */
  bytes = 0;
  begunAt = Number.NaN;
  private readonly file: FileHandle;
  private readonly recording: Recording;
  private readonly carryOver: CarryOver;
  private offset: number;
  private isSynced = true;

  private constructor(
    path: string,
    file: FileHandle,
    feedFormat: FeedFormat,
    recording: Recording,
    offset: number,
    carryOver: CarryOver,
  ) {
    this.path = path;
    this.file = file;
    this.feedFormat = feedFormat;
    this.recording = recording;
    this.offset = offset;
    this.carryOver = carryOver;
  }

  /** With `before`, the new segment continues that one. */
  static async create(
    folder: JournalFolder,
    feedFormat: FeedFormat,
    recording: Recording,
    offset: number,
    before?: Segment,
  ) {
    const { input, source } = recording;
    const carryOver = before?.carryOver ?? { state: {}, recent: [] };
    const recent = Buffer.concat(carryOver.recent.map(({ bytes }) => bytes));
    const replayed = recent.subarray(lookbackStart(recent, 0, recent.length, distanceOf(feedFormat)));
    const lookback = before && replayed.length;
    const { state } = carryOver;
    const header = {
      version: JOURNAL_VERSION,
      id: randomUUID(),
      created: Date.now(),
      input,
      source,
      ...feedFormat,
      offset,
      lookback,
      state,
    };
    const path = await folder.create(Buffer.concat([encodeHeader(header), replayed]));
    return new Segment(path, await open(path, 'a'), feedFormat, recording, offset, carryOver);
  }

  async append(frames: Uint8Array): Promise<void> {
    const { state, recent } = this.carryOver;
    await this.file.appendFile(this.isSynced ? Buffer.concat([encodeMark(FLAG.synced), frames]) : frames);
    this.isSynced = false;
    if (this.bytes === 0) this.begunAt = Date.now();
    this.bytes += frames.length;

    recent.push({ bytes: frames, offset: this.offset });
    this.offset = advanceFraming(new FrameReader(frames), this.feedFormat, state, this.recording).offset ?? this.offset;
    const oldest = this.offset - distanceOf(this.feedFormat);
    while (recent.length > 0 && (recent[1]?.offset ?? this.offset) <= oldest) recent.shift();
  }

  async sync(): Promise<void> {
    if (!this.isSynced) await this.file.datasync();
    this.isSynced = true;
  }

  /** Only once the next segment is on disk, or nothing would settle the messages that are unfinished here. */
  async markContinued(): Promise<void> {
    await this.file.appendFile(encodeMark(FLAG.continued));
    await this.file.datasync();
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

const distanceOf = ({ format }: FeedFormat): number => formatNamed(format).lookbackBytes;
