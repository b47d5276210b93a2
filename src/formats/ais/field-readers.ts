/**
 * Reads a field of many messages in one loop, which costs far less than reading many fields of one message. Numbers
 * and text are the kernel's work. The few fields that a layout computes, and binary data, are read here.
 */
import { KernelMemory } from '../../kernel/memory.ts';
import { BytesBuilder, type ColumnBuilder, DoubleBuilder, TextBuilder } from '../../tables/column-builders.ts';
import type { NewRows } from '../../tables/new-rows.ts';
import { aisKernel, type Queue } from './kernel.ts';
import { LOOKUP, WINDOW_BYTES } from './memory-map.ts';
import { type Field, type NumberField, positionFields, type Section } from './messages/fields.ts';
import { MAX_PAYLOAD_CHARACTERS, Payload } from './payload.ts';

type Columns = Readonly<Record<string, ColumnBuilder | undefined>>;
type FieldOf<K extends Field['kind']> = Extract<Field, { kind: K }>;

/** Fills the cells of a queue's messages. */
export type FieldReader = (queue: Queue, rows: NewRows) => void;

/** A section's readers for the columns of one table. Fields that have no column there are skipped. */
export class SectionReaders {
  /** These write to `rows.cells`. */
  readonly early: FieldReader[] = [];
  /** These write to the builders, once the new rows are closed. */
  readonly late: FieldReader[] = [];
  /**
   * A column of bytes must be filled in row order, so the table writer reads these fields for all sections together.
   */
  readonly data: [BytesBuilder, FieldOf<'bytes'>][] = [];

  constructor({ fields }: Section, columns: Columns) {
    for (const [name, field] of Object.entries(fields)) if (field) this.bind(name, field, columns);
  }

  private bind(name: string, field: Field, columns: Columns): void {
    const column = columns[name];
    if (!column) return;
    if (field.kind === 'position') {
      const [latitude, longitude] = positionFields(field.layout);
      this.bind(name, latitude, columns);
      this.bind(field.longitude, longitude, columns);
    } else if (field.kind === 'number') this.early.push(numberReader(field, column));
    else if (field.kind === 'lookup') this.early.push(lookupReader(field, column));
    else if (field.kind === 'text') this.late.push(textReader(field, as(TextBuilder, column)));
    else if (field.kind === 'computed') this.late.push(computedReader(field, column));
    else this.data.push([as(BytesBuilder, column), field]);
  }
}

function as<B>(kind: new () => B, column: unknown): B {
  if (column instanceof kind) return column;
  throw new TypeError('A field does not fit its column');
}

const WIDEST = 2 ** 30;

const rangeOf = ({ signed, min = signed ? -WIDEST : 0, max = WIDEST - 1 }: NumberField) => [min, max];

function numberReader(field: NumberField, column: ColumnBuilder): FieldReader {
  const { readInts, readDoubles, addNumbers, dropOutside } = aisKernel();
  const { offset, width, signed, bias = 0, divisor = 1, plus, onlyIf } = field;
  const [min, max] = rangeOf(field);
  const [otherMin, otherMax] = rangeOf(onlyIf ?? field);
  const isDouble = column instanceof DoubleBuilder;
  return ({ address, count }, rows) => {
    const { values, valid } = rows.cells(column);
    if (isDouble) readDoubles(address, count, values, valid, offset, width, signed, min, max, bias, divisor);
    else readInts(address, count, values, valid, offset, width, signed, min, max, bias);
    if (plus !== undefined) addNumbers(address, count, values, plus, width);
    if (onlyIf) dropOutside(address, count, valid, onlyIf.offset, onlyIf.width, onlyIf.signed, otherMin, otherMax);
  };
}

function lookupReader({ offset, width, values: table }: FieldOf<'lookup'>, column: ColumnBuilder): FieldReader {
  const { readLookups } = aisKernel();
  const { doubles } = KernelMemory.get();
  return ({ address, count }, rows) => {
    const { values, valid } = rows.cells(column);
    doubles.set(table, LOOKUP >> 3);
    readLookups(address, count, values, valid, offset, width, column instanceof DoubleBuilder);
  };
}

/** Each character of text comes from one byte of input, and the message list holds less input than this. */
const MAX_TEXT_BYTES = 3 * WINDOW_BYTES;

function textReader({ runs: [run, more = [0, 0]] }: FieldOf<'text'>, column: TextBuilder): FieldReader {
  const { readTexts } = aisKernel();
  const { bytes, words, view } = KernelMemory.get();
  const payload = new Payload(view);
  return (queue, { first, scratch }) => {
    const { address, count } = queue;
    const [texts, ends] = [scratch.take(Math.min(count * (run[1] + more[1]), MAX_TEXT_BYTES)), scratch.take(4 * count)];
    readTexts(address, count, texts, ends, run[0], run[1], more[0], more[1]);
    for (let entry = 0, start = texts; entry < count; entry++) {
      const end = words[(ends >> 2) + entry];
      if (end > start) column.setBytes(first + queue.visit(entry, payload), bytes, start, end);
      start = end;
    }
  };
}

function computedReader({ compute, spell }: FieldOf<'computed'>, column: ColumnBuilder): FieldReader {
  const payload = new Payload(KernelMemory.get().view);
  const texts = spell && as(TextBuilder, column);
  return (queue, { first }) => {
    for (let entry = 0; entry < queue.count; entry++) {
      const row = first + queue.visit(entry, payload);
      const value = compute(payload);
      if (Number.isNaN(value)) continue;
      if (texts && spell) texts.setKey(row, value, spell);
      else column.set(row, value);
    }
  };
}

const DATA = new Uint8Array(MAX_PAYLOAD_CHARACTERS);

/** Fills a column of bytes from several queues, each with the field that its messages have. */
export function readData(
  column: BytesBuilder,
  parts: readonly { readonly queue: Queue; readonly field: FieldOf<'bytes'> }[],
  first: number,
): void {
  const payload = new Payload(KernelMemory.get().view);
  const next = parts.map(() => 0);
  for (;;) {
    // Each queue is in the order of its rows, so the next row is the first of some queue.
    let part = -1;
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < parts.length; i++) {
      const row = next[i] < parts[i].queue.count ? parts[i].queue.visit(next[i], payload) : least;
      if (row < least) part = i;
      least = Math.min(least, row);
    }
    if (part < 0) return;
    const { queue, field } = parts[part];
    queue.visit(next[part]++, payload);
    column.setBytes(first + least, DATA, 0, payload.readBytes(field.offset, payload.length - field.trailer, DATA));
  }
}
