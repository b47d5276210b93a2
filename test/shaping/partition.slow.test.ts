import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { Random } from '../../scripts/random.ts';
import { verify } from '../../src/index.ts';
import { MAIN, run } from '../support/command.ts';
import { from, sql } from '../support/duckdb.ts';
import { filesBelow, fixture, scratch } from '../support/files.ts';
import { column, contents, converted, fileOf, heard, partsIn, position, unordered } from './support.ts';

const HOUR = 3600;
const foldersIn = (output) => partsIn(output).map(dirname);

const input = fileOf([
  heard(position(1), 3 * HOUR),
  heard(position(2), 18 * HOUR - 0.001),
  heard(position(3, 4, 52, { type: 18 }), 18 * HOUR),
  heard(position(4)),
  heard(position(5), 3 * HOUR + 1),
  'not a sentence\n',
]);

test.each([
  [['day'], ['date=0001-01-01', 'date=2024-05-17', 'date=2024-05-18']],
  [['hour'], ['date=0001-01-01/hour=0', 'date=2024-05-17/hour=23', 'date=2024-05-17/hour=9', 'date=2024-05-18/hour=0']],
  [['kind'], ['message_type=1', 'message_type=18']],
  [
    ['kind', 'day'],
    ['date=0001-01-01/message_type=1', 'date=2024-05-17/message_type=1', 'date=2024-05-18/message_type=18'],
  ],
])('--partition %s gives Hive folders in UTC, and leaves rejects whole', async (partition, folders) => {
  const { output } = await converted(input, { partition, timezone: 'Asia/Tokyo' });
  expect(foldersIn(output)).toEqual([...folders.map((folder) => `ais_positions/${folder}`), 'rejects']);
  expect((await column(output, 'ais_positions', 'mmsi')).sort()).toEqual([1, 2, 3, 4, 5]);
  expect(await verify(output, { deep: true })).toMatchObject({ ok: true });
});

test.each([
  ['sbs/readsb.sbs', 'adsb_messages', 'kind'],
  ['modes/traffic.csv', 'modes_frames', 'downlink_format'],
  ['f1/race-2025.pcap', 'f1_lap_data', 'packet_format'],
])('%s has the same rows when partitioned', async (name, table, kind) => {
  const rowsOf = async (options) => {
    const { output } = await converted(fixture(name), { ...options, table });
    return sql(`select ${kind}::text, received_at, input_offset from ${from(output, table)} order by all`);
  };
  expect(await rowsOf({ partition: ['hour', 'kind'] })).toEqual(await rowsOf({}));
});

test('unsorted input over years gives one file an hour, in input order, with few file handles', async () => {
  const [random, hours, rows] = [new Random(1), 300, 6000];
  // Long tag blocks make the rows outgrow the memory in which they wait, and so go through the disk.
  const padding = ',t:'.padEnd(8000, 'x');
  const lines = Array.from({ length: rows }, (_, i) =>
    heard(position(i + 1), -random.int(0, hours - 1) * 101 * HOUR, `north${padding}`),
  );
  const output = scratch();
  const command = [process.execPath, MAIN, 'convert', fileOf(lines), '-o', output, '--partition=hour', '--threads=2'];
  expect(await run('sh', ['-c', 'ulimit -n 128; exec "$@"', 'sh', ...command])).toMatchObject({ code: 0 });
  expect(partsIn(output)).toHaveLength(hours);
  const found = await sql(`
    select count(distinct mmsi)::int as ships, count(*)::int as rows, bool_and(is_later) as ordered,
      bool_and(epoch(received_at) = epoch(date) + hour * ${HOUR}) as placed
    from (select *, mmsi > lag(mmsi) over (partition by filename order by file_row_number) as is_later
      from read_parquet('${output}/ais_positions/**/*.parquet', filename = true, file_row_number = true))`);
  expect(found).toEqual([{ ships: rows, rows, ordered: true, placed: true }]);
  expect(filesBelow(output).filter((path) => path.endsWith('.tmp'))).toEqual([]);
});

test('--max-file-size splits files, in order and with the same rows', async () => {
  const [log, maxFileSize] = [fileOf(aisTrafficBytes(30_000)), 500_000];
  const [whole, split] = [await converted(log), await converted(log, { maxFileSize })];
  const sizes = partsIn(split.output)
    .filter((path) => path.startsWith('ais_positions'))
    .map((path) => statSync(join(split.output, path)).size);
  expect(sizes.length).toBeGreaterThan(3);
  // The footer comes on top.
  expect(Math.max(...sizes)).toBeLessThan(1.1 * maxFileSize);
  expect(Math.min(...sizes.slice(0, -1))).toBeGreaterThan(maxFileSize / 2);
  expect(await contents(split.output)).toEqual(await contents(whole.output));
});

test('many small inputs share files', async () => {
  const inputs = Array.from({ length: 20 }, (_, i) => fileOf(heard(position(i + 1), (i % 2) * 24 * HOUR)));
  const { output } = await converted(inputs, { partition: ['day'] });
  expect(foldersIn(output)).toEqual(['ais_positions/date=2024-05-17', 'ais_positions/date=2024-05-18']);
  const rows = unordered(await contents(output, { without: ['date'] }));
  expect(rows).toEqual(unordered(await contents((await converted(inputs)).output)));
});
