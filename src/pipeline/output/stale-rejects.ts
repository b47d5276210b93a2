/**
 * Takes back the rejects of records that were cut by the end of a log, and have been read again since it grew.
 * Each file that holds some is written again without them, as `compact` would write it. So of two
 * processes only one can replace it, and whatever a kill leaves undone is still plain from the manifest.
 */

import { crc32 } from 'node:zlib';
import type { Commit, Part } from '../../dataset/commit.ts';
import { Ledger, rewriteId, type StaleReject } from '../../dataset/ledger.ts';
import { ancestry, liveParts, readCommits } from '../../dataset/manifest.ts';
import { finishMoves } from '../../dataset/staging.ts';
import { addCounts, emptyCounts } from '../../formats/counts.ts';
import { REJECTS, type Reason } from '../../formats/rejects.ts';
import type { Store } from '../../io/store.ts';
import { openParquet, type ParquetReader } from '../../parquet/reader.ts';
import { takeRows } from '../../tables/batch.ts';
import { fromArrow } from '../../tables/from-arrow.ts';
import { packBatch } from '../../tables/packed-batch.ts';
import { schemaOf } from '../../tables/table.ts';
import type { Output } from './output.ts';

interface Found {
  readonly key: string;
  readonly group: number;
  readonly row: number;
  readonly reason: Reason;
}

/** One row for each. A record that was rejected again has two, which are alike. */
async function find(reader: ParquetReader, stale: readonly StaleReject[]): Promise<Found[]> {
  const byOffset = new Map<number, StaleReject[]>();
  for (const one of stale) byOffset.set(one.offset, [...(byOffset.get(one.offset) ?? []), one]);
  const found: Found[] = [];
  for (let group = 0; group < reader.rowGroups; group++) {
    const table = await reader.readRowGroup(group);
    for (const [row, at] of table.getChild('input_offset')?.toArray().entries() ?? []) {
      const candidates = byOffset.get(Number(at));
      const reject = candidates && table.get(row);
      if (!reject) continue;
      const index = candidates.findIndex(({ input, crc }) => input === reject.input && crc === crc32(reject.raw_bytes));
      if (index >= 0) found.push({ key: candidates.splice(index, 1)[0].key, group, row, reason: reject.reason });
    }
  }
  return found;
}

async function rewrite(output: Output, part: Part, reader: ParquetReader, found: Found[], commits: readonly Commit[]) {
  const schema = schemaOf(REJECTS);
  const counts = emptyCounts();
  for (const { reason } of found)
    addCounts(counts, { ...emptyCounts(), records: -1, rejected: -1, rejects: { [reason]: -1 } });
  const unit = output.begin();
  try {
    for (let group = 0; group < reader.rowGroups; group++) {
      const table = await reader.readRowGroup(group, { columns: schema.columns.map(({ name }) => name) });
      const columns = schema.columns.map((column, index) => fromArrow(column, table.batches[0].data.children[index]));
      const gone = new Set(found.filter((one) => one.group === group).map(({ row }) => row));
      const kept = [...new Array(table.numRows).keys()].filter((row) => !gone.has(row));
      const batch = takeRows(schema, { rows: table.numRows, columns }, kept);
      await unit.add({ table: REJECTS.name, rows: batch.rows, batch: packBatch(batch), partitions: [''] });
    }
    await unit.publish({
      id: rewriteId(commits),
      sequence: new Ledger(commits).sequence + 1,
      pieces: [],
      finished: [],
      counts,
      removes: [part.path],
      retracts: found.map(({ key }) => key),
      sorted: [],
    });
  } finally {
    await unit.discard();
  }
}

/** Rewrites the first file that holds a stale reject, if there is one. */
async function rewriteOne(output: Output, store: Store, commits: readonly Commit[]): Promise<void> {
  const { stale } = new Ledger(commits);
  const sources = ancestry(commits);
  for (const part of liveParts(commits).filter(({ table }) => table === REJECTS.name)) {
    const ids = new Set([...(sources.get(part.path) ?? [])].map(({ id }) => id));
    const candidates = [...stale.values()].filter(({ commit }) => ids.has(commit));
    if (candidates.length === 0) continue;
    // Another process may not have moved it into place yet. If it is still not there, the user has deleted it.
    for (const commit of commits) if (commit.parts.includes(part)) await finishMoves(store, commit);
    if ((await store.list(part.path)).length === 0) continue;
    const reader = await openParquet({ store, path: part.path, size: part.bytes });
    const found = await find(reader, candidates);
    if (found.length > 0) return rewrite(output, part, reader, found, commits);
  }
}

export async function takeBackStaleRejects(output: Output, store: Store): Promise<void> {
  let commits = await readCommits(store);
  for (;;) {
    const [outcome] = await Promise.allSettled([rewriteOne(output, store, commits)]);
    const before = commits.length;
    commits = await readCommits(store);
    // After any new commit, ours or another's, the files may be others.
    if (commits.length > before) continue;
    if (outcome.status === 'rejected') throw outcome.reason;
    return;
  }
}
