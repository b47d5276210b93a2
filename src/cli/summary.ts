import { describeUnused } from '../convert/flags.ts';
import type { Summary } from '../convert/summary.ts';
import { formatOfTable } from '../formats/registry.ts';
import { isDamage, REASON_LABELS } from '../formats/rejects.ts';
import { UNUSED_OPTION } from '../formats/unused-options.ts';
import { count, percent, plural, size } from '../number-text.ts';
import { describeRemoved } from './removed.ts';
import { paint, printable } from './terminal.ts';

const WARNINGS: Readonly<Record<string, string>> = {
  bad_tag_checksum: 'tag blocks had a wrong checksum; their sentences were kept',
  undated_not_deduplicated: 'messages have no time, so --dedupe kept them all',
  dedupe_window_too_long: 'messages left the memory of --dedupe early; compact --dedupe has no such limit',
  unreadable_time: 'records have a time that cannot be read; say how it is written with --time-format',
  no_time_column: 'rows are undated, and no column is clearly their time; name it with --time-column',
  unknown_label: 'values are not among the known labels, and are null; raw has them',
  unreadable_item: 'points or aircraft in a document could not be read; raw has them',
  surface_needs_receiver: 'surface positions were left unresolved; give --receiver LAT,LON',
};

/** For each format, the advice to print when most rows have no time. */
const DATING: Readonly<Record<string, string>> = {
  ais: '--estimate-times dates AIS by the GPS sentences or base stations in the log, where it has any.',
  f1: '--start-time dates an .f1raw recording.',
  modes: "--start-time dates Mode S frames by the receiver's ticks, where they have any.",
};

/** Bytes in and out, and when the rows were received. */
function describeExtent({ bytesIn, bytesOut, from, until, undated, tables, partitions }: Summary): string[] {
  const rows = Object.values(tables).reduce((sum, some) => sum + some, 0);
  const [first, last] = [from, until].map((time) => time?.replace(/\.\d+/, ''));
  const range =
    first &&
    `Received from ${first} to ${last}${undated > 0 ? `; ${percent(undated / rows)} of the rows are undated` : ''}`;
  const formats = new Set(Object.keys(tables).map((table) => formatOfTable(table)?.name ?? ''));
  const remedies = undated > rows / 2 ? [...formats].flatMap((format) => DATING[format] ?? []) : [];
  return [
    `${size(bytesIn)} in, ${size(bytesOut)} out${partitions.length > 0 ? `, in ${plural(partitions.length, 'partition')}` : ''}`,
    ...(rows > 0 ? [range ?? '100% of the rows are undated'] : []),
    ...remedies,
  ];
}

/** The summary that is printed at the end of a conversion. */
export function describeSummary(summary: Summary): string {
  const { records, seconds, skipped, samples } = summary;
  const width = count(Math.max(records, ...Object.values(summary.tables))).length;
  const row = (value: number, words: string) => `  ${count(value).padStart(width)}  ${words}`;
  const section = (title: string, rows: string[]) => (rows.length > 0 ? [paint('bold', title), ...rows] : []);
  const rejects = (damage: boolean) =>
    REASON_LABELS.filter((reason) => summary.rejects[reason] && isDamage(reason) === damage).map((reason) => {
      const sample = printable(samples[reason]?.record ?? '').slice(0, 90);
      return row(summary.rejects[reason] ?? 0, `${reason.padEnd(16)}  ${paint('dim', sample)}`);
    });

  const fates = (['decoded', 'rejected', 'duplicates', 'filtered'] as const)
    .filter((fate) => summary[fate] > 0)
    .map((fate) => `${count(summary[fate])} ${fate}`);
  const tables = Object.entries(summary.tables).sort((a, b) => b[1] - a[1]);
  return [
    records > 0
      ? `${plural(records, 'record')} in ${seconds.toFixed(1)} s: ${fates.join(', ')}`
      : 'Nothing new to convert.',
    ...(records > 0 ? describeExtent(summary) : []),
    ...(summary.columns ?? []).map(({ record, time }) =>
      printable(`Records from the column "${record}"${time === null ? '' : `, times from "${time}"`}`),
    ),
    ...(skipped > 0 ? [`${count(skipped)} ${skipped === 1 ? 'input was' : 'inputs were'} already converted.`] : []),
    ...(summary.passedOver ? [`Passed over ${plural(summary.passedOver, 'file')} beside the traces.`] : []),
    ...section(
      'Rows',
      tables.map(([name, rows]) => row(rows, name)),
    ),
    ...section('Damaged records', rejects(true)),
    ...section('Records of other kinds', rejects(false)),
    ...section(
      'Warnings',
      Object.entries(summary.warnings)
        .filter(([name]) => !name.startsWith(UNUSED_OPTION))
        .map(([name, times]) => row(times, WARNINGS[name] ?? name.replaceAll('_', ' '))),
    ),
    ...describeUnused(Object.keys(summary.warnings)).map((words) => `${paint('yellow', 'Warning:')} ${words}`),
    ...(summary.removed ? [describeRemoved(summary.removed, false)] : []),
  ].join('\n');
}
