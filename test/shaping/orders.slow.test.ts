import { cpSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { compact, raw, remove, verify } from '../../src/index.ts';
import { hilbertIndex } from '../../src/sort/hilbert.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { fixture, scratch } from '../support/files.ts';
import { column, contents, converted, fileOf, heard, position, T0, unordered } from './support.ts';

const threads = 1;

async function records(dataset) {
  const chunks = [];
  for await (const chunk of raw(dataset)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString('latin1');
}

test('the curve visits every cell once, and each step is to a neighbour', () => {
  const path = [];
  for (let x = 0; x < 32; x++) for (let y = 0; y < 32; y++) path[hilbertIndex(x, y, 5)] = [x, y];
  expect(Object.keys(path)).toHaveLength(1024);
  const steps = path.slice(1).map(([x, y], i) => Math.abs(x - path[i][0]) + Math.abs(y - path[i][1]));
  expect(steps).toEqual(new Array(1023).fill(1));
});

test('each order is its own, with nulls last; another order sorts again, and the same does nothing', async () => {
  const lines = [
    heard(position(1, 181, 91), 1),
    heard(position(2, 180, -90), 5),
    heard(position(3, 180, 90), undefined),
    heard(position(5, -100, 40), 2),
    heard(position(4, -100, 40), 4),
    heard(position(6, -180, -90), 3),
  ];
  const { output } = await converted(fileOf(lines));
  const sortedBy = async (options) => {
    const { replaced } = await compact(output, { threads, ...options });
    return [replaced, await column(output, 'ais_positions', 'mmsi')];
  };
  expect((await wakeline(['compact', output, '--sort-by', 'place'])).code).toBe(0);
  expect(await sortedBy({ sortBy: 'place' })).toEqual([0, [6, 4, 5, 3, 2, 1]]);
  expect(await sortedBy({ sort: true })).toEqual([1, [1, 2, 3, 4, 5, 6]]);
  expect(await sortedBy({ sortBy: 'identity' })).toEqual([0, [1, 2, 3, 4, 5, 6]]);
  expect(await sortedBy({ sortBy: 'time' })).toEqual([1, [1, 5, 6, 4, 2, 3]]);
  expect(await sortedBy({ sortBy: 'time' })).toEqual([0, [1, 5, 6, 4, 2, 3]]);
  await expect(compact(output, { sortBy: 'size' })).rejects.toThrow('Choose from: identity, time, place');
});

test('a table with no position is sorted by identity', async () => {
  const { output } = await converted(fileOf([3, 1, 2].map((mmsi, i) => heard({ type: 5, mmsi }, i))));
  await compact(output, { threads, sortBy: 'place' });
  expect(await column(output, 'ais_static', 'mmsi')).toEqual([1, 2, 3]);
  expect((await compact(output, { threads, sort: true })).replaced).toBe(0);
});

test('a dataset that the first release sorted can be sorted by place', async () => {
  const dataset = scratch();
  cpSync(fixture('released-1/sorted'), dataset, { recursive: true });
  const before = await records(dataset);
  expect((await compact(dataset, { threads, sortBy: 'place' })).replaced).toBeGreaterThan(0);
  expect(await records(dataset)).toBe(before);
});

let input;
beforeAll(() => {
  input = fileOf(aisTrafficBytes(20_000, { positionsOnly: true }));
});

const groupsIn = async (dataset) =>
  (
    await sql(`select row_group_num_rows::int as n from parquet_metadata('${dataset}/ais_positions/*.parquet')
      where path_in_schema = 'mmsi' order by file_name, row_group_id`)
  ).map(({ n }) => n);

test('sorting by place loses nothing, and a removal keeps the order and its small row groups', async () => {
  const { output } = await converted(input);
  const [rows, lines] = [unordered(await contents(output)), await records(output)];
  await compact(output, { threads, sortBy: 'place' });
  expect(unordered(await contents(output))).toEqual(rows);
  expect((await records(output)) === lines).toBe(true);
  expect((await verify(output, { deep: true })).faults).toEqual([]);
  expect(await groupsIn(output)).toEqual([4096, 4096, 4096, 4096, 3616]);

  // There are 300 messages a second.
  await remove(output, { threads, before: new Date((T0 + 30) * 1000) });
  expect(await groupsIn(output)).toEqual([4096, 4096, 2808]);
  expect((await compact(output, { threads, sortBy: 'place' })).replaced).toBe(0);
});

test('duplicates go while sorting by place, and after it', async () => {
  const lines = [heard(position(1, 100, 10), 0), heard(position(2, -100, 10), 0)];
  const copies = [heard(position(1, 100, 10), 1, 'south'), heard(position(2, -100, 10), 30, 'south')];
  const { output } = await converted([fileOf(lines), fileOf(copies)]);
  expect((await compact(output, { threads, sortBy: 'place', dedupe: 10 })).duplicates).toBe(1);
  expect((await compact(output, { threads, dedupe: 60 })).duplicates).toBe(1);
  expect(await column(output, 'ais_positions', 'mmsi')).toEqual([2, 1]);
  expect((await compact(output, { threads, sortBy: 'place' })).replaced).toBe(0);
});
