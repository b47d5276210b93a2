import { areaY, dot, gridY, lineY, type ScaleOptions } from '@observablehq/plot';
import type { Reading, Session, Spot, Standing } from './f1-session.ts';
import { type Content, type Html, html, named, nothing, panel, table } from './html.ts';
import { chart, GLOW, glowKey, INK } from './plot.ts';
import { lapTime, spaced } from './words.ts';

const TRACK = { width: 560, height: 440, margin: 28 };

const extent = (values: readonly number[]) => [Math.min(...values), Math.max(...values)];

const driverOf = ({ driver, car }: Pick<Standing, 'driver' | 'car'>) => named(driver ?? `car_index ${car}`);

function trackPanel(spots: readonly Spot[]): Html {
  if (spots.length === 0) return panel('Track', nothing('The session has no rows in f1_motion.'));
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

function leaderboardPanel(standings: readonly Standing[]): Html {
  if (standings.length === 0) return panel('Leaderboard', nothing('The session has no laps and no classification.'));
  const fastest = Math.min(...standings.flatMap(({ best }) => best ?? []));
  const bestLap = ({ best }: Standing) =>
    best !== null && (best === fastest ? html`<b class="fastest">${lapTime(best)}</b>` : lapTime(best));
  return panel(
    'Leaderboard',
    table(standings, [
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
    ]),
    standings.some(({ isFinal }) => isFinal) ? "The game's final classification." : 'As it stood when last heard.',
  );
}

function lapPanel({ lap, readings }: Session): Html {
  const title = lap ? 'Along a lap' : 'Along the last two minutes';
  if (readings.length < 2) return panel(title, nothing('There is too little in f1_car_telemetry to draw.'));
  const trace = (y: keyof Reading, label: string, stroke: string, height: number, scale: ScaleOptions) => {
    const [isLast, curve] = y === 'gear' ? [true, 'step-after' as const] : [false, 'linear' as const];
    return chart(label, {
      width: 1160,
      height,
      marginLeft: 48,
      marginRight: 32,
      marginTop: 32,
      marginBottom: isLast ? 36 : 6,
      x: { axis: isLast ? 'bottom' : null, label: lap ? 'Metres into the lap' : 'Seconds into the session' },
      y: { label, labelArrow: false, tickSize: 0, zero: true, ...scale },
      marks: [
        gridY({ ticks: scale.ticks }),
        areaY(readings, { x: 'along', y, curve, fill: stroke, fillOpacity: 0.08 }),
        lineY(readings, { x: 'along', y, curve, stroke }),
      ],
    });
  };
  const time = lap?.seconds ? `in ${lapTime(lap.seconds)}` : 'as far as it was heard';
  const note: Content = lap
    ? html`${driverOf(lap)}, lap ${lap.lap}, ${time}.`
    : 'The session has no laps in f1_lap_data.';
  const traces = [
    trace('speed', 'Speed, km/h', INK.data, 170, { ticks: 4, nice: true }),
    trace('throttle', 'Throttle, %', INK.green, 110, { ticks: [0, 50, 100], domain: [0, 100], clamp: true }),
    trace('gear', 'Gear', INK.purple, 140, { ticks: [2, 4, 6, 8], domain: [0, 8], clamp: true }),
  ];
  return panel(title, traces, note);
}

export function sessionPanels(session: Session): Html {
  const { uid, year, track, type } = session;
  const title = [`F1 ${year}`, track, type].filter(Boolean).join(' · ');
  return html`<h3 class="session">${named(spaced(title))} <small>session ${named(uid)}</small></h3>
<div class="halves">${trackPanel(session.spots)}${leaderboardPanel(session.standings)}</div>${lapPanel(session)}`;
}
