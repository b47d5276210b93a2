/** From the schema of one input to the schema that Spark reads, and from each of its arrays to the new one. */
import { Data, DataType, type Dictionary, Field, Map_, Struct } from 'apache-arrow';
import { explain, WakelineError } from '../../errors.ts';
import { withChildren } from '../../parquet/restore-schema.ts';
import { cellsOf } from '../../verify/cells.ts';
import { arrowColumn, valueType } from '../arrow-columns.ts';
import { type Column, type Placed, place } from '../column.ts';
import { firstSafe, waryOfOldDates } from '../rules.ts';
import type { Versions } from '../versions.ts';
import { build } from './build.ts';
import { type Change, LossError } from './change.ts';
import { withPlainEntries } from './dictionary.ts';
import { type Lose, type Mend, mendOf } from './mends.ts';
import { mendNames } from './names.ts';

export interface Step {
  readonly field: Field;
  readonly apply: (data: Data) => Data;
}

const withMembers = (data: Data, type: DataType, children: Data[]) =>
  new Data(type, data.offset, data.length, data.nullCount, data, children);

export class Plan {
  /** One for each top-level column. */
  readonly steps: readonly Step[];
  readonly changes: Change[] = [];
  /** The columns in which a date was seen that is old enough for the calendar to matter. */
  readonly oldDates = new Set<Placed>();
  private readonly file: string;
  private readonly versions: Versions;
  private readonly allowLoss: boolean;

  /** `columns` are as stored, and `fields` as decoded. */
  constructor(
    source: { name: string; columns: readonly Column[]; fields: readonly Field[] },
    { versions, allowLoss }: { versions: Versions; allowLoss: boolean },
  ) {
    this.file = source.name;
    this.versions = versions;
    this.allowLoss = allowLoss;
    this.steps = this.members(source.fields, source.columns);
  }

  /** Adds the changes that give the file its table's schema. A column that is renamed twice is listed once. */
  include(changes: readonly Change[]): void {
    for (const change of changes) {
      const earlier = this.changes.findIndex(({ kind, column }) => kind === 'name' && column === change.column);
      if (change.kind === 'name' && earlier >= 0) this.changes.splice(earlier, 1);
      if (change.kind !== 'name' || change.from !== change.to) this.changes.push(change);
    }
  }

  private members(fields: readonly Field[], columns: readonly Column[], parent?: Placed): Step[] {
    if (fields.length !== columns.length) {
      throw new WakelineError('input', `Cannot repair ${this.file}: "${parent?.path}" is nested in an unknown way.`);
    }
    const placed = place(columns, parent);
    return mendNames(placed, this.versions).map((name, i) => {
      const column = placed[i];
      if (name !== column.name) this.changes.push({ kind: 'name', column: column.path, from: column.name, to: name });
      const step = this.step(fields[i].clone({ name }), column);
      return step.field.type.children ? step : this.watched(step, column);
    });
  }

  private step(field: Field, column: Placed): Step {
    const mend = mendOf(column, valueType(field), this.versions);
    if (mend) return this.mended(field, column, mend);
    const { type } = field;
    if (DataType.isDictionary(type)) return this.dictionary(field, type, column);
    if (!type.children?.length) return { field, apply: (data) => data };

    const isMap = DataType.isMap(type);
    const steps = this.members(isMap ? type.children[0].type.children : type.children, column.children, column);
    const fields = steps.map((step) => step.field);
    const applied = (data: Data, to: DataType) =>
      withMembers(
        data,
        to,
        steps.map(({ apply }, i) => apply(data.children[i])),
      );
    if (!isMap) {
      const to = withChildren(type, fields);
      return { field: field.clone({ type: to }), apply: (data) => applied(data, to) };
    }
    const entries = new Struct<{ key: DataType; value: DataType }>(fields);
    const to = new Map_(new Field('key_value', entries, false));
    return {
      field: field.clone({ type: to }),
      apply: (data) => withMembers(data, to, [applied(data.children[0], entries)]),
    };
  }

  private dictionary(field: Field, type: Dictionary, { path, kind, children }: Placed): Step {
    if (children.length > 0) {
      const cause = `it is a dictionary of ${kind}s, which Parquet cannot hold. Write it without the dictionary.`;
      throw new WakelineError('input', `Cannot repair column "${path}" of ${this.file}: ${cause}`);
    }
    return withPlainEntries(field, type);
  }

  private mended(from: Field, column: Placed, { to, convert }: Mend): Step {
    const metadata = new Map([...from.metadata].filter(([key]) => !key.startsWith('ARROW:extension:')));
    const field = new Field(from.name, to, from.nullable, metadata);
    const after = arrowColumn(field);
    const was = column.meant ?? (column.kind === 'uuid' ? undefined : column.extension) ?? column.spelt;
    const change: Change = { kind: 'type', column: column.path, from: was, to: after.spelt };
    // Seconds that Parquet holds as milliseconds only go back to how they were stored.
    if ((['kind', 'unit', 'bits', 'precision'] as const).some((part) => after[part] !== column[part]))
      this.changes.push(change);

    const lose: Lose = (example) => {
      if (!this.allowLoss) throw new LossError(this.file, change, example());
      if (!change.loss && !this.changes.includes(change)) this.changes.push(change);
      change.loss ??= { values: 0, example: example() };
      change.loss.values++;
    };
    const apply = (data: Data) => {
      const cells = cellsOf(data);
      try {
        return build(to, data.length, (row) => {
          const cell = cells(row);
          return cell === null ? null : convert(cell, lose);
        });
      } catch (error) {
        throw explain('input', `Cannot repair column "${column.path}" of ${this.file}`, error);
      }
    };
    return { field, apply };
  }

  /** Looks for old dates in the values, because statistics may be missing. */
  private watched(step: Step, column: Placed): Step {
    const after = arrowColumn(step.field);
    const limit = firstSafe(after);
    const matters = column.kind === 'int96' || waryOfOldDates(after).some((one) => this.versions.includes(one));
    if (limit === undefined || !matters) return step;
    const apply = (from: Data) => {
      const data = step.apply(from);
      const cells = cellsOf(data);
      let row = this.oldDates.has(column) ? data.length : 0;
      while (row < data.length && !(((cells(row) as bigint | number | null) ?? limit) < limit)) row++;
      if (row < data.length) this.oldDates.add(column);
      return data;
    };
    return { ...step, apply };
  }
}
