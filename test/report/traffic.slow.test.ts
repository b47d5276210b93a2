import { describe, expect, it } from 'vitest';
import { fixture } from '../support/files.ts';
import { converted, lines, log, MIDNIGHT, pageOf, position, times } from './support.ts';

const pageOfLines = async (content) => pageOf(await converted([log(content)]));
const heardAt = (seconds, more = {}) => position(58, 9, { time: MIDNIGHT + seconds, ...more });

describe('rows over time', () => {
  it('marks each gap, however short beside the whole, and leaves out undated rows and stray times', async () => {
    const { panel, texts } = await pageOfLines([
      times(600, (i) => heardAt(i)),
      times(600, (i) => heardAt(700 + i)),
      times(600, (i) => heardAt(86_400 + i)),
      position(58, 9, { time: Date.UTC(2001, 0, 1) / 1000 }),
      times(199, () => position(58, 9)),
    ]);
    expect(texts('h2')[0]).toBe('Ships 1 vessel · 2024-05-17 00:00:00 to 2024-05-18 00:09:59 UTC (1 d)');
    const { note, all } = panel('Rows over time');
    expect(note).toContain('2 gaps longer than 30 s, 23 h 40 min in all.');
    expect(note).toContain('The longest is 23 h 38 min, from 2024-05-17 00:21:39.');
    expect(note).toContain('199 rows with no time (9.9%), and 1 row dated far from the others');
    expect(all('.gaps rect')).toHaveLength(2);
  });

  it('sees no gap in a clock that ticks in minutes', async () => {
    const { panel } = await pageOfLines(times(300, (i) => heardAt(60 * Math.floor(i / 10))));
    expect(panel('Rows over time').note).toMatch(/^A bar is [12] min.*No gap/);
  });

  it('draws one instant', async () => {
    const { panel, markup } = await pageOfLines([heardAt(0)]);
    expect(panel('Rows over time').all('rect')).toHaveLength(1);
    expect(markup).not.toMatch(/NaN|undefined/);
  });

  it.each([
    ['before', -6000],
    ['after', 1500],
  ])('makes no gap of a few rows dated %s the rest', async (_, start) => {
    const { panel } = await pageOfLines([times(800, (i) => heardAt(i)), times(13, (i) => heardAt(start + 35 * i))]);
    expect(panel('Rows over time').note).toMatch(/No gap.*Not drawn: 13 rows dated far from the others/);
  });

  it('says at the top that many rows have no time, but not that a few have none', async () => {
    const warnings = async (undated) =>
      (await pageOfLines([times(25, (i) => heardAt(i)), times(undated, () => position(58, 9))])).texts('.warning');
    expect(await warnings(75)).toEqual([expect.stringMatching(/^Ships: 75.0% of the rows have no time.* other 25\.$/)]);
    expect(await warnings(1)).toEqual([]);
  });

  it('leaves out the empty panels where no row has a time, a source or a position', async () => {
    const { texts } = await pageOfLines([position(91, 181)]);
    expect(texts('.warning')).toEqual([expect.stringContaining('no row has a time')]);
    expect(texts('h3')).toEqual(['Most-heard vessels', 'Tables']);
  });
});

describe('a dataset of ships', () => {
  const input = log([
    times(60, (i) => heardAt(i, { source: 'north' })),
    times(30, (i) => heardAt(86_400 + i, { source: 'south', mmsi: 219000002 })),
    times(7, () => position(0, 0, { mmsi: 219000002 })),
    lines({ type: 24, mmsi: 257000001, part: 0, name: 'TERN' }),
    lines({ type: 4, mmsi: 2570001, lat: 58 * 600_000, lon: 9 * 600_000 }),
    position(-30, 100, { mmsi: 366000003 }),
    times(3, () => heardAt(0)[0].replace(/..$/, '00')),
    times(5, () => '# a comment'),
  ]);

  it.each([
    ['as it comes', [], 'out'],
    ['without raw records', ['--no-raw'], 'out'],
    ['in partitions', ['--partition', 'day,kind'], 'out'],
    ['in one file', [], 'out.parquet'],
  ])('has its sources, vessels, positions and rejects counted %s', async (_, flags, name) => {
    const { panel, texts } = await pageOf(await converted([input], flags, name));
    expect(texts('dl div')).toEqual(expect.arrayContaining(['Rows 100', 'Damaged 3', 'Of other kinds 5']));
    expect(panel('Sources').rows.map((row) => row.filter(Boolean))).toEqual([
      ['north', '60', '60.0%', '2024-05-17 00:00:59'],
      ['south', '30', '30.0%', '2024-05-18 00:00:29'],
      ['not named', '10', '10.0%'],
    ]);
    expect(panel('Most-heard vessels').rows).toEqual([
      ['TERN 257000001 · NO', '61'],
      ['219000002 DK', '37'],
      ['366000003 US', '1'],
    ]);
    expect(panel('Positions').note).toMatch(/^98 positions\. Off the map, far from the others: 8\. .*Natural Earth/);
    expect(panel('Rejects by reason').rows.map(([reason, records]) => [reason.split(' ')[0], records])).toEqual([
      ['bad_checksum', '3'],
      ['comment', '5'],
    ]);
  });
});

it('counts aircraft over SBS lines, under their latest callsign', async () => {
  const sbs = (type, icao, second, rest) =>
    `MSG,${type},1,1,${icao},1${`,2024/05/17,00:00:0${second}.000`.repeat(2)},${rest}`;
  const { panel } = await pageOfLines([
    sbs(1, 'ABC123', 5, 'NEW1,,,,,,,,,,,0'),
    sbs(1, 'ABC123', 1, 'OLD1,,,,,,,,,,,0'),
    sbs(3, 'ABC123', 6, ',35000,,,51.5,-0.1,,,0,,0,0'),
    sbs(4, '400001', 7, ',,400,90,,,0,,,,,0'),
  ]);
  expect(panel('Most-heard aircraft').rows).toEqual([
    ['NEW1 ABC123 · up to 35,000 ft', '3'],
    ['400001', '1'],
  ]);
  expect(panel('Positions').note).toMatch(/^1 position\. /);
});

it('gives ships, aircraft and races in one dataset a part each', async () => {
  const inputs = ['ais/sample.nm4', 'sbs/readsb.sbs', 'modes/traffic.beast', 'f1/race-2025.pcap'];
  const { texts, panel } = await pageOf(await converted(inputs.map((name) => fixture(name))));
  expect(texts('h2').map((title) => title.split(' ')[0])).toEqual(['Ships', 'Aircraft', 'F1', 'Dataset']);
  for (const part of [0, 1, 2]) expect(panel('Rows over time', part).all('rect').length).toBeGreaterThan(0);
});

it('stays small with thousands of sources, vessels and gaps, and positions all over the globe', async () => {
  const scattered = (i) =>
    position(((i * 0.754878) % 1) * 180 - 90, ((i * 0.56984) % 1) * 360 - 180, {
      mmsi: 200_000_000 + i,
      source: `station-${i % 3000}`,
      time: MIDNIGHT + i + 10_000 * Math.floor(i / 100),
    });
  const { markup, panel } = await pageOfLines(times(40_000, scattered));
  expect(panel('Rows over time').note).toMatch(/399 gaps.*The longest 200 are marked/);
  expect(panel('Sources').note).toBe('And 2,988 more sources, with 39,832 rows.');
  expect(panel('Positions').note).toMatch(/^40,000 positions\. Coast/);
  // A dataset has at most three such parts.
  expect(Buffer.byteLength(markup)).toBeLessThan(1e6);
});
