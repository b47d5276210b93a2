import { axisX, axisY, geo, gridX, gridY, image, scale } from '@observablehq/plot';
import { count, plural } from '../../spelling.ts';
import type { Density } from './density.ts';
import { MAP } from './frame.ts';
import { type Html, html, nothing, panel } from './html.ts';
import { landIn } from './land.ts';
import { chart, GLOW, glowKey } from './plot.ts';
import { pngUrl } from './png.ts';
import { brief } from './words.ts';

const SHADES = 64;
const METRES_A_DEGREE = 111_200;
/** Degrees of latitude. On a smaller map, ships in port seem to lie ashore. */
const HARBOUR = 0.5;

/** The count that gets the brightest shade. A few berths would otherwise leave every lane dim. */
function brightest(cells: Float64Array): number {
  const counts = cells.filter((count) => count > 0).sort();
  return Math.max(4, counts[Math.floor(counts.length * 0.995)]);
}

/** An image, since a shape for each cell would take megabytes. */
function picture({ cells, columns }: Density, most: number): string {
  const { apply } = scale({ color: { type: 'linear', domain: [0, SHADES - 1], range: GLOW, interpolate: 'rgb' } });
  const colours = Array.from({ length: SHADES }, (_, shade) => apply(shade).match(/\d+/g).map(Number));
  const shade = (count: number) => 1 + Math.round((SHADES - 1) * Math.min(1, Math.log(count) / Math.log(most)));
  return pngUrl(
    Uint8Array.from(cells, (count) => count && shade(count)),
    columns,
    colours,
  );
}

const degrees = (letters: string) => (value: number) => {
  const angle = Number((value - 360 * Math.round(value / 360)).toFixed(4));
  return `${Math.abs(angle)}°${angle % 180 === 0 ? '' : letters[angle > 0 ? 0 : 1]}`;
};

/** Round angles, clear of the map's edges. */
function graticule(low: number, high: number, most: number): number[] {
  const fine = [0.001, 0.01, 0.1, 1].flatMap((unit) => [unit, 2 * unit, 5 * unit]);
  const step = [...fine, 10, 15, 30].find((angle) => (high - low) / angle <= most) ?? 60;
  const edge = (high - low) / 20;
  const first = Math.ceil((low + edge) / step);
  return Array.from({ length: Math.floor((high - edge) / step) - first + 1 }, (_, i) => (first + i) * step);
}

export async function mapPanel(density: Density | undefined): Promise<Html> {
  if (!density) return panel('Positions', nothing('No row has a position.'));
  const { frame, positions, outside } = density;
  const { west, east, south, north } = frame;
  const most = brightest(density.cells);
  const [meridians, parallels] = [graticule(west, east, 8), graticule(south, north, 7)];
  const label = { tickSize: 0, label: null, fill: '#a9b8cc' };
  const map = chart('Density of positions', {
    ...MAP,
    margin: 0,
    x: { domain: [west, east] },
    y: { domain: [south, north] },
    marks: [
      geo(await landIn(frame), { fill: '#27344a', stroke: '#51627d', strokeWidth: 0.6, className: 'land' }),
      gridX(meridians, { stroke: 'white', strokeOpacity: 0.07 }),
      gridY(parallels, { stroke: 'white', strokeOpacity: 0.07 }),
      image([0], { ...MAP, src: picture(density, most), frameAnchor: 'middle', imageRendering: 'pixelated' }),
      axisX(meridians, { ...label, tickFormat: degrees('EW'), tickPadding: -18 }),
      axisY(parallels, { ...label, tickFormat: degrees('NS'), tickPadding: -6, textAnchor: 'start' }),
    ],
  });
  const metres = Number((((north - south) / density.rows) * METRES_A_DEGREE).toPrecision(2));
  const cell = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  const key = glowKey(['1', brief(Math.round(Math.sqrt(most))), `${brief(most)}+`], `Positions in a cell of ${cell}`);
  const note = [
    `${plural(positions, 'position')}. `,
    outside > 0 && `Off the map, far from the others: ${count(outside)}. `,
    'Coastlines are from Natural Earth',
    north - south < HARBOUR ? ', and are only rough at this scale.' : '.',
  ];
  return panel('Positions', html`<div class="map">${map}</div>${key}`, note);
}
