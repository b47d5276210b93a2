/** Real Spark reads the same files in the integration tests. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check, repair } from '../../src/index.ts';
import { sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';
import { saved } from '../verify/tables.ts';
import { brief } from './files.ts';
import { ODD_FILES } from './odd-files.ts';

describe.each(Object.entries(ODD_FILES))('%s', (_, { bytes, findings, rows, beyond }) => {
  test('is judged', async () => {
    expect(brief(await check(saved(bytes)))).toEqual(findings);
  });

  test(beyond ? 'is beyond repair' : 'is repaired', async () => {
    const output = join(scratch(), 'out.parquet');
    const repaired = repair(saved(bytes), { output });
    if (beyond) return expect(repaired).rejects.toThrow(beyond);
    expect(await repaired).toMatchObject({ ok: true, findings: [] });
    const cells = await sql(
      `select columns(*)::text cell from (select unnest({c: c}, recursive := true) from '${output}')`,
    );
    expect(cells.map(({ cell }) => cell)).toEqual(rows.flat(2));
  });
});
