import { copyWords } from '../../tables/words.ts';
import type { Reason } from '../rejects.ts';
import type { Sink, Target } from '../sink.ts';
import { SectionReader } from './field-reader.ts';
import type { Condition, MessageLayout, RowLayout } from './messages/fields.ts';
import { HEADER, HEADER_BITS, LAYOUTS } from './messages/layouts.ts';
import { MAX_PAYLOAD_CHARACTERS, Payload } from './payload.ts';
import { type AisRecord, bestSource, bestTime, NONE, RANK } from './record.ts';
import { MESSAGES, type RADIO } from './tables.ts';

type RadioColumns = Target<typeof RADIO>['columns'];

interface RowWriter {
  readonly when: Condition | undefined;
  readonly target: Target;
  readonly radio: RadioColumns;
  readonly sections: readonly SectionReader[];
}

interface BoundLayout {
  /** A message of this length needs no closer look. */
  readonly soundBits: number;
  readonly rows: readonly RowWriter[];
}

const MAX_FRAGMENTS = 9;
const NEVER = 6 * MAX_PAYLOAD_CHARACTERS + 1;

const spellChannel = (code: number) => String.fromCharCode(code);

const writers = new WeakMap<Sink, MessageWriter>();

/** Turns complete messages into rows, and anything else into rejects. The rows are whole after `flush`. */
export class MessageWriter {
  readonly payload = new Payload();
  private readonly sink: Sink;
  private readonly sections: SectionReader[] = [];
  /** By message type, bound to their tables when first met. */
  private readonly layouts = new Array<BoundLayout | undefined>(64).fill(undefined);
  private readonly joined = new DataView(new ArrayBuffer(MAX_FRAGMENTS * MAX_PAYLOAD_CHARACTERS));

  private constructor(sink: Sink) {
    this.sink = sink;
  }

  /** Binding the layouts takes longer than decoding a small input, so all decoders of a sink share one writer. */
  static of(sink: Sink): MessageWriter {
    const writer = writers.get(sink) ?? new MessageWriter(sink);
    writers.set(sink, writer);
    return writer;
  }

  flush(): void {
    const { sections } = this;
    for (let i = 0; i < sections.length; i++) sections[i].flush();
    this.payload.forget();
  }

  /** Writes the message that these records hold between them. */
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
    const { payload, sink } = this;
    payload.length -= last.fill;
    const type = payload.unsigned(0, 6);
    const layout = this.layouts[type] ?? this.bind(type);
    const fault = payload.length < layout.soundBits ? faultOf(LAYOUTS[type], payload) : undefined;
    if (fault !== undefined) {
      this.reject(records, fault);
      return;
    }

    const timed = this.begin(records, records[0].offset);
    for (let i = 0; i < layout.rows.length; i++) {
      const { when, target, radio, sections } = layout.rows[i];
      if (when !== undefined && !when(payload)) continue;
      const row = sink.row(target);
      for (let j = 0; j < sections.length; j++) sections[j].read(payload, row);
      radio.payload_bits.set(row, payload.length);
      radio.own_station.set(row, last.ownStation ? 1 : 0);
      if (last.channel !== NONE) radio.channel.setKey(row, last.channel, spellChannel);
      for (let j = records.length - 1; j >= 0; j--) writeReception(radio, row, records[j], timed.timeRank);
    }
    for (let i = 0; i < records.length; i++) sink.line(records[i].bytes, records[i].start, records[i].end);
    if (!payload.keep()) this.flush();
  }

  /** Rejects records that belong together, with the time and station that any of them gives. */
  reject(records: readonly AisRecord[], reason: Reason): void {
    for (const { bytes, start, end, offset } of records) {
      this.begin(records, offset);
      this.sink.reject(reason, bytes, start, end, true);
    }
  }

  /** Gives the record whose time counts. */
  private begin(records: readonly AisRecord[], offset: number): AisRecord {
    const timed = bestTime(records);
    this.sink.begin(offset, timed.time);
    const { bytes, sourceStart, sourceEnd } = bestSource(records);
    this.sink.source(bytes, sourceStart, sourceEnd);
    return timed;
  }

  private bind(type: number): BoundLayout {
    const layout = LAYOUTS[type];
    const rows = layout && this.sink.options.table === MESSAGES.name ? [asOneRow(layout)] : (layout?.rows ?? []);
    this.layouts[type] = {
      soundBits: typeof layout?.minBits === 'number' && !layout.defined ? layout.minBits : NEVER,
      rows: rows.map((row) => this.bindRow(row)).filter(({ target }) => target.wanted),
    };
    return this.layouts[type];
  }

  private bindRow({ table, when, sections: [first, ...rest] }: RowLayout): RowWriter {
    const target = this.sink.target(table);
    const sections = [{ fields: { ...HEADER, ...first.fields } }, ...rest].map(
      (section) => new SectionReader(section, target.columns, this.payload),
    );
    this.sections.push(...sections);
    const { payload_bits, own_station, channel, relayed_at, signal_dbm, slot_number, arrival_seconds, repeat_count } =
      target.columns as RadioColumns;
    return {
      when,
      target,
      // A copy has one shape for all tables, which keeps the reads of it monomorphic.
      radio: { payload_bits, own_station, channel, relayed_at, signal_dbm, slot_number, arrival_seconds, repeat_count },
      sections,
    };
  }
}

function faultOf(layout: MessageLayout | undefined, payload: Payload): Reason | undefined {
  if (payload.length < HEADER_BITS) return 'too_short';
  if (layout === undefined) return 'unknown_type';
  const { minBits, defined } = layout;
  if (defined !== undefined && !defined(payload)) return 'unknown_type';
  return payload.length < (typeof minBits === 'number' ? minBits : minBits(payload)) ? 'too_short' : undefined;
}

/** A message's row in `ais_messages`. Rows that only some messages give, as weather does, add nothing to it. */
function asOneRow({ rows }: MessageLayout): RowLayout {
  return { table: MESSAGES, sections: rows.filter(({ when }) => !when).flatMap(({ sections }) => sections) };
}

/** The signal strengths and slots that receivers state all fit well inside this. */
const MAX_READING = 2 ** 15;

function writeReception(radio: RadioColumns, row: number, record: AisRecord, timeRank: number): void {
  if (record.stampRank !== RANK.none) {
    radio.relayed_at.setKnown(row, record.stampRank < timeRank ? record.stamp : record.laterStamp);
  }
  if (Math.abs(record.signal) < MAX_READING) radio.signal_dbm.set(row, record.signal);
  if (Math.abs(record.slot) < MAX_READING) radio.slot_number.set(row, record.slot);
  radio.arrival_seconds.setKnown(row, record.arrival);
}
