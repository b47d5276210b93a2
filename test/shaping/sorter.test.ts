import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { Sorter } from '../../src/pipeline/compact/sorter.ts';
import { toArrow } from '../../src/tables/arrow.ts';
import { float64, int32, record, text } from '../../src/tables/column.ts';
import { utf8 } from '../../src/tables/strings.ts';
import { schemaOf } from '../../src/tables/table.ts';
import { TableBuilder } from '../../src/tables/table-builder.ts';
import { rowsOf } from '../support/decode.ts';
import { scratch } from '../support/files.ts';

const TABLE = { name: 'rows', columns: { id: int32(''), time: float64(''), name: text(''), raw: record('') } };
const SCHEMA = schemaOf(TABLE);

function batchOf(rows) {
  const builder = new TableBuilder(TABLE);
  for (const { id, time, name, raw } of rows) {
    const row = builder.addRow();
    builder.columns.id.set(row, id);
    builder.columns.time.set(row, time);
    if (name !== null) builder.columns.name.setText(row, name);
    builder.columns.raw.setBytes(row, utf8(raw), 0, raw.length);
  }
  return builder.batch(SCHEMA);
}

test.each([
  ['in memory', 1e9, [0, 0]],
  ['in one merge', 60_000, [2, 64]],
  ['in more runs than one merge takes', 8000, [65, 200]],
])('rows are sorted as a stable sort does it, %s', async (_, bytes, [leastRuns, mostRuns]) => {
  const random = new Random(bytes);
  const rows = Array.from({ length: 6000 }, (_, i) => ({
    id: random.int(-5, 30),
    time: random.pick([0.5, 1, 2, Infinity]),
    name: random.pick([null, 'Å', 'b', 'c']),
    raw: `row ${i}`.padEnd(60),
  }));
  const folder = scratch();
  const sorter = new Sorter(SCHEMA, ({ columns }) => [columns[0].values, columns[1].values], { folder, bytes });
  for (let at = 0; at < rows.length; at += 70) await sorter.add(batchOf(rows.slice(at, at + 70)));
  expect(readdirSync(folder).length).toSatisfy((runs) => runs >= leastRuns && runs <= mostRuns);

  const sorted = [];
  for await (const batch of sorter.sorted()) sorted.push(...rowsOf(toArrow(SCHEMA, batch)));
  expect(sorted).toEqual(rows.toSorted((a, b) => a.id - b.id || Math.min(a.time, 9) - Math.min(b.time, 9)));
  expect(readdirSync(folder)).toEqual([]);
});
