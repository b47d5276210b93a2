import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { TABLES } from '../../src/formats/registry.ts';
import { convert, wakeline } from '../support/command.ts';
import { sql } from '../support/duckdb.ts';
import { fixture, ROOT, scratch } from '../support/files.ts';

const INPUTS = ['ais/every-type.nm4', 'sbs/producers.sbs', 'modes/damaged.beast', 'f1/start-2018.pcapng'].map((name) =>
  fixture(name),
);

async function schema(args, options) {
  const { code, stdout, stderr } = await wakeline(['schema', ...args], options);
  expect(code, stderr).toBe(0);
  return stdout;
}

async function inDuckDb(script) {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(script);
  return async (query) => (await connection.runAndReadAll(query)).getRowsJS();
}

test('lists every table, and prints the columns of one', async () => {
  const names = (await schema([])).trim().split('\n').slice(2);
  expect(names.map((line) => line.split(' ')[0])).toEqual(TABLES.map(({ name }) => name));
  expect(await schema(['ais_positions'])).toMatch(
    /\nspeed_knots +float64 +knots +Over ground.*\nraw [^\n]*Absent with --no-raw/s,
  );
});

test('JSON is the published file', async () => {
  expect(await schema(['f1_event', '--as', 'json'])).toBe(readFileSync(join(ROOT, 'schemas/f1_event.json'), 'utf8'));
  expect(JSON.parse(await schema(['--json']))).toHaveLength(TABLES.length);
});

test('an unknown table or form is a wrong call, which names the choices', async () => {
  expect(await wakeline(['schema', 'ships'])).toMatchObject({ code: 2, stderr: expect.stringContaining('ais_static') });
  expect(await wakeline(['schema', '--as', 'oracle'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('spark'),
  });
});

test.each([[[]], [['--partition', 'hour,kind', '--no-raw']]])(
  'the DuckDB form loads every row of a dataset made with %j',
  async (args) => {
    const dataset = join(scratch(), "it's [1] source=x");
    const { tables, rejected } = await convert([...INPUTS, '-o', dataset, ...args]);
    const ask = await inDuckDb(await schema(['--as', 'duckdb', '--dataset', dataset]));
    const loaded = Object.fromEntries(await ask('select table_name, estimated_size::int from duckdb_tables()'));
    expect(loaded).toEqual({ ...tables, rejects: rejected });
    expect(await ask('select mmsi, speed_knots, source from ais_positions where message_type = 2')).toEqual([
      [257_123_450, 10.1, '2573105'],
    ]);
    const { columns } = JSON.parse(await schema(['ais_positions', '--json', '--dataset', dataset]));
    expect(columns.some(({ name }) => name === 'raw')).toBe(args.length === 0);
  },
);

test('the DuckDB form loads the tables of archives, with a null for the folder of no kind', async () => {
  const dataset = scratch();
  const inputs = [fixture('noaa/later-layout.csv'), fixture('kystverket/older.csv'), fixture('opensky/states.csv')];
  await convert([...inputs, '-o', dataset, '--partition', 'kind']);
  const ask = await inDuckDb(await schema(['--as', 'duckdb', '--dataset', dataset]));
  const [noaa, kystverket, opensky] = inputs.map((path) => readFileSync(path, 'utf8').trim().split('\n').length - 1);
  const counts =
    'select count(*)::int, count(message_type)::int, (select count(*)::int from adsb_states) from ais_reports';
  expect(await ask(counts)).toEqual([[noaa + kystverket, kystverket, opensky]]);
});

test('without --dataset, DDL loads `out`, with the types that DuckDB finds in the files', async () => {
  const cwd = scratch();
  const { tables } = await convert([...INPUTS, '-o', 'out'], { cwd });
  for (const name of ['ais_static', 'modes_frames', 'f1_car_telemetry']) {
    const ask = await inDuckDb(await schema([name, '--as', 'duckdb'], { cwd }));
    const types = (source) => ask(`select column_name, column_type from (describe from ${source})`);
    expect(await types(name)).toEqual(await types(`'${cwd}/out/${name}/*.parquet'`));
    expect(await ask(`select count(*)::int from ${name}`)).toEqual([[tables[name]]]);
  }
});

test("the Vertica and HeavyDB forms keep the files' column order, and quote the path", async () => {
  const folder = scratch();
  await convert([INPUTS[0], '-o', join(folder, 'out'), '--partition', 'day,kind']);
  symlinkSync('out', join(folder, "it's"));
  const form = (as) => schema(['ais_safety', '--as', as, '--dataset', join(folder, "it's")]);
  expect(await form('vertica')).toContain(
    `  "raw" LONG VARCHAR(12582912),\n  "date" DATE,\n  "message_type" INTEGER NOT NULL\n);\n\n` +
      `COPY ais_safety FROM '${folder}/it''s/ais_safety/*/*/*.parquet' PARTITION COLUMNS "date", "message_type" PARQUET;`,
  );
  expect(await form('heavydb')).toContain(
    `  "input" TEXT NOT NULL ENCODING DICT(32),\n  "input_offset" BIGINT NOT NULL,\n  "raw" TEXT ENCODING NONE\n);\n\n` +
      `COPY ais_safety FROM '${folder}/it''s/ais_safety' WITH (source_type = 'parquet_file');`,
  );
});

test('HeavyDB gets positions from a copy in which -128 is not the lowest value of its type', async () => {
  const folder = scratch();
  // A class A position with no rate of turn.
  const input = '!AIVDM,1,1,,A,13HOI:0P0000VOHLCnHQKwvL05Ip,0*23\n';
  await convert(['-', '-o', join(folder, 'out')], { input });
  const args = ['schema', 'ais_positions', '--as', 'heavydb', '--dataset', 'out'];
  const { stdout } = await wakeline(args, { cwd: folder });
  expect(stdout).toContain('"turn_code" SMALLINT');
  await sql(/^-- (COPY .*)$/m.exec(stdout)[1]);
  const [, file] = /^COPY ais_positions FROM ('.*') WITH/m.exec(stdout);
  expect(await sql(`select turn_code, typeof(turn_code) as type from ${file}`)).toEqual([
    { turn_code: -128, type: 'SMALLINT' },
  ]);
});
