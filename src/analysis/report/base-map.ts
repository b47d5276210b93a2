/** What every map has: land, meridians and parallels, and the receiver. */
import { MAP, type MapBounds, type Place, pixelOf } from './bounds.ts';
import { type Content, type Html, html } from './html.ts';
import { landIn } from './land.ts';

/** Draws `layer`, which is SVG in pixels, on the map. `description` is its label for screen readers. */
export type BaseMap = (description: string, layer: Content) => Html;

export type Pixel = readonly [x: number, y: number];

/** A line as SVG path data, to a tenth of a pixel. It uses relative moves, which are shorter. One point gives a dot. */
export function pathOf(points: readonly Pixel[]): string {
  const tenths = points.map((point) => point.map((at) => Math.round(at * 10)));
  const steps = tenths.slice(1).map(([x, y], i) => `${(x - tenths[i][0]) / 10} ${(y - tenths[i][1]) / 10}`);
  return `M${tenths[0][0] / 10} ${tenths[0][1] / 10}l${steps.join(' ').replaceAll(' -', '-') || '0 0'}`;
}

function degrees(value: number, letters: string): string {
  const angle = Number((value - 360 * Math.round(value / 360)).toFixed(4));
  return `${Math.abs(angle)}°${angle % 180 === 0 ? '' : letters[angle > 0 ? 0 : 1]}`;
}

/** The round angles at which to draw grid lines, leaving out any close to the map's edges. */
function graticule(low: number, high: number, most: number): number[] {
  const fine = [0.001, 0.01, 0.1, 1].flatMap((unit) => [unit, 2 * unit, 5 * unit]);
  const step = [...fine, 10, 15, 30].find((angle) => (high - low) / angle <= most) ?? 60;
  const edge = (high - low) / 20;
  const first = Math.ceil((low + edge) / step);
  return Array.from({ length: Math.floor((high - edge) / step) - first + 1 }, (_, i) => (first + i) * step);
}

function receiverMark(bounds: MapBounds, { latitude, longitude }: Place): Html {
  const turns = Math.round(((bounds.west + bounds.east) / 2 - longitude) / 360);
  const [x, y] = pixelOf(bounds, longitude + 360 * turns, latitude).map(Math.round);
  return html`<circle class="receiver" cx="${x}" cy="${y}" r="5"><title>The receiver</title></circle>`;
}

export async function baseMapOf(bounds: MapBounds, receiver?: Place): Promise<BaseMap> {
  const { coordinates } = await landIn(bounds);
  const land = coordinates.map((ring) => pathOf(ring.map(([x, y]) => pixelOf(bounds, x, y)))).join('');
  const meridians = graticule(bounds.west, bounds.east, 8).map((at) => [at, Math.round(pixelOf(bounds, at, 0)[0])]);
  const parallels = graticule(bounds.south, bounds.north, 7).map((at) => [at, Math.round(pixelOf(bounds, 0, at)[1])]);
  const grid = [meridians.map(([, x]) => `M${x} 0v${MAP.height}`), parallels.map(([, y]) => `M0 ${y}h${MAP.width}`)];
  const labels = [
    meridians.map(
      ([at, x]) => html`<text x="${x}" y="${MAP.height - 8}" text-anchor="middle">${degrees(at, 'EW')}</text>`,
    ),
    parallels.map(([at, y]) => html`<text x="6" y="${y + 4}">${degrees(at, 'NS')}</text>`),
  ];
  return (description, layer) => html`<div class="map">
<svg class="plot" viewBox="0 0 ${MAP.width} ${MAP.height}" role="img" aria-label="${description}">
<g class="land"><path d="${land}"/></g><path class="graticule" d="${grid}"/>
${layer}${receiver && receiverMark(bounds, receiver)}${labels}</svg></div>`;
}
