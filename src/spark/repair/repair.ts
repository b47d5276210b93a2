import { join, relative } from 'node:path';
import { WakelineError } from '../../errors.ts';
import { AtomicFile } from '../../io/atomic-file.ts';
import { LocalStore } from '../../io/local-store.ts';
import { check } from '../check.ts';
import type { SparkFinding } from '../finding.ts';
import { type SparkVersion, targetVersions } from '../versions.ts';
import { type Change, LossError, mergeChanges, type SparkChange } from './change.ts';
import { findJobs, type RepairJob } from './jobs.ts';
import { rewrite } from './rewrite.ts';
import { unifyTables } from './tables.ts';
import { ConflictError } from './unify.ts';

/** Where `repair` writes, and what it may change. */
export interface RepairOptions {
  /** A file for a file, and a folder for a folder. */
  readonly output: string;
  /** The one version that has to read the result. Default: all. */
  readonly spark?: SparkVersion;
  /** Round down what the new type cannot hold, such as nanoseconds, instead of stopping. */
  readonly allowLoss?: boolean;
  /** Replace output files that exist. */
  readonly overwrite?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: {
    readonly bytes: number;
    readonly totalBytes: number;
    readonly rows: number;
  }) => void;
}

/** What `repair` did, and what it could not. */
export interface SparkRepair {
  /** Every file was repaired, and no chosen version refuses the output. */
  readonly ok: boolean;
  /** How many files were written, and the rows in them. */
  readonly files: number;
  readonly rows: number;
  readonly changes: readonly SparkChange[];
  /** The files of a folder that are damaged or beyond repair, and so are not in the output. */
  readonly failures: readonly { readonly file: string; readonly message: string }[];
  /** The files of a folder that are hidden, or neither Parquet nor Feather. */
  readonly skipped: readonly string[];
  /** What `check` still finds in the output. */
  readonly findings: readonly SparkFinding[];
}

/**
 * Rewrites a Parquet or Feather (Arrow IPC) file, or a folder of them, as Parquet that Spark reads, a row group at a
 * time. The input is never changed. A change that would lose a value throws, unless `allowLoss` is set, and then
 * nothing is written. The files of a table get one schema, and two that cannot share one throw.
 * A lone file that cannot be repaired throws too; in a folder it is listed in `failures`.
 */
export async function repair(input: string, options: RepairOptions): Promise<SparkRepair> {
  const { output, spark, allowLoss = false, overwrite = false, signal, onProgress } = options;
  const settings = { versions: targetVersions(spark), allowLoss };
  signal?.throwIfAborted();
  if (!output) throw new WakelineError('usage', 'Name an output. The option "output" is the file or folder to write.');
  const jobs = await findJobs(input, output, overwrite);
  const tables = await unifyTables(jobs, settings, signal);
  const progress = { bytes: 0, totalBytes: jobs.reduce((sum, { size }) => sum + size, 0), rows: 0 };
  const drafts: AtomicFile[] = [];
  const written: { name: string; draft: AtomicFile; rows: number; changes: Change[] }[] = [];
  const failures: { file: string; message: string }[] = [];
  const skipped: string[] = [];

  async function run(job: RepairJob) {
    const { name, size, target, changes, open } = job;
    const source = await open();
    if (!source) return skipped.push(name);
    try {
      const draft = await AtomicFile.create(join(output, target), overwrite);
      drafts.push(draft);
      const result = await rewrite(source, draft, { ...settings, table: tables.get(job), signal }, (rows, done) => {
        signal?.throwIfAborted();
        progress.rows += rows;
        onProgress?.({ ...progress, bytes: progress.bytes + Math.floor(done * size) });
      });
      return written.push({ name, draft, ...result, changes: [...changes, ...result.changes] });
    } finally {
      await source.close();
    }
  }

  try {
    for (const job of jobs) {
      signal?.throwIfAborted();
      await run(job).catch((error) => {
        const stopsAll = error instanceof LossError || error instanceof ConflictError;
        const isOfFile = error instanceof WakelineError && error.code === 'input' && !stopsAll;
        if (!isOfFile || job.target === '') throw error;
        failures.push({ file: job.name, message: error.message });
      });
      progress.bytes += job.size;
    }
    // Nothing appears before the end, so that a loss in the last file leaves no half of a table behind.
    for (const { draft } of written) await draft.publish();
  } finally {
    if (jobs[0]?.target === '') await drafts[0]?.discard();
    else await new LocalStore(output).remove(drafts.map(({ draft }) => relative(output, draft)));
  }
  if (written.length + failures.length === 0)
    throw new WakelineError('input', `${input} holds no Parquet or Feather. Name such a file, or a folder of them.`);

  const { ok, findings } = written.length > 0 ? await check(output, { spark, signal }) : { ok: false, findings: [] };
  return {
    ok: ok && failures.length === 0,
    files: written.length,
    rows: written.reduce((sum, { rows }) => sum + rows, 0),
    changes: mergeChanges(written),
    failures,
    skipped,
    findings,
  };
}
