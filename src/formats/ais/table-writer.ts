import { KernelMemory, Scratch } from '../../kernel/memory.ts';
import {
  type BytesBuilder,
  type ColumnBuilder,
  DoubleBuilder,
  type TextBuilder,
} from '../../tables/column-builders.ts';
import { NewRows } from '../../tables/new-rows.ts';
import { LENGTH_BYTES } from '../../tables/strings.ts';
import type { Table } from '../../tables/table.ts';
import type { MessageLog } from '../message-log.ts';
import type { Sink, Target } from '../sink.ts';
import { readData, SectionReaders } from './field-readers.ts';
import { aisKernel, type Queue } from './kernel.ts';
import * as at from './memory-map.ts';
import type { Condition, Section } from './messages/fields.ts';
import { Payload } from './payload.ts';
import { NONE } from './record.ts';
import type { RADIO } from './tables.ts';

/** The messages of one queue for which `when` holds give a row each. A message has at most one row in a table. */
export interface RowSource {
  readonly queue: number;
  readonly when: Condition | undefined;
  readonly sections: readonly Section[];
}

const CHANNEL_CODES = 256;

/** Adds the listed messages' rows to one table, and fills them a column at a time. */
export class TableWriter {
  private readonly sink: Sink;
  private readonly table: Table;
  private readonly sources: readonly RowSource[];
  private readonly kernel = aisKernel();
  private readonly memory = KernelMemory.get();
  private readonly payload = new Payload(this.memory.view);
  /** A section is bound to its columns when it is first met. */
  private readonly readers = new Map<Section, SectionReaders>();
  /** If the sink keeps a log: the message of each row that is yet to be logged. */
  private unlogged: Int32Array | undefined;

  constructor(sink: Sink, table: Table, sources: readonly RowSource[]) {
    this.sink = sink;
    this.table = table;
    this.sources = sources;
  }

  /** Writes the rows. Returns the number of records that they store and that no earlier table has stored. */
  write(queues: readonly (Queue | undefined)[]): number {
    const { kernel, sink } = this;
    const scratch = new Scratch();
    const selected: { queue: Queue; sections: readonly Section[] }[] = [];
    for (const { queue: number, when, sections } of this.sources) {
      const all = queues[number];
      const queue = all && this.select(all, when, scratch);
      if (queue && queue.count > 0) selected.push({ queue, sections });
    }
    if (selected.length === 0) return 0;
    for (const { queue } of selected) kernel.mark(queue.address, queue.count);
    const count = kernel.numberRows();
    const target = sink.target(this.table);
    const rows = new NewRows(target.builder.addRows(count) - count, count, scratch);

    const parts: [Queue, SectionReaders][] = [];
    for (const { queue, sections } of selected) {
      kernel.assignRows(queue.address, queue.count);
      for (const section of sections) {
        const own = this.select(queue, section.when, scratch);
        if (own.count > 0) parts.push([own, this.readersOf(section, target)]);
      }
    }
    for (const [queue, { early }] of parts) for (const read of early) read(queue, rows);
    this.fillReception(target, rows);
    if (sink.keepRaw && target.common.raw) this.fillRaw(target.common.raw, rows);
    rows.close();
    for (const [queue, { late }] of parts) for (const read of late) read(queue, rows);
    fillData(parts, rows);
    target.common.input.setText(rows.first, sink.input);
    target.common.input.repeat(rows.first, rows.first + count);

    if (sink.log) this.unlogged = this.memory.words.slice(at.MESSAGE_OF_ROW >> 2, (at.MESSAGE_OF_ROW >> 2) + count);
    return kernel.takeRecords(count);
  }

  /** `logged` has each listed message's number in the log. */
  logRows(log: MessageLog, logged: Int32Array): void {
    const messages = this.unlogged;
    if (!messages) return;
    this.unlogged = undefined;
    const target = this.sink.target(this.table);
    const first = target.builder.rows - messages.length;
    for (let i = 0; i < messages.length; i++) log.addRows(target, first + i, first + i + 1, logged[messages[i]]);
  }

  private select(queue: Queue, when: Condition | undefined, scratch: Scratch): Queue {
    if (!when) return queue;
    const { payload } = this;
    return queue.filter(scratch.take(queue.count * at.ENTRY_BYTES), (entry) => {
      queue.visit(entry, payload);
      return when(payload);
    });
  }

  private readersOf(section: Section, { columns }: Target): SectionReaders {
    const readers = this.readers.get(section) ?? new SectionReaders(section, columns);
    this.readers.set(section, readers);
    return readers;
  }

  private fillReception({ common, columns }: Target, rows: NewRows): void {
    const { bytes, words } = this.memory;
    const radio = columns as Target<typeof RADIO>['columns'];
    const gather = (column: ColumnBuilder, list: number) => {
      const { values, valid } = rows.cells(column);
      this.kernel.gather(rows.count, values, valid, list, column instanceof DoubleBuilder);
    };
    const gatherIfUsed = (column: ColumnBuilder, list: number) => {
      if (words[(list + at.IS_USED) >> 2] !== 0) gather(column, list);
    };
    gather(common.received_at, at.TIMES);
    if (this.sink.keepRaw) gather(common.input_offset, at.OFFSETS);
    gather(radio.payload_bits, at.LENGTHS);
    gather(radio.own_station, at.OWN_STATIONS);
    if (this.sink.options.estimateTimes) gather(radio.time_estimated, at.ESTIMATED);
    gatherIfUsed(radio.relayed_at, at.RELAY_TIMES);
    gatherIfUsed(radio.signal_dbm, at.SIGNALS);
    gatherIfUsed(radio.slot_number, at.SLOTS);
    gatherIfUsed(radio.arrival_seconds, at.ARRIVALS);

    this.fillLabels(common.source, rows, at.SOURCES, words[at.SOURCE_COUNT >> 2], (source) => {
      const name = (at.SOURCE_NAMES >> 2) + 2 * source;
      return common.source.indexOf(bytes, words[name], words[name + 1]);
    });
    this.fillLabels(radio.channel, rows, at.CHANNELS, CHANNEL_CODES, (code) =>
      radio.channel.indexOfKey(code, String.fromCharCode),
    );
  }

  /**
   * Fills a text column. `list` has a key below `keys` for each message, and `indexOf` is called once for each distinct
   * key.
   */
  private fillLabels(column: TextBuilder, rows: NewRows, list: number, keys: number, indexOf: (key: number) => number) {
    const { words } = this.memory;
    const { values, valid } = rows.cells(column);
    words.fill(NONE, at.LOOKUP >> 2, (at.LOOKUP >> 2) + keys);
    for (let row = 0; ; ) {
      row = this.kernel.fillLabels(row, rows.count, values, valid, list);
      if (row === rows.count) return;
      const key = words[(list >> 2) + words[(at.MESSAGE_OF_ROW >> 2) + row]];
      words[(at.LOOKUP >> 2) + key] = indexOf(key);
    }
  }

  private fillRaw(column: BytesBuilder, rows: NewRows): void {
    const { values, valid } = rows.cells(column);
    const { list } = column;
    rows.addStrings(list, this.kernel.textBytes(rows.count) + LENGTH_BYTES * rows.count, (to, ends, offset) =>
      this.kernel.gatherRaw(rows.count, values, valid, list.count, to, ends, offset),
    );
  }
}

function fillData(parts: readonly [Queue, SectionReaders][], { first }: NewRows): void {
  const all = parts.flatMap(([queue, { data }]) => data.map(([column, field]) => ({ column, queue, field })));
  for (const column of new Set(all.map((part) => part.column))) {
    readData(
      column,
      all.filter((part) => part.column === column),
      first,
    );
  }
}
