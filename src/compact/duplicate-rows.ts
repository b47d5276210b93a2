/**
 * Finds the rows of duplicate messages in a whole dataset. Only a few numbers for each row are sorted, three times:
 *
 *   1. By reception (see `row-keys.ts`), which brings one message's rows together from all tables.
 *   2. By content and time, which puts copies of a message next to each other.
 *   3. By row number, so that the duplicates can be dropped while the files are read in order.
 */

import { ROW_KEYS } from '../convert/rewrite/row-keys.ts';
import { byName, NumberSorter } from '../sort/number-sorter.ts';
import type { SortSpace } from '../sort/sorter.ts';
import type { Batch } from '../tables/batch.ts';

/**
 * The columns of the second sort. `low` and `high` are the hash of the row's whole message, and `message` is the number
 * of that message's first row. Only the first row has the message's count in `records`.
 */
const MESSAGE_KEYS = ['low', 'high', 'time', 'message', 'records', 'row'] as const;

/**
 * How a row relates to its message:
 * - `part`: one of a message's rows, which may be in several tables.
 * - `message`: a whole message, made from one record.
 * - `point`: one point of a document, such as a trace. It counts as a record only if it holds the document in `raw`.
 */
export type RowKind = 'part' | 'message' | 'point';

type MessageRow = Record<'low' | 'high' | 'time' | 'records' | 'row', number>;

type Dropped = Record<'row' | 'records', Float64Array>;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * Splits rows that have the same reception into messages. Usually they are one message. If the same input was converted
 * n times, every distinct row appears a multiple of n times, and they are split into n copies.
 */
function copiesIn(rows: MessageRow[]): MessageRow[][] {
  if (rows.length === 1) return [rows];
  const byContent = new Map<string, MessageRow[]>();
  for (const row of rows) {
    const key = `${row.low} ${row.high}`;
    if (!byContent.get(key)?.push(row)) byContent.set(key, [row]);
  }
  const equals = [...byContent.values()];
  const count = equals.reduce((divisor, { length }) => gcd(length, divisor), 0);
  return Array.from({ length: count }, (_, copy) =>
    equals.flatMap((same) => same.slice((copy * same.length) / count, ((copy + 1) * same.length) / count)),
  );
}

export class DuplicateRows {
  private readonly window: number;
  private readonly receptions: NumberSorter<(typeof ROW_KEYS)[number] | 'row'>;
  private readonly messages: NumberSorter<(typeof MESSAGE_KEYS)[number]>;
  private readonly dropped: NumberSorter<'row' | 'records'>;
  private pending: AsyncIterator<Dropped> | undefined;
  private block: Dropped = { row: new Float64Array(0), records: new Float64Array(0) };
  private at = 0;

  /** `window` is in microseconds. */
  constructor(window: number, space: SortSpace) {
    // Each sort is read while the next is filled, so each gets half of the memory.
    const half = { ...space, bytes: space.bytes / 2 };
    this.window = window;
    this.receptions = new NumberSorter([...ROW_KEYS, 'row'], ['receptionLow', 'receptionHigh'], half);
    this.messages = new NumberSorter(MESSAGE_KEYS, ['low', 'high', 'time', 'message'], half);
    this.dropped = new NumberSorter(['row', 'records'], ['row'], half);
  }

  /** Takes a batch of `ROW_KEYS`, whose first row has the number `first`. */
  async add(batch: Batch, first: number, kind: RowKind): Promise<void> {
    const { receptionLow, receptionHigh, low, high, time, records } = byName(ROW_KEYS, batch);
    for (let i = 0, row = first; i < batch.rows; i++, row++) {
      if (Number.isNaN(time[i])) continue;
      if (kind === 'part')
        this.receptions.push(receptionLow[i], receptionHigh[i], low[i], high[i], time[i], records[i], row);
      else this.messages.push(low[i], high[i], time[i], row, kind === 'message' ? 1 : Math.min(1, records[i]), row);
    }
    await this.receptions.flush();
    await this.messages.flush();
  }

  /**
   * Decides which messages are duplicates, and calls `onDrop` with the number of each of their rows. The earliest copy
   * is kept, and so is the next copy that comes more than the window after the last kept one.
   */
  async findDuplicates(onDrop: (row: number) => void): Promise<void> {
    await this.joinRows();
    const kept = { low: 0, high: 0, time: Number.NEGATIVE_INFINITY, message: -1 };
    for await (const { low, high, time, message, records, row } of this.messages.sorted()) {
      for (let i = 0; i < row.length; i++) {
        if (low[i] !== kept.low || high[i] !== kept.high || time[i] - kept.time > this.window) {
          kept.low = low[i];
          kept.high = high[i];
          kept.time = time[i];
          kept.message = message[i];
        } else if (message[i] !== kept.message) {
          this.dropped.push(row[i], records[i]);
          onDrop(row[i]);
        }
      }
      await this.dropped.flush();
    }
    this.pending = this.dropped.sorted();
  }

  /**
   * Returns a 1 for each duplicate among `count` rows starting at row `first`, and how many records they stand for.
   * Call it after `findDuplicates`, with rising row numbers.
   */
  async flagsFor(first: number, count: number): Promise<{ flags: Uint8Array; records: number }> {
    const flags = new Uint8Array(count);
    let records = 0;
    for (;;) {
      const { row } = this.block;
      for (; this.at < row.length && row[this.at] < first + count; this.at++) {
        flags[row[this.at] - first] = 1;
        records += this.block.records[this.at];
      }
      const next = this.at < row.length ? undefined : await this.pending?.next();
      if (!next || next.done) return { flags, records };
      this.block = next.value;
      this.at = 0;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.receptions, this.messages, this.dropped].map((sorter) => sorter.close()));
  }

  private async joinRows(): Promise<void> {
    let rows: MessageRow[] = [];
    let [lastLow, lastHigh] = [0, 0];
    for await (const { receptionLow, receptionHigh, low, high, time, records, row } of this.receptions.sorted()) {
      for (let i = 0; i < row.length; i++) {
        if (receptionLow[i] !== lastLow || receptionHigh[i] !== lastHigh) {
          for (const copy of copiesIn(rows)) this.addMessage(copy);
          rows = [];
          lastLow = receptionLow[i];
          lastHigh = receptionHigh[i];
        }
        rows.push({ low: low[i], high: high[i], time: time[i], records: records[i], row: row[i] });
      }
      await this.messages.flush();
    }
    for (const copy of copiesIn(rows)) this.addMessage(copy);
  }

  private addMessage(rows: readonly MessageRow[]): void {
    let [low, high, records] = [0, 0, 0];
    for (const one of rows) {
      low = (low + one.low) | 0;
      high = (high + one.high) | 0;
      records += one.records;
    }
    const [{ time, row: first }] = rows;
    // A dataset without `raw` does not say how many records a message had, so it counts as one.
    for (const { row } of rows) this.messages.push(low, high, time, first, row === first ? records || 1 : 0, row);
  }
}
