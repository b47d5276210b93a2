/** Every value of every table, from both writers, as the tools that users have read it with no options. */
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { aisTraffic, aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { TABLES } from '../../src/formats/registry.ts';
import { WRITERS } from '../../src/parquet/choices.ts';
import { converted } from '../analysis/support.ts';
import { wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { ROOT, scratch } from '../support/files.ts';
import { python, spark } from '../support/tools.ts';
import { cell, expectRows, PYTHON_CELLS } from './readers/cells.ts';
import { ROWS, writeDataset, writeOutputs } from './readers/outputs.ts';

const folder = scratch();
let outputs;
let paths;
beforeAll(async () => {
  outputs = await writeOutputs(folder);
  paths = outputs.map(({ path }) => path);
});

const published = (table) => JSON.parse(readFileSync(join(ROOT, `schemas/${table}.json`), 'utf8')).columns;

/** A satellite archive's line, as gpsdecode and the tag block give it. */
const SATELLITE_ROW = {
  ...{ relayed_at: 1_569_888_002e6, received_at: 1_569_884_202e6, source: 'VENDOR', channel: 'B', message_type: 1 },
  ...{ mmsi: 725_000_984, latitude: -45.385661666666664, longitude: -73.55857, speed_knots: 10.1 },
};

/** `found` has the rows of each output. */
function expectValues(found, spell) {
  expect(found).toHaveLength(outputs.length);
  for (const [i, { path, table, rows }] of outputs.entries()) {
    expectRows(found[i], rows, path, spell);
    if (table === 'ais_positions' || table === 'ais_messages') {
      expect(found[i].find(({ source }) => source === 'VENDOR')).toMatchObject(SATELLITE_ROW);
    }
  }
}

test('the outputs hold every table, each from both writers', () => {
  for (const writer of WRITERS) {
    const tables = outputs.filter(({ path }) => path.startsWith(join(folder, writer))).map(({ table }) => table);
    expect(new Set(tables)).toEqual(new Set(TABLES.map(({ name }) => name)));
  }
});

describe('DuckDB', () => {
  test('reads every value', async () => {
    const found = [];
    for (const { path, table } of outputs) {
      const times = published(table).filter(({ type }) => type.startsWith('timestamp'));
      const exact = times.map(({ name }) => `epoch_us(${name})::double AS ${name}`);
      found.push(await sql(`SELECT * REPLACE (${exact}) FROM read_parquet('${path}')`));
    }
    expectValues(found);
  });

  test.each(WRITERS)('skips the row groups outside a time filter, from the %s writer', async (writer) => {
    const [count, options] = [5000, { vessels: 20, rate: 1 }];
    const args = ['--row-group-size', 500, '--writer', writer];
    const file = await converted(aisTrafficBytes(count, options), args, 'ships.parquet');
    const heard = [...aisTraffic(count, options)];
    const [from, until] = [2200, 2300].map((i) => Math.floor(heard[i].time));
    const wanted = heard.filter(({ time }) => time >= from && time < until).map(({ message }) => message.mmsi);

    // Only the fifth group holds those rows. A reader that opened any other would now fail.
    const others = await sql(`
      SELECT row_group_id, coalesce(dictionary_page_offset, data_page_offset)::int AS start,
        total_compressed_size::int AS size
      FROM parquet_metadata('${file}') WHERE row_group_id <> 4`);
    expect(new Set(others.map((chunk) => chunk.row_group_id)).size).toBe(9);
    const bytes = readFileSync(file);
    for (const { start, size } of others) bytes.fill(0xff, start, start + size);
    const damaged = join(scratch(), 'damaged.parquet');
    writeFileSync(damaged, bytes);

    const within = (time) =>
      `SELECT mmsi FROM '${damaged}' WHERE ${time(`to_timestamp(${from})`, `to_timestamp(${until})`)}`;
    const found = await sql(within((a, b) => `received_at >= ${a} AND received_at < ${b}`));
    expect(found.map(({ mmsi }) => mmsi)).toEqual(wanted);
    await expect(sql(within((a) => `received_at >= ${a}`))).rejects.toThrow();
  });
});

describe('Python', () => {
  let read;
  beforeAll(async () => {
    const script = `${PYTHON_CELLS}
import pandas, polars
frames = [pandas.read_parquet(path) for path in sys.argv[1:]]
def values(column): return [None if missing else value for value, missing in zip(column.tolist(), column.isna())]
print(json.dumps({
    "dtypes": [{name: str(dtype) for name, dtype in frame.dtypes.items()} for frame in frames],
    "pandas": [plain(frame.columns, zip(*(values(frame[name]) for name in frame))) for frame in frames],
    "polars": [plain(frame.columns, frame.rows()) for frame in map(polars.read_parquet, sys.argv[1:])],
}))`;
    read = await python(script, paths);
  });

  // pandas has one value for a float that is null and one that is NaN.
  test('pandas reads every value', () =>
    expectValues(read.pandas, (value) => (Number.isNaN(value) ? null : cell(value))));

  test('in pandas, enumerations are categoricals, and integers and flags with nulls keep their kind', () => {
    const dtypeOf = ({ type, nullable }) => {
      if (type.startsWith('dictionary')) return 'category';
      if (type.startsWith('int')) return nullable ? type.replace('int', 'Int') : type;
      if (type === 'bool') return nullable ? 'boolean' : 'bool';
      return { 'timestamp[us, tz=UTC]': 'datetime64[us, UTC]', string: 'str', binary: 'object' }[type] ?? type;
    };
    for (const [i, { path, table }] of outputs.entries()) {
      const columns = published(table).filter((column) => !column.added_by);
      expect(read.dtypes[i], path).toEqual(Object.fromEntries(columns.map((column) => [column.name, dtypeOf(column)])));
    }
    const positions = outputs.findIndex(({ table }) => table === 'ais_positions');
    expect(read.dtypes[positions]).toMatchObject({ navigation_status: 'category', heading_degrees: 'Int16' });
    expect(read.pandas[positions].map((row) => row.heading_degrees)).toEqual(expect.arrayContaining([233, null]));
  });

  test('polars reads every value', () => expectValues(read.polars));
});

describe('Spark', () => {
  /** The DDL that `schema --as spark` prints for each case, and the rows that its tables must have. */
  let definitions;
  beforeAll(async () => {
    const odd = join(folder, "it's [1] {a,b} *? 100%20 \\ ø");
    cpSync(join(folder, 'direct'), join(odd, 'plain'), { recursive: true });
    cpSync(join(folder, 'direct-ais_messages.parquet'), join(odd, 'ships.parquet'));
    cpSync(await writeDataset(folder, 'parts', ['--partition', 'hour,kind']), join(odd, 'parts'), { recursive: true });
    const inFolders = (row) => {
      const time = row.received_at === null ? '0001-01-01T00' : new Date(row.received_at / 1000).toISOString();
      return { ...row, date: time.slice(0, 10), hour: Number(time.slice(11, 13)) };
    };
    const partitioned = ['ais_positions', 'adsb_messages', 'modes_frames', 'f1_lap_data'];
    const cases = [
      ['plain', ROWS],
      ['parts', Object.fromEntries(partitioned.map((table) => [table, ROWS[table].map(inFolders)]))],
      ['ships.parquet', { ais_messages: outputs.find(({ table }) => table === 'ais_messages').rows }],
    ];
    definitions = [];
    for (const [name, tables] of cases) {
      const { stdout } = await wakeline(['schema', '--as', 'spark', '--dataset', join(odd, name)]);
      const statements = stdout.split(';\n').filter((one) => /TABLE (\w+)/.exec(one)?.[1] in tables);
      definitions.push({ name, tables, statements });
    }
    const jobs = definitions.map(({ tables, statements }) => [Object.keys(tables), statements]);
    writeFileSync(join(folder, 'ddl.json'), JSON.stringify(jobs));
  });

  describe.each(['3.1', '4.1'])('%s', (version) => {
    let read;
    beforeAll(async () => {
      const script = `${PYTHON_CELLS}
def collected(frame): return plain(frame.columns, frame.collect())
def defined(database, tables, statements):
    for statement in [f"CREATE DATABASE d{database} LOCATION '{sys.argv[1]}/d{database}'", f"USE d{database}", *statements]:
        spark.sql(statement)
    return {table: collected(spark.table(table)) for table in tables}
print(json.dumps({
    "version": spark.version,
    "ddl": [defined(i, *job) for i, job in enumerate(json.load(open(sys.argv[1] + "/ddl.json")))],
    "files": [collected(spark.read.parquet(path)) for path in sys.argv[2:]],
}))`;
      read = await spark(version, script, [folder, ...paths]);
      expect(read.version.slice(0, 3)).toBe(version);
    });

    test('reads every value', () => expectValues(read.files));

    test('gives the same through the DDL of a dataset, a partitioned one and a file, whatever their folder is called', () => {
      for (const [i, { name, tables }] of definitions.entries()) {
        for (const table in tables) expectRows(read.ddl[i][table], tables[table], `${name} ${table}`);
      }
    });
  });
});
