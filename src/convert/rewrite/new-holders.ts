/**
 * For each dropped row that holds a document in `raw`, finds the new holder: the document's earliest row that stays.
 * All rows of a document have the same `input` and `input_offset`, so sorting a few numbers for each row brings them
 * together.
 */

import type { DataFile } from '../../dataset/commit.ts';
import { inputsNamed, runsWithin } from '../../dataset/provenance.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { joinTimes, mayHold, NO_TIMES } from '../../dataset/times.ts';
import { memoized } from '../../memoized.ts';
import { NumberSorter } from '../../sort/number-sorter.ts';
import type { SortSpace } from '../../sort/sorter.ts';
import { columnNamed } from '../../tables/gather.ts';
import { stringAt, textOf } from '../../tables/strings.ts';
import { hashRows } from '../shape/row-hashes.ts';
import type { FileRows } from './rewriter.ts';

export interface RowPlace {
  readonly file: DataFile;
  readonly row: number;
}

/**
 * The columns that are sorted. `low` and `high` are a hash of the input's name and the offset.
 *
 * That alone may not identify a document, because inputs can share a name: an `aircraft.json` that is converted every
 * minute is a new input each time. `input`, a number for each input, tells them apart. A sorted file does not record
 * each row's input, so there the times do it: a holder's `from` and `until` span the inputs that it may come from, and
 * a candidate's are both its own time.
 */
const KEYS = ['low', 'high', 'from', 'until', 'role', 'input', 'file', 'row'] as const;
/**
 * The `role` of a row: a dropped holder, or a row that stays and could take its record. Holders sort first in a tie.
 */
const [HOLDER, CANDIDATE] = [0, 1];
/** The `input` of a row in a sorted file, which does not record it. */
const UNKNOWN = -1;
/** The time that is used for undated rows, so that they sort last. */
const UNDATED = Number.POSITIVE_INFINITY;

interface Holder extends RowPlace {
  readonly input: number;
  readonly until: number;
}

/** The first and the last time that the rows of these inputs can have. */
function periodOf(ids: readonly string[], { index }: Snapshot): [from: number, until: number] {
  const ranges = ids.flatMap((id) => index.owner(id)?.times ?? []);
  if (ranges.length < Math.max(1, ids.length)) return [Number.NEGATIVE_INFINITY, UNDATED];
  const { first, last, undated } = ranges.reduce(joinTimes, NO_TIMES);
  return [first ?? UNDATED, undated > 0 ? UNDATED : (last ?? UNDATED)];
}

export async function* findNewHolders(
  groups: AsyncIterable<FileRows>,
  drop: (rows: FileRows) => Uint8Array,
  snapshot: Snapshot,
  space: SortSpace,
): AsyncGenerator<[holder: RowPlace, newHolder: RowPlace]> {
  const sorter = new NumberSorter(KEYS, ['low', 'high', 'from', 'role'], space);
  const files: DataFile[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (id: string) => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;

  function add(rows: FileRows): void {
    const { file, schema, batch, first } = rows;
    const [raw, times, names] = ['raw', 'received_at', 'input'].map((name) => columnNamed(schema, batch, name));
    if (!raw || !times || !names?.strings) return;
    if (files.at(-1) !== file) files.push(file);
    const { strings } = names;
    const dropped = drop(rows);
    const hashes = hashRows(schema, batch, schema.name, ({ name }) => name === 'input' || name === 'input_offset');
    const { index } = snapshot;
    const named = memoized(String, (label: number) =>
      inputsNamed(file, textOf(stringAt(strings, label)), (id) => index.namesOf(id)),
    );
    const possibleInputs = (row: number) =>
      named(names.values[row]).filter((id) =>
        mayHold(index.owner(id)?.times, times.valid[row] ? times.values[row] : null),
      );
    let row = 0;
    for (const [id, count] of runsWithin(file, first, batch.rows) ?? [[undefined, batch.rows] as const]) {
      const input = id === undefined ? UNKNOWN : numberOf(id);
      const period = id === undefined ? undefined : periodOf([id], snapshot);
      for (const end = row + count; row < end; row++) {
        // Only two kinds of row matter: dropped rows that have a record, and kept rows that have none.
        if (dropped[row] !== raw.valid[row]) continue;
        const isHolder = dropped[row];
        const time = times.valid[row] ? times.values[row] : UNDATED;
        const [from, until] = isHolder ? (period ?? periodOf(possibleInputs(row), snapshot)) : [time, time];
        sorter.push(
          hashes[2 * row],
          hashes[2 * row + 1],
          from,
          until,
          isHolder ? HOLDER : CANDIDATE,
          input,
          files.length - 1,
          first + row,
        );
      }
    }
  }

  try {
    for await (const rows of groups) {
      add(rows);
      await sorter.flush();
    }
    let waiting: Holder[] = [];
    let [lastLow, lastHigh] = [0, 0];
    for await (const { low, high, from, until, role, input, file, row } of sorter.sorted()) {
      for (let i = 0; i < row.length; i++) {
        if (low[i] !== lastLow || high[i] !== lastHigh) [waiting, lastLow, lastHigh] = [[], low[i], high[i]];
        if (waiting.length > 0) waiting = waiting.filter((holder) => holder.until >= from[i]);
        if (role[i] === HOLDER) {
          waiting.push({ file: files[file[i]], row: row[i], input: input[i], until: until[i] });
          continue;
        }
        const at = waiting.findIndex(
          (holder) => holder.input === input[i] || [holder.input, input[i]].includes(UNKNOWN),
        );
        if (at >= 0) yield [waiting.splice(at, 1)[0], { file: files[file[i]], row: row[i] }];
      }
    }
  } finally {
    await sorter.close();
  }
}
