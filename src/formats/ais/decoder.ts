import { viewOf } from '../../tables/strings.ts';
import type { DecodeOptions, Decoder, RecordSet } from '../format.ts';
import { isBlank, LineReader } from '../lines.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { ignoresTimes, kernelTimes } from '../time-text.ts';
import { BACKSLASH, COMMA, DOLLAR, findSentence, HASH } from './characters.ts';
import { readVsi } from './companions.ts';
import { EnvelopeReader } from './envelope.ts';
import { FragmentTable, MAX_MESSAGE_SPAN_BYTES } from './fragments.ts';
import { MessageWriter } from './message-writer.ts';
import { classifyNonAis } from './not-ais.ts';
import { AisRecord, NONE, RANK } from './record.ts';
import { SentenceReader } from './sentence.ts';

/** The most metadata lines (`$PGHP` lines and lone tag blocks) that can come before one sentence. */
const MAX_METADATA_LINES = 4;

/**
 * Splits lines into records, and gathers the records that make one message.
 *
 * Each line goes one of two ways. The kernel (`assembly/`) reads the usual forms. Any other line is read here, by
 * `EnvelopeReader` for the text around the sentence, `SentenceReader` for the sentence, and `FragmentTable` for a
 * message of several sentences. Both ways add messages to the `MessageList`, and `RowWriter` then turns the whole list
 * into rows, by the layouts in `messages/`.
 */
export class AisDecoder implements Decoder {
  private readonly sink: Sink;
  private readonly lines: LineReader;
  private readonly envelopes: EnvelopeReader;
  private readonly sentences: SentenceReader;
  private readonly writer: MessageWriter;
  private readonly fragments: FragmentTable;
  private readonly scans: boolean;
  private readonly ignoresTimes: boolean;
  private readonly expectsTimes: boolean;
  /** Which times the kernel may read outside tag blocks. */
  private readonly times: number;

  /** The record being read, as a list of one for the writer. The object is reused unless it has to be held. */
  private current = [new AisRecord()];
  /** `$PGHP` and lone tag lines, waiting for their sentence. */
  private metadataLines: AisRecord[] = [];
  /** A complete message whose group has a line to come, which may be a VSI sentence. */
  private awaitingVsi: AisRecord[] | undefined;
  /** A pool of record objects that are no longer held, for reuse. */
  private readonly spare: AisRecord[] = [];
  private isBatching = false;

  /**
   * With `scans` false, the kernel's scan is not used. That is slower, and is the reference that tests compare it with.
   */
  constructor(sink: Sink, options: DecodeOptions, scans = true) {
    // The kernel cannot apply a `timeFormat`, and cannot ignore the times in tag blocks.
    this.scans = scans && options.timeFormat === undefined;
    this.ignoresTimes = ignoresTimes(options);
    this.expectsTimes = options.timeFormat !== undefined && !this.ignoresTimes;
    this.times = kernelTimes(options);
    this.writer = MessageWriter.of(sink);
    this.sink = sink;
    this.lines = new LineReader(sink, (offset) => this.onOverlongLine(offset));
    this.envelopes = new EnvelopeReader(options);
    this.sentences = new SentenceReader(this.writer.payload, options.ignoreChecksums === true);
    this.fragments = new FragmentTable((records) => this.writeOrReject(records, 'orphan_fragment'));
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number): void {
    const view = this.open(bytes, start, end, base);
    while (this.nextLine(bytes, end, base, NONE)) this.readLine(bytes, view, base);
    this.close(bytes, base + end);
  }

  decodeList(list: RecordSet): void {
    const { bytes, count } = list;
    const end = list.endOf(count - 1);
    const view = this.open(bytes, list.start, end, 0);
    for (let index = 0; this.nextLine(bytes, end, 0, index); ) {
      for (; list.endOf(index) < this.lines.start; index++) this.expire(list.baseOf(index) + list.endOf(index));
      this.sink.defaultTime = list.timeOf(index);
      this.readLine(bytes, view, list.baseOf(index));
    }
    this.close(bytes, list.baseOf(count - 1) + end);
  }

  /** Messages with no time get the one that `timeAt` gives for their offset. */
  estimateWith(timeAt: (offset: number) => number): void {
    this.writer.list.timeAt = timeAt;
  }

  batch(work: () => void): void {
    this.isBatching = true;
    try {
      work();
    } finally {
      this.isBatching = false;
      this.writer.flush();
    }
  }

  finish(): void {
    this.expire(Number.POSITIVE_INFINITY);
    this.writer.flush();
  }

  private open(bytes: Uint8Array, start: number, end: number, base: number): DataView {
    this.lines.reset(bytes, start, end, base);
    this.writer.list.forgetWindow();
    return viewOf(bytes);
  }

  /** Ends a call that read up to this input offset. The caller will reuse `bytes`, so held records take a copy. */
  private close(bytes: Uint8Array, offset: number): void {
    this.expire(offset);
    for (const record of [...this.fragments.records(), ...(this.awaitingVsi ?? []), ...this.metadataLines]) {
      if (record.bytes === bytes) record.detach();
    }
    if (!this.isBatching) this.writer.flush();
  }

  /**
   * Lets the kernel read as many lines as it can, and then moves to the next line, which is for TypeScript. Returns
   * false at the end. In a `RecordList`, `listIndex` is the record that was last reached.
   */
  private nextLine(bytes: Uint8Array, limit: number, base: number, listIndex: number): boolean {
    const { lines, times } = this;
    if (this.scans && this.awaitingVsi === undefined && this.metadataLines.length === 0 && lines.peek() < limit) {
      const mayJoin = this.fragments.isEmpty;
      lines.end = this.writer.writeFastPath(bytes, lines.peek(), limit, { base, listIndex, mayJoin, times });
    }
    return lines.next();
  }

  private readLine(bytes: Uint8Array, view: DataView, base: number): void {
    const { lines } = this;
    this.envelopes.openLine(bytes, lines.start, lines.end);
    for (let at = lines.start; at < lines.end; ) at = this.readRecord(bytes, view, at, lines.end, base);
  }

  /** Reads one record of a line, and returns the index after it. */
  private readRecord(bytes: Uint8Array, view: DataView, start: number, limit: number, base: number): number {
    const { envelopes, sentences } = this;
    const record = this.current[0];
    record.reset(bytes, view, start, base);
    record.end = limit;
    this.expire(record.offset);
    const sentence = bytes[start] === HASH ? limit : envelopes.readPrefix(record, limit);
    if (this.ignoresTimes) record.forgetTime(this.sink.defaultTime);
    record.offerTime(this.sink.defaultTime, RANK.container);
    if (sentence === limit) {
      this.countBadTags(record);
      this.readOtherLine(record);
      return limit;
    }

    // Writing the held message overwrites the shared payload, so do it before reading the next sentence.
    if (this.awaitingVsi !== undefined) this.writeAwaiting();
    const fault = sentences.read(record, sentence, limit);
    if (sentences.end < limit) {
      record.end = recordEnd(bytes, sentences.end, limit);
      envelopes.readSuffix(record, sentences.end);
    }
    this.accept(record, fault);
    return record.end;
  }

  /** Writes, holds or rejects the current record, whose sentence has been read. */
  private accept(record: AisRecord, fault: Reason | undefined): void {
    this.countBadTags(record);
    if (this.expectsTimes && record.timeRank === RANK.none && record.number === 1 && this.metadataLines.length === 0)
      record.unreadTime = true;
    if (record.unreadTime && record.timeRank <= RANK.container) this.sink.warn('unreadable_time');

    if (fault !== undefined) {
      if (record.count > 1) this.fragments.dropMessagesOf([...this.metadataLines, record]);
      this.dropMetadataLines();
      this.writer.reject(this.current, fault);
    } else if (record.count === 1 && !record.groupGoesOn && this.metadataLines.length === 0) {
      this.writer.writePayload(this.current, record);
    } else {
      this.gather(record);
    }
  }

  private countBadTags({ badTagChecksums }: AisRecord): void {
    this.sink.warn('bad_tag_checksum', badTagChecksums);
  }

  /** Handles a sentence whose message has other records too: more fragments, or metadata lines. */
  private gather(sentence: AisRecord): void {
    const records = this.metadataLines;
    this.metadataLines = [];
    records.push(this.hold());
    const message = sentence.count === 1 ? records : this.fragments.add(records);
    if (message === undefined) return;
    if (sentence.groupGoesOn) this.awaitingVsi = message;
    else this.writer.write(this.recycle(message));
  }

  private readOtherLine(record: AisRecord): void {
    const { bytes, start, end } = record;
    const isComment = bytes[start] === HASH;
    const rest = isComment ? end : this.envelopes.afterTags;
    if (record.groupId !== NONE && record.groupId === this.awaitingVsi?.at(-1)?.groupId && readVsi(record, rest)) {
      this.awaitingVsi.push(this.hold());
      this.writeAwaiting();
      return;
    }
    this.writeAwaiting();

    const isPghp = record.timeRank === RANK.pghp;
    const isLoneTag = !isComment && isBlank(bytes, rest, end) && bytes[rest - 1] === BACKSLASH && rest > start;
    if (isPghp || isLoneTag) {
      const replaces = this.metadataLines.some(
        (metadata) => metadata.timeRank === record.timeRank && metadata.timeRank > RANK.container,
      );
      if (replaces || this.metadataLines.length === MAX_METADATA_LINES) this.dropMetadataLines();
      this.metadataLines.push(this.hold());
      return;
    }
    this.dropMetadataLines();
    this.writer.reject(this.current, classifyNonAis(bytes, start, end));
  }

  /** Returns the current record for keeping, and starts a new one. */
  private hold(): AisRecord {
    const record = this.current[0];
    record.defaultSource = this.sink.defaultSource;
    this.current[0] = this.spare.pop() ?? new AisRecord();
    return record;
  }

  private writeAwaiting(): void {
    if (this.awaitingVsi !== undefined) this.writeOrReject(this.awaitingVsi);
    this.awaitingVsi = undefined;
  }

  private dropMetadataLines(): void {
    if (this.metadataLines.length > 0) this.writeOrReject(this.metadataLines.splice(0), 'unused_metadata');
  }

  /**
   * Writes or rejects records that were held. The sink's default time and station belong to a later record by now, so
   * they are swapped out meanwhile.
   */
  private writeOrReject(records: readonly AisRecord[], reason?: Reason): void {
    const { sink, writer } = this;
    const { defaultTime, defaultSource } = sink;
    sink.defaultTime = Number.NaN;
    sink.defaultSource = records[0].defaultSource;
    if (reason === undefined) writer.write(records);
    else writer.reject(records, reason);
    sink.defaultTime = defaultTime;
    sink.defaultSource = defaultSource;
    this.recycle(records);
  }

  /** Returns records to the pool. They stay valid until the next `hold`. */
  private recycle(records: readonly AisRecord[]): readonly AisRecord[] {
    for (let i = 0; i < records.length; i++) this.spare.push(records[i]);
    return records;
  }

  /**
   * Writes or rejects the records held for too long at `offset`, so that nothing depends on input before the lookback.
   */
  private expire(offset: number): void {
    const oldest = offset - MAX_MESSAGE_SPAN_BYTES;
    if (this.awaitingVsi !== undefined && this.awaitingVsi[0].offset < oldest) this.writeAwaiting();
    this.fragments.expire(oldest);
    if (this.metadataLines.length > 0 && this.metadataLines[0].offset < oldest) this.dropMetadataLines();
  }

  /** Called at an overlong line. Metadata lines and VSI sentences are not matched with a message across it. */
  private onOverlongLine(offset: number): void {
    this.expire(offset);
    this.writeAwaiting();
    this.dropMetadataLines();
  }
}

/** Where a record ends, given where its sentence does. The line may hold more sentences, each with its own prefix. */
function recordEnd(bytes: Uint8Array, sentenceEnd: number, limit: number): number {
  const next = findSentence(bytes, sentenceEnd, limit);
  if (next === limit) return limit;
  let at = sentenceEnd;
  if (bytes[at] === COMMA) while (at < next && bytes[at] !== BACKSLASH && bytes[at] !== DOLLAR) at++;
  return at;
}
