import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/index.ts';
import { CORPUS } from '../support/files.ts';

const VERSIONS = ['3.1', '3.2', '3.5', '4.1'];

/** A row a file: its name, its Arrow and Parquet types, and what each Spark did with it. */
const measured = () =>
  readFileSync(join(CORPUS, 'parquet-types/readers.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));

describe.skipIf(!CORPUS)('the type zoo', () => {
  test('check gives an error exactly where Spark refused, and a warning where it changed something', async () => {
    const disagreements = [];
    for (const [file, , , ...results] of measured()) {
      const { verdicts } = await check(join(CORPUS, 'parquet-types', file));
      VERSIONS.forEach((version, i) => {
        const did = results[i].startsWith('refused') ? 'error' : results[i].startsWith('ok') ? 'ok' : 'warning';
        if (verdicts[version] !== did) disagreements.push(`${file} ${version}: ${verdicts[version]} for ${did}`);
      });
    }
    expect(measured()).toHaveLength(108);
    // A footer shows neither the range nor the digits of an INT96, and Spark's select() trips over a dot.
    expect(disagreements).toEqual([
      ...VERSIONS.map((version) => `ts_int96_us.parquet ${version}: warning for ok`),
      ...VERSIONS.map(
        (version) => `ts_int96_year1500.parquet ${version}: warning for ${version < '4' ? 'error' : 'ok'}`,
      ),
      ...VERSIONS.map((version) => `name_dot.parquet ${version}: warning for ok`),
    ]);
  });
});
