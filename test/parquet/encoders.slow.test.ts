import { describe, test } from 'vitest';
import { WRITERS } from '../../src/parquet/choices.ts';
import { expectReadBack, expectRewritten } from './random-tables.ts';

describe.each(WRITERS)('the %s encoder, with 70,000 distinct rows', (writer) => {
  test('they read back the same in parquet-wasm and DuckDB', () => expectReadBack(writer, 99, 70_000, 'snappy', true));

  test('they decode to a batch that can be written again', () => expectRewritten(writer, 99, 70_000, 'zstd', true));
});
