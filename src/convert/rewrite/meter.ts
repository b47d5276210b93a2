import type { DataFile } from '../../dataset/commit.ts';
import type { Progress } from '../options.ts';

/** How a caller follows a rewrite, and stops it. */
export interface Watch {
  readonly signal?: AbortSignal;
  /** Its `records` are the rows that have been read. */
  readonly onProgress?: (progress: Progress) => void;
}

/** Counts what a rewrite has read. */
export class RewriteMeter {
  private readonly watch: Watch;
  private readonly progress = { bytes: 0, totalBytes: 0, records: 0 };

  constructor(watch: Watch) {
    this.watch = watch;
  }

  /** So many bytes are still to be read. */
  expect(bytes: number): void {
    this.progress.totalBytes = Math.round(this.progress.bytes) + bytes;
  }

  /** Throws if the caller has aborted. */
  add(file: DataFile, rows: number): void {
    const { progress, watch } = this;
    watch.signal?.throwIfAborted();
    progress.records += rows;
    progress.bytes += (file.bytes * rows) / file.rows;
    watch.onProgress?.({ ...progress, bytes: Math.round(progress.bytes) });
  }
}
