import { BytesBuilder, type ColumnBuilder, TextBuilder } from '../../tables/column-builders.ts';
import type { Queue } from './kernel.ts';
import type { Condition, Field, Section } from './messages/fields.ts';
import { computedFiller, type Filler, lookupFiller, numberFiller, positionFillers } from './number-fields.ts';
import type { Payload } from './payload.ts';

type Columns = Readonly<Record<string, ColumnBuilder | undefined>>;
type Reader = (payload: Payload, row: number) => void;

/** Reads one section of a layout into the columns of one table. It passes over fields that have no column there. */
export class SectionReader {
  /** The messages that wait for their numbers, and what reads those for each column. */
  readonly queue: Queue;
  readonly fillers = new Map<ColumnBuilder, Filler>();
  private readonly when: Condition | undefined;
  private readonly texts: Reader[] = [];

  constructor({ fields, when }: Section, columns: Columns, queue: Queue, payload: Payload) {
    this.when = when;
    this.queue = queue;
    for (const [name, field] of Object.entries(fields)) {
      const column = columns[name];
      if (field && column) this.bind(field, column, columns, payload);
    }
  }

  /** Reads the texts at once, and queues the message for its numbers. `staged` is its place among the new rows. */
  read(payload: Payload, row: number, staged: number): void {
    if (this.when !== undefined && !this.when(payload)) return;
    const { texts } = this;
    this.queue.push(payload.origin, payload.length, staged);
    for (let i = 0; i < texts.length; i++) texts[i](payload, row);
  }

  private bind(field: Field, column: ColumnBuilder, columns: Columns, payload: Payload): void {
    switch (field.kind) {
      case 'number':
        this.fillers.set(column, numberFiller(field));
        return;
      case 'lookup':
        this.fillers.set(column, lookupFiller(field));
        return;
      case 'position': {
        const [north, east] = positionFillers(field.layout);
        this.fillers.set(column, north).set(columns[field.longitude] ?? misfit(), east);
        return;
      }
      case 'computed':
        if (field.spell) this.texts.push(speltReader(field.compute, field.spell, as(TextBuilder, column)));
        else this.fillers.set(column, computedFiller(field.compute, payload));
        return;
      case 'text':
        this.texts.push(textReader(field.runs, as(TextBuilder, column)));
        return;
      case 'bytes':
        this.texts.push(bytesReader(field, as(BytesBuilder, column)));
    }
  }
}

function misfit(): never {
  throw new TypeError('A field does not fit its column');
}

const as = <B>(kind: new () => B, column: unknown): B => (column instanceof kind ? column : misfit());

function textReader(runs: (Field & { kind: 'text' })['runs'], column: TextBuilder): Reader {
  return (payload, row) => {
    let end = 0;
    for (let i = 0; i < runs.length; i++) end = payload.readText(runs[i][0], runs[i][1], end);
    const length = payload.trimText(end);
    if (length > 0) column.setBytes(row, payload.scratch, 0, length);
  };
}

function bytesReader({ offset, trailer }: Field & { kind: 'bytes' }, column: BytesBuilder): Reader {
  return (payload, row) =>
    column.setBytes(row, payload.scratch, 0, payload.readBytes(offset, payload.length - trailer));
}

function speltReader(
  compute: (payload: Payload) => number,
  spell: (key: number) => string,
  column: TextBuilder,
): Reader {
  return (payload, row) => {
    const key = compute(payload);
    if (!Number.isNaN(key)) column.setKey(row, key, spell);
  };
}
