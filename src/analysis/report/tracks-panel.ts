/** The map of tracks, and the panel beside it that counts each colour and so serves as its key. */
import { count, plural } from '../../number-text.ts';
import { type BaseMap, pathOf } from './base-map.ts';
import { type Content, html, panel, table } from './html.ts';
import type { Stroke, Tracks } from './tracks.ts';
import { instant, percent } from './words.ts';

/** What one colour stands for. */
export interface Group {
  readonly label: string;
  readonly colour: string;
  readonly count: number;
}

/** For a vehicle or a fix that is in no other group. */
export const UNKNOWN = '#8793a6';

export interface Wording {
  readonly one: string;
  readonly many: string;
  readonly colouredBy: string;
}

/** A vehicle that hardly moved gets a dot, which is wider than a line. */
const isLine = ({ points: [[x, y], ...rest], isPart }: Stroke): boolean =>
  isPart || rest.some((point) => Math.hypot(point[0] - x, point[1] - y) > 2);

/**
 * Draws the tracks. A stroke's colour is an index into `groups`. The panel is left out if it would have only dots of
 * one colour, since the map of positions already shows that.
 */
export function tracksPanel(map: BaseMap, tracks: Tracks, groups: readonly Group[], wording: Wording): Content {
  const { strokes, drawn, vehicles, day, hasUndated } = tracks;
  const lines = strokes.filter(isLine);
  if (lines.length === 0 && new Set(strokes.map(({ colour }) => colour)).size < 2) return undefined;
  // The unknown, which is the last group, goes underneath, and the rarest on top.
  const weight = (i: number) => (i === groups.length - 1 ? Number.MAX_SAFE_INTEGER : groups[i].count);
  const order = [...groups.keys()].sort((a, b) => weight(b) - weight(a));
  const layer = (look: string, some: readonly Stroke[], width: number) =>
    order.map((i) => {
      const path = some.filter(({ colour }) => colour === i).map(({ points }) => pathOf(points));
      const { colour } = groups[i];
      return path.length > 0 && html`<path class="${look}" stroke="${colour}" stroke-width="${width}" d="${path}"/>`;
    });
  const dots = strokes.filter((stroke) => !isLine(stroke));
  const isCrowded = drawn > 100;
  const layers = [
    layer('dots', dots, lines.length > dots.length ? 2.5 : 4.5),
    layer('lines', lines, isCrowded ? 0.8 : 2),
  ];
  const all = plural(vehicles, wording.one, wording.many);
  return panel('Tracks', map(`Tracks, coloured by ${wording.colouredBy}`, layers), [
    drawn < vehicles ? `A sample of ${count(drawn)} of the ${all} on the map` : `${all} on the map`,
    day !== undefined && ` on ${instant(day).slice(0, 10)}, the busiest day`,
    `, coloured by ${wording.colouredBy}.`,
    hasUndated && ' Positions with no time cannot be joined, and are dots.',
  ]);
}

/** A table of the groups and their counts. It is left out if only the last group, the unknown, has any. */
export function mixPanel(title: string, heads: readonly [string, string], groups: readonly Group[]): Content {
  if (groups.slice(0, -1).every((group) => group.count === 0)) return undefined;
  const counts = groups.map((group) => group.count);
  const [most, total] = [Math.max(...counts), counts.reduce((sum, one) => sum + one)];
  const tally = (group: Group) => html`${count(group.count)}
<span class="bar" style="width:${((100 * group.count) / most).toFixed(1)}%;background:${group.colour}"></span>`;
  const label = (group: Group) => html`<span class="swatch" style="background:${group.colour}"></span>${group.label}`;
  return panel(
    title,
    table(
      groups.filter((group) => group.count > 0),
      [
        { title: heads[0], cell: label },
        { title: heads[1], look: 'number', cell: tally },
        { title: 'Share', look: 'number', cell: (group) => percent(group.count, total) },
      ],
    ),
  );
}
