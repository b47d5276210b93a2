import { describe, expect, test } from 'vitest';
import { trafficBytes } from '../../scripts/adsb/files.ts';
import { traffic } from '../../scripts/adsb/traffic.ts';
import { EVERY_TYPE } from '../../scripts/ais/every-type.ts';
import { aisTraffic, aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { aisLog, converted, iso, rows } from './support.ts';

describe('ais_vessels', () => {
  const options = { vessels: 60, rate: 0.05 };
  const SHIP_TYPES = [1, 2, 3, 5, 18, 24];

  test.each([
    ['a dataset', [], 'out'],
    ['a partitioned dataset without raw', ['--partition', 'day,kind', '--no-raw'], 'out'],
    ['a single file', [], 'out.parquet'],
  ])('of %s has what the generated ships last said', async (_, args, name) => {
    const heard = [...aisTraffic(3000, options)];
    const ships = new Set(heard.filter(({ message }) => SHIP_TYPES.includes(message.type)).map((h) => h.message.mmsi));
    const expected = [...ships].sort().map((mmsi) => {
      const own = heard.filter(({ message }) => message.mmsi === mmsi);
      const last = (part) =>
        own.findLast(({ message: m }) => m.type === 5 || (m.type === 24 && m.part === part))?.message;
      return {
        mmsi,
        name: last(0)?.name ?? null,
        ship_type_code: last(1)?.ship_type ?? null,
        length_metres: last(1) ? last(1).to_bow + last(1).to_stern : null,
        destination: last(1)?.destination ?? null,
        first_heard_at: iso(Math.floor(own[0].time) * 1000),
        last_heard_at: iso(Math.floor(own.at(-1).time) * 1000),
        messages: own.length,
      };
    });
    const output = await converted(aisTrafficBytes(3000, options), args, name);
    expect(expected).toHaveLength(60);
    expect(await rows(output, `select ${Object.keys(expected[0])} from ais_vessels order by mmsi`)).toEqual(expected);
  });

  test('joins the two parts of type 24, counts type 19 once, and leaves out base stations', async () => {
    const log = aisLog(['24 B', '24 A', 4].map((type, i) => [1_700_000_000 + i, EVERY_TYPE[type]]));
    const extended = aisLog([[1_700_000_009, { ...EVERY_TYPE[19], mmsi: 366_000_001 }]]);
    expect(await rows(await converted(log + extended), 'from ais_vessels order by mmsi')).toMatchObject([
      {
        mmsi: 265_111_220,
        name: 'HAV BRIS',
        call_sign: 'SB1234',
        ship_type: 'sailing',
        length_metres: 151,
        beam_metres: 23,
      },
      { mmsi: 366_000_001, name: 'HAV BRIS', flag_country: 'US', messages: 1 },
    ]);
  });

  test('takes the latest by time, then by place in the input, and keeps a name that a later message lacks', async () => {
    const named = (mmsi, name) => ({ ...EVERY_TYPE[5], mmsi, name });
    const log = aisLog([
      [1_700_000_200, named(257_000_001, 'NEW')],
      [1_700_000_100, named(257_000_001, 'OLD')],
      [1_700_000_300, named(257_000_001, '')],
      [null, named(257_000_002, 'ZULU')],
      [null, named(257_000_002, 'MIKE')],
    ]);
    expect(await rows(await converted(log), 'select name, first_heard_at from ais_vessels order by mmsi')).toEqual([
      { name: 'NEW', first_heard_at: '2023-11-14T22:15:00Z' },
      { name: 'MIKE', first_heard_at: null },
    ]);
  });

  test('gives a flag to a ship that sent only positions', async () => {
    const output = await converted(aisLog([[1_700_000_000, { ...EVERY_TYPE[1], mmsi: 725_000_984 }]]));
    expect(await rows(output, 'select name, flag_country from ais_vessels')).toEqual([
      { name: null, flag_country: 'CL' },
    ]);
  });
});

describe('adsb_tracks', () => {
  const options = { aircraft: 8 };

  /** Each generated position, with what its aircraft had said by then. */
  function generated() {
    const said = new Map();
    return [...traffic(4000, options)].flatMap(({ content, flight }) => {
      const known = said.get(flight.address) ?? { callsign: null, squawk: null, speed_knots: null };
      said.set(flight.address, known);
      if (content === 'identification') known.callsign = flight.callsign;
      if (content === 'squawk') known.squawk = flight.squawk;
      if (content === 'velocity' || (content === 'position' && flight.onGround))
        known.speed_knots = Math.round(flight.knots);
      const icao = flight.address.toString(16).toUpperCase().padStart(6, '0');
      return content === 'position' ? { icao, latitude: Number(flight.latitude.toFixed(6)), ...known } : [];
    });
  }

  const sorted = (found) => found.map((row) => JSON.stringify(row)).sort();

  test('has each generated SBS position, with the callsign, squawk and speed heard before it', async () => {
    const output = await converted(trafficBytes('sbs', 4000, options), ['--partition', 'kind']);
    const found = await rows(output, 'select icao, latitude, callsign, squawk, speed_knots from adsb_tracks');
    expect(sorted(found)).toEqual(sorted(generated()));
  });

  test('does the same for Mode S frames', async () => {
    const output = await converted(trafficBytes('csv', 4000, options), ['--no-raw', '--receiver', '52.3,4.76']);
    const columns = 'icao, callsign, squawk, speed_knots';
    const last = await rows(
      output,
      `select distinct on (icao) ${columns} from adsb_tracks order by icao, received_at desc`,
    );
    const expected = [...new Map(generated().map((row) => [row.icao, row])).values()].sort((a, b) =>
      a.icao < b.icao ? -1 : 1,
    );
    expect(last).toMatchObject(expected.map(({ icao, callsign, squawk }) => ({ icao, callsign, squawk })));
    // A velocity frame gives whole knots east and north.
    for (const [i, row] of last.entries())
      expect(Math.abs(row.speed_knots - expected[i].speed_knots)).toBeLessThan(1.5);
  });

  test('forgets a speed after 60 seconds, and a callsign and a squawk after 600', async () => {
    const line = (type, icao, time, fields) =>
      `MSG,${type},1,1,${icao},1,${time ? `2024/05/17,${time}` : ','},,,${fields}\n`;
    const position = (icao, time) => line(3, icao, time, ',9000,,,52.1,4.2,,,0,,0,0');
    const log = [
      position('4CA123', '08:59:59.000'),
      line(1, '4CA123', '09:00:00.000', 'RYR1,,,,,,,,,,,0'),
      line(4, '4CA123', '09:00:00.000', ',,250,90,,,0,,,,,0'),
      line(6, '4CA123', '09:00:00.000', ',,,,,,,7700,0,0,0,0'),
      position('~4CA123', '09:00:01.000'),
      ...['09:01:00.000', '09:01:00.001', '09:10:00.000', '09:10:00.001', ''].map((time) => position('4CA123', time)),
    ];
    const found = await rows(await converted(log.join('')), 'from adsb_tracks order by received_at');
    expect(found.map((row) => [row.callsign, row.squawk, row.speed_knots])).toEqual([
      [null, null, null],
      [null, null, null],
      ['RYR1', '7700', 250],
      ['RYR1', '7700', null],
      ['RYR1', '7700', null],
      [null, null, null],
      [null, null, null],
    ]);
  });
});
