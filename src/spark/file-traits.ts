/** What a footer shows of a whole file, and not of one column. */
import type { Footer } from '../parquet/footer-reader.ts';
import { type Column, walk } from './column.ts';
import { error, type Observation, warning } from './finding.ts';
import { since, upTo } from './versions.ts';

/** polars, and the arrow2 library that it grew from, once wrote version 2 of the format and no release number. */
const OLD_POLARS = /^(Polars|Arrow2 - Native Rust implementation of Arrow)$/;

export function* judgeFooter({ metadata }: Footer, columns: readonly Column[]): Generator<Observation> {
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
}
