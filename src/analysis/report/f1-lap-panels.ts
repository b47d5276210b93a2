/** The table of a driver's laps, and two laps drawn over each other. */
import { areaY, gridY, lineY, type Markish, ruleY, type ScaleOptions } from '@observablehq/plot';
import { type Lap, type Laps, type TelemetrySample, type Trace, timeGained } from './f1-laps.ts';
import { type Content, type Field, type Html, html, named, panel, table } from './html.ts';
import { chart, INK } from './plot.ts';
import { lapTime } from './words.ts';

/** Blue and orange differ also without colour vision. */
const LAP_COLOURS = [INK.data, '#e08a1e'];
/**
 * The axis of time gained spans at least this many seconds each way, so that sampling error does not look like a real
 * gain.
 */
const SMALL_GAIN = 0.1;
const PEDAL: ScaleOptions = { ticks: [0, 50, 100], domain: [0, 100], clamp: true };

export const driverOf = ({ driver, car }: Pick<Lap, 'driver' | 'car'>): Html => named(driver ?? `car_index ${car}`);

/** The columns in which some row has a value. */
export const filled = <Row>(rows: readonly Row[], fields: readonly Field<Row>[]): Field<Row>[] =>
  fields.filter(({ cell }) => rows.some((row) => cell(row) || cell(row) === 0));

export function lapsPanel({ laps }: Laps): Content {
  if (laps.length === 0) return undefined;
  type Time = 'seconds' | 'sector1' | 'sector2' | 'sector3';
  const bestOf = (time: Time) => Math.min(...laps.flatMap((lap) => (lap.isValid ? (lap[time] ?? []) : [])));
  const timeField = (title: string, time: Time, spell = (seconds: number) => seconds.toFixed(3)): Field<Lap> => {
    const best = bestOf(time);
    const cell = ({ [time]: seconds, isValid }: Lap) =>
      seconds !== null &&
      (isValid && seconds === best ? html`<b class="fastest">${spell(seconds)}</b>` : spell(seconds));
    return { title, look: 'number', cell };
  };
  const fastest = bestOf('seconds');
  const gap = ({ seconds, isValid }: Lap) =>
    isValid ? seconds !== null && seconds > fastest && `+${(seconds - fastest).toFixed(3)}` : 'invalid';
  const fields: Field<Lap>[] = [
    { title: 'Lap', cell: ({ lap }) => lap },
    timeField('Time', 'seconds', lapTime),
    { title: 'Gap', look: 'number', cell: gap },
    timeField('Sector 1', 'sector1'),
    timeField('Sector 2', 'sector2'),
    timeField('Sector 3', 'sector3'),
    { title: 'Position', look: 'number', cell: ({ position }) => position },
  ];
  return panel('Laps', table(laps, filled(laps, fields)), html`${driverOf(laps[0])}. The best times are in purple.`);
}

const nameOf = (lap: Lap): Html =>
  html`${driverOf(lap)}, lap ${lap.lap}, ${lap.seconds ? `in ${lapTime(lap.seconds)}` : 'as far as it was heard'}${
    !lap.isValid && ' (invalid)'
  }`;

const legendOf = (traces: readonly Trace[]): Html =>
  html`<p class="legend">${traces.map(({ lap }, i) => lap && html`<span style="border-color:${LAP_COLOURS[i]}">${nameOf(lap)}</span>`)}</p>`;

export function tracesPanel({ traces }: Laps): Content {
  if (traces.length === 0) return undefined;
  const [{ lap, readings }] = traces;
  const places = traces.flatMap((trace) => trace.readings.map(({ along }) => along));
  const domain = [lap ? 0 : Math.min(...places), Math.max(...places)];
  const strip = (label: string, height: number, scale: ScaleOptions, marks: Markish[], hasAxis = false) =>
    chart(label, {
      width: 1160,
      height,
      marginLeft: 48,
      marginRight: 32,
      marginTop: 32,
      marginBottom: hasAxis ? 36 : 16,
      x: { domain, axis: hasAxis ? 'bottom' : null, label: lap ? 'Metres into the lap' : 'Seconds into the session' },
      y: { label, labelArrow: false, tickSize: 0, zero: true, ...scale },
      marks: [gridY({ ticks: scale.ticks }), ...marks],
    });
  // The first lap is drawn last, and so on top.
  const lines = (y: keyof TelemetrySample, curve: 'linear' | 'step-after' = 'linear') =>
    traces.map((trace, i) => lineY(trace.readings, { x: 'along', y, curve, stroke: LAP_COLOURS[i] })).reverse();
  const gains = traces.length > 1 ? timeGained(readings, traces[1].readings) : [];
  const gainDomain = [Math.min, Math.max].map((end) =>
    end(-SMALL_GAIN, SMALL_GAIN, ...gains.map(({ gained }) => gained)),
  );
  const shade = (side: (a: number, b: number) => number, fill: string) =>
    areaY(gains, { x: 'along', y: ({ gained }) => side(gained, 0), fill, fillOpacity: 0.18 });
  const strips = [
    gains.length > 0 &&
      strip('Time gained, s', 160, { ticks: 4, nice: true, domain: gainDomain }, [
        shade(Math.max, INK.green),
        shade(Math.min, INK.fault),
        ruleY([0], { strokeOpacity: 0.5 }),
        lineY(gains, { x: 'along', y: 'gained', stroke: LAP_COLOURS[0] }),
      ]),
    strip('Speed, km/h', 200, { ticks: 4, nice: true, zero: false }, lines('speed')),
    strip('Throttle, %', 120, PEDAL, lines('throttle')),
    strip('Brake, %', 120, PEDAL, lines('brake')),
    strip('Gear', 140, { ticks: [2, 4, 6, 8], domain: [0, 8], clamp: true }, lines('gear', 'step-after'), true),
  ];
  if (!lap) return panel('Along the last two minutes', strips, 'The session has no laps in f1_lap_data.');
  return panel(
    traces.length > 1 ? 'Two laps compared' : 'Along a lap',
    [legendOf(traces), strips],
    gains.length > 0 && 'The time gained is that of the blue lap. It rises where that lap is the quicker one.',
  );
}
