import { describe, expect, it } from 'vitest';
import { withDatabase } from '../../src/analysis/database.ts';
import { readerOf } from '../../src/analysis/report/reader.ts';
import { tracksOf } from '../../src/analysis/report/tracks.ts';
import { wakeline } from '../support/command.ts';
import { converted, lines, log, MIDNIGHT, pageOf, position, times } from './support.ts';

const pageOfLines = async (content, options = {}) => pageOf(await converted([log(content)]), options);

/** A fix a minute, eastwards along a parallel, at about 20 knots. */
const voyage = (mmsi, latitude, { longitude = 9, start = 0, fixes = 20 } = {}) =>
  times(fixes, (i) =>
    position(latitude, ((longitude + i / 100 + 540) % 360) - 180, { mmsi, time: MIDNIGHT + start + 60 * i }),
  );

/** Each line on the map of tracks, with how far it runs across and down, in pixels. */
const linesOf = (page) =>
  page
    .panel('Tracks')
    .all('.lines')
    .flatMap((path) =>
      [...path.getAttribute('d').matchAll(/l([^M]*)/g)].map(([, steps]) => {
        const numbers = steps.match(/-?[\d.]+/g).map(Number);
        const along = (axis) => numbers.reduce((sum, step, i) => sum + (i % 2 === axis ? Math.abs(step) : 0), 0);
        return { colour: path.getAttribute('stroke'), across: along(0), down: along(1) };
      }),
    );

const keyOf = (page, title) =>
  Object.fromEntries(
    page
      .panel(title)
      .all('.swatch')
      .map((swatch) => [swatch.getAttribute('style').split(':')[1], swatch.parentNode.textContent]),
  );

describe('ships', () => {
  it('have tracks in the colours of their types, and a shared MMSI is no vessel', async () => {
    const described = (mmsi, ship_type) => lines({ type: 24, mmsi, part: 1, ship_type });
    const page = await pageOfLines([
      [voyage(257000001, 58), voyage(257000002, 58.01), voyage(257000003, 58.02), voyage(257000004, 58.03)],
      [described(257000001, 70), described(257000002, 79), described(257000003, 80)],
      voyage(0, 58.04, { fixes: 25 }),
    ]);
    expect(page.panel('Ship types').rows).toEqual([
      ['cargo', '2', '50.0%'],
      ['tanker', '1', '25.0%'],
      ['not heard', '1', '25.0%'],
    ]);
    const key = keyOf(page, 'Ship types');
    expect(
      linesOf(page)
        .map(({ colour }) => key[colour])
        .sort(),
    ).toEqual(['cargo', 'cargo', 'not heard', 'tanker']);
    expect(page.panel('Most-heard vessels').rows.map(([name]) => name.slice(0, 9))).toEqual(
      times(4, (i) => `25700000${i + 1}`),
    );
  });

  it('have no line through a silence, nor to an impossible fix', async () => {
    const page = await pageOfLines([
      voyage(257000001, 58),
      voyage(257000001, 58.05, { start: 7200 }),
      position(58.04, 9.1, { time: MIDNIGHT + 630 }),
    ]);
    expect(linesOf(page).map(({ down }) => down)).toEqual([0, 0, 0]);
    expect(page.panel('Tracks').all('.dots')).toEqual([]);
  });

  it('cross the antimeridian in one line', async () => {
    const drawn = linesOf(await pageOfLines(voyage(257000001, 58, { longitude: 179.9 })));
    expect(drawn).toHaveLength(1);
    expect([drawn[0].across > 600, drawn[0].across < 780]).toEqual([true, true]);
  });

  it('are drawn from whole vehicles on the busiest day, where there are too many fixes or points', async () => {
    const dataset = await converted([
      log([voyage(257000100, 58), times(10, (i) => voyage(257000001 + i, 58 + i / 100, { start: 86_400 }))]),
    ]);
    const movers = {
      fixes: '(SELECT mmsi AS id, received_at, latitude, longitude FROM ais_positions)',
      ...{ colour: '0', gapMinutes: '30', maxSpeedKnots: '100' },
    };
    const frame = { west: 8.9, east: 9.3, south: 57.9, north: 58.2 };
    await withDatabase(dataset, {}, async (connection) => {
      const sample = (fixes, points) => tracksOf(readerOf(connection, new Map()), movers, frame, { fixes, points });
      expect(await sample(1000, 1000)).toMatchObject({ drawn: 11, vehicles: 11, day: undefined });
      expect(await sample(60, 1000)).toMatchObject({ drawn: 3, vehicles: 10, day: Date.UTC(2024, 4, 18) });
      expect((await sample(1000, 50)).strokes.map(({ points }) => points.length)).toEqual([20, 20]);
    });
  });
});

describe('aircraft', () => {
  const sbs = (type, icao, second, rest) => {
    const [day, clock] = new Date(1000 * (MIDNIGHT + second)).toISOString().slice(0, -1).split('T');
    return `MSG,${type},1,1,${icao},1${`,${day.replaceAll('-', '/')},${clock}`.repeat(2)},${rest}`;
  };
  const fix = (icao, second, feet, latitude, longitude) =>
    sbs(3, icao, second, `,${feet},,,${latitude.toFixed(4)},${longitude.toFixed(4)},,,0,,0,0`);
  const flights = [
    sbs(1, 'ABC123', 0, 'CLIMB1,,,,,,,,,,,0'),
    times(11, (i) => fix('ABC123', 60 * i, i < 5 ? 3000 : 12_000, i / 10, 30)),
    times(6, (i) => fix('ABC123', 7200 + 60 * i, 37_000, 0, 30 - i / 10)),
    sbs(4, '400001', 30, ',,400,90,,,0,,,,,0'),
  ];

  it('have tracks coloured by altitude, and a list of flights', async () => {
    const page = await pageOfLines(flights);
    const key = keyOf(page, 'Altitudes');
    expect(
      linesOf(page)
        .map(({ colour }) => key[colour])
        .sort(),
    ).toEqual(['10,000–15,000', '2,000–5,000', '35,000–40,000']);
    expect(page.panel('Altitudes').rows.map(([, positions]) => positions)).toEqual(['6', '6', '5']);
    expect(page.panel('Flights').rows).toEqual([
      ['CLIMB1', 'ABC123', '2024-05-17 00:00:00', '10 min', '12,000', '11', '12'],
      ['', '400001', '2024-05-17 00:00:30', '0 s', '', '0', '1'],
      ['', 'ABC123', '2024-05-17 02:00:00', '5 min', '37,000', '6', '6'],
    ]);
    expect(page.texts('h3')).not.toContain('Range by bearing');
  });

  it('are counted within a selection, and their flights are listed whole', async () => {
    const { texts, panel } = await pageOfLines(flights, { from: '2024-05-17T02:03' });
    expect(panel('Altitudes').rows).toEqual([['35,000–40,000', '3', '100.0%']]);
    expect(panel('Flights').rows).toEqual([['ABC123', '2024-05-17 02:00:00', '5 min', '37,000', '6', '6']]);
    expect(texts('.selection')).toEqual([expect.stringContaining('Flights are listed whole.')]);
  });

  it('are listed from the latest, where there are many', async () => {
    const { panel } = await pageOfLines(times(30, (i) => fix(`${400000 + i}`, i, 9000, 50, 8)));
    expect(panel('Flights').rows.map(([icao]) => icao)).toEqual(times(20, (i) => `${400010 + i}`));
    expect(panel('Flights').note).toContain('The 20 that were heard last');
  });

  it('are listed without times, and drawn as dots, where the input has no times', async () => {
    const { panel } = await pageOfLines(flights.flat().map((line) => line.replace(/2024\/05\/17,[^,]*/g, ',')));
    expect(panel('Flights').rows).toEqual([
      ['CLIMB1', 'ABC123', '37,000', '17', '18'],
      ['', '400001', '', '0', '1'],
    ]);
    expect([panel('Tracks').all('.lines').length, panel('Tracks').all('.dots').length]).toEqual([0, 3]);
  });

  it('show the range of the receiver', async () => {
    const dataset = await converted([log([flights, fix('400002', 9, 9000, 50, 8)])]);
    // A degree of latitude is 60 nautical miles.
    const { panel } = await pageOf(dataset, { receiver: { latitude: 0, longitude: 30 } });
    expect(panel('Range by bearing').note).toMatch(/60 NM \(111 km\), towards 0°\. Left out: 1 position beyond/);
    const south = await pageOf(dataset, { receiver: { latitude: 2, longitude: 30 } });
    expect(south.panel('Range by bearing').note).toContain('towards 190°');
    const swapped = await pageOf(dataset, { receiver: { latitude: 30, longitude: 0 } });
    expect(swapped.panel('Range by bearing').note).toContain('takes the latitude first');
    const refused = await wakeline(['report', dataset, '-o', `${dataset}.html`, '--receiver', '95,0']);
    expect(refused.stderr).toContain('no place on Earth');
  });
});

describe('a selection', () => {
  const input = log([voyage(257000001, 58), voyage(257000002, 59), voyage(257000001, 58, { start: 86_400 }), 'noise']);

  it.each([
    [{ from: '2024-05-18' }, 'received from 2024-05-18 00:00:00 UTC', 20, '1 vessel'],
    [{ until: '2024-05-18' }, 'received before 2024-05-18 00:00:00 UTC', 40, '2 vessels'],
    [{ bbox: [8, 58.5, 10, 60] }, 'in the box 8, 58.5, 10, 60', 20, '1 vessel'],
    [{ ids: ['257000001'] }, 'of 257000001', 40, '1 vessel'],
  ])('by %j is named, and is all that is counted', async (options, words, rows, vessels) => {
    const { texts, panel } = await pageOf(await converted([input]), options);
    expect(texts('.selection')).toEqual([expect.stringContaining(words)]);
    expect(texts('dl div')).toEqual([`Rows ${rows}`]);
    expect(texts('h2')[0]).toContain(`Ships ${vessels} `);
    expect(panel('Tables').rows).toEqual([['ais_positions', `${rows}`]]);
  });

  it('says that it is empty', async () => {
    const { texts } = await pageOf(await converted([input]), { from: '2030-01-01' });
    expect([texts('.warning'), texts('h2, h3')]).toEqual([['No row is selected.'], []]);
  });
});
