/** The tables, and the records that gave no row. */
import { isDamage, REASONS, type Reason } from '../../formats/rejects.ts';
import { count, size } from '../../number-text.ts';
import type { StoredTable } from '../contents.ts';
import { bar, type Content, type Field, html, named, panel, table } from './html.ts';
import type { Reader } from './reader.ts';

export interface CountedTable extends StoredTable {
  readonly rows: number;
}

export interface Rejects {
  readonly reason: Reason;
  readonly records: number;
}

export async function countRows(reader: Reader, tables: readonly StoredTable[]): Promise<CountedTable[]> {
  const counted: CountedTable[] = [];
  for (const stored of tables) {
    const [{ rows }] = await reader.rows<{ rows: number }>(`SELECT count(*) AS rows FROM ${stored.name}`);
    counted.push({ ...stored, rows });
  }
  return counted.sort((a, b) => b.rows - a.rows || a.name.localeCompare(b.name, 'en'));
}

/** Damage first. */
export async function rejectsOf(reader: Reader): Promise<Rejects[]> {
  if (!reader.tables.has('rejects')) return [];
  const found = await reader.rows<Rejects>(
    'SELECT reason, count(*) AS records FROM rejects GROUP BY reason ORDER BY records DESC, reason LIMIT 100',
  );
  return found.sort((a, b) => +isDamage(b.reason) - +isDamage(a.reason));
}

/** Files and bytes cannot be counted for a selection of rows. */
export function tablesPanel(tables: readonly CountedTable[], isWhole: boolean): Content {
  const fields: Field<CountedTable>[] = [
    { title: 'Table', cell: ({ name }) => html`<code>${name}</code>` },
    { title: 'Rows', look: 'number', cell: ({ rows }) => count(rows) },
    { title: 'Files', look: 'number', cell: ({ files }) => count(files.length) },
    { title: 'Size', look: 'number', cell: ({ bytes }) => size(bytes) },
  ];
  return panel('Tables', table(tables, isWhole ? fields : fields.slice(0, 2)));
}

export function rejectsPanel(rejects: readonly Rejects[]): Content {
  if (rejects.length === 0) return undefined;
  const most = Math.max(...rejects.map(({ records }) => records));
  const tally = ({ reason, records }: Rejects) => [
    count(records),
    bar(records / most, isDamage(reason) ? 'damage' : 'other'),
  ];
  return panel(
    'Rejects by reason',
    table(rejects, [
      { title: 'Reason', cell: ({ reason }) => html`<code>${named(reason)}</code><small>${REASONS[reason]}</small>` },
      { title: 'Records', look: 'number', cell: tally },
    ]),
    html`<b class="fault">Red</b> is damage, and grey is valid records of another kind. All are kept in <code>rejects</code>.`,
  );
}
