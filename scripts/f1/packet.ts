/** Makes packets from column values, by the decoder's own layouts. */
import { layoutsOf } from '../../src/formats/f1/catalogue.ts';
import type { Layout, PlacedField } from '../../src/formats/f1/layout.ts';
import { F1_TABLES } from '../../src/formats/f1/tables.ts';

/** By column name. An enumeration takes its label, or a number under its `_code` name. Null is "not available". */
export type Values = Readonly<Record<string, number | string | boolean | null>>;

interface Slot {
  readonly field: PlacedField;
  /** For each array around the field, outermost first. */
  readonly strides: readonly number[];
}

export class PacketBuilder {
  readonly bytes: Buffer;
  private readonly view: DataView;
  private readonly year: number;
  private readonly layout: Layout;
  private readonly slots = new Map<string, Map<string, Slot[]>>();
  private letters = '';

  /** `name` is that of the packet's own table, without `f1_`. */
  constructor(year: number, name: string) {
    const id = layoutsOf(year).findIndex(({ rows }) => rows[0].table.name === name);
    if (id < 0) throw new Error(`${year} has no ${name} packet`);
    this.year = year;
    this.layout = layoutsOf(year)[id];
    this.bytes = Buffer.alloc(this.layout.bytes);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
    this.bytes[this.layout.idAt] = id;
    for (const { table, dimensions, fields } of this.layout.rows) {
      // A column that this year lacks has no slot, and its value is left out.
      const slots = new Map(Object.keys(F1_TABLES[table.name].columns).map((column) => [column, [] as Slot[]]));
      for (const field of fields.filter(({ wire, from }) => wire.bytes > 0 && !from)) {
        const slot = { field, strides: dimensions.map((dimension) => field.strides.get(dimension) ?? 0) };
        slots.get(field.name)?.push(slot);
        if (field.wire.codes) slots.get(`${field.name}_code`)?.push(slot);
      }
      this.slots.set(table.name, slots);
    }
    this.set({ packet_format: year, packet_version: 1, game_year: year % 100, secondary_player_car_index: null });
  }

  /** Sets columns of the packet's own table, in one entry of each array. An event's `event_code` comes first. */
  set(values: Values, first = 0, second = 0): this {
    return this.setIn(this.layout.rows[0].table.name, values, first, second);
  }

  /** As `set`, for another table. If this year's packet gives that table no rows, nothing is set. */
  setIn(table: string, values: Values, first = 0, second = 0): this {
    const slots = this.slots.get(table);
    if (!slots) return this;
    if (typeof values.event_code === 'string') this.letters = values.event_code;
    for (const name in values) {
      const found = slots.get(name);
      if (!found) throw new Error(`f1_${table} has no column ${name}`);
      for (const { field, strides } of found) {
        if (field.when && field.when.letters !== this.letters) continue;
        this.write(field, field.at + first * (strides[0] ?? 0) + second * (strides[1] ?? 0), values[name]);
      }
    }
    return this;
  }

  private write(field: PlacedField, at: number, value: Values[string]): void {
    const { bytes, view } = this;
    const { encoding, divisor = 1 } = field.wire;
    if (encoding === 'uid') bytes.writeBigUInt64LE(BigInt(value ?? 0), at);
    else if (encoding === 'utf8') bytes.fill(0, at, at + field.wire.bytes).write(`${value}`, at, field.wire.bytes);
    else if (encoding === 'f32') view.setFloat32(at, Number(value), true);
    else if (encoding === 'f64') view.setFloat64(at, Number(value), true);
    else {
      const number = Math.round((typeof value === 'number' ? value : this.numberOf(field, at, value)) * divisor);
      if (encoding === 'u32') view.setUint32(at, number, true);
      else if (field.wire.bytes === 1) bytes[at] = number;
      else view.setUint16(at, encoding === 'minutes' ? number % 60_000 : number, true);
      if (encoding === 'minutes') bytes[at + 2] = number / 60_000;
    }
  }

  private numberOf({ name, wire }: PlacedField, at: number, value: string | boolean | null): number {
    if (value === null) return wire.none ?? 255;
    if (typeof value === 'boolean') {
      // Flags can share a byte, so this one adds its bit to those that are there.
      const bits = wire.lookup?.indexOf(Number(value)) ?? 0;
      return bits > 0 ? bits | this.bytes[at] : wire.lookup?.[this.bytes[at]] === Number(value) ? this.bytes[at] : 0;
    }
    const label = wire.codes?.labels.indexOf(value) ?? -1;
    const code = label < 0 ? -1 : (wire.codes?.indices[this.year].indexOf(label) ?? -1);
    if (code < 0) throw new Error(`${name} has no label ${value} in ${this.year}`);
    return code;
  }
}
