import { areaY, gridY, rectX, rectY, ruleX, ruleY } from '@observablehq/plot';
import { count, plural } from '../../number-text.ts';
import { type Content, type Html, html, named, panel, table } from './html.ts';
import { chart, INK } from './plot.ts';
import type { Chart, Gaps, Source, Timeline } from './timeline.ts';
import { brief, duration, instant, percent } from './words.ts';

const WIDTH = 1160;

/** Plot would count hours from 1 to 12. */
function tickLabel({ from, until }: Chart): (time: Date) => string {
  const [minutes, days] = [(until - from) / 60_000, (until - from) / 86_400_000];
  return (time) => {
    const [day, clock] = instant(time.getTime()).split(' ');
    if (days > 10) return day;
    return days > 1 ? `${clock.slice(0, 5)}\n${day}` : clock.slice(0, minutes > 10 ? 5 : 8);
  };
}

function rowsChart(data: Chart): Html {
  const { start, step, bins, gaps } = data;
  const bars = bins.map((rows, i) => ({ from: start + i * step, until: start + (i + 1) * step, rows }));
  const end = start + bins.length * step;
  // A gap too short for a band of its own still gets a line.
  const thin = gaps.longest.filter(({ from, until }) => until - from < (3 * (end - start)) / WIDTH);
  const span = { x1: 'from', x2: 'until' };
  return chart('Rows over time', {
    width: WIDTH,
    height: 190,
    marginLeft: 48,
    marginRight: 32,
    marginTop: 10,
    marginBottom: 36,
    x: { type: 'utc', domain: [start, end], label: null, ticks: Math.min(8, bins.length), tickFormat: tickLabel(data) },
    y: { label: null, ticks: 4, tickSize: 0, nice: true, tickFormat: (rows) => (rows % 1 ? '' : brief(rows)) },
    marks: [
      gridY({ ticks: 4 }),
      rectX(gaps.longest, { ...span, fill: INK.fault, fillOpacity: 0.2, className: 'gaps' }),
      rectY(
        bars.filter(({ rows }) => rows > 0),
        { ...span, y: 'rows', fill: INK.data, insetRight: 0.6 },
      ),
      ruleX(thin, { x: 'from', stroke: INK.fault, strokeWidth: 1.5 }),
      ruleY([0], { stroke: INK.dim }),
      ruleY(gaps.longest, { ...span, y: 0, stroke: INK.fault, strokeWidth: 4 }),
    ],
  });
}

function describeGaps({ least, count, total, longest }: Gaps): Html {
  if (count === 0) return html`No gap longer than ${duration(least)}.`;
  const [{ from, until }] = longest;
  const first = `${duration(until - from)}, from ${instant(from)}`;
  if (count === 1) return html`<b class="fault">1 gap</b> of ${first}.`;
  const marked = count > longest.length && ` The longest ${longest.length} are marked.`;
  return html`<b class="fault">${plural(count, 'gap')}</b> longer than ${duration(least)}, ${duration(total)} in all.
The longest is ${first}.${marked}`;
}

export function timePanel({ chart: data, rows, undated, outliers }: Timeline): Content {
  if (!data) return undefined;
  const left = [
    undated > 0 && `${plural(undated, 'row')} with no time (${percent(undated, rows)})`,
    outliers > 0 && `${plural(outliers, 'row')} dated far from the others`,
  ].filter(Boolean);
  const note = html`A bar is ${duration(data.step)}, and times are UTC. ${describeGaps(data.gaps)}
${left.length > 0 && `Not drawn: ${left.join(', and ')}.`}`;
  return panel('Rows over time', rowsChart(data), note);
}

/** From this share on, rows with no time are mentioned at the top of the page. */
const MANY_UNDATED = 0.1;

export function undatedWarning({ rows, undated }: Timeline, subject: string): string | undefined {
  if (undated === 0 || undated < MANY_UNDATED * rows) return undefined;
  if (undated === rows) return `${subject}: no row has a time, because the input does not say when it was received.`;
  return `${subject}: ${percent(undated, rows)} of the rows have no time. What is shown over time is of the other ${count(rows - undated)}.`;
}

function sparkline(bins: readonly number[]): Html {
  return chart('Rows over time from this source', {
    width: 600,
    height: 20,
    margin: 0,
    axis: null,
    x: { domain: [0, bins.length] },
    y: { domain: [0, Math.max(1, ...bins)], round: true },
    marks: [areaY([...bins, 0], { x: (_, i) => i, y: (rows) => rows, curve: 'step-after', fill: INK.data })],
  });
}

export function sourcesPanel({ sources, sourceCount, rows, chart: data }: Timeline): Content {
  const activity = (source: Source) => data && sparkline(data.binsBySource[sources.indexOf(source)]);
  const others = rows - sources.reduce((sum, source) => sum + source.rows, 0);
  if (sources.every(({ name }) => name === null)) return undefined;
  return panel(
    'Sources',
    table(sources, [
      { title: 'Station', cell: ({ name }) => (name === null ? html`<i>not named</i>` : named(name)) },
      { title: 'Rows', look: 'number', cell: (source) => count(source.rows) },
      { title: 'Share', look: 'number', cell: (source) => percent(source.rows, rows) },
      { title: data ? 'Over time, each to its own scale' : '', look: 'wide', cell: activity },
      { title: data ? 'Last heard' : '', look: 'dim', cell: ({ last }) => last !== null && instant(last) },
    ]),
    others > 0 && `And ${plural(sourceCount - sources.length, 'more source')}, with ${plural(others, 'row')}.`,
  );
}
