import { KernelMemory } from '../../kernel/memory.ts';
import type { Table } from '../../tables/table.ts';
import type { MessageLog } from '../message-log.ts';
import type { Sink } from '../sink.ts';
import { ApplicationQueues } from './application-queues.ts';
import { Queue } from './kernel.ts';
import * as at from './memory-map.ts';
import { type Condition, type MessageLayout, possibleRows, type RowLayout } from './messages/fields.ts';
import { HEADER, LAYOUTS } from './messages/layouts.ts';
import { type RowSource, TableWriter } from './table-writer.ts';
import { MESSAGES } from './tables.ts';

/** The distinct layouts. A layout's index here is the number of its queue. */
const DISTINCT_LAYOUTS = [...new Set(Object.values(LAYOUTS))].filter((layout) => layout !== undefined);

/** Turns the listed messages into rows, a table at a time, as their layouts say. */
export class RowWriter {
  private readonly sink: Sink;
  private readonly memory = KernelMemory.get();
  /**
   * In the order in which the layouts name them. A message's raw records are stored in the first table that it has a
   * row in.
   */
  private readonly tables: TableWriter[];
  private readonly applicationQueues = new ApplicationQueues();
  /** The numbers of the applications' queues, which follow those of the layouts. */
  private readonly queueOfForm = new Map<RowLayout, number>();

  constructor(sink: Sink) {
    this.sink = sink;
    for (let type = 0; type < at.TYPES; type++) {
      const layout = LAYOUTS[type];
      if (layout) this.memory.words[(at.QUEUE_OF_TYPE >> 2) + type] = DISTINCT_LAYOUTS.indexOf(layout);
    }
    const only = sink.options.table;
    const sources = new Map<Table, RowSource[]>();
    for (const [index, layout] of DISTINCT_LAYOUTS.entries()) {
      for (const row of only === MESSAGES.name ? [asOneRow(layout)] : possibleRows(layout)) {
        const { table, when, sections } = row;
        if ((only ?? table.name) !== table.name) continue;
        const isApplication = table !== MESSAGES && !layout.rows.includes(row);
        const queue = isApplication ? DISTINCT_LAYOUTS.length + this.queueOfForm.size : index;
        if (isApplication) this.queueOfForm.set(row, queue);
        const [first, ...rest] = sections;
        const source = { queue, when, sections: [{ fields: { ...HEADER, ...first.fields } }, ...rest] };
        sources.set(table, [...(sources.get(table) ?? []), source]);
      }
    }
    this.tables = [...sources].map(([table, own]) => new TableWriter(sink, table, own));
  }

  write(messages: number): void {
    const { sink } = this;
    const { words } = this.memory;
    const queues = this.queues();
    let stored = 0;
    for (const table of this.tables) stored += table.write(queues);
    sink.count(stored, true);
    sink.count(words[at.RECORD_COUNT >> 2] - stored, false);
    if (sink.log) this.log(sink.log, messages);
  }

  /** The queues that have messages, each at its number. */
  private queues(): (Queue | undefined)[] {
    const { applicationQueues, queueOfForm } = this;
    const queues = new Array<Queue | undefined>(DISTINCT_LAYOUTS.length + queueOfForm.size);
    applicationQueues.clear();
    for (const [index, { applications }] of DISTINCT_LAYOUTS.entries()) {
      const count = this.memory.words[(at.QUEUE_COUNTS >> 2) + index];
      if (count === 0) continue;
      const queue = new Queue(at.QUEUES + index * at.QUEUE_BYTES, count);
      queues[index] = queue;
      if (!applications || queueOfForm.size === 0) continue;
      for (const [form, own] of applicationQueues.split(queue, applications)) {
        const number = queueOfForm.get(form);
        if (number !== undefined) queues[number] = own;
      }
    }
    return queues;
  }

  private log(log: MessageLog, messages: number): void {
    const { words, doubles } = this.memory;
    const logged = new Int32Array(messages);
    for (let message = 0; message < messages; message++) {
      const storedRecords = -words[(at.RECORD_COUNTS >> 2) + message];
      if (storedRecords < 0) continue;
      logged[message] = log.count;
      log.open(doubles[(at.TIMES >> 3) + message]);
      log.addRecords(storedRecords);
    }
    for (const table of this.tables) table.logRows(log, logged);
  }
}

/** A message's row in `ais_messages`. Its application adds nothing to it. */
function asOneRow({ rows }: MessageLayout): RowLayout {
  const sections = rows.flatMap((row) =>
    row.sections.map(({ fields, when }) => ({ fields, when: both(row.when, when) })),
  );
  return { table: MESSAGES, sections };
}

const both = (a?: Condition, b?: Condition): Condition | undefined =>
  a && b ? (payload) => a(payload) && b(payload) : (a ?? b);
