/**
 * Rows that are not yet written, as one array of numbers for each column. A row is validated here, before any of it
 * reaches the table.
 */
import { KernelMemory } from '../../kernel/memory.ts';
import { DoubleBuilder, TextBuilder } from '../../tables/column-builders.ts';
import { NewRows } from '../../tables/new-rows.ts';
import { LENGTH_BYTES, StringSet, utf8 } from '../../tables/strings.ts';
import type { Reason } from '../rejects.ts';
import type { Sink, Target } from '../sink.ts';
import type { Value } from './fields.ts';
import { archivesKernel } from './kernel.ts';
import { CAPACITY } from './memory-map.ts';
import type { Source } from './source.ts';

/** In place of a record's start, for the later rows of a record. */
export const SAME_RECORD = -1;

const LAST_GENERATION = 2 ** 30;
const [newRows, newTexts] = [new Int32Array(CAPACITY), new Int32Array(CAPACITY)];

export class StagedRows {
  count = 0;
  /** Why a row is a reject, if it is one. */
  readonly faults = new Array<Reason | undefined>(CAPACITY).fill(undefined);
  /** A text's value is its index here. */
  readonly texts = new StringSet();
  private readonly starts = new Int32Array(CAPACITY);
  private readonly ends = new Int32Array(CAPACITY);
  private readonly columns = new Map<string, Float64Array>();
  /** Two numbers for each text: the generation in which it was last written, and its index in that column's builder. */
  private written = new Int32Array(2);
  /** Each column has its own generation: this plus the column's number. `nextGeneration` moves past all of them. */
  private generation = 1;
  private readonly sink: Sink;
  private readonly source: Source;
  private readonly target: Target;
  private readonly finish: ((row: number) => void) | undefined;
  private readonly id: Float64Array;
  private readonly times = this.column('received_at');
  private readonly latitudes = this.column('latitude');
  private readonly longitudes = this.column('longitude');

  constructor(sink: Sink, source: Source) {
    this.sink = sink;
    this.source = source;
    this.target = sink.target(source.table);
    this.id = this.column('mmsi' in source.table.columns ? 'mmsi' : 'icao');
    this.finish = source.finish?.((name) => this.column(name));
  }

  get room(): number {
    return CAPACITY - this.count;
  }

  column(name: string): Float64Array {
    const values = this.columns.get(name) ?? new Float64Array(CAPACITY).fill(Number.NaN);
    this.columns.set(name, values);
    return values;
  }

  /** Converts a value to the number that a staged column holds for it. */
  numberFor(column: string, value: Value): number {
    if (value === undefined || value === '') return Number.NaN;
    if (typeof value !== 'string') return Number(value);
    const index = this.source.table.columns[column].labels?.indexOf(value);
    if (index === -1) throw new TypeError(`${column} has no label ${value}`);
    const bytes = utf8(value);
    return index ?? this.texts.intern(bytes, 0, bytes.length);
  }

  /** Forgets which texts the builders already have. Call it when the sink or `texts` may have been cleared. */
  nextGeneration(): void {
    this.generation += this.columns.size;
    if (this.generation < LAST_GENERATION) return;
    this.generation = 1;
    this.written.fill(0);
  }

  /** Adds a row of nulls for the record at these indices, and returns its index. */
  add(start: number, end: number, fault?: Reason): number {
    const row = this.count++;
    this.starts[row] = start;
    this.ends[row] = end;
    this.faults[row] = fault;
    return row;
  }

  /** Takes the last row away. */
  drop(): void {
    this.count--;
    for (const values of this.columns.values()) values[this.count] = Number.NaN;
  }

  /** Call this once a row has all its fields. It completes the row, and returns the reason for rejecting it, if any. */
  complete(row: number): Reason | undefined {
    const { latitudes, longitudes } = this;
    this.finish?.(row);
    if (Number.isNaN(latitudes[row] + longitudes[row])) latitudes[row] = longitudes[row] = Number.NaN;
    if (Number.isNaN(this.id[row])) this.faults[row] ??= 'malformed';
    return this.faults[row];
  }

  /** Writes the rows and the rejects. Their records are in `bytes`, whose first has the input offset `base`. */
  write(bytes: Uint8Array, base: number): void {
    const { sink, starts, ends, faults, count } = this;
    for (let from = 0, to = 0; from < count; from = ++to) {
      while (to < count && faults[to] === undefined) to++;
      if (to > from) this.writeColumns(from, to, this.addRows(from, to, bytes, base));
      const fault = faults[to];
      if (to === count || fault === undefined) break;
      sink.begin(base + starts[to], this.times[to]);
      sink.reject(fault, bytes, starts[to], ends[to], true);
    }
    for (const values of this.columns.values()) values.fill(Number.NaN, 0, count);
    this.count = 0;
  }

  /** Adds a run of valid rows to the table, with the columns that all tables have. Returns the index of the first. */
  private addRows(from: number, to: number, bytes: Uint8Array, base: number): number {
    const { sink, target, starts, ends, times } = this;
    const first = target.builder.rows;
    if (!sink.keepRaw && sink.log === undefined && Number.isNaN(sink.defaultTime)) {
      // The rows' common columns then differ only in the time, which is written with the other columns.
      sink.begin(base, Number.NaN);
      sink.rows(target, to - from);
      let records = 0;
      for (let row = from; row < to; row++) records += Number(starts[row] !== SAME_RECORD);
      sink.count(records, target.wanted);
      return first;
    }
    for (let row = from; row < to; row++) {
      const start = starts[row];
      // For the later rows of a record, `ends` holds the record's start.
      sink.begin(base + (start === SAME_RECORD ? ends[row] : start), times[row]);
      sink.row(target);
      if (start !== SAME_RECORD) sink.line(bytes, start, ends[row]);
    }
    return first;
  }

  private writeColumns(from: number, to: number, first: number): void {
    const { doubles } = KernelMemory.get();
    const { storeColumn } = archivesKernel();
    const rows = new NewRows(first, to - from);
    const copy = rows.scratch.take(8 * rows.count);
    for (const [name, staged] of this.columns) {
      const builder = this.target.columns[name];
      if (!builder || (staged === this.times && !Number.isNaN(this.sink.defaultTime))) continue;
      const { values, valid } = rows.cells(builder);
      doubles.set(staged.subarray(from, to), copy >> 3);
      storeColumn(copy, rows.count, values, valid, builder instanceof DoubleBuilder);
    }
    rows.close();
    for (const [index, name] of [...this.columns.keys()].entries()) {
      const builder = this.target.columns[name];
      if (builder instanceof TextBuilder)
        this.renumberTexts(builder, this.generation + index, first, first + rows.count);
    }
  }

  /** The cells hold indices into `texts`. Makes them indices into the builder's own. */
  private renumberTexts(builder: TextBuilder, generation: number, start: number, end: number): void {
    const { list } = this.texts;
    const { values, valid } = builder;
    if (this.written.length < 2 * list.count) this.written = new Int32Array(4 * list.count);
    const { written } = this;
    // List the texts that are new to the builder. The loop has no branches, so its cache misses overlap.
    let count = 0;
    for (let row = start; row < end; row++) {
      const text = values[row] & -valid[row];
      const isNew = valid[row] & +(written[2 * text] !== generation);
      newRows[count] = row;
      newTexts[count] = text;
      count += isNew;
      values[row] = written[2 * text + 1];
    }
    for (let i = 0; i < count; i++) {
      const text = newTexts[i];
      if (written[2 * text] !== generation) {
        written[2 * text] = generation;
        written[2 * text + 1] = builder.indexOf(list.bytes, list.offsets[text] + LENGTH_BYTES, list.offsets[text + 1]);
      }
      values[newRows[i]] = written[2 * text + 1];
    }
  }
}
