/** Reads an archive in JSON. A record may give many rows, and the first of them stores the raw record. */
import { textOf } from '../../tables/strings.ts';
import { type JsonObject, parse } from '../columns/json-object.ts';
import { type DecodeOptions, type Decoder, MAX_RECORD_BYTES } from '../format.ts';
import { classifyLine } from '../other-lines.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { type BoundField, FieldParser } from './field-parser.ts';
import { JsonRecords, MAX_DOCUMENT_BYTES } from './json-framing.ts';
import { END_OF_ITEM, ListScanner, TEXT } from './json-list.ts';
import type { JsonSource } from './source.ts';
import { SAME_RECORD } from './staged-rows.ts';

/** No array that holds a row's values is longer. */
const MAX_ITEMS = 16;
/** This many keys are remembered with their fields. */
const MAX_KEYS = 4096;

const latin1 = (bytes: Uint8Array, start: number, end: number): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset + start, end - start).toString('latin1');

/**
 * C and Python write a number that is missing with a word that JSON lacks. A string is matched only to pass it over.
 */
const NO_NUMBER = /("[^"\\\n]*(?:\\.[^"\\\n]*){0,999}")|-?\b(?:nan|inf(?:inity)?)\b/gi;

export const parseLeniently = (text: string): JsonObject | undefined =>
  parse(text) ?? (/nan|inf/i.test(text) ? parse(text.replace(NO_NUMBER, (_, string) => string ?? 'null')) : undefined);

/** One scanner for each sink. Each input has its own decoder, and a scanner is too large to allocate that often. */
const scanners = new WeakMap<Sink, ListScanner>();

export class JsonDecoder implements Decoder {
  private readonly source: JsonSource;
  private readonly sink: Sink;
  private readonly reader: FieldParser;
  private readonly byIndex: readonly (BoundField | undefined)[];
  private readonly byKey = new Map<string, BoundField | null>();
  private readonly scanner: ListScanner | undefined;
  private flush = () => {};
  /** How many rows of the current record were kept, and how many dropped. */
  private validRows = 0;
  private invalidRows = 0;

  constructor(source: JsonSource, sink: Sink, options: DecodeOptions) {
    this.source = source;
    this.sink = sink;
    this.reader = FieldParser.of(sink, source, options);
    this.byIndex = Array.from({ length: MAX_ITEMS }, (_, index) => this.reader.named(String(index)));
    this.scanner = scanners.get(sink) ?? (source.list && new ListScanner(source.list, this.reader, this.byIndex));
    if (this.scanner) scanners.set(sink, this.scanner);
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number): void {
    this.flush = () => this.reader.flush(bytes, base);
    this.reader.rows.nextGeneration();
    for (const records = new JsonRecords(bytes, start, end); records.next(); ) {
      const isTooLong = records.end - records.start > MAX_DOCUMENT_BYTES;
      if (!isTooLong && this.readList(bytes, records.start, records.end)) continue;
      const record = !isTooLong && parseLeniently(textOf(bytes, records.start, records.end));
      if (record) this.readRecord(record, records.start, records.end);
      else if (isTooLong) this.rejectPieces(records.start, records.end, 'line_too_long');
      else this.readBroken(bytes, records.start, records.end);
    }
    this.flush();
  }

  finish(): void {}

  /**
   * Handles text that is not valid JSON. It may be a truncated line followed by valid lines, so those are read one by
   * one. Each stretch between them becomes one reject.
   */
  private readBroken(bytes: Uint8Array, start: number, end: number): void {
    const reject = (from: number, to: number) => {
      if (from >= to) return;
      const isComment = classifyLine(bytes, from, to) === 'comment';
      this.rejectPieces(from, to, isComment ? 'comment' : 'malformed');
    };
    let [from, to] = [start, start];
    for (const { 0: line, index } of latin1(bytes, start, end).matchAll(/[^\r\n]+/g)) {
      const [first, last] = [start + index, start + index + line.length];
      if (line.trim() === '') continue;
      // A line of a document, such as one aircraft of a snapshot, may be JSON and yet no record.
      const record =
        index > 0 && this.source.signatures.every((sign) => sign.test(line)) && parse(textOf(bytes, first, last));
      if (from === to) from = first;
      if (record) {
        reject(from, to);
        this.readRecord(record, first, last);
        from = last;
      }
      to = last;
    }
    reject(from, to);
  }

  private rejectPieces(start: number, end: number, reason: Reason): void {
    for (let at = start; at < end; at += MAX_RECORD_BYTES) this.add(at, Math.min(end, at + MAX_RECORD_BYTES), reason);
  }

  private readRecord(record: JsonObject, start: number, end: number): void {
    const isOurs = this.source.rows(record, (...holders) => {
      const row = this.beginRow(start, end);
      for (const holder of holders) this.readValues(row, holder);
      this.endRow(row);
    });
    this.endRecord(start, end, isOurs);
  }

  /** The fast path, for a document with the source's list. Returns false if the document must be parsed in full. */
  private readList(bytes: Uint8Array, start: number, end: number): boolean {
    const { scanner, source, reader } = this;
    const head = scanner?.scan(bytes.subarray(start, end));
    if (!scanner || !source.list || !head) return false;
    const shared = source.list.shared.map((name) => ({ field: reader.named(name), value: head[name] }));
    const { kinds, values, count, strings } = scanner;
    const { fields } = reader;
    // A number that needs no converting goes straight into its column.
    const ranges = fields.map(({ plain }) => (plain?.range?.factor === 1 ? plain.range : undefined));
    const least = Float64Array.from(ranges, (range) => range?.least ?? Number.NaN);
    const most = Float64Array.from(ranges, (range) => range?.most ?? Number.NaN);
    const firstColumns = fields.map(({ columns }) => columns[0]);
    const sharedColumns = shared.flatMap(({ field }) => field?.columns ?? []);
    const sharedValues = new Float64Array(sharedColumns.length);
    let cacheToken: object | undefined;
    for (let at = 0; at < count; at++) {
      const row = this.beginRow(start, end);
      if (cacheToken === reader.cacheToken) {
        for (let i = 0; i < sharedColumns.length; i++) sharedColumns[i][row] = sharedValues[i];
      } else {
        for (const { field, value } of shared) this.readValue(row, field, value);
        for (const [i, column] of sharedColumns.entries()) sharedValues[i] = column[row];
        if (reader.rows.faults[row] === undefined) cacheToken = reader.cacheToken;
      }
      for (let kind = kinds[at]; kind !== END_OF_ITEM; kind = kinds[++at]) {
        const value = values[at];
        if (kind >= TEXT) reader.readText(row, fields[kind - TEXT], strings[value | 0]);
        else if (value >= least[kind] && value <= most[kind]) firstColumns[kind][row] = value;
        else this.readNumber(row, fields[kind], value);
      }
      this.endRow(row);
    }
    this.endRecord(start, end, true);
    return true;
  }

  private beginRow(start: number, end: number): number {
    return this.validRows === 0 ? this.add(start, end) : this.add(SAME_RECORD, start);
  }

  private endRow(row: number): void {
    const { rows } = this.reader;
    if (rows.complete(row) === undefined) {
      this.validRows++;
    } else {
      this.invalidRows++;
      rows.drop();
    }
  }

  private endRecord(start: number, end: number, isOurs: boolean): void {
    const { validRows, invalidRows } = this;
    if (validRows > 0) this.sink.warn('unreadable_item', invalidRows);
    else this.add(start, end, !isOurs ? 'unrecognised' : invalidRows > 0 ? 'malformed' : 'heartbeat');
    this.validRows = this.invalidRows = 0;
  }

  private add(start: number, end: number, fault?: Reason): number {
    if (this.reader.rows.room === 0) this.flush();
    return this.reader.rows.add(start, end, fault);
  }

  private readValues(row: number, holder: unknown): void {
    if (Array.isArray(holder)) {
      const count = Math.min(holder.length, MAX_ITEMS);
      for (let index = 0; index < count; index++) this.readValue(row, this.byIndex[index], holder[index]);
    } else if (typeof holder === 'object' && holder !== null) {
      for (const key in holder) this.readValue(row, this.fieldOf(key), holder[key as keyof typeof holder]);
    }
  }

  private fieldOf(key: string): BoundField | null {
    let field = this.byKey.get(key);
    if (field === undefined) {
      field = this.reader.named(key) ?? null;
      if (this.byKey.size < MAX_KEYS) this.byKey.set(key, field);
    }
    return field;
  }

  private readNumber(row: number, field: BoundField, value: number): void {
    if (field.plain?.kind === 'number') field.columns[0][row] = field.plain.convert(value);
    else this.reader.readText(row, field, String(value));
  }

  private readValue(row: number, field: BoundField | null | undefined, value: unknown): void {
    if (!field || value === null || value === undefined) return;
    if (typeof value === 'number') this.readNumber(row, field, value);
    else if (typeof value === 'object') this.reader.fail(row, 'malformed');
    else this.reader.readText(row, field, String(value));
  }
}
