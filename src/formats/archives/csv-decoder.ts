/** Reads an archive in CSV, where each line is a record. The kernel reads most rows, and the rest are read here. */
import { textOf } from '../../tables/strings.ts';
import { Cells } from '../columns/csv-cells.ts';
import type { DecodeOptions, Decoder, Framing } from '../format.ts';
import { LineReader } from '../lines.ts';
import { classifyLine } from '../other-lines.ts';
import { preview } from '../preview.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { asHeader, type CsvHeader, headersIn, isHeader, MAX_HEADER_BYTES } from './csv-header.ts';
import { ArchiveFastPath } from './fast-path.ts';
import { type BoundField, FieldParser } from './field-parser.ts';
import type { CsvSource } from './source.ts';

/** Shorter input, such as one record from a dataset, is faster to read without the kernel. */
const MIN_KERNEL_BYTES = 2048;

export class CsvDecoder implements Decoder {
  private readonly source: CsvSource;
  private readonly reader: FieldParser;
  private readonly lines: LineReader;
  private readonly cells = new Cells();
  private readonly usesKernel: boolean;
  private header: string | undefined;
  private layout: CsvHeader | undefined;
  /** The field of each cell. */
  private fields: readonly (BoundField | undefined)[] = [];
  /** The columns of a file that has no header, if the source has such files. */
  private readonly headerless:
    | { readonly layout: CsvHeader; readonly fields: readonly (BoundField | undefined)[] }
    | undefined;
  private flush = () => {};

  /** With `usesKernel` false, every row is read here. That is the reference that tests compare the kernel with. */
  constructor(source: CsvSource, sink: Sink, options: DecodeOptions, usesKernel = true) {
    this.source = source;
    this.usesKernel = usesKernel;
    this.reader = FieldParser.of(sink, source, options);
    this.lines = new LineReader(sink, () => this.flush());
    this.useHeader(undefined);
    this.headerless = this.layout && { layout: this.layout, fields: this.fields };
  }

  useHeader(header = this.source.headerless?.header): void {
    if (header === this.header || header === undefined) return;
    this.header = header;
    const layout = asHeader(header, this.source);
    // The rows under another source's header are rejected. Read by this one's columns, they would give wrong values.
    this.layout = layout.lacking.length === 0 ? layout : undefined;
    const named = layout.names.map((name) => this.reader.named(name));
    // Of two columns with one name, the first counts.
    this.fields = named.map((field, cell) => (named.indexOf(field) === cell ? field : undefined));
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number): void {
    const { reader, lines } = this;
    const { rows } = reader;
    const fastPath = this.usesKernel && end - start >= MIN_KERNEL_BYTES ? ArchiveFastPath.get() : undefined;
    this.flush = () => reader.flush(bytes, base);
    rows.nextGeneration();
    lines.reset(bytes, start, end, base);
    for (let planned: unknown; ; ) {
      if (planned !== this.fields) fastPath?.reset(this.header ?? '', this.fields);
      planned = this.fields;
      if (fastPath && this.layout && lines.peek() < end)
        lines.end = fastPath.read(bytes, lines.peek(), end, this.layout, reader);
      if (rows.room > 0) {
        if (!lines.next()) break;
        this.readLine(bytes, lines.start, lines.end);
      }
      if (rows.room === 0) this.flush();
    }
    this.flush();
  }

  finish(): void {}

  private readLine(bytes: Uint8Array, start: number, end: number): void {
    const { reader, headerless } = this;
    let { fields } = this;
    let texts = this.textsOf(bytes, start, end, this.layout);
    // A file with no header may have been appended to a file that has one, so try the headerless columns too.
    if (typeof texts === 'string' && headerless && this.source.headerless?.row.test(textOf(bytes, start, end))) {
      texts = this.textsOf(bytes, start, end, headerless.layout);
      fields = headerless.fields;
    }
    const row = reader.rows.add(start, end, typeof texts === 'string' ? texts : undefined);
    if (typeof texts === 'string') return;
    for (const [cell, field] of fields.entries()) if (field) reader.readText(row, field, texts[cell]);
    reader.rows.complete(row);
  }

  /** The cells of a line, or the reason why it is no row. */
  private textsOf(bytes: Uint8Array, start: number, end: number, layout: CsvHeader | undefined): string[] | Reason {
    const line = textOf(bytes, start, end);
    if (end - start <= MAX_HEADER_BYTES && isHeader(line, this.source)) {
      this.useHeader(line);
      return 'header';
    }
    if (!layout || !/\d/.test(line)) return classifyLine(bytes, start, end);
    const { delimiter, names } = layout;
    const cells = this.cells.split(bytes, start, end, delimiter);
    const { starts, ends, quoted } = cells;
    const unquoted = (cell: number) => {
      const text = textOf(bytes, starts[cell], ends[cell]);
      return quoted[cell] ? text.replaceAll('""', '"') : text;
    };
    const parted = cells.isValid ? Array.from({ length: cells.count }, (_, cell) => unquoted(cell)) : [];
    // Some publishers quote nothing, so a name may start with a quote that is never closed.
    const splits = [parted, line.split(String.fromCharCode(delimiter))];
    const fitting = splits.find((texts) => texts.length === names.length);
    if (fitting) return fitting;
    const other = classifyLine(bytes, start, end);
    return other !== 'unrecognised' ? other : splits[1].length < names.length ? 'truncated' : 'malformed';
  }
}

/** Wraps a framing to carry the last header in its state, so that each slice knows its columns. */
export const withHeader = (framing: Framing, source: CsvSource): Framing => ({
  ...framing,
  cut(span, state, options) {
    const before = structuredClone(state);
    const end = framing.cut(span, state, options);
    preview(framing, { ...span, end }, before, options, (bytes, from, to) => {
      state.header = headersIn(bytes, from, to, source).at(-1)?.line ?? state.header;
    });
    return end;
  },
  read(span, state, decoder, sink, options) {
    if (decoder instanceof CsvDecoder && typeof state.header === 'string') decoder.useHeader(state.header);
    framing.read(span, state, decoder, sink, options);
  },
});
