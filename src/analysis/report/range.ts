/** How far the receiver hears, in each direction. */
import { count, plural } from '../../number-text.ts';
import { type Pixel, pathOf } from './base-map.ts';
import type { Place } from './bounds.ts';
import { type Content, html, nothing, panel } from './html.ts';
import type { Reader } from './reader.ts';

export interface Range {
  /** The farthest position in each sector, in metres. The first sector is centred on north. */
  readonly farthest: readonly number[];
  /** Positions that the receiver cannot have heard itself. */
  readonly beyond: number;
}

const SECTOR_DEGREES = 10;
const SECTORS = 360 / SECTOR_DEGREES;
const NAUTICAL_MILE = 1852;
/** In nautical miles. The radio horizon of an aircraft at 45,000 ft is 260, and unusual weather adds to that. */
const HORIZON = 450;
/** In pixels. */
const [RADIUS, MARGIN] = [140, 24];

export async function rangeOf(reader: Reader, fixes: string, { latitude, longitude }: Place): Promise<Range> {
  const ends = `(${latitude})::DOUBLE, (${longitude})::DOUBLE, latitude, longitude`;
  const sectors = await reader.rows<{ sector: number; metres: number | null; beyond: number }>(`
    SELECT round(bearing / ${SECTOR_DEGREES})::INTEGER % ${SECTORS} AS sector,
      max(distance) FILTER (distance <= ${HORIZON * NAUTICAL_MILE}) AS metres,
      count(*) FILTER (distance > ${HORIZON * NAUTICAL_MILE}) AS beyond
    FROM (SELECT distance_metres(${ends}) AS distance, bearing_degrees(${ends}) AS bearing FROM ${fixes})
    GROUP BY sector`);
  return {
    farthest: Array.from({ length: SECTORS }, (_, i) => sectors.find(({ sector }) => sector === i)?.metres ?? 0),
    beyond: sectors.reduce((sum, { beyond }) => sum + beyond, 0),
  };
}

function towards(degrees: number, pixels: number): Pixel {
  const angle = (degrees * Math.PI) / 180;
  return [pixels * Math.sin(angle), -pixels * Math.cos(angle)];
}

function rose(miles: readonly number[]): Content {
  const most = Math.max(...miles);
  const step = [1, 2, 5, 10, 20, 25, 50, 100].find((length) => most <= 4 * length) ?? 150;
  const rings = Array.from({ length: Math.ceil(most / step) }, (_, i) => (i + 1) * step);
  const pixels = (length: number) => (RADIUS * length) / (rings.length * step);
  const outline = miles.flatMap((length, i) =>
    [-0.5, 0.5].map((side) => towards((i + side) * SECTOR_DEGREES, pixels(length))),
  );
  const points = [...'NESW'].map((letter, i) => {
    const [x, y] = towards(90 * i, RADIUS + MARGIN / 2).map(Math.round);
    return html`<text x="${x}" y="${y + 4}" text-anchor="middle">${letter}</text>`;
  });
  const half = RADIUS + MARGIN;
  return html`<svg class="plot rose" viewBox="${-half} ${-half} ${2 * half} ${2 * half}" role="img" aria-label="Range by bearing">
<g class="rings">${rings.map((length) => html`<circle r="${pixels(length).toFixed(1)}"/>`)}
<path d="M0 ${-RADIUS}V${RADIUS}M${-RADIUS} 0H${RADIUS}"/></g><path class="reach" d="${pathOf(outline)}z"/>${points}
${rings.map((length) => html`<text x="4" y="${Math.round(14 - pixels(length))}">${length} NM</text>`)}</svg>`;
}

export function rangePanel({ farthest, beyond }: Range): Content {
  const most = Math.max(...farthest);
  if (most === 0 && beyond === 0) return undefined;
  if (most === 0) {
    const advice = `No position is within ${HORIZON} NM of the receiver. --receiver takes the latitude first.`;
    return panel('Range by bearing', nothing(advice));
  }
  return panel('Range by bearing', rose(farthest.map((metres) => metres / NAUTICAL_MILE)), [
    `The farthest position in each ${SECTOR_DEGREES}°. The record is ${count(most / NAUTICAL_MILE)} NM `,
    `(${count(most / 1000)} km), towards ${farthest.indexOf(most) * SECTOR_DEGREES}°.`,
    beyond > 0 && ` Left out: ${plural(beyond, 'position')} beyond ${HORIZON} NM.`,
  ]);
}
