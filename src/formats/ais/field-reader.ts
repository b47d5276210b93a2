import {
  BytesBuilder,
  type ColumnBuilder,
  DoubleBuilder,
  IntBuilder,
  TextBuilder,
} from '../../tables/column-builders.ts';
import type { Condition, Field, Section } from './messages/fields.ts';
import { Bits, Queue, readDoubles, readInts, readLookup, readPositions } from './number-fields.ts';
import { MAX_KEPT_MESSAGES, type Payload } from './payload.ts';

type Columns = Readonly<Record<string, ColumnBuilder | undefined>>;
type Reader = (payload: Payload, row: number) => void;

/** Reads one section of a layout into the columns of one table. It passes over fields that have no column there. */
export class SectionReader {
  private readonly when: Condition | undefined;
  private readonly queue: Queue;
  /** Numbers are read in `flush`, and the other fields at once. */
  private readonly numbers: ((queue: Queue) => void)[] = [];
  private readonly others: Reader[] = [];

  constructor({ fields, when }: Section, columns: Columns, payload: Payload) {
    this.when = when;
    this.queue = new Queue(payload.view, MAX_KEPT_MESSAGES);
    for (const [name, field] of Object.entries(fields)) {
      const column = columns[name];
      if (field && column) this.bind(field, column, columns);
    }
  }

  /** The payload must keep the message's bits until `flush`. */
  read(payload: Payload, row: number): void {
    if (this.when !== undefined && !this.when(payload)) return;
    const { queue, others } = this;
    const at = 3 * queue.count++;
    queue.entries[at] = payload.origin;
    queue.entries[at + 1] = payload.length;
    queue.entries[at + 2] = row;
    for (let i = 0; i < others.length; i++) others[i](payload, row);
  }

  flush(): void {
    const { queue, numbers } = this;
    if (queue.count === 0) return;
    for (let i = 0; i < numbers.length; i++) numbers[i](queue);
    queue.count = 0;
  }

  private bind(field: Field, column: ColumnBuilder, columns: Columns): void {
    switch (field.kind) {
      case 'number': {
        const bits = new Bits(field);
        if (column instanceof DoubleBuilder) this.numbers.push((queue) => readDoubles(queue, bits, column));
        else this.numbers.push((queue) => readInts(queue, bits, as(IntBuilder, column)));
        return;
      }
      case 'lookup': {
        const bits = new Bits({ ...field, signed: false });
        const numbers = column instanceof DoubleBuilder ? column : as(IntBuilder, column);
        this.numbers.push((queue) => readLookup(queue, bits, field.values, numbers));
        return;
      }
      case 'position': {
        const [north, east] = [as(DoubleBuilder, column), as(DoubleBuilder, columns[field.longitude])];
        this.numbers.push((queue) => readPositions(queue, field.layout, north, east));
        return;
      }
      case 'computed':
        this.others.push(computedReader(field.compute, column, field.spell));
        return;
      case 'text':
        this.others.push(textReader(field.runs, as(TextBuilder, column)));
        return;
      case 'bytes': {
        const data = as(BytesBuilder, column);
        this.others.push((payload, row) =>
          data.setBytes(row, payload.scratch, 0, payload.readBytes(field.offset, payload.length - field.trailer)),
        );
      }
    }
  }
}

function as<B>(kind: new () => B, column: unknown): B {
  if (column instanceof kind) return column;
  throw new TypeError('A field does not fit its column');
}

function textReader(runs: (Field & { kind: 'text' })['runs'], column: TextBuilder): Reader {
  return (payload, row) => {
    let end = 0;
    for (let i = 0; i < runs.length; i++) end = payload.readText(runs[i][0], runs[i][1], end);
    const length = payload.trimText(end);
    if (length > 0) column.setBytes(row, payload.scratch, 0, length);
  };
}

function computedReader(
  compute: (payload: Payload) => number,
  column: ColumnBuilder,
  spell?: (key: number) => string,
): Reader {
  if (column instanceof DoubleBuilder) return (payload, row) => column.setKnown(row, compute(payload));
  const ints = as(IntBuilder, column);
  return (payload, row) => {
    const value = compute(payload);
    if (Number.isNaN(value)) return;
    if (spell && ints instanceof TextBuilder) ints.setKey(row, value, spell);
    else ints.set(row, value);
  };
}
