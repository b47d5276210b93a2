/** The page, part by part. Every list and chart on it has a fixed most, so its size does not follow the data's. */
import { basename, resolve } from 'node:path';
import type { Selection } from '../../filters/selection.ts';
import { emptyCounts } from '../../formats/counts.ts';
import { isDamage } from '../../formats/rejects.ts';
import { count, plural, size } from '../../number-text.ts';
import { VERSION } from '../../version.ts';
import type { Contents } from '../contents.ts';
import { AIRCRAFT_TABLES } from '../views/adsb-tracks.ts';
import { portrayAircraft } from './aircraft.ts';
import { sessionPanels } from './f1-panels.ts';
import { sessionsOf } from './f1-session.ts';
import type { Place } from './frame.ts';
import { type Html, html, named } from './html.ts';
import { type CountedTable, countRows, type Rejects, rejectsOf, rejectsPanel, tablesPanel } from './inventory.ts';
import type { Portray } from './portrait.ts';
import type { Reader } from './reader.ts';
import { selectionNote } from './selection-note.ts';
import { portrayShips } from './ships.ts';
import { STYLE } from './style.ts';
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
  readonly portrait: Portray;
}

interface Chapter {
  readonly body: Html;
  /** For the top of the page. */
  readonly warning?: string;
}

const SUBJECTS: readonly Subject[] = [
  { title: 'Ships', holds: (table) => table.startsWith('ais_'), portrait: portrayShips },
  { title: 'Aircraft', holds: (table) => AIRCRAFT_TABLES.includes(table), portrait: portrayAircraft },
  {
    title: 'F1',
    holds: (table) => table.startsWith('f1_'),
    async portrait(reader) {
      const { shown, count } = await sessionsOf(reader);
      const some = count > shown.length ? `, of which the ${shown.length} longest are shown` : '';
      return { tally: count > 0 && plural(count, 'session') + some, panels: shown.map(sessionPanels) };
    },
  },
];

/** Each subject has its own time axis: a day of ships and a race a year later share none. */
async function chapter(reader: Reader, { title, holds, portrait }: Subject, receiver?: Place): Promise<Chapter[]> {
  const tables = [...reader.tables.keys()].filter(holds);
  if (tables.length === 0) return [];
  const timeline = await timelineOf(reader, tables);
  if (timeline.rows === 0) return [];
  const { tally, panels } = await portrait(reader, tables, receiver);
  const { chart } = timeline;
  const period =
    chart && `${instant(chart.from)} to ${instant(chart.until)} UTC (${duration(chart.until - chart.from)})`;
  const body = html`<h2>${title} <small>${[tally, period].filter(Boolean).join(' · ')}</small></h2>
${panels}${timePanel(timeline)}${sourcesPanel(timeline)}`;
  return [{ body, warning: undatedWarning(timeline, title) }];
}

/** The manifest and the files' sizes tell of the whole dataset only. */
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
