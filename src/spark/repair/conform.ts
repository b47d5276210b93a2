/**
 * Converts the repaired columns of one file to the common schema of its table: reorders, renames, casts, and adds
 * missing columns as nulls.
 */
import { Data, DataType, Field } from 'apache-arrow';
import { spellType } from '../../tables/type-spelling.ts';
import { type Cell, cellsOf, childRange, showCell } from '../../verify/cells.ts';
import { valueType } from '../arrow-columns.ts';
import { build, nulls } from './build.ts';
import type { Change } from './change.ts';
import { converter, familyOf } from './common-type.ts';
import type { Step } from './plan.ts';
import { decimalText } from './text.ts';
import { ConflictError, type Member, outerTypeName, type Unified, withChildFields } from './unify.ts';

/**
 * One column of the table. `make` builds it from the file's arrays at the same level of nesting, which have `length`
 * rows.
 */
export interface Conformed {
  readonly field: Field;
  readonly make: (arrays: readonly Data[], length: number) => Data;
}

export class Conformer {
  readonly changes: Change[] = [];
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** The top-level columns, or those nested in the one at the path `parent`. */
  columns(columns: readonly Unified[], parent?: string): Conformed[] {
    const own = columns.flatMap(({ members }) => members.get(this.file) ?? []);
    if (own.some(({ index }, i) => index !== i)) {
      const listed = (members: Member[]) => members.map(({ column }) => column.name).join(', ');
      const from = listed(own.toSorted((a, b) => a.index - b.index));
      this.changes.push({ kind: 'order', ...(parent !== undefined && { column: parent }), from, to: listed(own) });
    }
    return columns.map((unified): Conformed => {
      const member = unified.members.get(this.file);
      if (member) {
        const { field, apply } = this.step(member, unified);
        return { field, make: (arrays) => apply(arrays[member.index]) };
      }
      const { field } = unified;
      const column = parent === undefined ? field.name : `${parent}.${field.name}`;
      this.changes.push({ kind: 'added', column, from: 'missing', to: `${spellType(field.type)}, all null` });
      return { field, make: (_, length) => nulls(field.type, length) };
    });
  }

  private step(member: Member, unified: Unified): Step {
    const [from, to, { path: column, name, parents }] = [member.field, unified.field, member.column];
    const isNamed = (parents.at(-1)?.kind ?? 'struct') === 'struct';
    if (isNamed && from.name !== to.name) this.changes.push({ kind: 'name', column, from: name, to: to.name });
    if (from.nullable !== to.nullable)
      this.changes.push({ kind: 'nullable', column, from: 'required', to: 'optional' });
    const isAlike = outerTypeName(from) === outerTypeName(to);
    if (!isAlike) this.changes.push({ kind: 'type', column, from: outerTypeName(from), to: outerTypeName(to) });

    const metadata = isAlike ? from.metadata : new Map([...from.metadata].filter(([key]) => !key.startsWith('ARROW:')));
    const fieldOf = (type: DataType) => new Field(to.name, type, to.nullable, metadata);
    if (to.type.children && familyOf(from.type) === familyOf(to.type)) return this.nested(member, unified, fieldOf);
    if (isAlike) return { field: fieldOf(from.type), apply: (data) => data };
    return { field: fieldOf(to.type), apply: this.cast(member, unified) };
  }

  private nested(member: Member, { field, children }: Unified, fieldOf: (type: DataType) => Field): Step {
    const below = this.columns(children, member.column.path);
    const fields = below.map((child) => child.field);
    const type = withChildFields(field.type, fields);
    const rebuilt = (data: Data, to: DataType): Data => {
      const arrays = DataType.isMap(to)
        ? [rebuilt(data.children[0], to.children[0].type)]
        : below.map(({ make }) => make(data.children, data.length));
      if (data.typeId === to.typeId) return new Data(to, data.offset, data.length, data.nullCount, data, arrays);
      // A large or fixed-size list becomes a plain one.
      const offsets = new Int32Array(data.length + 1).map((_, row) => childRange(data, row)[0]);
      return new Data(to, data.offset, data.length, data.nullCount, [offsets, undefined, data.nullBitmap], arrays);
    };
    return { field: fieldOf(type), apply: (data) => rebuilt(data, type) };
  }

  private cast(member: Member, { field: { type: to }, members }: Unified): Step['apply'] {
    const from = valueType(member.field);
    const convert = converter(from, to);
    const conflict = (cell: Cell): never => {
      // The error names a second file: the one whose type forced the choice of a type that cannot hold this value.
      const scale = ({ field }: Member) => (valueType(field) as { scale?: number }).scale;
      const others = [...members.values()].filter((other) => other !== member);
      const cause =
        others.find(({ field }) => spellType(valueType(field)) === spellType(to)) ??
        others.find((other) =>
          DataType.isDecimal(to) ? scale(other) === to.scale : DataType.isFloat(valueType(other.field)),
        ) ??
        others[0];
      const value = DataType.isDecimal(from) ? decimalText(cell as bigint, from.scale) : showCell(cell, from);
      throw new ConflictError(member, cause, `The first has ${value}, which ${spellType(to)} cannot hold exactly`);
    };
    return (data) => {
      if (DataType.isNull(from) || data.nullCount === data.length) return nulls(to, data.length);
      const cells = cellsOf(data);
      return build(to, data.length, (row) => {
        const cell = cells(row);
        return cell === null ? null : (convert(cell) ?? conflict(cell));
      });
    };
  }
}
