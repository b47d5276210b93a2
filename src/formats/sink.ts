import type { Batch } from '../tables/batch.ts';
import type { BytesBuilder, DoubleBuilder, TextBuilder } from '../tables/column-builders.ts';
import { type ColumnChoice, type ColumnSpecs, schemaOf, type Table, type TableSchema } from '../tables/table.ts';
import { type Builders, TableBuilder } from '../tables/table-builder.ts';
import { type Counts, emptyCounts } from './counts.ts';
import type { MessageLog } from './message-log.ts';
import { REASON_LABELS, REJECTS, type Reason } from './rejects.ts';

export interface SinkOptions extends Pick<ColumnChoice, 'raw' | 'estimateTimes'> {
  /** Keep only this table, and count the records of the others as filtered. */
  readonly table?: string;
}

export interface TableBatch {
  readonly schema: TableSchema;
  readonly batch: Batch;
}

interface CommonColumns {
  readonly received_at: DoubleBuilder;
  readonly source: TextBuilder;
  readonly input: TextBuilder;
  readonly input_offset: DoubleBuilder;
  readonly raw?: BytesBuilder;
  readonly raw_bytes?: BytesBuilder;
}

/** A table that a decoder writes to: `sink.row(target)` adds a row, and `target.columns` fill it. */
export class Target<C extends ColumnSpecs = ColumnSpecs> {
  readonly builder: TableBuilder<C>;
  readonly columns: Builders<C>;
  readonly schema: TableSchema;
  /** False if the user asked for another table. Its rows are then thrown away, so a decoder may skip them. */
  readonly wanted: boolean;
  /** The columns that every table has. This object has the same shape for all tables, which keeps V8's access fast. */
  readonly common: CommonColumns;

  constructor(table: Table<C>, schema: TableSchema, wanted: boolean) {
    this.builder = new TableBuilder(table);
    this.columns = this.builder.columns;
    this.schema = schema;
    this.wanted = wanted;
    const { received_at, source, input, input_offset, raw, raw_bytes } = this.columns as unknown as CommonColumns;
    this.common = { received_at, source, input, input_offset, raw, raw_bytes };
  }
}

const NEWLINE = Uint8Array.of(10);

/**
 * Where decoders put rows and rejects. It fills the columns that every table has, and counts the records.
 *
 * For a message, call `begin`, then `row` for each of its rows, then `line` or `frame` for each of its records. For a
 * record that gives no row, call `begin`, then `reject`.
 */
export class Sink {
  /** The name of the input being read. */
  input = '';
  /**
   * The time and station for records that carry none. They come from the user, or from whatever wraps the record, such
   * as a captured packet or a row of a CSV. NaN means no time.
   */
  defaultTime = Number.NaN;
  defaultSource: string | undefined;
  /**
   * Whether `defaultTime` is a UTC time of arrival, stamped by a recorder. It then overrides an SBS line's local time.
   */
  isTimeStamped = false;
  /** If this is set, the sink records in it which rows and how many records belong to each message. */
  log: MessageLog | undefined;

  readonly options: SinkOptions;
  readonly keepRaw: boolean;
  private readonly format: string;
  private readonly targets = new Map<string, Target>();
  private readonly rejects: Target<typeof REJECTS.columns>;
  private tally = emptyCounts();

  private offset = 0;
  private time = Number.NaN;
  private sourceBytes: Uint8Array = NEWLINE;
  private sourceStart = 0;
  private sourceEnd = 0;
  /** The table and the index of the message's first row, which is the row that stores its raw records. */
  private owner: CommonColumns | undefined;
  private ownerRow = 0;

  constructor(format: string, options: SinkOptions = {}) {
    this.format = format;
    this.options = options;
    this.keepRaw = options.raw !== false;
    this.rejects = this.target(REJECTS);
  }

  target<C extends ColumnSpecs>(table: Table<C>): Target<C> {
    let target = this.targets.get(table.name);
    if (!target) {
      const wanted = table.name === REJECTS.name || (this.options.table ?? table.name) === table.name;
      target = new Target<ColumnSpecs>(
        table,
        schemaOf(table, { raw: this.keepRaw, estimateTimes: this.options.estimateTimes }),
        wanted,
      );
      this.targets.set(table.name, target);
    }
    return target as Target<C>;
  }

  /** Starts a message or a reject, at an input offset and a time in microseconds, NaN if the record has none. */
  begin(offset: number, time: number): void {
    this.offset = offset;
    this.time = Number.isNaN(time) ? this.defaultTime : time;
    this.sourceEnd = this.sourceStart;
    this.owner = undefined;
  }

  /** Names the station that heard what was just begun. */
  source(bytes: Uint8Array, start: number, end: number): void {
    this.sourceBytes = bytes;
    this.sourceStart = start;
    this.sourceEnd = end;
  }

  /** Adds a row, with its common columns filled, and returns its index. */
  row(target: Target): number {
    const row = target.builder.addRow();
    if (!target.wanted) return row;
    const { common } = target;
    common.received_at.setKnown(row, this.time);
    if (this.sourceEnd > this.sourceStart) {
      common.source.setBytes(row, this.sourceBytes, this.sourceStart, this.sourceEnd);
    } else if (this.defaultSource !== undefined) {
      common.source.setText(row, this.defaultSource);
    }
    common.input.setText(row, this.input);
    common.input_offset.set(row, this.offset);
    if (this.log !== undefined && target.common !== this.rejects.common) {
      if (this.owner === undefined) this.log.open(this.time);
      this.log.addRows(target, row, row + 1);
    }
    if (this.owner === undefined) {
      this.owner = common;
      this.ownerRow = row;
    }
    return row;
  }

  /** As `row` for several rows, and returns the index of the first. */
  rows(target: Target, count: number): number {
    const first = this.row(target);
    const end = target.builder.addRows(count - 1);
    const { received_at, source, input, input_offset } = target.common;
    received_at.repeat(first, end);
    source.repeat(first, end);
    input.repeat(first, end);
    if (this.keepRaw) input_offset.repeat(first, end);
    if (target.wanted) this.log?.addRows(target, first, end);
    return first;
  }

  /** Counts one line of the message, and stores it in `raw`. */
  line(bytes: Uint8Array, start: number, end: number): void {
    const raw = this.countRecord()?.raw;
    if (raw === undefined) return;
    if (raw.valid[this.ownerRow] === 0) raw.open(this.ownerRow);
    else raw.list.append(NEWLINE, 0, 1);
    raw.list.appendText(bytes, start, end);
  }

  /** Counts the message's one binary frame or datagram, and stores it in `raw_bytes`. */
  frame(bytes: Uint8Array, start: number, end: number): void {
    this.countRecord()?.raw_bytes?.setBytes(this.ownerRow, bytes, start, end);
  }

  /** Counts one record that gives no row, and stores it in `rejects`. */
  reject(reason: Reason, bytes: Uint8Array, start: number, end: number, isLine: boolean): void {
    const row = this.row(this.rejects);
    const { columns } = this.rejects;
    columns.format.setText(row, this.format);
    columns.reason.set(row, REASON_LABELS.indexOf(reason));
    columns.is_line.set(row, Number(isLine));
    columns.raw_bytes.setBytes(row, bytes, start, end);
    this.tally.records++;
    this.tally.rejected++;
    this.tally.rejects[reason] = (this.tally.rejects[reason] ?? 0) + 1;
  }

  /** Counts records as decoded or filtered. Only a decoder that fills the common columns itself needs to call this. */
  count(records: number, isKept: boolean): void {
    this.tally.records += records;
    if (isKept) this.tally.decoded += records;
    else this.tally.filtered += records;
  }

  /** Counts a warning: a fault that does not cause its record to be rejected. */
  warn(name: string, times = 1): void {
    if (times > 0) this.tally.warnings[name] = (this.tally.warnings[name] ?? 0) + times;
  }

  /** The counts since the last `clear`. */
  get counts(): Counts {
    return this.tally;
  }

  /** The tables that have rows. They share the builders' memory, so use them before `clear`. */
  batches(): TableBatch[] {
    return [...this.targets.values()]
      .filter(({ wanted, builder }) => wanted && builder.rows > 0)
      .map(({ schema, builder }) => ({ schema, batch: builder.batch(schema) }));
  }

  clear(): void {
    for (const { builder } of this.targets.values()) builder.clear();
    this.tally = emptyCounts();
    this.log?.clear();
  }

  /** As `clear`, for a sink that lives as long as its thread: see `TableBuilder.clearIntoKernel`. */
  clearIntoKernel(scale = 1): void {
    for (const { builder } of this.targets.values()) builder.clearIntoKernel(scale);
    this.clear();
  }

  /** Counts one record of the message. Returns the columns that store raw records, or undefined if it is not stored. */
  private countRecord(): CommonColumns | undefined {
    this.count(1, this.owner !== undefined);
    if (this.owner !== undefined) this.log?.addRecords(1);
    return this.keepRaw ? this.owner : undefined;
  }
}
