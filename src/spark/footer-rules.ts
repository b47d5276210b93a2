/**
 * The rules about a file as a whole, where `rules.ts` has those about one column. Each is a fault that some other
 * writer leaves in its footers, and that pyarrow tolerates but Spark does not.
 */
import type { RowGroup, SchemaTree } from 'hyparquet';
import { chunkRange } from '../parquet/excerpt.ts';
import type { Footer } from '../parquet/footer-reader.ts';
import { type Column, walk } from './column.ts';
import { error, type Observation, warning } from './finding.ts';
import { since, upTo } from './versions.ts';

const REWRITE = '"wakeline repair" writes the file anew.';

/** Matches parquet-mr up to 1.2.8, including the releases that wrote no version number. */
const EARLY_PARQUET_MR = /^parquet-mr($| version 1\.([01]\.\d+|2\.[0-8])\b)/;

/** polars, and the arrow2 library that it grew from, once wrote version 2 of the format and no release number. */
const OLD_POLARS = /^(Polars|Arrow2 - Native Rust implementation of Arrow)$/;

const leafPaths = ({ element, children, path }: SchemaTree): string[][] =>
  element.type && children.length === 0 ? [path] : children.flatMap(leafPaths);

const chunksOf = ({ columns }: RowGroup) => columns.flatMap(({ meta_data }) => meta_data ?? []);

/**
 * Spark splits a file among tasks, and each reads the row groups whose midpoint lies in its range. It works the
 * midpoint out from the declared size, so a group that declares too much may be read by no task.
 */
function hasMiddleOutside(group: RowGroup): boolean {
  const stored = chunksOf(group)
    .map(chunkRange)
    .reduce((sum, { start, end }) => sum + end - start, 0);
  return group.num_rows > 0n && Number(group.total_compressed_size ?? 0) / 2 > stored;
}

export function* checkFooter({ metadata, tree }: Footer, columns: readonly Column[]): Generator<Observation> {
  const { row_groups: groups, created_by: writer = '', version } = metadata;
  // Spark stops once it has all the rows, so it never opens an empty group at the end.
  if (groups.some(({ num_rows }, i) => num_rows === 0n && groups[i + 1]?.num_rows > 0n)) {
    const remedy = '"wakeline repair" leaves it out.';
    yield {
      ...error('refuses a row group of no rows before one with rows', upTo('3.2')),
      rule: 'empty-row-group',
      remedy,
    };
  }
  if (version === 2 && OLD_POLARS.test(writer)) {
    for (const { path, kind, parents } of walk(columns)) {
      if (parents.length > 0 || !['list', 'map', 'struct'].includes(kind)) continue;
      yield {
        ...warning(
          'may fail with an EOFException: old releases of polars cut the levels of nested columns short',
          since('3.5'),
        ),
        rule: 'old-writer',
        column: path,
        remedy: '"wakeline repair" writes the pages anew.',
      };
    }
  }
  const chunks = groups.map(chunksOf);
  // Other readers match chunks to columns by their order.
  for (const [i, path] of tree.children.flatMap(leafPaths).entries()) {
    const other = chunks
      .map((group) => group[i].path_in_schema)
      .find((names) => names.length !== path.length || names.some((name, depth) => name !== path[depth]));
    if (!other) continue;
    const outcome = error(`looks for pages by their column's name, and the footer has them under "${other.join('.')}"`);
    yield { ...outcome, rule: 'chunk-path', column: path.join('.'), remedy: REWRITE };
  }
  for (const { key } of metadata.key_value_metadata?.filter(({ value }) => value === undefined) ?? []) {
    const outcome = error(`refuses the footer key "${key}", which has no value`, ['4.1']);
    yield { ...outcome, rule: 'bare-key', remedy: '"wakeline repair" gives it an empty one.' };
  }
  if (groups.some(hasMiddleOutside)) {
    const outcome = warning('may silently skip a row group that declares over twice its size', since('3.2'));
    yield { ...outcome, rule: 'row-group-size', remedy: REWRITE };
  }
  if (!writer.startsWith('parquet-mr') && chunks.some((group) => group.some(({ codec }) => codec === 'LZ4'))) {
    const outcome = warning("refuses LZ4 that is not framed as Hadoop's is, which a footer cannot show", since('3.2'));
    yield { ...outcome, rule: 'lz4-framing', remedy: '"wakeline repair" compresses it with snappy.' };
  }
  if (EARLY_PARQUET_MR.test(writer)) {
    const outcome = warning('may fail with an EOFException: early parquet-mr gave too small a size for a column chunk');
    yield {
      ...outcome,
      rule: 'short-chunk',
      remedy: 'Read it with pyarrow, which allows for that, and write it again.',
    };
  }
}
