import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { compact } from '../../src/index.ts';
import { converted, fileOf, heard, position } from '../shaping/support.ts';
import { from, sql } from '../support/duckdb.ts';
import { fixture } from '../support/files.ts';
import { python, spark } from '../support/tools.ts';

const HOUR = 3600;

/** Undated rows, a row with no position, hours of one and of two digits, and a second day. */
const ships = fileOf([
  ...[undefined, 3 * HOUR, 17 * HOUR, 18 * HOUR].map((seconds, i) => heard(position(i + 1, -i, 52 - i), seconds)),
  heard(position(5, 181, 91, { type: 18 }), 0),
  heard({ type: 5, mmsi: 6, name: 'UNDATED' }),
  readFileSync(fixture('ais/sample.nm4'), 'utf8'),
]);

const CASES = [
  { inputs: [ships], table: 'ais_positions', partition: ['day'], places: true },
  { inputs: [ships], table: 'ais_positions', partition: ['hour', 'kind'], kind: 'message_type', places: true },
  { inputs: [ships, fixture('ais/every-type.nm4')], table: 'ais_static', partition: ['hour'], sort: true },
  {
    inputs: [fixture('sbs/readsb.sbs'), fixture('sbs/producers.sbs')],
    table: 'adsb_messages',
    partition: ['day', 'kind'],
    kind: 'kind',
    places: true,
    sort: true,
  },
  {
    inputs: [fixture('modes/traffic.csv'), fixture('modes/traffic.avr')],
    table: 'modes_frames',
    partition: ['hour', 'kind'],
    kind: 'downlink_format',
    places: true,
  },
  { inputs: [fixture('f1/race-2025.pcap')], table: 'f1_lap_data', partition: ['hour'] },
];

/** What each folder's name must give, worked out from the rows of a dataset that has no partitions. */
const FROM_ROWS = {
  date: "coalesce(make_timestamp(epoch_us(received_at))::date, date '0001-01-01')",
  hour: 'coalesce(hour(make_timestamp(epoch_us(received_at))), 0)',
};

const linesOf = async (source, cells) =>
  (await sql(`select concat_ws(' ', ${cells}) as line from ${source}`)).map(({ line }) => line).sort();

const [tables, rows, points] = [[], [], []];

beforeAll(async () => {
  for (const { inputs, table, partition, kind, places, sort } of CASES) {
    const plain = from((await converted(inputs, { table })).output, table);
    const { output } = await converted(inputs, { table, partition, ...(places && { geometry: true, h3: 7 }) });
    if (sort) await compact(output, { sort, threads: 1 });
    const columns = ['date', partition.includes('hour') && 'hour', kind, 'input', 'input_offset'].filter(Boolean);
    tables.push({ path: join(output, table), columns, places });
    rows.push(
      await linesOf(
        plain,
        columns.map((name) => FROM_ROWS[name] ?? name),
      ),
    );
    if (places) points.push(await sql(`select longitude, latitude from ${plain} order by input, input_offset`));
  }
  expect(Math.min(...rows.map(({ length }) => length))).toBeGreaterThan(10);
  expect(rows.filter(([first]) => first.startsWith('0001-01-01')).length).toBeGreaterThan(3);
});

const SHARED = `
tables = json.loads(sys.argv[1])
def lines(rows, table): return sorted(" ".join(str(row[name]) for name in table["columns"]) for row in rows)
def in_order(rows): return sorted(rows, key=lambda row: (row["input"], row["input_offset"]))
def point(x=None, y=None): return {"longitude": x, "latitude": y}
`;

test('DuckDB reads partitions with no options, as dates and numbers', async () => {
  for (const [index, { path, columns }] of tables.entries()) {
    const source = `'${path}/**/*.parquet'`;
    expect(await linesOf(source, columns)).toEqual(rows[index]);
    const hour = columns.includes('hour') ? 'typeof(hour)' : "'BIGINT'";
    expect(await linesOf(`(from ${source} limit 1)`, `typeof(date), ${hour}`)).toEqual(['DATE BIGINT']);
  }
});

describe('in Python, with no options', () => {
  let found;
  beforeAll(async () => {
    const script = `${SHARED}
import geopandas, pandas, polars
maps = [geopandas.read_parquet(table["path"]) for table in tables if table.get("places")]
frames = [polars.read_parquet(table["path"]) for table in tables]
print(json.dumps({
  "pandas": [lines(pandas.read_parquet(table["path"]).to_dict("records"), table) for table in tables],
  "polars": [lines(frame.to_dicts(), table) for frame, table in zip(frames, tables)],
  "polars dates": [str(frame.schema["date"]) for frame in frames],
  "crs": [one.crs.to_string() for one in maps],
  "points": [[point(*(row["geometry"].coords[0] if row["geometry"] else ())) for row in in_order(one.to_dict("records"))]
    for one in maps],
}))`;
    found = await python(script, [JSON.stringify(tables)]);
  });

  test('pandas reads partitions', () => expect(found.pandas).toEqual(rows));

  test('polars reads partitions', () => {
    expect(found.polars).toEqual(rows);
    expect(found['polars dates']).toEqual(tables.map(() => 'Date'));
  });

  test('GeoPandas reads the points, on WGS 84', () => {
    expect(found.points).toEqual(points);
    expect(found.crs).toEqual(points.map(() => 'OGC:CRS84'));
  });
});

test.each(['3.1', '4.1'])('Spark %s reads partitions and points with no options', async (version) => {
  const script = `${SHARED}
import struct
found = {"rows": [], "dates": [], "points": []}
for table in tables:
  frame = spark.read.parquet(table["path"])
  rows = frame.collect()
  found["rows"].append(lines(rows, table))
  found["dates"].append(dict(frame.dtypes)["date"])
  if table.get("places"):
    found["points"].append([point(*(struct.unpack("<5xdd", row.geometry) if row.geometry else ())) for row in in_order(rows)])
print(json.dumps(found))`;
  const found = await spark(version, script, [JSON.stringify(tables)]);
  expect(found).toEqual({ rows, dates: tables.map(() => 'date'), points });
});
