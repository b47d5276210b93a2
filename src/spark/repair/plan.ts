/**
 * Plans the repair of one file: the schema that Spark can read, and a function for each column that converts its
 * arrays.
 */
import { Binary, Data, DataType, Dictionary, Field, Map_, Struct, Utf8, Vector } from 'apache-arrow';
import { explain, WakelineError } from '../../errors.ts';
import { withChildren } from '../../parquet/restore-schema.ts';
import { cellsOf } from '../../verify/cells.ts';
import { arrowColumn, valueType } from '../arrow-columns.ts';
import { type Column, type ColumnAtPath, withPaths } from '../column.ts';
import { firstSafeDate, versionsRefusingOldDates } from '../rules.ts';
import type { Versions } from '../versions.ts';
import { build } from './build.ts';
import { type Change, LossError } from './change.ts';
import { repairNames } from './names.ts';
import { type ReportLoss, type TypeFix, typeFixFor } from './type-fixes.ts';

export interface Step {
  readonly field: Field;
  readonly apply: (data: Data) => Data;
}

const withMembers = (data: Data, type: DataType, children: Data[]) =>
  new Data(type, data.offset, data.length, data.nullCount, data, children);

/**
 * parquet-wasm cannot write a dictionary of views, which is how polars saves a categorical, and it spoils one of
 * fixed-size binary. Spark reads the plain types as the same.
 */
function withPlainEntries(field: Field, { dictionary: from, indices, id, isOrdered }: Dictionary): Step {
  const isBytes = DataType.isBinaryView(from) || DataType.isFixedSizeBinary(from);
  if (!isBytes && !DataType.isUtf8View(from)) return { field, apply: (data) => data };
  const plain: DataType = isBytes ? new Binary() : new Utf8();
  const type = new Dictionary(plain, indices, id, isOrdered);
  // Batches mostly share one dictionary.
  let last: { from?: Vector; to?: Vector } = {};
  const apply = (data: Data) => {
    if (data.dictionary !== last.from) {
      const chunks = data.dictionary?.data.map((chunk) => build(plain, chunk.length, cellsOf(chunk)));
      last = { from: data.dictionary, to: chunks && new Vector(chunks) };
    }
    return new Data(type, data.offset, data.length, data.nullCount, data, [], last.to);
  };
  return { field: field.clone({ type }), apply };
}

export class Plan {
  /** One for each top-level column. */
  readonly steps: readonly Step[];
  readonly changes: Change[] = [];
  /** The columns in which a date was seen that is old enough for the calendar to matter. */
  readonly oldDates = new Set<ColumnAtPath>();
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

  private members(fields: readonly Field[], columns: readonly Column[], parent?: ColumnAtPath): Step[] {
    if (fields.length !== columns.length) {
      throw new WakelineError('input', `Cannot repair ${this.file}: "${parent?.path}" is nested in an unknown way.`);
    }
    const placed = withPaths(columns, parent);
    return repairNames(placed, this.versions).map((name, i) => {
      const column = placed[i];
      if (name !== column.name) this.changes.push({ kind: 'name', column: column.path, from: column.name, to: name });
      const step = this.step(fields[i].clone({ name }), column);
      return step.field.type.children ? step : this.watchForOldDates(step, column);
    });
  }

  private step(field: Field, column: ColumnAtPath): Step {
    const fix = typeFixFor(column, valueType(field), this.versions);
    if (fix) return this.repaired(field, column, fix);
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

  private dictionary(field: Field, type: Dictionary, { path, kind, children }: ColumnAtPath): Step {
    if (children.length > 0) {
      const cause = `it is a dictionary of ${kind}s, which Parquet cannot hold. Write it without the dictionary.`;
      throw new WakelineError('input', `Cannot repair column "${path}" of ${this.file}: ${cause}`);
    }
    return withPlainEntries(field, type);
  }

  private repaired(from: Field, column: ColumnAtPath, { to, convert }: TypeFix): Step {
    const metadata = new Map([...from.metadata].filter(([key]) => !key.startsWith('ARROW:extension:')));
    const field = new Field(from.name, to, from.nullable, metadata);
    const after = arrowColumn(field);
    const was = column.arrowTypeName ?? (column.kind === 'uuid' ? undefined : column.extension) ?? column.typeName;
    const change: Change = { kind: 'type', column: column.path, from: was, to: after.typeName };
    // Seconds that Parquet holds as milliseconds only go back to how they were stored.
    if ((['kind', 'unit', 'bits', 'precision'] as const).some((part) => after[part] !== column[part]))
      this.changes.push(change);

    const reportLoss: ReportLoss = (example) => {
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
          return cell === null ? null : convert(cell, reportLoss);
        });
      } catch (error) {
        throw explain('input', `Cannot repair column "${column.path}" of ${this.file}`, error);
      }
    };
    return { field, apply };
  }

  /** Looks for old dates in the values, because statistics may be missing. */
  private watchForOldDates(step: Step, column: ColumnAtPath): Step {
    const after = arrowColumn(step.field);
    const limit = firstSafeDate(after);
    const matters =
      column.kind === 'int96' || versionsRefusingOldDates(after).some((one) => this.versions.includes(one));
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
