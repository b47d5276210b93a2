/**
 * Removes stale rejects. A log that is still being written may end in the middle of a record, which is then rejected.
 * When the log has grown, the record is read again in full, and the old reject has to go.
 */
import { crc32 } from 'node:zlib';
import type { DataFile, StaleReject } from '../../dataset/commit.ts';
import { orderOf } from '../../dataset/file-names.ts';
import { runsWithin } from '../../dataset/provenance.ts';
import { exists } from '../../dataset/staging.ts';
import { addCounts, type Counts, emptyCounts } from '../../formats/counts.ts';
import { REASON_LABELS, REJECTS } from '../../formats/rejects.ts';
import { columnNamed } from '../../tables/gather.ts';
import { stringAt, textOf } from '../../tables/strings.ts';
import type { DatasetTarget } from '../output/dataset-output.ts';
import { type FileRows, Rewriter, untilCommitted } from './rewriter.ts';

/**
 * Returns the numbers of the rows that match the rejects in `sought`. Each match is deleted from `sought` and
 * subtracted from `counts`. Only one row is taken for each, because a record that was rejected again has two equal
 * rows.
 */
function findIn(
  { file, schema, batch, first }: FileRows,
  sought: Set<StaleReject>,
  namesOf: (id: string) => string[],
  counts: Counts,
) {
  const [inputs, offsets, records, reasons] = ['input', 'input_offset', 'raw_bytes', 'reason'].map((name) =>
    columnNamed(schema, batch, name),
  );
  if (!inputs?.strings || !offsets || !records?.strings || !reasons) return [];
  const wanted = new Set([...sought].map(({ offset }) => offset));
  const rows: number[] = [];
  for (let row = 0; row < batch.rows; row++) {
    if (!wanted.has(offsets.values[row])) continue;
    const crc = crc32(stringAt(records.strings, records.values[row]));
    const [name, id] = [textOf(stringAt(inputs.strings, inputs.values[row])), runsWithin(file, first + row, 1)?.[0][0]];
    const isFrom = (input: string) => (id === undefined ? namesOf(input).includes(name) : id === input);
    const stale = [...sought].find(
      (one) =>
        one.offset === offsets.values[row] && one.crc32 === crc && isFrom(one.input) && orderOf(file) <= one.order,
    );
    if (!stale) continue;
    sought.delete(stale);
    rows.push(first + row);
    addCounts(counts, {
      ...emptyCounts(),
      records: -1,
      rejected: -1,
      rejects: { [REASON_LABELS[reasons.values[row]]]: -1 },
    });
  }
  return rows;
}

async function retract(target: DatasetTarget): Promise<void> {
  const { dataset } = target;
  const { index, sortedFiles } = dataset.snapshot;
  const sought = new Set(index.stale.values());
  const retracted = [...index.stale.keys()];
  if (sought.size === 0) return;
  const mayHold = (file: DataFile) =>
    [...sought].some(({ input, order }) => orderOf(file) <= order && file.inputs.includes(input));
  const rewriter = new Rewriter(target);
  const counts = emptyCounts();
  const removed: string[] = [];
  try {
    // Search the newest files first, because a stale reject comes from what was the end of the log.
    for (const file of sortedFiles.filter(({ table }) => table === REJECTS.name).reverse()) {
      if (!mayHold(file)) continue;
      // Skip a file that the user has deleted. If another process replaced it, reading it below throws a conflict.
      if (!(await exists(dataset.store, file.path))) {
        await dataset.refresh();
        if (dataset.snapshot.files.has(file.path)) continue;
      }
      const found = new Set<number>();
      for await (const rows of rewriter.read([file]))
        for (const row of findIn(rows, sought, (id) => index.namesOf(id), counts)) found.add(row);
      if (found.size === 0) continue;
      removed.push(file.path);
      await rewriter.rewrite([file], {
        drop: ({ batch, first }) => new Uint8Array(batch.rows).map((_, row) => Number(found.has(first + row))),
      });
    }
    const files = await rewriter.files();
    rewriter.passToCommit();
    // Retract them all: any that was not found in a file has been removed already.
    await dataset.commit({ kind: 'remove', files, removed, retracted, counts });
  } finally {
    await rewriter.discard();
  }
}

export const retractStaleRejects = (target: DatasetTarget): Promise<void> =>
  untilCommitted(target, () => retract(target));
