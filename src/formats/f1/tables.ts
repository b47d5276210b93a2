/** The tables, gathered from the layouts: each has every column that any year gives it. */
import { bool, type ColumnSpec, type ColumnType, enumeration, int16 } from '../../tables/column.ts';
import { defineTable, type Table } from '../../tables/table.ts';
import { layoutsOf } from './catalogue.ts';
import type { Placed } from './layout.ts';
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
export function columnsOf({ name, meaning, wire }: Placed): [string, ColumnSpec][] {
  if (wire.codes) {
    const code: [string, ColumnSpec] = [`${name}_code`, { type: wire.type, meaning: `The game's number for ${name}` }];
    return [[name, enumeration(meaning, wire.codes.labels)], ...(wire.bytes > 0 ? [code] : [])];
  }
  const unit = UNITS.find(([ending]) => name.endsWith(ending))?.[1];
  return [[name, { type: wire.type, meaning, unit, required: wire.required }]];
}

/** Adds a year's fields that are not yet among `columns`, each after the column that it follows in that year. */
function merge(columns: [string, ColumnSpec][], fields: readonly Placed[]): void {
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

function declare(name: string, meaning: string, gathered: [string, ColumnSpec][]): Table {
  const { packet_format, session_uid, session_time_seconds, frame, car_index, ...rest } = Object.fromEntries(gathered);
  const car: Record<string, ColumnSpec> = car_index
    ? { car_index, is_player: bool("The car is the player's") }
    : { car_index: int16('Always null: these rows are about no one car') };
  const keys = { packet_format, session_uid, session_time_seconds, frame, ...car };
  return defineTable(`f1_${name}`, meaning, 'binary', { ...keys, ...rest });
}

function gather(): Map<string, Table> {
  const gathered = new Map<string, { meaning: string; columns: [string, ColumnSpec][] }>();
  // The newest year goes first, so that its order of columns wins.
  for (const { table, fields } of YEARS.toReversed()
    .flatMap(layoutsOf)
    .flatMap(({ rows }) => rows)) {
    const entry = gathered.get(table.name) ?? { meaning: table.meaning, columns: [] };
    gathered.set(table.name, entry);
    merge(entry.columns, fields);
  }
  return new Map([...gathered].map(([name, { meaning, columns }]) => [name, declare(name, meaning, columns)]));
}

/** By name, without `f1_`. */
export const F1_TABLES: Readonly<Record<string, Table>> = Object.fromEntries(gather());
