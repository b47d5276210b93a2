/** The tables, gathered from the layouts: each has every column that any year gives it. */
import { bool, type ColumnSpec, type ColumnType, enumeration, int16 } from '../../tables/column.ts';
import { type ColumnSpecs, defineTable, type Table } from '../../tables/table.ts';
import type { Kind } from '../format.ts';
import { layoutsOf, PACKETS } from './catalogue.ts';
import type { Item, TableName } from './declare.ts';
import type { PlacedField } from './layout.ts';
import { YEARS } from './years.ts';

/** The unit that the end of a name stands for. */
const UNITS = Object.entries({
  _radians_per_second_squared: 'radians per second squared',
  _radians_per_second: 'radians per second',
  _mps: 'metres per second',
  _kph: 'kilometres per hour',
  _celsius: 'degrees Celsius',
  _kg: 'kilograms',
  _rpm: 'revolutions per minute',
  _psi: 'pounds per square inch',
}).concat(
  'seconds minutes metres radians degrees percent ratio newtons watts joules g'
    .split(' ')
    .map((unit) => [`_${unit}`, unit]),
);

const NARROW_TO_WIDE: readonly ColumnType[] = ['int8', 'int16', 'int32', 'int64', 'float32', 'float64'];

/** A field's columns: one, or for an enumeration its label and, if the packet holds it, its number. */
export function columnsOf({ name, meaning, wire }: PlacedField): [string, ColumnSpec][] {
  if (wire.codes) {
    const code: [string, ColumnSpec] = [`${name}_code`, { type: wire.type, meaning: `The game's number for ${name}` }];
    return [[name, enumeration(meaning, wire.codes.labels)], ...(wire.bytes > 0 ? [code] : [])];
  }
  const unit = UNITS.find(([ending]) => name.endsWith(ending))?.[1];
  return [[name, { type: wire.type, meaning, unit, required: wire.required }]];
}

/** Adds a year's fields that are not yet among `columns`, each after the column that it follows in that year. */
function merge(columns: [string, ColumnSpec][], fields: readonly PlacedField[]): void {
  let next = 0;
  for (const [name, spec] of fields.flatMap(columnsOf)) {
    let at = columns[next]?.[0] === name ? next : columns.findIndex(([known]) => known === name);
    if (at < 0) {
      at = next;
      columns.splice(at, 0, [name, spec]);
    } else if (NARROW_TO_WIDE.indexOf(spec.type) > NARROW_TO_WIDE.indexOf(columns[at][1].type)) {
      columns[at] = [name, { ...columns[at][1], type: spec.type }];
    }
    next = Math.max(next, at + 1);
  }
}

/** A table's columns, from every packet and year that gives it rows. */
function gather(wanted: TableName): ColumnSpecs {
  const columns: [string, ColumnSpec][] = [];
  // The newest year goes first, so that its order of columns wins.
  for (const year of YEARS.toReversed()) {
    const rows = layoutsOf(year).flatMap((layout) => layout.rows);
    for (const { table, fields } of rows) if (table === wanted) merge(columns, fields);
  }
  const { packet_format, session_uid, session_time_seconds, frame, car_index, ...rest } = Object.fromEntries(columns);
  const car: ColumnSpecs = car_index
    ? { car_index, is_player: bool("The car is the player's") }
    : { car_index: int16('Always null: these rows are about no one car') };
  return { packet_format, session_uid, session_time_seconds, frame, ...car, ...rest };
}

/** The tables of the lists among some items. */
function listTables(items: readonly Item[]): TableName[] {
  return items.flatMap((item) => {
    if (!('items' in item)) return [];
    return [...(item.is === 'list' && item.table ? [item.table] : []), ...listTables(item.items)];
  });
}

/** The columns are gathered when first asked for, so that a run on another format does not pay for them. */
function lazyTable(table: TableName): Table {
  const [name, meaning] = [`f1_${table.name}`, table.meaning];
  let columns: ColumnSpecs | undefined;
  return {
    name,
    meaning,
    get columns() {
      columns ??= defineTable(name, meaning, 'binary', gather(table)).columns;
      return columns;
    },
  };
}

export const F1_KINDS: readonly Kind[] = PACKETS.map((packet) => ({
  names: [packet.name, String(packet.id)],
  tables: [packet, ...listTables(packet.items)].map(({ name }) => `f1_${name}`),
}));

/** By name, without `f1_`. */
export const F1_TABLES: Readonly<Record<string, Table>> = Object.fromEntries(
  [...new Set(PACKETS.flatMap((packet) => [packet, ...listTables(packet.items)]))].map((table) => [
    table.name,
    lazyTable(table),
  ]),
);
