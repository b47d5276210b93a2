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

/** What a segment passes on to the next one, so that the next can be converted on its own. */
interface CarryOver {
  readonly state: FramingState;
  /**
   * The latest writes, each with the feed offset at which it starts. They cover at least the format's `lookbackBytes`,
   * and are copied to the start of the next segment so that a message split over the two can be decoded.
   */
  readonly recent: { readonly bytes: Uint8Array; readonly offset: number }[];
}

/** A segment that is being written. */
export class Segment {
  readonly path: string;
  readonly feedFormat: FeedFormat;
  /**
   * The bytes of frames written, not counting those copied from the previous segment. `begunAt` is the first write's
   * time.
   */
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
    const replayed = recent.subarray(lookbackStart(recent, 0, recent.length, lookbackBytesOf(feedFormat)));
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
    const oldest = this.offset - lookbackBytesOf(this.feedFormat);
    while (recent.length > 0 && (recent[1]?.offset ?? this.offset) <= oldest) recent.shift();
  }

  async sync(): Promise<void> {
    if (!this.isSynced) await this.file.datasync();
    this.isSynced = true;
  }

  /**
   * Marks that the next segment continues this one, so that unfinished messages at this one's end are not rejected.
   * Call it only after the next segment is on disk. Otherwise a crash could leave those messages neither decoded nor
   * rejected.
   */
  async markContinued(): Promise<void> {
    await this.file.appendFile(encodeMark(FLAG.continued));
    await this.file.datasync();
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

const lookbackBytesOf = ({ format }: FeedFormat): number => formatNamed(format).lookbackBytes;
