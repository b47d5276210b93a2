/** Works out, from a packet's declaration, where each column of each table lies in one year's bytes. */
import { CAR_SLOTS, type Field, type Item, type List, type Packet, type TableName, type Union } from './declare.ts';
import { HEADER } from './packets/header.ts';
import type { Wire } from './wire.ts';
import { inYear } from './years.ts';

/** One array in a packet. */
export interface Dimension {
  readonly length: number;
  readonly isCars: boolean;
  /** The field that counts the entries in use. */
  readonly count?: PlacedField;
  /** The fields that are zero in an unused entry. */
  readonly evidence: PlacedField[];
}

/** A field, with its offset in the packet worked out. */
export interface PlacedField {
  readonly name: string;
  readonly meaning: string;
  readonly wire: Wire;
  /** Its offset in the packet, in the first entry of each array around it. */
  readonly at: number;
  /** How far it moves with each entry of those arrays. */
  readonly strides: Map<Dimension, number>;
  /** The innermost array around it. */
  readonly within?: Dimension;
  /** The field that `wire.from` names. */
  readonly from?: PlacedField;
  /** It is there only if these letters stand at this offset. */
  readonly when?: { readonly at: number; readonly letters: string };
}

/** The rows that a packet gives one table: one for each combination of entries in `dimensions`, outermost first. */
export interface PacketRowLayout {
  readonly table: TableName;
  readonly dimensions: Dimension[];
  readonly fields: PlacedField[];
}

export interface Layout {
  readonly bytes: number;
  /** The offset of the packet id. */
  readonly idAt: number;
  /** The packet's own table comes first. */
  readonly rows: readonly PacketRowLayout[];
}

interface Scope {
  readonly rows: PacketRowLayout;
  readonly around: readonly Dimension[];
  readonly columnar?: Dimension;
  readonly when?: PlacedField['when'];
}

const LETTERS_BYTES = 4;

class Placer {
  readonly rows: PacketRowLayout[];
  readonly idAt: number;
  at = 0;
  private readonly year: number;
  private readonly placed: PlacedField[] = [];
  private readonly header: readonly PlacedField[];

  constructor(packet: Packet, year: number) {
    this.year = year;
    this.rows = [{ table: packet, dimensions: [], fields: [] }];
    const scope = { rows: this.rows[0], around: [] };
    this.items(HEADER, scope);
    // The id only chooses the table, so it is no column.
    const { fields } = scope.rows;
    const id = fields.findIndex(({ name }) => name === 'packet_id');
    this.idAt = fields.splice(id, 1)[0].at;
    this.header = [...fields];
    this.items(packet.items, scope);
  }

  private items(items: readonly Item[], scope: Scope): void {
    for (const item of items) {
      if (!('is' in item)) this.field(item, scope);
      else if (item.is === 'list') this.list(item, scope);
      else if (item.is === 'union') this.union(item, scope);
      else if (this.year >= item.first && this.year <= item.last) this.items(item.items, scope);
    }
  }

  private field([name, wires, meaning]: Field, { rows, around, columnar, when }: Scope): void {
    const wire = 'encoding' in wires ? wires : inYear(wires, this.year);
    if (!wire) return;
    const from = this.named(wire.from);
    const strides = new Map(columnar ? [[columnar, wire.bytes]] : []);
    const placed = { name, meaning, wire, at: from?.at ?? this.at, strides, within: around.at(-1), from, when };
    this.placed.push(placed);
    rows.fields.push(placed);
    if (!from && !wire.shared) this.at += wire.bytes * (columnar?.length ?? 1);
  }

  private list(list: List, scope: Scope): void {
    const length = typeof list.length === 'number' ? list.length : (inYear(list.length, this.year) ?? 0);
    const isCars = list.length === CAR_SLOTS;
    const dimension: Dimension = { length, isCars, count: this.named(list.count), evidence: [] };
    const rows = list.table ? this.table(list.table, scope) : scope.rows;
    rows.dimensions.push(dimension);

    const [start, firstField] = [this.at, this.placed.length];
    const columnar = list.columnar ? dimension : undefined;
    this.items(list.items, { rows, around: [...scope.around, dimension], columnar });
    const inside = this.placed.slice(firstField).filter(({ from }) => !from);
    dimension.evidence.push(...inside.filter(({ name }) => list.evidence?.(name)));
    if (columnar) return;
    const stride = this.at - start;
    for (const { strides } of inside) strides.set(dimension, stride);
    this.at = start + stride * length;
  }

  private table(table: TableName, { rows, around }: Scope): PacketRowLayout {
    const car = rows.fields.filter(({ name, within }) => name === 'car_index' && within === around.at(-1));
    this.rows.push({ table, dimensions: [...around], fields: [...this.header, ...car] });
    return this.rows[this.rows.length - 1];
  }

  private union({ variants }: Union, scope: Scope): void {
    const start = this.at;
    let end = start;
    for (const [letters, items] of Object.entries(variants)) {
      this.at = start;
      this.items(items, { ...scope, when: { at: start - LETTERS_BYTES, letters } });
      end = Math.max(end, this.at);
    }
    this.at = end;
  }

  private named(name: string | undefined): PlacedField | undefined {
    if (name === undefined) return undefined;
    const found = this.placed.find((field) => field.name === name);
    if (!found) throw new TypeError(`No field ${name} comes before its use`);
    return found;
  }
}

export function layOut(packet: Packet, year: number): Layout {
  const { at, idAt, rows } = new Placer(packet, year);
  return { bytes: at, idAt, rows };
}
