/** Chooses how a column chunk's non-null values are written, and finds their bounds. */
import type { ColumnData } from '../../tables/batch.ts';
import type { Column } from '../../tables/column.ts';
import { StringList, type Strings, stringAt, utf8 } from '../../tables/strings.ts';
import { appendRun, beginPacked, indexWidth } from './bit-packing.ts';
import type { ByteBuffer } from './byte-buffer.ts';
import { bytesOf, type Numbers, type Workspace } from './workspace.ts';

/** Valid until the next column's values are planned. */
export interface PlannedValues {
  readonly dictionary?: { readonly size: number; readonly bytes: Uint8Array };
  /** The least and greatest value, PLAIN-encoded. */
  readonly bounds?: readonly [Uint8Array, Uint8Array];
  /**
   * Returns the encoded non-null values from `start` up to `end`, as a view and not a copy. Anything that must precede
   * them in the page, such as the header of a run, is appended to `head`.
   */
  page(head: ByteBuffer, start: number, end: number): Uint8Array;
}

const NOTHING = new Uint8Array(0);

/** `count` is how many of the values are not null. */
export function planValues(space: Workspace, column: Column, data: ColumnData, count: number): PlannedValues {
  const { strings } = data;
  if (count === 0) return { page: () => NOTHING };
  if (strings && (column.type === 'record' || column.type === 'binary')) {
    return { page: (_, start, end) => strings.bytes.subarray(strings.offsets[start], strings.offsets[end]) };
  }
  const all = space.knownValues(data.values, count);
  if (column.type === 'bool') return planFlags(space, all);
  const values = isConstant(space, all) ? { ...all, count: Math.min(count, SAMPLE_VALUES) } : all;
  if (strings || column.labels) return planStrings(space, values, strings ?? labelStrings(column.labels ?? []));
  switch (column.type) {
    case 'float32':
    case 'float64':
      return planFloats(space, values);
    case 'int64':
    case 'timestamp':
      return planLongs(space, values);
    default:
      return planInts(space, values);
  }
}

/**
 * When all values of a column are equal, only this many are looked at. That is enough to choose a dictionary of one
 * entry, whose index is then written as a single run.
 */
const SAMPLE_VALUES = 4;

/**
 * Whether all values are equal. It compares the column with itself shifted by one value, which runs natively and stops
 * at the first difference.
 */
const isConstant = (space: Workspace, values: Numbers): boolean =>
  Buffer.compare(space.bytes(values, 1), space.bytes(values, 0, values.count - 1)) === 0;

/**
 * Returns a function that writes pages of dictionary indices, with `bias` subtracted from each. If every row has the
 * same index, pass it as `only`, and each page is a single run.
 */
function indexPages(space: Workspace, indices: Numbers, bias: number, size: number, only?: number) {
  const width = indexWidth(size);
  return (head: ByteBuffer, start: number, end: number): Uint8Array => {
    head.appendInt(width, 1);
    if (start === end) return NOTHING;
    if (only !== undefined) {
      appendRun(head, only, end - start, width);
      return NOTHING;
    }
    beginPacked(head, end - start);
    return space.pack(indices, start, end, bias, width);
  };
}

/**
 * Dictionary-encodes numbers if they repeat enough, and otherwise writes them PLAIN. `store` converts values to the
 * form in the file. The returned `distinct` holds the dictionary's values, or all values if there is no dictionary; the
 * caller finds the bounds in it.
 */
function planNumbers(space: Workspace, values: Numbers, store = (numbers: Numbers) => numbers) {
  const { distinct = values, indices } = space.dictionary(values) ?? {};
  const stored = store(distinct);
  const planned: PlannedValues = indices
    ? {
        dictionary: { size: stored.count, bytes: space.bytes(stored) },
        page: indexPages(space, indices, 0, stored.count, stored.count === 1 ? 0 : undefined),
      }
    : { page: (_, start, end) => space.bytes(stored, start, end) };
  return { planned, distinct };
}

function planFlags(space: Workspace, flags: Numbers): PlannedValues {
  const [min, max] = space.intRange(flags);
  return {
    bounds: [Uint8Array.of(min), Uint8Array.of(max)],
    page: (_, start, end) => space.pack(flags, start, end, 0, 1),
  };
}

/** Integers that span no more than this need no hashing: the dictionary simply lists every number from min to max. */
const MAX_NARROW_RANGE = 512;

function planInts(space: Workspace, values: Numbers): PlannedValues {
  const [min, max] = space.intRange(values);
  const bounds = [bytesOf(Int32Array.of(min)), bytesOf(Int32Array.of(max))] as const;
  const size = max - min + 1;
  if (size > Math.min(MAX_NARROW_RANGE, values.count / 4)) return { ...planNumbers(space, values).planned, bounds };
  const bytes = bytesOf(new Int32Array(size).map((_, i) => min + i));
  const page = indexPages(space, values, min, size, size === 1 ? 0 : undefined);
  return { dictionary: { size, bytes }, bounds, page };
}

function planFloats(space: Workspace, values: Numbers): PlannedValues {
  const { planned, distinct } = planNumbers(space, values);
  const Floats = values.size === 4 ? Float32Array : Float64Array;
  const range = space.floatRange(distinct);
  // Parquet requires that a zero minimum is written as -0 and a zero maximum as +0, so that both zeros are covered.
  return { ...planned, bounds: range && [bytesOf(Floats.of(range[0] || -0)), bytesOf(Floats.of(range[1] || 0))] };
}

function planLongs(space: Workspace, values: Numbers): PlannedValues {
  const { planned, distinct } = planNumbers(space, values, (doubles) => space.toLongs(doubles));
  const range = space.floatRange(distinct);
  const long = (value: number) => bytesOf(BigInt64Array.of(BigInt(value)));
  return { ...planned, bounds: range && [long(range[0]), long(range[1])] };
}

/** Longer bounds would swell the footer, and prune nothing. */
const MAX_BOUND_BYTES = 256;

function planStrings(space: Workspace, indices: Numbers, strings: Strings): PlannedValues {
  const size = strings.offsets.length - 1;
  const used = space.used(indices, size);
  let least = used.indexOf(1);
  let greatest = least;
  for (let index = least + 1; index < size; index++) {
    if (used[index] === 0) continue;
    if (precedes(strings, index, least)) least = index;
    else if (precedes(strings, greatest, index)) greatest = index;
  }
  const bounds = [stringAt(strings, least), stringAt(strings, greatest)] as const;
  return {
    dictionary: { size, bytes: strings.bytes },
    bounds: bounds.every((bound) => bound.length <= MAX_BOUND_BYTES) ? bounds : undefined,
    page: indexPages(space, indices, 0, size, least === greatest ? least : undefined),
  };
}

function precedes({ offsets, bytes }: Strings, a: number, b: number): boolean {
  let [i, j] = [offsets[a] + 4, offsets[b] + 4];
  for (; i < offsets[a + 1] && j < offsets[b + 1]; i++, j++) if (bytes[i] !== bytes[j]) return bytes[i] < bytes[j];
  return j < offsets[b + 1];
}

const labelPages = new WeakMap<readonly string[], Strings>();

/** The dictionary page holds every label, used or not, so that pandas gets the same categories from every file. */
function labelStrings(labels: readonly string[]): Strings {
  const known = labelPages.get(labels);
  if (known) return known;
  const list = new StringList();
  for (const label of labels.map(utf8)) {
    list.open();
    list.append(label, 0, label.length);
  }
  labelPages.set(labels, list.strings());
  return list.strings();
}
