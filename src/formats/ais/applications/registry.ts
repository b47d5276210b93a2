import type { ApplicationRow, Applications, Section } from '../messages/fields.ts';
import * as all from './all.ts';
import type { Application, BinaryType } from './application.ts';

const APPLICATIONS: readonly Application[] = Object.values(all).sort((a, b) => (a.table.name < b.table.name ? -1 : 1));

export const APPLICATION_TABLES = APPLICATIONS.map(({ table }) => table);

/**
 * The applications of one message type, whose DAC is at bit `idOffset`. The `shared` fields are added to each
 * application's row, as far as its table has columns for them.
 */
export function applicationsOf(type: BinaryType, idOffset: number, shared: Section['fields']): Applications {
  const start = idOffset + 16;
  const rowsById = new Map<number, ApplicationRow[]>();
  for (const { types, ids, dataBits, row } of APPLICATIONS.flatMap(({ forms }) => forms)) {
    if (!types.includes(type)) continue;
    const [least, most = Number.POSITIVE_INFINITY] = dataBits;
    const layout = row(start);
    const sections = [{ fields: shared }, ...layout.sections];
    const form = { ...layout, sections, minBits: start + least, maxBits: start + most };
    for (const id of ids.map(([dac, fid]) => (dac << 6) | fid)) rowsById.set(id, [...(rowsById.get(id) ?? []), form]);
  }
  return { idOffset, rowsById };
}
