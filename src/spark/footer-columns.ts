/** The columns of a Parquet file, from its footer alone. No Arrow library has to accept the file. */

import type { ColumnMetaData, Encoding, SchemaTree } from 'hyparquet';
import { throwIfShortage } from '../errors.ts';
import { ARROW_SCHEMA_KEY } from '../parquet/excerpt.ts';
import type { Footer } from '../parquet/footer-reader.ts';
import { parseArrowSchema } from '../parquet/wasm-reader.ts';
import { arrowColumn } from './arrow-columns.ts';
import type { Column, Storage } from './column.ts';
import { malformed, parquetType } from './parquet-types.ts';

function valueEncodings({ encodings, encoding_stats: pages }: ColumnMetaData): Encoding[] {
  if (pages) return pages.filter(({ page_type }) => page_type.startsWith('DATA')).map(({ encoding }) => encoding);
  // This list includes the encodings of the levels. So RLE counts as the values' encoding only if no other is listed.
  const others = encodings.filter((encoding) => encoding !== 'RLE' && encoding !== 'BIT_PACKED');
  return others.length > 0 ? others : encodings;
}

function storageOf(all: readonly ColumnMetaData[]): Storage {
  const chunks = all.filter(({ num_values }) => num_values > 0n);
  const minima = chunks
    .filter(({ statistics, num_values }) => statistics?.null_count !== num_values)
    .map(({ statistics }) => statistics?.min_value ?? statistics?.min);
  const known = minima.filter((min) => typeof min === 'number' || typeof min === 'bigint');
  const bounds = [...known, ...chunks.map(({ statistics }) => statistics?.max_value ?? statistics?.max)];
  return {
    physical: chunks[0]?.type,
    // A reader that has never heard of LZ4_RAW fails on the footer, even if there is nothing to decompress.
    codecs: new Set(all.filter((one) => one.num_values > 0n || one.codec === 'LZ4_RAW').map(({ codec }) => codec)),
    encodings: new Set(chunks.flatMap(valueEncodings)),
    least: known.length > 0 ? known.reduce<number>((least, min) => Math.min(least, Number(min)), Infinity) : undefined,
    maxMagnitude: bounds.reduce<number>(
      (far, one) => (typeof one === 'bigint' ? Math.max(far, Math.abs(Number(one))) : far),
      0,
    ),
    bounded: known.length === minima.length,
    hasNulls: chunks.some(({ statistics }) => statistics?.null_count !== 0n),
  };
}

/** The element of a LIST. In the legacy two-level form, the repeated node is the element itself and not its parent. */
function elementOf({ element, children: [repeated] }: SchemaTree): SchemaTree {
  const isElement =
    repeated.children.length !== 1 || ['array', `${element.name}_tuple`].includes(repeated.element.name);
  return isElement
    ? { ...repeated, element: { ...repeated.element, repetition_type: 'REQUIRED' } }
    : repeated.children[0];
}

/** `next` gives the storage of each leaf in turn. */
function columnOf(node: SchemaTree, next: () => Storage, name = node.element.name): Column {
  const { element, children } = node;
  if (element.repetition_type === 'REPEATED') {
    const member = columnOf({ ...node, element: { ...element, repetition_type: 'REQUIRED' } }, next, 'element');
    return { name, kind: 'list', typeName: 'list', children: [member] };
  }
  const type = parquetType(element);
  if (element.type && children.length === 0) return { ...type, name, children: [], storage: next() };
  if (type.kind === 'list' && children.length === 1) {
    return { ...type, name, children: [columnOf(elementOf(node), next, 'element')] };
  }
  if (type.kind === 'map' && children.length === 1 && children[0].children.length === 2) {
    return { ...type, name, children: children[0].children.map((one, i) => columnOf(one, next, i ? 'value' : 'key')) };
  }
  const members = children.map((child) => columnOf(child, next));
  return { ...(type.kind === 'list' || type.kind === 'map' ? malformed(type) : type), name, children: members };
}

/** Adds what only the Arrow schema knows, where it describes these columns. */
function annotated(stored: readonly Column[], written: readonly Column[]): Column[] {
  return stored.map((column, i) => {
    const own = written[i];
    if (own?.name !== column.name) return column;
    const isBare = column.kind === 'int' && !column.converted;
    // Parquet has no durations and no seconds, and some writers store those as bare integers.
    const arrowTypeName =
      isBare && (own.arrowTypeName || ['timestamp', 'time', 'date'].includes(own.kind)) ? own.typeName : undefined;
    return { ...column, arrowTypeName, extension: own.extension, children: annotated(column.children, own.children) };
  });
}

function parsedColumns(encoded: string): Column[] {
  try {
    return parseArrowSchema(encoded)?.fields.map((field) => arrowColumn(field)) ?? [];
  } catch (error) {
    throwIfShortage(error);
    // A damaged schema may parse and still be no tree of types. Spark never looks at it.
    return [];
  }
}

/** The files of a folder mostly share one Arrow schema, which takes longer to parse than the rest of a footer. */
let last: { readonly encoded: string; readonly columns: readonly Column[] } | undefined;

function writtenColumns(encoded: string | undefined): readonly Column[] {
  if (encoded === undefined) return [];
  if (last?.encoded !== encoded) last = { encoded, columns: parsedColumns(encoded) };
  return last.columns;
}

export function footerColumns({ metadata, tree, keys }: Footer): Column[] {
  let leaf = -1;
  const next = () => {
    leaf++;
    return storageOf(metadata.row_groups.flatMap(({ columns }) => columns[leaf].meta_data ?? []));
  };
  const stored = tree.children.map((node) => columnOf(node, next));
  return annotated(stored, writtenColumns(keys.get(ARROW_SCHEMA_KEY)));
}
