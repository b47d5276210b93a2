/** Damaged times, columns and files of settings: each is read or refused, and never crashes its parser. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../scripts/random.ts';
import { readZones } from '../../src/analysis/zone-file.ts';
import { createZones } from '../../src/analysis/zones.ts';
import { readProperties } from '../../src/feeds/kafka/properties.ts';
import { parseIdFile } from '../../src/filters/ids.ts';
import { Zone } from '../../src/formats/clock.ts';
import { CellTime } from '../../src/formats/columns/cell-time.ts';
import { DateTimeReader, readEpoch } from '../../src/formats/time-text.ts';
import { Topics } from '../../src/publish/topics.ts';
import { parsePublished } from '../../src/tables/published-arrow.ts';
import { EPOCH, POSITION } from '../formats/ais/support.ts';
import { decode } from '../support/decode.ts';
import { ROOT, scratch } from '../support/files.ts';
import { damaged, mutated, outcomes } from '../support/mutate.ts';
import { seeds } from '../support/seeds.ts';

describe('time text', () => {
  const dates = new DateTimeReader(new Zone());
  const cells = new CellTime();

  test("agrees with JavaScript's Date", () => {
    const random = new Random(1);
    for (let i = 0; i < 1000; i++) {
      const local = new Date(random.int(1e12, 4e12)).toISOString().slice(0, -1);
      const text = local + random.pick(['Z', '+02:00', '-09:30', '+14:00']);
      const millis = Date.parse(text);
      expect([cells.readText(text), cells.readText(String(millis + 1e11))], text).toEqual([
        millis * 1e3,
        (millis + 1e11) * 1e3,
      ]);
    }
  });

  test.each(['2024-05-17T06:00:00.250+02:00', '2024/05/17 06:00:00,804 PM GMT+2', '20240517060000 CET', `${EPOCH}.25`])(
    'made from %s is no time or a possible one, whatever lies past its end (seeded)',
    (text) => {
      const read = (bytes, end) => [dates.read(bytes, 0, end), readEpoch(bytes, 0, end), cells.read(bytes, 0, end)];
      const isPossible = (time) =>
        Number.isInteger(time) && time > Date.UTC(1899, 11) * 1e3 && time < Date.UTC(2255, 1) * 1e3;
      for (const seed of seeds('times', 1000)) {
        const random = new Random(seed);
        const bytes = damaged(Buffer.from(text), random, { edits: 1, marks: '0129-+:., TZ' });
        const times = read(bytes, bytes.length);
        const followed = Buffer.concat([bytes, Buffer.from(random.pick(['00', 'Z', ' PM', '+01:00', '.5']))]);
        expect(read(followed, bytes.length), `${followed}`).toEqual(times);
        expect(
          times.filter((time) => time && !isPossible(time)),
          `${bytes}`,
        ).toEqual([]);
      }
    },
  );
});

test.each([
  ['CSV', 'id,nmea,time\n', (i) => `${i},"${POSITION}",${EPOCH + i}\n`],
  ['JSON lines', '', (i) => `${JSON.stringify({ nmea: POSITION, time: EPOCH + i })}\n`],
])('the records in a column of damaged %s add up (seeded)', (_, header, rowAt) => {
  const clean = Buffer.from(header + Array.from({ length: 20 }, (_, i) => rowAt(i)).join(''));
  for (const seed of seeds('columns', 40)) {
    const bytes = mutated(clean, new Random(seed), { marks: '"",;\n\r\\{}', from: 200 });
    const { counts, tables } = decode(bytes, { rawColumn: 'nmea', timeColumn: 'time', table: 'ais_messages' });
    expect(Object.values(tables).flat().length, `seed ${seed}`).toBe(counts.records);
    expect(counts.decoded, `seed ${seed}`).toBeGreaterThanOrEqual(20 - 3 * 2);
  }
});

const path = join(scratch(), 'settings');
const fromFile = (read) => (bytes) => {
  writeFileSync(path, bytes);
  return read(path);
};
const ZONE = JSON.stringify({
  type: 'Feature',
  properties: { name: 'Dateline' },
  geometry: {
    type: 'Polygon',
    coordinates: JSON.parse('[[[170,10.5],[-170,10.5],[-170,20],[170,20]],[[175,12],[176,12],[176,13]]]'),
  },
});
const zonesIn = async (file) => expect(createZones(await readZones(file))).not.toMatch(/NaN|Infinity|null/);
const TYPE = 'map<string, list<struct<a: decimal128(9, 2), b: dictionary<int8, string>, c: timestamp[us, tz=UTC]>>>';

test.each([
  ['ids', 'name;mmsi\n"A; B";257123450\nC;244660000.0\n', (bytes) => parseIdFile(bytes, 'ids')],
  ['zones', ZONE, fromFile(zonesIn)],
  ['topics', 'kind,topic\nmsg_3,positions\nmsg_4 -> speeds\n', fromFile((file) => Topics.open('adsb.{kind}', file))],
  [
    'properties',
    'linger.ms=5\nsasl.jaas.config=M required \\\n username="a" password="b";\n',
    fromFile(readProperties),
  ],
  ['a schema', readFileSync(join(ROOT, 'schemas/rejects.json')), (bytes) => parsePublished(bytes, 'schema')],
  [
    'a nested type',
    JSON.stringify({ columns: [{ name: 'a', type: TYPE }] }),
    (bytes) => parsePublished(bytes, 'schema'),
  ],
])('a damaged file of %s is read or refused (seeded)', async (name, text, read) => {
  const marks = '"\\,;:=<>[]{}#\n ';
  const { values, refusals } = await outcomes(`file of ${name}`, 200, (random) =>
    read(damaged(Buffer.from(text), random, { edits: 1, marks })),
  );
  expect(Math.min(values.length, refusals)).toBeGreaterThan(0);
});
