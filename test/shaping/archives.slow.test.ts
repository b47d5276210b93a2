/** Archives that are already decoded, alone and beside raw AIS and ADS-B, in all that comes after decoding. */
import { join } from 'node:path';
import { latLngToCell } from 'h3-js';
import { describe, expect, test } from 'vitest';
import { compact, raw, read, remove, verify } from '../../src/index.ts';
import { Topics } from '../../src/publish/topics.ts';
import { FormatDetector } from '../../src/recording/format-detector.ts';
import { rows } from '../analysis/support.ts';
import { lazy } from '../contract/digests.ts';
import { bytesOf } from '../contract/originals.ts';
import { pageOf } from '../report/support.ts';
import { scratch } from '../support/files.ts';
import { messagesFrom } from '../support/messages.ts';
import { column, converted, fileOf, heard, partsIn, position, T0 } from './support.ts';

const lines = (...all) => `${all.join('\n')}\n`;

const NOAA = lines(
  'MMSI,BaseDateTime,LAT,LON,SOG,COG,Heading,VesselName,IMO,CallSign,VesselType,Status,Length,Width,Draft,Cargo,TransceiverClass',
  '367000001,2024-05-17T06:00:20,40.5,-74,1,90,90,LATER NAME,,,52,0,30,9,3,,A',
  '367000001,2024-05-17T06:00:10,40.4,-74,1,90,90,FIRST NAME,,WDA1,52,0,30,9,3,,A',
  '993670001,2024-05-17T06:00:10,40.3,-74,0,,511,A BUOY,,,,,,,,,',
);
const DANISH_SHIP = '17/05/2024 06:00:30,Class A,219000001,57.5,11.25,Moored,,0,,,Unknown,,DANE,Cargo,,,,GPS,,,,AIS';
const DANISH = lines(
  '# Timestamp,Type of mobile,MMSI,Latitude,Longitude,Navigational status,ROT,SOG,COG,Heading,IMO,Callsign,Name,Ship type,Cargo type,Width,Length,Type of position fixing device,Draught,Destination,ETA,Data source type',
  DANISH_SHIP,
  '17/05/2024 06:00:30,Base Station,2190047,55.5,12.5,Unknown value,,,,,Unknown,,,Undefined,,,,GPS,,,,AIS',
  DANISH_SHIP,
);
const KYSTVERKET = lines(
  'mmsi;date_time_utc;lon;lat;sog;cog;true_heading;nav_status;message_nr',
  '257000001;2024-05-17 06:00:40;5;60;1;90;90;0;1',
  '257000002;2024-05-17 06:00:50;5;61;1;90;90;0;3',
);
const OPENSKY = lines(
  'time,icao24,lat,lon,velocity,heading,vertrate,callsign,onground,alert,spi,squawk,baroaltitude,geoaltitude,lastposupdate,lastcontact',
  `${T0},4ca7b5,53,-6,100,90,0,RYR1,False,False,False,1000,3048,3048,${T0},${T0}`,
  `${T0 + 10},4ca7b5,53,-6,100,90,0,RYR1,False,False,False,1000,3048,3048,${T0},${T0 + 9}`,
  `${T0 + 20},4ca7b5,54,-6,100,90,0,,False,False,False,1000,3048,3048,${T0 + 20},${T0 + 20}`,
);
const SNAPSHOT = lines(JSON.stringify({ now: T0, aircraft: [{ hex: 'aaaaaa', lat: 50, lon: 4 }, { hex: 'bbbbbb' }] }));
const SBS = lines('MSG,3,1,1,4CA7B5,1,2024/05/17,06:00:30.000,2024/05/17,06:00:30.000,,10000,,,55,-6,,,0,0,0,0');
const AIS = heard(position(367000001, -74, 40.6), 25) + heard(position(244000001), 26);

const TEXTS = {
  noaa: NOAA,
  dma: DANISH,
  kystverket: KYSTVERKET,
  opensky: OPENSKY,
  'aircraft-json': SNAPSHOT,
  sbs: SBS,
  ais: AIS,
};
const filesOf = (...texts) => texts.map((text) => fileOf(text));
const everything = (options) => converted(filesOf(...Object.values(TEXTS)), options);
const textOf = async (path, options) => String(await bytesOf(raw(path, options)));

async function expectOriginals(dataset) {
  for (const [format, text] of Object.entries(TEXTS)) expect(await textOf(dataset, { format })).toBe(text);
}

describe('a dataset of many formats, partitioned by kind', () => {
  const made = lazy(() => everything({ partition: ['kind'], geometry: true, h3: 5 }));

  test('gives the records of each format apart', async () => expectOriginals((await made()).output));

  test('has a folder for rows with no message type, which read and query give as null', async () => {
    const { output } = await made();
    const folders = partsIn(output).flatMap((path) => /^ais_reports\/(.*)\//.exec(path)?.[1] ?? []);
    expect([...new Set(folders)].sort()).toEqual(['message_type=-1', 'message_type=1', 'message_type=3']);
    const types = [];
    for await (const batch of read(output, { table: 'ais_reports' })) types.push(...batch.getChild('message_type'));
    expect(types.sort()).toEqual([1, 3, ...Array(6).fill(null)]);
    expect(await rows(output, 'select count(*) as n from ais_reports where message_type is null')).toEqual([{ n: 6 }]);
  });

  test('has geometry and h3 in both tables', async () => {
    const { output } = await made();
    const placesIn = (table, where) =>
      rows(output, `select st_astext(geometry) as point, h3 from ${table} where ${where}`);
    expect(await placesIn('ais_reports', 'mmsi = 257000001')).toEqual([
      { point: 'POINT (5 60)', h3: latLngToCell(60, 5, 5) },
    ]);
    expect(await placesIn('adsb_states', "icao in ('AAAAAA', 'BBBBBB')")).toEqual([
      { point: 'POINT (4 50)', h3: latLngToCell(50, 4, 5) },
      { point: null, h3: null },
    ]);
  });

  test('ais_vessels joins reports and messages, and leaves out stations and buoys', async () => {
    const vessels = await rows(
      (await made()).output,
      'select mmsi, name, call_sign, flag_country, messages from ais_vessels order by mmsi',
    );
    expect(vessels.map(Object.values)).toEqual([
      [219000001, 'DANE', null, 'DK', 2],
      [244000001, null, null, 'NL', 1],
      [257000001, null, null, 'NO', 1],
      [257000002, null, null, 'NO', 1],
      [367000001, 'LATER NAME', 'WDA1', 'US', 3],
    ]);
  });

  test('adsb_tracks joins states and messages, and carries the callsign from one to the other', async () => {
    const points = await rows(
      (await made()).output,
      'select icao, latitude, callsign from adsb_tracks order by latitude',
    );
    expect(points.map(Object.values)).toEqual([
      ['AAAAAA', 50, null],
      ...[53, 53, 54, 55].map((latitude) => ['4CA7B5', latitude, 'RYR1']),
    ]);
  });

  test('the report counts its vessels and aircraft, and maps those that move', async () => {
    const { texts, panel } = await pageOf((await made()).output);
    expect(texts('h2').slice(0, 2)).toEqual([
      expect.stringContaining('5 vessels'),
      expect.stringContaining('3 aircraft'),
    ]);
    expect(panel('Most-heard vessels').rows[0]).toEqual([expect.stringContaining('LATER NAME'), '3']);
    expect(panel('Positions').note).toMatch(/\b8 positions/);
  });
});

test('after compact --sort, each input still has its format, and converts again', async () => {
  const { output, tables } = await everything({ partition: ['kind'] });
  await compact(output, { sort: true, threads: 1 });
  expect(await verify(output, { deep: true })).toMatchObject({ faults: [], ok: true });
  await expectOriginals(output);
  expect((await converted(output)).tables).toEqual(tables);
});

test('a rerun adds nothing, and remove takes one source out of a shared table', async () => {
  const inputs = filesOf(NOAA, KYSTVERKET);
  const { output } = await converted(inputs);
  expect(await converted(inputs, { output })).toMatchObject({ records: 0, skipped: 2 });
  await remove(output, { inputs: [inputs[0]], threads: 1 });
  expect(await textOf(output)).toBe(KYSTVERKET);
});

test('--dedupe drops a repeated Danish row and a stale OpenSky position, as compact does', async () => {
  const early = await converted(filesOf(DANISH, OPENSKY), { dedupe: 0 });
  expect(early).toMatchObject({ duplicates: 2, tables: { ais_reports: 2, adsb_states: 2 } });
  const { output } = await converted(filesOf(DANISH, OPENSKY));
  const late = await compact(output, { dedupe: 0, threads: 1 });
  expect(late).toMatchObject({ duplicates: 2, removed: { ais_reports: 1, adsb_states: 1 } });
  expect(await textOf(output)).toBe(await textOf(early.output));
});

test.each([
  [{ types: [1] }, [257000001]],
  [{ ids: [993670001, 257000002] }, [257000002, 993670001]],
  [{ bbox: [-75, 40.45, 6, 60.5], until: '2024-05-17T06:00:40' }, [367000001]],
])('%j keeps these reports', async (options, ids) => {
  const { output } = await converted(filesOf(KYSTVERKET, NOAA), options);
  expect((await column(output, 'ais_reports', 'mmsi')).sort()).toEqual(ids);
});

test('a single file takes several sources, and gives each back with its header', async () => {
  const { output } = await converted(filesOf(NOAA, KYSTVERKET), { output: join(scratch(), 'one.parquet') });
  expect([NOAA + KYSTVERKET, KYSTVERKET + NOAA]).toContain(await textOf(output));
  await expect(textOf(output, { format: 'noaa' })).rejects.toThrow(/does not say which of its rows are noaa/);
});

test('Kafka: a row with no kind goes by its table, under a name that a file can change', async () => {
  const topics = await Topics.open('ships_{kind}', fileOf('ais_reports others\n'));
  const form = { topics, as: 'json', raw: false, rejects: false };
  const sent = [...(await messagesFrom(NOAA, form)), ...(await messagesFrom(KYSTVERKET, form))];
  expect(sent.map(({ topic, key }) => `${topic} ${key}`)).toEqual([
    ...['others 367000001', 'others 367000001', 'others 993670001'],
    ...['ships_1 257000001', 'ships_3 257000002'],
  ]);
});

test('a feed is told from the other formats of its table', () => {
  const finder = new FormatDetector(undefined, 'adsb_states');
  finder.look(Buffer.from(SNAPSHOT));
  expect(finder.feedFormat.format).toBe('aircraft-json');
});
