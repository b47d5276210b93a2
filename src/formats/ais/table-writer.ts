import type { BytesBuilder, ColumnBuilder, TextBuilder } from '../../tables/column-builders.ts';
import type { Sink, Target } from '../sink.ts';
import type { SectionReader } from './field-reader.ts';
import { Kernel, type Queue } from './kernel.ts';
import * as at from './memory-map.ts';
import type { Filler } from './number-fields.ts';
import { NONE } from './record.ts';
import type { RADIO } from './tables.ts';

/** For each station or channel, its index in the column that is being filled. */
const known = new Int32Array(at.CAPACITY);
const CHANNEL_CODES = 256;

/** Fills the new rows of one table, a column at a time. */
export class TableWriter {
  readonly target: Target;
  /** For each new row: its message, whether it holds that message's records, and its place among the new rows. */
  readonly rows: Queue;
  private readonly sink: Sink;
  private readonly kernel = Kernel.get();
  private readonly channel: TextBuilder;
  private readonly queues: Queue[] = [];
  private readonly fillers = new Map<ColumnBuilder, { queue: Queue; fill: Filler }[]>();

  constructor(sink: Sink, target: Target, rows: Queue) {
    this.sink = sink;
    this.target = target;
    this.rows = rows;
    this.queues.push(rows);
    const radio = target.columns as Target<typeof RADIO>['columns'];
    this.channel = radio.channel;
    const listed = (column: ColumnBuilder, list: number) =>
      this.addFiller(column, rows, ({ address, count }) => this.kernel.run.gather(address, count, list));
    listed(target.common.received_at, at.TIMES);
    if (sink.keepRaw) listed(target.common.input_offset, at.OFFSETS);
    listed(radio.payload_bits, at.LENGTHS);
    listed(radio.own_station, at.OWN_STATIONS);
    listed(radio.relayed_at, at.RELAY_TIMES);
    listed(radio.signal_dbm, at.SIGNALS);
    listed(radio.slot_number, at.SLOTS);
    listed(radio.arrival_seconds, at.ARRIVALS);
  }

  addSection({ queue, fillers }: SectionReader): void {
    this.queues.push(queue);
    for (const [column, fill] of fillers) this.addFiller(column, queue, fill);
  }

  flush(): void {
    const { count } = this.rows;
    if (count === 0) return;
    const { builder, common } = this.target;
    const first = builder.rows - count;
    for (const [column, fillers] of this.fillers) {
      if (!fillers.some(isWaiting)) continue;
      this.kernel.run.clearColumn(count);
      for (const { queue, fill } of fillers) if (queue.count > 0) fill(queue);
      this.kernel.copyColumn(at.STAGED, count, column, first);
    }
    this.fillLabels(common.source, first, at.SOURCES, this.kernel.words[at.SOURCE_COUNT >> 2], this.setSource);
    this.fillLabels(this.channel, first, at.CHANNELS, CHANNEL_CODES, this.setChannel);
    common.input.setText(first, this.sink.input);
    common.input.repeat(first, builder.rows);
    if (this.sink.keepRaw && common.raw) this.fillRaw(common.raw, first);
    for (const queue of this.queues) queue.count = 0;
  }

  private addFiller(column: ColumnBuilder, queue: Queue, fill: Filler): void {
    this.fillers.set(column, [...(this.fillers.get(column) ?? []), { queue, fill }]);
  }

  /** `list` has a key below `keys` for each message. `set` is called once a key. */
  private fillLabels(column: TextBuilder, first: number, list: number, keys: number, set: SetLabel): void {
    const { rows } = this;
    const { words } = this.kernel;
    const { values, valid } = column;
    known.fill(NONE, 0, keys);
    for (let entry = 0, row = first; entry < rows.count; entry++, row++) {
      const key = words[(list >> 2) + rows.get(entry, 0)];
      if (key === NONE) continue;
      if (known[key] === NONE) {
        set(column, row, key);
        known[key] = values[row];
      }
      values[row] = known[key];
      valid[row] = 1;
    }
  }

  private readonly setSource: SetLabel = (column, row, source) => {
    const { bytes, words } = this.kernel;
    const name = (at.SOURCE_NAMES >> 2) + 2 * source;
    column.setBytes(row, bytes, words[name], words[name + 1]);
  };

  private readonly setChannel: SetLabel = (column, row, code) => column.setKey(row, code, String.fromCharCode);

  private fillRaw(column: BytesBuilder, first: number): void {
    const { run, bytes, words } = this.kernel;
    const { list } = column;
    const { address, count } = this.rows;
    const made = run.gatherRaw(address, count, list.count);
    if (made === 0) return;
    const ends = words.subarray(at.RAW_ENDS >> 2, (at.RAW_ENDS >> 2) + made);
    list.addAll(bytes.subarray(at.RAW, at.RAW + ends[made - 1]), ends);
    this.kernel.copyColumn(at.STAGED, count, column, first);
  }
}

type SetLabel = (column: TextBuilder, row: number, key: number) => void;

const isWaiting = ({ queue }: { queue: Queue }): boolean => queue.count > 0;
