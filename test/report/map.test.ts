import { describe, expect, it } from 'vitest';
import { boundsAround, MAP } from '../../src/analysis/report/bounds.ts';
import { landIn } from '../../src/analysis/report/land.ts';
import { times } from './support.ts';

const bands = (values) => values.toSorted((a, b) => a - b).map((at) => ({ low: at, high: at, weight: 1 }));
const frameOf = (places) => boundsAround(bands(places.map(([, x]) => x)), bands(places.map(([y]) => y)));
const line = ([y0, x0], [y1, x1], count = 500) =>
  times(count, (i) => [y0 + ((y1 - y0) * i) / (count - 1), ((x0 + ((x1 - x0) * i) / (count - 1) + 540) % 360) - 180]);

describe('the frame', () => {
  it('fits a harbour, in its true shape', () => {
    const { west, east, south, north } = frameOf(line([60, 10], [60.02, 10.02]));
    expect([west < 10, east > 10.02, south < 60, north > 60.02]).toEqual([true, true, true, true]);
    expect(north - south).toBeLessThan(0.03);
    // At 60°, a degree of longitude is half a degree of latitude.
    expect((east - west) / 2 / (north - south)).toBeCloseTo(MAP.width / MAP.height, 2);
  });

  it.each([20, 500])('is not moved by strays among %i positions', (count) => {
    const harbour = line([60, 10], [60.02, 10.02], count);
    const frame = frameOf([...harbour, [-40, 100], [61, -170]]);
    for (const [side, at] of Object.entries(frameOf(harbour))) expect(frame[side]).toBeCloseTo(at, 6);
  });

  it('holds a second port that has a fifth of the positions', () => {
    expect(frameOf([...line([60, 10], [60.02, 10.02]), ...line([40, -74], [40.1, -74], 125)]).west).toBeLessThan(-74);
  });

  it('stays on the harbour where a twentieth of the positions are an ocean away', () => {
    const { west, east } = frameOf([...line([60, 10], [60.02, 10.02]), ...line([40, -74], [40.1, -74], 25)]);
    expect([west < 10, east > 10.02, east - west < 0.1]).toEqual([true, true, true]);
  });

  it('stays on the antimeridian where a twentieth of the positions are in Europe', () => {
    const { west, east } = frameOf([...line([-18, 177], [-17, 182]), ...line([54, 8], [55, 9], 25)]);
    expect([west < 177, east > 182, east - west < 7]).toEqual([true, true, true]);
  });

  it('crosses the antimeridian', () => {
    const { west, east } = frameOf(line([-18, 177], [-17, 182]));
    expect([west < 177, east > 182, east - west < 7]).toEqual([true, true, true]);
  });

  it('holds the few positions just across the antimeridian', () => {
    expect(frameOf([...line([-18, -179.9], [-18, -170]), [-18, 178]]).west).toBeLessThan(-182);
  });

  it('is the whole globe for positions all around it', () => {
    expect(frameOf(line([-75, -180], [85, 179]))).toEqual({ west: -180, east: 180, south: -90, north: 90 });
  });

  it.each([
    [0, 0],
    [90, 180],
    [-90, -180],
  ])('has a size around the one position %i, %i', (y, x) => {
    const { west, east, south, north } = frameOf([[y, x]]);
    expect([north > south, east > west, south >= -90, north <= 90]).toEqual([true, true, true, true]);
    expect([south <= y, y <= north, Math.abs((west + east) / 2 - x) % 360 < 1e-9]).toEqual([true, true, true]);
  });
});

function isLand({ coordinates }, [y, x]) {
  const crosses = ([x0, y0], [x1, y1]) => y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  return coordinates.flatMap((ring) => ring.slice(1).filter((point, i) => crosses(ring[i], point))).length % 2 === 1;
}

describe('the land', () => {
  // biome-ignore format: a table
  it.each([
    ['the globe', [-180, 180, -90, 90], [[23, 10], [-85, 0], [-88, 179], [67, -178], [67, 178]], [[0, -30], [68, 0], [-17, 0], [89, 0]]],
    ['Fiji', [176, 183, -20, -15], [[-17.8, 178], [-16.6, 179.3]], [[-19.5, 177], [-15.5, 182]]],
    ['the Bering Strait', [-190, -160, 58, 72], [[67, -182], [67, -178], [65.3, -163]], [[60, -178], [70, -170]]],
    ['a street in Madrid', [-3.71, -3.69, 40.41, 40.42], [[40.415, -3.7]], []],
    ['the open Atlantic', [-40.1, -40, 30, 30.1], [], [[30.05, -40.05]]],
  ])('of %s is where an atlas has it', async (_, [west, east, south, north], ashore, afloat) => {
    const land = await landIn({ west, east, south, north });
    expect([...ashore, ...afloat].filter((place) => isLand(land, place))).toEqual(ashore);
  });

  it('has a bounded number of points among the Arctic islands', async () => {
    const { coordinates } = await landIn({ west: -140, east: -20, south: 64, north: 83.9 });
    expect(coordinates.flat().length).toBeGreaterThan(5000);
    expect(coordinates.flat().length).toBeLessThanOrEqual(25_000);
  });
});
