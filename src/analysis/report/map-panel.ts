import { scale } from '@observablehq/plot';
import { count, plural } from '../../number-text.ts';
import type { BaseMap } from './base-map.ts';
import { MAP } from './bounds.ts';
import type { Density } from './density.ts';
import { type Html, html, panel } from './html.ts';
import { GLOW, glowKey } from './plot.ts';
import { pngUrl } from './png.ts';
import { brief } from './words.ts';

const SHADES = 64;
const METRES_A_DEGREE = 111_200;
/** On a map less than this many degrees high, the coastline is so rough that ships in port seem to be on land. */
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

export function mapPanel(map: BaseMap, density: Density): Html {
  const { bounds, positions, outside } = density;
  const { south, north } = bounds;
  const most = brightest(density.cells);
  const layer = html`<image width="${MAP.width}" height="${MAP.height}" href="${picture(density, most)}"/>`;
  const metres = Number((((north - south) / density.rows) * METRES_A_DEGREE).toPrecision(2));
  const cell = metres < 1000 ? `${metres} m` : `${metres / 1000} km`;
  const key = glowKey(['1', brief(Math.round(Math.sqrt(most))), `${brief(most)}+`], `Positions in a cell of ${cell}`);
  const note = [
    `${plural(positions, 'position')}. `,
    outside > 0 && `Off the map, far from the others: ${count(outside)}. `,
    'Coastlines are from Natural Earth',
    north - south < HARBOUR ? ', and are only rough at this scale.' : '.',
  ];
  return panel('Positions', [map('Density of positions', layer), key], note);
}
