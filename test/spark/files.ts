import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratch } from '../support/files.ts';
import { column, parquetOf, tableOf, withFooter } from '../verify/tables.ts';

/** A Parquet file of `[name, type, values]` columns. */
export const fileOf = (...columns) => parquetOf(tableOf(...columns.map((one) => column(...one))));

const [LZO, ALP] = [3, 10];
const ONE_COLUMN = await fileOf(['c', 'int32', [1]]);

const encodedAs = (encoding) =>
  withFooter(ONE_COLUMN, (meta) => {
    Object.assign(meta.field_4[0].field_1[0].field_3, { field_2: [encoding], field_13: undefined });
  });

/** Files that no writer at hand makes. */
export const BEYOND_REPAIR = {
  lzo: withFooter(ONE_COLUMN, (meta) => {
    meta.field_4[0].field_1[0].field_3.field_4 = LZO;
  }),
  alp: encodedAs(ALP),
  unknown_encoding: encodedAs(99),
  unknown_annotation: withFooter(ONE_COLUMN, (meta) => {
    meta.field_2[1].field_10 = { field_99: {} };
  }),
  empty_struct: withFooter(ONE_COLUMN, (meta) => {
    meta.field_2[0].field_5 = 2;
    meta.field_2.push({ field_3: 1, field_4: 'nothing', field_5: 0 });
  }),
  no_columns: withFooter(ONE_COLUMN, (meta) => {
    Object.assign(meta, { field_2: [{ field_4: 'schema', field_5: 0 }], field_3: 0n });
    for (const list of ['field_4', 'field_5', 'field_7']) meta[list] = [];
  }),
};

/** A new folder with these files in it, by their paths. */
export function folderOf(files) {
  const folder = scratch();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

/** Findings in brief: severity, rule, column and versions. */
export const brief = ({ findings }) =>
  findings.map(({ severity, rule, column, versions }) =>
    [severity, rule, column, versions.length < 4 && versions.join()].filter(Boolean).join(' '),
  );
