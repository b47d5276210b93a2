/** Decides which messages pass `--from`, `--until`, `--bbox`, `--ids` and `--types`. */
import type { Format } from '../formats/format.ts';
import type { MessageLog } from '../formats/message-log.ts';
import type { TableBatch } from '../formats/sink.ts';
import type { ColumnData } from '../tables/batch.ts';
import { columnNamed } from '../tables/gather.ts';
import { stringAt, textOf } from '../tables/strings.ts';
import { microsOf, type SelectOptions } from './options.ts';

/** A message has one of these flags if any of its rows does. */
const [LISTED_ID, LISTED_TYPE, OUTSIDE] = [1, 2, 4];

/** A column of ids as numbers. Those that are text are hex addresses. */
export function idNumbers({ values, strings }: ColumnData): (row: number) => number {
  if (!strings) return (row) => values[row];
  const numbers = Float64Array.from({ length: strings.offsets.length - 1 }, (_, index) =>
    Number.parseInt(textOf(stringAt(strings, index)), 16),
  );
  return (row) => numbers[values[row]];
}

/** Whether a position is inside a box, or on its edge. */
export function boxTest(box: NonNullable<SelectOptions['bbox']>): (longitude: number, latitude: number) => boolean {
  const [west, south, east, north] = box;
  const spans = (x: number) => (west <= east ? x >= west && x <= east : x >= west || x <= east);
  // 180 and -180 are one meridian.
  return (x, y) => y >= south && y <= north && (spans(x) || (Math.abs(x) === 180 && spans(-x)));
}

export class MessageFilter {
  private readonly format: Format;
  private readonly period: readonly [from: number, until: number] | undefined;
  private readonly box: SelectOptions['bbox'];
  private readonly ids: ReadonlySet<number> | undefined;
  private readonly kinds: Format['kinds'] | undefined;

  constructor(format: Format, { from, until, bbox, ids, types }: SelectOptions) {
    const isHex = format.tables[0].columns[format.idColumn].type === 'text';
    this.format = format;
    this.period = from || until ? [from ? microsOf(from) : -Infinity, until ? microsOf(until) : Infinity] : undefined;
    this.box = bbox;
    this.ids = ids && new Set(ids.map((id) => (isHex ? Number.parseInt(String(id), 16) : Number(id))));
    this.kinds = types && format.kinds.filter(({ names }) => names.some((name) => types.includes(name)));
  }

  /** For each message, 1 if it passes. */
  apply(tables: readonly TableBatch[], log: MessageLog): Uint8Array {
    const flags = new Uint8Array(log.count);
    for (const table of tables) {
      const messages = log.messagesOf(table.schema.name);
      const mark = (flag: number, test: ((row: number) => boolean) | undefined) => {
        for (let row = 0; test && row < table.batch.rows; row++) if (test(row)) flags[messages[row]] |= flag;
      };
      mark(LISTED_ID, this.hasId(table));
      mark(LISTED_TYPE, this.hasType(table));
      mark(OUTSIDE, this.isOutside(table));
    }
    const { period } = this;
    const wanted = (this.ids ? LISTED_ID : 0) | (this.kinds ? LISTED_TYPE : 0);
    for (let message = 0; message < log.count; message++) {
      const time = log.times[message];
      flags[message] = Number(flags[message] === wanted && (!period || (time >= period[0] && time < period[1])));
    }
    return flags;
  }

  private hasId({ schema, batch }: TableBatch) {
    const { ids } = this;
    const column = columnNamed(schema, batch, this.format.idColumn);
    if (!ids || !column) return undefined;
    const idOf = idNumbers(column);
    return (row: number) => column.valid[row] === 1 && ids.has(idOf(row));
  }

  private hasType({ schema, batch }: TableBatch) {
    const { kinds } = this;
    if (!kinds) return undefined;
    const column = columnNamed(schema, batch, this.format.kindColumn);
    if (!column) return kinds.some(({ tables }) => tables?.includes(schema.name)) ? () => true : undefined;
    const values = new Set(kinds.map(({ value }) => value));
    return (row: number) => column.valid[row] === 1 && values.has(column.values[row]);
  }

  private isOutside({ schema, batch }: TableBatch) {
    const [latitude, longitude] = ['latitude', 'longitude'].map((name) => columnNamed(schema, batch, name));
    if (!this.box || !latitude || !longitude) return undefined;
    const isInside = boxTest(this.box);
    return (row: number) => {
      if (latitude.valid[row] === 0 || longitude.valid[row] === 0) return false;
      return !isInside(longitude.values[row], latitude.values[row]);
    };
  }
}
