/** Assembles the report's page. Every list and chart has a limit, so the page's size does not grow with the data. */
import { basename, resolve } from 'node:path';
import type { Selection } from '../../filters/selection.ts';
import { emptyCounts } from '../../formats/counts.ts';
import { isDamage } from '../../formats/rejects.ts';
import { count, plural, size } from '../../number-text.ts';
import { VERSION } from '../../version.ts';
import type { Contents } from '../contents.ts';
import { AIRCRAFT_TABLES } from '../views/adsb-tracks.ts';
import { drawAircraft } from './aircraft.ts';
import type { Place } from './bounds.ts';
import { sessionPanels } from './f1-panels.ts';
import { sessionsOf } from './f1-session.ts';
import { type Html, html, named } from './html.ts';
import { type CountedTable, countRows, type Rejects, rejectsOf, rejectsPanel, tablesPanel } from './inventory.ts';
import type { Reader } from './reader.ts';
import { selectionNote } from './selection-note.ts';
import { drawShips } from './ships.ts';
import { STYLE } from './style.ts';
import type { DrawSubject } from './subject.ts';
import { timelineOf } from './timeline.ts';
import { sourcesPanel, timePanel, undatedWarning } from './timeline-panels.ts';
import { duration, instant } from './words.ts';

export interface PageOptions {
  readonly selection: Selection;
  readonly receiver?: Place;
}

interface Subject {
  readonly title: string;
  holds(table: string): boolean;
  readonly draw: DrawSubject;
}

interface Chapter {
  readonly body: Html;
  /** For the top of the page. */
  readonly warning?: string;
}

const SUBJECTS: readonly Subject[] = [
  { title: 'Ships', holds: (table) => table.startsWith('ais_'), draw: drawShips },
  { title: 'Aircraft', holds: (table) => AIRCRAFT_TABLES.includes(table), draw: drawAircraft },
  {
    title: 'F1',
    holds: (table) => table.startsWith('f1_'),
    async draw(reader) {
      const { shown, count } = await sessionsOf(reader);
      const some = count > shown.length ? `, of which the ${shown.length} longest are shown` : '';
      return { tally: count > 0 && plural(count, 'session') + some, panels: shown.map(sessionPanels) };
    },
  },
];

/** The section for one subject. Each has its own time axis, since the ships and a race may be a year apart. */
async function chapter(reader: Reader, { title, holds, draw }: Subject, receiver?: Place): Promise<Chapter[]> {
  const tables = [...reader.tables.keys()].filter(holds);
  if (tables.length === 0) return [];
  const timeline = await timelineOf(reader, tables);
  if (timeline.rows === 0) return [];
  const { tally, panels } = await draw(reader, tables, receiver);
  const { chart } = timeline;
  const period =
    chart && `${instant(chart.from)} to ${instant(chart.until)} UTC (${duration(chart.until - chart.from)})`;
  const body = html`<h2>${title} <small>${[tally, period].filter(Boolean).join(' · ')}</small></h2>
${panels}${timePanel(timeline)}${sourcesPanel(timeline)}`;
  return [{ body, warning: undatedWarning(timeline, title) }];
}

/**
 * The totals at the top of the page. Those that come from the log or from file sizes describe the whole dataset, so
 * they are left out when rows are filtered.
 */
function figures(
  { counts = emptyCounts() }: Contents,
  tables: readonly CountedTable[],
  rejects: readonly Rejects[],
  isWhole: boolean,
): Html[] {
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const rejected = (damage: boolean) =>
    sum(rejects.filter(({ reason }) => isDamage(reason) === damage).map(({ records }) => records));
  const shown = {
    Records: isWhole && counts.records > 0 && count(counts.records),
    Rows: count(sum(tables.filter(({ name }) => name !== 'rejects').map(({ rows }) => rows))),
    Damaged: isWhole && count(rejected(true)),
    'Of other kinds': rejected(false) > 0 && count(rejected(false)),
    Duplicates: isWhole && counts.duplicates > 0 && count(counts.duplicates),
    Filtered: isWhole && counts.filtered > 0 && count(counts.filtered),
    'On disk': isWhole && size(sum(tables.map(({ bytes }) => bytes))),
  };
  return Object.entries(shown).flatMap(([name, value]) =>
    value ? html`<div><dt>${name}</dt><dd>${value}</dd></div>` : [],
  );
}

export async function pageOf(
  reader: Reader,
  contents: Contents,
  { selection, receiver }: PageOptions,
): Promise<string> {
  const name = basename(resolve(contents.path));
  const selected = selectionNote(selection);
  const isWhole = selected === undefined;
  // A reject has no position, no vehicle and often no time, so it belongs to no selection.
  const counted = await countRows(
    reader,
    contents.tables.filter(({ name }) => isWhole || name !== 'rejects'),
  );
  const tables = counted.filter(({ rows }) => isWhole || rows > 0);
  const rejects = isWhole ? await rejectsOf(reader) : [];
  const chapters: Chapter[] = [];
  for (const subject of SUBJECTS) chapters.push(...(await chapter(reader, subject, receiver)));
  const warnings = [
    ...contents.warnings,
    ...chapters.flatMap(({ warning }) => warning ?? []),
    ...(tables.length === 0 ? ['No row is selected.'] : []),
  ];
  const hasFlights = tables.some(({ name }) => AIRCRAFT_TABLES.includes(name));
  const inventory = html`<h2>${isWhole ? 'Dataset' : 'Selection'}</h2>
<div class="halves">${rejectsPanel(rejects)}${tablesPanel(tables, isWhole)}</div>`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${name} · Wakeline report</title>
<style>${STYLE}</style>
</head>
<body><main>
<header><div><p>Wakeline report</p><h1>${named(name)}</h1></div><dl>${figures(contents, tables, rejects, isWhole)}</dl></header>
${selected && html`<p class="selection">${selected}${hasFlights && ' Flights are listed whole.'}</p>`}
${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
${chapters.map(({ body }) => body)}
${tables.length > 0 && inventory}
<footer>Made by Wakeline ${VERSION}.</footer>
</main></body>
</html>
`.markup;
}
