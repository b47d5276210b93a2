import { copyWords } from '../../tables/words.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { MessageList, type ScanOptions } from './message-list.ts';
import { HEADER_BITS, LAYOUTS, leastBits } from './messages/layouts.ts';
import { MAX_PAYLOAD_CHARACTERS, Payload } from './payload.ts';
import { type AisRecord, bestSource, bestTime } from './record.ts';
import { RowWriter } from './row-writer.ts';

const MAX_FRAGMENTS = 9;

const writers = new WeakMap<Sink, MessageWriter>();

/** Turns complete messages into rows, and anything else into rejects. The rows are there after `flush`. */
export class MessageWriter {
  /** The bits of the sentence that is being read. */
  readonly payload = new Payload();
  readonly list: MessageList;
  private readonly sink: Sink;
  private readonly rows: RowWriter;
  private readonly joined = new DataView(new ArrayBuffer(MAX_FRAGMENTS * MAX_PAYLOAD_CHARACTERS));

  private constructor(sink: Sink) {
    this.sink = sink;
    this.list = new MessageList(sink);
    this.rows = new RowWriter(sink);
  }

  /** Binding the layouts takes longer than decoding a small input, so all decoders of a sink share one writer. */
  static of(sink: Sink): MessageWriter {
    const writer = writers.get(sink) ?? new MessageWriter(sink);
    writers.set(sink, writer);
    return writer;
  }

  flush(): void {
    try {
      this.list.estimateTimes();
      if (this.list.count > 0) this.rows.write(this.list.count);
    } finally {
      this.list.clear();
    }
  }

  /** Has the kernel read the messages from `start` on. Returns the index of the first line that it cannot read. */
  writeFastPath(bytes: Uint8Array, start: number, end: number, options: ScanOptions): number {
    if (!this.list.canScan(start)) this.flush();
    const stop = this.list.scan(bytes, start, end, options);
    if (this.list.isFull) this.flush();
    return stop;
  }

  /** Joins the payloads of these records, and writes their message. */
  write(records: readonly AisRecord[]): void {
    let length = 0;
    let last = records[0];
    for (let i = 0; i < records.length; i++) {
      if (records[i].count === 0) continue;
      last = records[i];
      copyWords(last.view, last.payloadStart, last.payloadEnd, this.joined, length);
      length += last.payloadEnd - last.payloadStart;
    }
    if (this.payload.dearmour(this.joined, 0, length) < length) this.reject(records, 'wrong_length');
    else this.writePayload(records, last);
  }

  /** As `write`, when the payload already holds the message's bits. `last` is its last fragment. */
  writePayload(records: readonly AisRecord[], last: AisRecord): void {
    const { payload } = this;
    payload.length -= last.fill;
    const fault = faultOf(payload);
    if (fault !== undefined) this.reject(records, fault);
    else this.list.add(records, last, payload);
    if (this.list.isFull) this.flush();
  }

  /** Rejects records that belong together, with the time and station that any of them gives. */
  reject(records: readonly AisRecord[], reason: Reason): void {
    const { sink } = this;
    const named = bestSource(records);
    for (const { bytes, start, end, offset } of records) {
      sink.begin(offset, bestTime(records).time);
      sink.source(named.bytes, named.sourceStart, named.sourceEnd);
      sink.reject(reason, bytes, start, end, true);
    }
  }
}

function faultOf(payload: Payload): Reason | undefined {
  if (payload.length < HEADER_BITS) return 'too_short';
  const type = payload.unsigned(0, 6);
  if (payload.length > (LAYOUTS[type]?.maxBits ?? payload.length)) return 'wrong_length';
  const least = leastBits(type, payload.unsigned(HEADER_BITS, 2));
  return least === undefined ? 'unknown_type' : payload.length < least ? 'too_short' : undefined;
}
