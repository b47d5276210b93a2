import { dot } from '@observablehq/plot';
import { driverOf, filled, lapsPanel, tracesPanel } from './f1-lap-panels.ts';
import type { Session, Spot, Standing } from './f1-session.ts';
import { type Content, type Field, html, named, panel, table } from './html.ts';
import { chart, GLOW, glowKey } from './plot.ts';
import { lapTime, spaced } from './words.ts';

const TRACK = { width: 560, height: 440, margin: 28 };

/** About so many rows of a table are as tall as the track. */
const ROWS_BESIDE_TRACK = 15;
/** With fewer spots than this, the map would show only where the cars stood at one moment, so it is not drawn. */
const MIN_SPOTS = 50;

const extent = (values: readonly number[]) => [Math.min(...values), Math.max(...values)];

function trackPanel(spots: readonly Spot[]): Content {
  if (spots.length < MIN_SPOTS) return undefined;
  const [across, down] = [extent(spots.map(({ x }) => x)), extent(spots.map(({ z }) => z))];
  const [width, height] = [TRACK.width - 2 * TRACK.margin, TRACK.height - 2 * TRACK.margin];
  const metresAPixel = Math.max(0.2, (across[1] - across[0]) / width, (down[1] - down[0]) / height);
  const around = ([low, high]: number[], pixels: number) =>
    [-1, 1].map((side) => (low + high + side * pixels * metresAPixel) / 2);
  const [slowest, fastest] = extent(spots.map(({ speed }) => speed));
  const speeds = [10 * Math.floor(slowest / 10), 10 * Math.floor(fastest / 10) + 10];
  const track = chart('The track, coloured by speed', {
    ...TRACK,
    axis: null,
    x: { domain: around(across, width) },
    // Seen from above with x to the right, the game's z runs down the page.
    y: { domain: around(down, height), reverse: true },
    color: { type: 'linear', domain: speeds, range: GLOW, interpolate: 'rgb' },
    marks: [dot(spots, { x: 'x', y: 'z', fill: 'speed', r: 4 })],
  });
  const key = glowKey(
    [speeds[0], (speeds[0] + speeds[1]) / 2, speeds[1]].map(String),
    'Highest speed of any car, km/h',
  );
  return panel('Track', html`<div class="map">${track}</div>${key}`);
}

function leaderboardPanel(standings: readonly Standing[]): Content {
  if (standings.length === 0) return undefined;
  const fastest = Math.min(...standings.flatMap(({ best }) => best ?? []));
  const bestLap = ({ best }: Standing) =>
    best !== null && (best === fastest ? html`<b class="fastest">${lapTime(best)}</b>` : lapTime(best));
  const fields: Field<Standing>[] = [
    { title: '#', look: 'number', cell: ({ position }) => position },
    { title: 'Driver', cell: (car) => html`<b>${driverOf(car)}</b>${car.isPlayer && html` <mark>player</mark>`}` },
    {
      title: 'Team',
      look: 'dim',
      cell: ({ team }) => team && html`<span class="team">${named(spaced(team))}</span>`,
    },
    { title: 'Laps', look: 'number', cell: ({ laps }) => laps },
    { title: 'Best lap', look: 'number', cell: bestLap },
    { title: 'Stops', look: 'number', cell: ({ stops }) => stops },
    { title: 'Status', look: 'dim', cell: ({ status }) => status && named(spaced(status)) },
  ];
  return panel(
    'Leaderboard',
    table(standings, filled(standings, fields)),
    standings.some(({ isFinal }) => isFinal) ? "The game's final classification." : 'As it stood when last heard.',
  );
}

/** A session with nothing to draw has no heading either. */
export function sessionPanels(session: Session): Content {
  const { uid, year, track, type } = session;
  const title = [`F1 ${year}`, track, type].filter(Boolean).join(' · ');
  const [map, leaderboard, laps] = [trackPanel(session.spots), leaderboardPanel(session.standings), lapsPanel(session)];
  const traces = tracesPanel(session);
  if (!map && !leaderboard && !laps && !traces) return undefined;
  // The laps go under the shorter of the other two.
  const isFieldSmall = session.standings.length <= ROWS_BESIDE_TRACK;
  const columns = [
    [map, !isFieldSmall && laps],
    [leaderboard, isFieldSmall && laps],
  ].filter((column) => column.some(Boolean));
  return html`<h3 class="session">${named(spaced(title))} <small>session ${named(uid)}</small></h3>
<div class="${columns.length > 1 && 'halves'}">${columns.map((column) => html`<div>${column}</div>`)}</div>${traces}`;
}
