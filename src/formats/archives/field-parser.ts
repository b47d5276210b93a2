/** Parses a source's fields into staged rows. It caches the result for each text, since most texts repeat. */
import { CellTime } from '../columns/cell-time.ts';
import type { DecodeOptions } from '../format.ts';
import type { Sink } from '../sink.ts';
import { ignoresTimes } from '../time-text.ts';
import { type Field, type ParseResult, plainName, type TimeReader } from './fields.ts';
import type { Source } from './source.ts';
import { StagedRows } from './staged-rows.ts';

/** A `ParseResult`, with its values as staged rows hold them. */
export type StagedValues = readonly number[] | Extract<ParseResult, string>;

/** The cache is cleared when it holds this many texts. */
const MAX_TEXTS = 200_000;

const NO_TIMES: TimeReader = { hasPattern: true, readText: () => Number.NaN };

export interface BoundField {
  readonly field: Field;
  readonly columns: readonly Float64Array[];
  readonly plain: Field['plain'];
  readonly known: Map<string, StagedValues>;
}

const readers = new WeakMap<Sink, FieldParser>();

export class FieldParser {
  readonly rows: StagedRows;
  readonly fields: readonly BoundField[];
  /** Replaced whenever the cache is cleared. Anyone who keeps the numbers that stand for texts must then drop them. */
  cacheToken: object = {};
  private readonly sink: Sink;
  private readonly source: Source;
  private readonly times: TimeReader;
  private readonly byName = new Map<string, BoundField>();
  private remembered = 0;

  private constructor(sink: Sink, source: Source, options: DecodeOptions) {
    this.sink = sink;
    this.source = source;
    this.rows = new StagedRows(sink, source);
    this.times = ignoresTimes(options) ? NO_TIMES : new CellTime('UTC', options.timeFormat);
    this.fields = Object.entries(source.fields).map(([names, field]) => {
      const plain = field.plain?.kind === 'time' && this.times.hasPattern ? undefined : field.plain;
      const columns = field.columns.map((name) => this.rows.column(name));
      const bound = { field, columns, plain, known: new Map() };
      for (const name of names.split('|')) this.byName.set(plainName(name), bound);
      return bound;
    });
  }

  /** One parser for each sink. A sink has one format and one set of options, so its decoders can share the cache. */
  static of(sink: Sink, source: Source, options: DecodeOptions): FieldParser {
    const reader = readers.get(sink) ?? new FieldParser(sink, source, options);
    readers.set(sink, reader);
    return reader;
  }

  named(name: string): BoundField | undefined {
    return this.byName.get(plainName(name));
  }

  parseCell({ field }: BoundField, cell: string): StagedValues {
    const text = cell.trim();
    if (text === '' || text === 'NaN' || this.source.missing?.includes(text)) return [];
    const meaning = field.read(text, this.times);
    return typeof meaning === 'string'
      ? meaning
      : meaning.map((value, i) => this.rows.numberFor(field.columns[i], value));
  }

  /** As `parseCell`, but cached, for a text that is likely to repeat. */
  parseCached(field: BoundField, text: string): StagedValues {
    let numbers = field.known.get(text);
    if (numbers === undefined) {
      numbers = this.parseCell(field, text);
      field.known.set(text, numbers);
      this.remembered++;
    }
    return numbers;
  }

  readText(row: number, field: BoundField, text: string): void {
    this.put(row, field, this.parseCached(field, text));
  }

  put(row: number, field: BoundField, numbers: StagedValues): void {
    if (typeof numbers === 'string') this.fail(row, numbers);
    else for (let i = 0; i < numbers.length; i++) if (!Number.isNaN(numbers[i])) field.columns[i][row] = numbers[i];
  }

  fail(row: number, fault: Extract<ParseResult, string>): void {
    if (fault === 'unknown_label') this.sink.warn(fault);
    // Keep `ambiguous_date` over any other fault, whichever cell comes first, because `--time-format` can fix it.
    else if (this.rows.faults[row] !== 'ambiguous_date') this.rows.faults[row] = fault;
  }

  /** Writes the staged rows. */
  flush(bytes: Uint8Array, base: number): void {
    const { rows } = this;
    rows.write(bytes, base);
    if (this.remembered + rows.texts.list.count < MAX_TEXTS) return;
    for (const { known } of this.fields) known.clear();
    rows.texts.clear();
    rows.nextGeneration();
    this.remembered = 0;
    this.cacheToken = {};
  }
}
