import type { Sink, Target } from '../sink.ts';
import { SectionReader } from './field-reader.ts';
import { Kernel, Queue } from './kernel.ts';
import * as at from './memory-map.ts';
import type { Condition, MessageLayout, RowLayout } from './messages/fields.ts';
import { HEADER, LAYOUTS } from './messages/layouts.ts';
import { Payload } from './payload.ts';
import { TableWriter } from './table-writer.ts';
import { MESSAGES } from './tables.ts';

interface BoundRow {
  readonly when: Condition | undefined;
  readonly table: TableWriter;
  readonly sections: readonly SectionReader[];
}

/** Turns the listed messages into rows, as their layouts say. */
export class RowWriter {
  private readonly sink: Sink;
  private readonly kernel = Kernel.get();
  private readonly payload = new Payload();
  private readonly tables = new Map<Target, TableWriter>();
  /** A layout is bound to its tables when it is first met. Several types may share one. */
  private readonly byLayout = new Map<MessageLayout | undefined, BoundRow[]>();
  private readonly byType = new Array<BoundRow[] | undefined>(64).fill(undefined);
  private queuesEnd = at.QUEUES;

  constructor(sink: Sink) {
    this.sink = sink;
  }

  write(messages: number): void {
    for (let message = 0; message < messages; message++) this.addRows(message);
    for (const table of this.tables.values()) table.flush();
  }

  private addRows(message: number): void {
    const { payload, sink } = this;
    const { words, doubles } = this.kernel;
    payload.origin = words[(at.ORIGINS >> 2) + message];
    payload.length = doubles[(at.LENGTHS >> 3) + message] | 0;
    const type = payload.unsigned(0, 6);
    const rows = this.byType[type] ?? this.bind(type);
    let isKept = false;
    for (let i = 0; i < rows.length; i++) {
      const { when, table, sections } = rows[i];
      if (when !== undefined && !when(payload)) continue;
      const row = table.target.builder.addRow();
      const staged = table.rows.count;
      table.rows.push(message, isKept ? 0 : 1, staged);
      for (let j = 0; j < sections.length; j++) sections[j].read(payload, row, staged);
      if (!isKept) sink.log?.open(doubles[(at.TIMES >> 3) + message]);
      sink.log?.addRows(table.target, row, row + 1);
      isKept = true;
    }
    sink.count(words[(at.RECORD_COUNTS >> 2) + message], isKept);
  }

  private bind(type: number): BoundRow[] {
    const layout = LAYOUTS[type];
    const rows = layout && this.sink.options.table === MESSAGES.name ? [asOneRow(layout)] : (layout?.rows ?? []);
    const bound = this.byLayout.get(layout) ?? rows.flatMap((row) => this.bindRow(row));
    this.byLayout.set(layout, bound);
    this.byType[type] = bound;
    return bound;
  }

  private bindRow({ table, when, sections: [first, ...rest] }: RowLayout): BoundRow[] {
    const target = this.sink.target(table);
    if (!target.wanted) return [];
    const writer = this.tables.get(target) ?? new TableWriter(this.sink, target, this.newQueue());
    this.tables.set(target, writer);
    const sections = [{ fields: { ...HEADER, ...first.fields } }, ...rest].map(
      (section) => new SectionReader(section, target.columns, this.newQueue(), this.payload),
    );
    for (const section of sections) writer.addSection(section);
    return [{ when, table: writer, sections }];
  }

  private newQueue(): Queue {
    this.queuesEnd += at.QUEUE_BYTES;
    if (this.queuesEnd > at.TEXT) throw new RangeError('The layouts have more sections than there are queues');
    return new Queue(this.queuesEnd - at.QUEUE_BYTES);
  }
}

/** A message's row in `ais_messages`. Rows that only some messages give, as weather does, add nothing to it. */
function asOneRow({ rows }: MessageLayout): RowLayout {
  return { table: MESSAGES, sections: rows.filter(({ when }) => !when).flatMap(({ sections }) => sections) };
}
