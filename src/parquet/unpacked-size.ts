/**
 * Tells how large a row group is once decoded, without decoding it. A few bytes can stand for gigabytes: through
 * compression, a run of equal values or nulls, many references to a long dictionary entry, or a long shared prefix.
 */
import { type Data, DataType, Dictionary, type Field, Int32 } from 'apache-arrow';
import type { SchemaElement, SchemaTree } from 'hyparquet';
import { type Chunk, excerpt } from './excerpt.ts';
import { PageHeader } from './metadata.ts';
import { type Page, pageAt } from './page-header.ts';
import { decodingHint, withChildren } from './restore-schema.ts';
import { parse, serialize } from './thrift.ts';
import { decodeRows, decodeSchema } from './wasm-reader.ts';

/** WebAssembly has 4 GiB, which must hold both the decoded values and the copy that is handed over. */
const MAX_UNPACKED_BYTES = 2 ** 31;

/** The decoded bytes of one value or null. For text and binary this counts only the offset, not the contents. */
const WIDTHS = { BOOLEAN: 1, INT32: 4, INT64: 8, INT96: 12, FLOAT: 4, DOUBLE: 8, BYTE_ARRAY: 4 };

/** Throws if a row group of so many bytes is past the limit. */
export function requireWithinLimit(bytes: number): void {
  if (bytes <= MAX_UNPACKED_BYTES) return;
  const [size, limit] = [bytes, MAX_UNPACKED_BYTES].map((count) => Math.ceil((10 * count) / 2 ** 30) / 10);
  throw new Error(`it would unpack to ${size} GiB, past the limit of ${limit} GiB. Write it in smaller row groups.`);
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);

/** The pages of a chunk, up to the first damaged header. Reporting the damage is left to the decoder. */
function pagesOf(bytes: Uint8Array): Page[] {
  const pages: Page[] = [];
  for (let page = pageAt(bytes, 0); page; page = page.end < bytes.length ? pageAt(bytes, page.end) : undefined) {
    pages.push(page);
  }
  return pages;
}

/** For each leaf, the elements from the top-level column down to it. */
const pathsOf = ({ element, children }: SchemaTree): SchemaElement[][] =>
  element.type && children.length === 0 ? [[element]] : children.flatMap(pathsOf).map((path) => [element, ...path]);

const leafTypes = ({ type }: Field): DataType[] => type.children?.flatMap(leafTypes) ?? [type];

/** A column of one leaf, with the same levels and no annotations. */
function bareColumn([{ name, type, repetition_type }, ...below]: readonly SchemaElement[]): SchemaTree {
  const children = below.length > 0 ? [bareColumn(below)] : [];
  const element = { name, repetition_type, ...(below.length > 0 ? { num_children: 1 } : { type }) };
  return { element, children, count: below.length + 1, path: [] };
}

/**
 * The byte length of each entry of a dictionary page. Such a page is laid out like a PLAIN data page without levels, so
 * it is given a data page's header and decoded as one.
 */
function entryLengths(chunk: Chunk, { bodyStart, end }: Page): Int32Array {
  const { dictionary_page_header, ...sizes } = parse(PageHeader, chunk.bytes.subarray(0, bodyStart));
  const count = dictionary_page_header?.num_values ?? 0;
  if (count <= 0) return new Int32Array(0);
  const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
  const data_page_header = { num_values: count, encoding: 'PLAIN', ...levels } as const;
  const header = serialize(PageHeader, { ...sizes, type: 'DATA_PAGE', data_page_header });
  const bytes = Buffer.concat([header, chunk.bytes.subarray(bodyStart, end)]);
  const column = bareColumn([{ name: 'entry', type: 'BYTE_ARRAY', repetition_type: 'REQUIRED' }]);
  requireWithinLimit(count * WIDTHS.BYTE_ARRAY);
  const [batch] = decodeRows(excerpt([column], undefined, count, [{ ...chunk, bytes }]), count).batches;
  const { valueOffsets, length } = batch.data.children[0];
  return new Int32Array(length).map((_, i) => valueOffsets[i + 1] - valueOffsets[i]);
}

function asDictionary(field: Field): Field {
  const { type } = field;
  const children = type.children?.map(asDictionary);
  return field.clone({ type: children ? withChildren(type, children) : new Dictionary(type, new Int32()) });
}

const leafData = (data: Data): Data => (data.children.length > 0 ? leafData(data.children[0]) : data);

/** Adds up `lengthOf` each integer or dictionary index in the first `rows` rows of a file of one leaf. */
function sumOver(file: Uint8Array, rows: number, lengthOf: (stored: number) => number): number {
  let bytes = 0;
  for (const batch of decodeRows(file, rows).batches) {
    const data = leafData(batch.data);
    for (let i = 0; i < data.length; i++) if (data.getValid(i)) bytes += lengthOf(data.values[i]);
  }
  return bytes;
}

/** A column chunk, of which `rows` rows are to be decoded. They hold about `values` values. */
interface Leaf {
  readonly chunk: Chunk;
  readonly path: readonly SchemaElement[];
  readonly pages: readonly Page[];
  readonly rows: number;
  readonly values: number;
}

/** Upper bounds on a number of bytes. Each is tighter and slower than the one before, and the last is exact. */
type Bounds = (() => number)[];

const valuesIn = (pages: readonly Page[]) => sum(pages.map(({ data }) => Math.max(0, data?.values ?? 0)));

/** Bounds on the bytes of text that a chunk's dictionary indices expand to. */
function dictionaryText({ chunk, path, pages, rows, values }: Leaf): Bounds {
  const indexed = pages.filter(({ data }) => data?.encoding.endsWith('DICTIONARY'));
  if (indexed.length === 0 || pages[0].data) return [];
  const references = Math.min(values, valuesIn(indexed));
  let lengths: Int32Array;
  return [
    () => references * pages[0].uncompressedSize,
    () => {
      lengths = entryLengths(chunk, pages[0]);
      return references * lengths.reduce((longest, length) => Math.max(longest, length), 0);
    },
    () => {
      // Writers fall back from the dictionary to plain pages, and never return to it.
      const bytes = chunk.bytes.subarray(0, indexed[indexed.length - 1].end);
      const columns = [bareColumn(path)];
      const hint = decodingHint(decodeSchema(excerpt(columns)).fields.map(asDictionary));
      return sumOver(excerpt(columns, hint, rows, [{ ...chunk, bytes }]), rows, (index) => lengths[index]);
    },
  ];
}

/**
 * Bounds on the bytes that DELTA_BYTE_ARRAY adds, where each value reuses a prefix of the one before. Its pages begin
 * with the lengths of those prefixes, so they are given a new header and decoded as pages of integers.
 */
function prefixText({ chunk, path, pages, rows, values }: Leaf): Bounds {
  const prefixed = pages.filter(({ data }) => data?.encoding === 'DELTA_BYTE_ARRAY');
  if (prefixed.length === 0) return [];
  const asIntegers = (page: Page) => {
    const header = parse(PageHeader, chunk.bytes.subarray(page.start, page.bodyStart));
    const key = header.type === 'DATA_PAGE' ? 'data_page_header' : 'data_page_header_v2';
    const renamed = { ...header, [key]: { ...header[key], encoding: 'DELTA_BINARY_PACKED' } };
    return [serialize(PageHeader, renamed), chunk.bytes.subarray(page.bodyStart, page.end)];
  };
  return [
    () => values * prefixed.reduce((largest, page) => Math.max(largest, page.uncompressedSize), 0),
    () => {
      const bytes = Buffer.concat(prefixed.flatMap(asIntegers));
      const column = bareColumn(path.with(-1, { ...path[path.length - 1], type: 'INT32' }));
      return sumOver(excerpt([column], undefined, rows, [{ ...chunk, bytes }]), rows, (length) => length);
    },
  ];
}

/** The part of its stored width that a value keeps in Arrow. Parquet has no integer under 32 bits. */
function keptShare(physical: string, type: DataType): number {
  if (DataType.isNull(type)) return 0;
  if (DataType.isBool(type)) return 1 / 8;
  return physical === 'INT32' && DataType.isInt(type) ? Math.min(1, type.bitWidth / 32) : 1;
}

/**
 * Estimates the decoded size of one chunk, of which the fraction `share` is to be read. `known` is what the page
 * headers show. `hidden` has bounds on the text that dictionaries and shared prefixes add to that.
 */
function measure(chunk: Chunk, path: readonly SchemaElement[], decodedAs: DataType, rows: number, share: number) {
  const { type = 'BOOLEAN', type_length = 0 } = path[path.length - 1];
  const pages = pagesOf(chunk.bytes);
  const values = chunk.repeated ? share * valuesIn(pages) : rows;
  const stored = share * sum(pages.map(({ uncompressedSize }) => Math.max(0, uncompressedSize)));
  const decoded = Math.max(stored, values * (type === 'FIXED_LEN_BYTE_ARRAY' ? type_length : WIDTHS[type]));
  // Memory holds two copies: the values at their stored width, and the Arrow array. The limit is half of the memory, so
  // it applies to their average.
  const known = (decoded * (1 + keptShare(type, decodedAs))) / 2;
  if (type !== 'BYTE_ARRAY') return { known, hidden: [] };
  const leaf = { chunk, path, pages, rows, values };
  return { known, hidden: [prefixText(leaf), DataType.isDictionary(decodedAs) ? [] : dictionaryText(leaf)] };
}

/** Throws if the first `rows` of a row group's `stored` rows would be past the limit, once decoded as `fields`. */
export function requireDecodable(
  columns: readonly SchemaTree[],
  fields: readonly Field[],
  chunks: readonly Chunk[],
  { rows, stored }: { rows: number; stored: number },
): void {
  const [paths, types] = [columns.flatMap(pathsOf), fields.flatMap(leafTypes)];
  const sizes = chunks.map((chunk, i) => measure(chunk, paths[i], types[i], rows, rows / stored));
  const known = sum(sizes.map((size) => size.known));
  requireWithinLimit(known);
  const texts = sizes
    .flatMap(({ hidden }) => hidden)
    .map(([first, ...tighter]) => ({ bytes: first?.() ?? 0, tighter }));
  const total = () => known + sum(texts.map(({ bytes }) => bytes));
  while (total() > MAX_UNPACKED_BYTES) {
    const [largest] = texts.filter(({ tighter }) => tighter.length > 0).sort((a, b) => b.bytes - a.bytes);
    if (!largest) break;
    largest.bytes = largest.tighter.splice(0, 1)[0]();
  }
  requireWithinLimit(total());
}
