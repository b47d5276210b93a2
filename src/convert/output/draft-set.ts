import { forEachConcurrently, later } from '../../concurrency.ts';
import type { Settings } from '../settings.ts';
import type { EncodedGroup, TableChunk } from '../worker/tasks.ts';
import type { Workers } from '../workers.ts';
import { DraftFile } from './draft-file.ts';
import type { ScatteredRows } from './scattered-rows.ts';

export interface GroupSizes {
  /** A table's waiting rows are encoded once they average this many rows, or `bytes` bytes, for each partition. */
  readonly rows: number;
  readonly bytes: number;
  /** The memory for waiting rows, over all tables and partitions. Beyond it, the largest table's are written. */
  readonly waitingBytes: number;
}

/** The sizes for `convert`, which fills many tables at once. */
const SMALL_GROUPS: GroupSizes = { rows: 2 ** 17, bytes: 6 * 2 ** 20, waitingBytes: 40 * 2 ** 20 };
/** The sizes for a rewrite. It fills one folder at a time, so that folder can use all the memory. */
export const LARGE_GROUPS: GroupSizes = { rows: 2 ** 20, bytes: 64 * 2 ** 20, waitingBytes: Infinity };

/**
 * Waiting rows of more partitions than this are sorted by partition first. Otherwise each would get many tiny row
 * groups.
 */
const MAX_PARTITIONS = 256;

class TableQueue {
  batches: Uint8Array[] = [];
  rows = 0;
  bytes = 0;
  /** The partitions of the rows in `batches` and `scattered`. */
  readonly partitions = new Set<string>();
  /** Earlier rows that still wait, on disk. */
  scattered: ScatteredRows | undefined;
  /** The file that each partition is being written to. */
  readonly open = new Map<string, DraftFile>();
  /** The table's latest write. Writes are chained, so they happen in order while the caller goes on. */
  writing: Promise<void> = Promise.resolve();
  /** The latest write of row groups that came already encoded, and so still occupy a slice's shared buffer. */
  lastBufferWrite = this.writing;
}

/**
 * The unpublished files (drafts) of one unit of work. It takes chunks in input order. Encoded chunks are written at
 * once, and small ones are gathered until there are enough rows for a row group.
 */
export class DraftSet {
  readonly files: DraftFile[] = [];
  private readonly tables = new Map<string, TableQueue>();
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly newPath: (table: string) => Promise<string>;
  private readonly folder: string;
  private readonly sizes: GroupSizes;

  /** `newPath` gives a local path for a new file of a table. Partitioned rows may wait in `folder`. */
  constructor(
    settings: Settings,
    workers: Workers,
    newPath: (table: string) => Promise<string>,
    folder = '',
    sizes = SMALL_GROUPS,
  ) {
    this.sizes = sizes;
    this.settings = settings;
    this.workers = workers;
    this.newPath = newPath;
    this.folder = folder;
  }

  async add(chunk: TableChunk): Promise<void> {
    const { table } = chunk;
    const queue = this.tables.get(table) ?? new TableQueue();
    this.tables.set(table, queue);
    if ('groups' in chunk) {
      await this.flush(table, queue);
      await this.write(table, queue, chunk.groups);
      queue.lastBufferWrite = queue.writing;
      return;
    }
    if (!('batch' in chunk)) throw new TypeError(`The rows of ${table} were laid out for a stream`);
    // Flush before passing the limit. A few rows over it would be encoded as two row groups of half the size.
    if (queue.partitions.size === 1 && queue.rows + chunk.rows > LARGE_GROUPS.rows) await this.flush(table, queue);
    queue.batches.push(chunk.batch);
    queue.rows += chunk.rows;
    queue.bytes += chunk.batch.length;
    for (const partition of chunk.partitions) queue.partitions.add(partition);
    const groups = Math.max(queue.rows / this.sizes.rows, queue.bytes / this.sizes.bytes);
    if (groups >= queue.partitions.size) await this.flush(table, queue);

    const queues = [...this.tables];
    if (queues.reduce((sum, [, { bytes }]) => sum + bytes, 0) > this.sizes.waitingBytes) {
      const largest = queues.reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a));
      if (largest[1].partitions.size <= MAX_PARTITIONS) await this.flush(...largest);
      else await (await this.scatter(...largest)).spill();
    }
  }

  /** Writes what is waiting, and finishes every file. Each of `tables` gets a file, even if it has no rows. */
  async finish(tables: readonly string[] = []): Promise<void> {
    for (const table of tables) if (!this.tables.has(table)) await this.newFile(table, '');
    await forEachConcurrently([...this.tables], this.tables.size, async ([table, queue]) => {
      await this.flush(table, queue);
      await queue.writing;
      // If a table has one open file, finish it now rather than wait for the other tables.
      if (queue.open.size === 1) await [...queue.open.values()][0].finish(this.workers);
    });
    for (const file of this.files) await file.finish(this.workers);
  }

  /**
   * Resolves when the slices' shared buffers can be reused. It does not wait for gathered rows, which have their own
   * buffers and may wait long for a worker.
   */
  async written(): Promise<void> {
    await Promise.allSettled([...this.tables.values()].map(({ lastBufferWrite }) => lastBufferWrite));
  }

  /** Waits until no write is in progress. It never throws. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.tables.values()].map(({ writing }) => writing));
  }

  /** Waits for the writes in progress, and deletes the rows that wait on disk. */
  async abandon(): Promise<void> {
    await this.settle();
    await Promise.all([...this.tables.values()].map(({ scattered }) => scattered?.close()));
  }

  private async flush(table: string, queue: TableQueue): Promise<void> {
    if (queue.rows === 0) return;
    const { bytes } = queue;
    const isScattered = queue.partitions.size > MAX_PARTITIONS;
    const sets = isScattered ? (await this.scatter(table, queue)).sorted(MAX_PARTITIONS) : [queue.batches];
    Object.assign(queue, { batches: [], rows: 0, bytes: 0 });
    queue.partitions.clear();
    for await (const batches of sets) {
      await this.write(table, queue, later(this.workers.run('encode', { table, batches })), isScattered);
    }
    queue.scattered = undefined;
    // Wait for a large group to be written, because there is not enough memory to gather the next one meanwhile.
    if (bytes > SMALL_GROUPS.waitingBytes) await queue.writing;
  }

  /** Moves the waiting batches into the table's sort by partition. */
  private async scatter(table: string, queue: TableQueue): Promise<ScatteredRows> {
    const { ScatteredRows } = await import('./scattered-rows.ts');
    queue.scattered ??= new ScatteredRows(table, this.settings, {
      folder: this.folder,
      bytes: this.sizes.waitingBytes,
    });
    for (const batch of queue.batches.splice(0)) await queue.scattered.add(batch);
    queue.bytes = 0;
    return queue.scattered;
  }

  /** Queues a write, and waits for the previous one. That keeps the caller at most one write ahead. */
  private async write(
    table: string,
    queue: TableQueue,
    groups: readonly EncodedGroup[] | Promise<readonly EncodedGroup[]>,
    isSorted = false,
  ) {
    const before = queue.writing;
    queue.writing = later(
      before.then(async () => {
        for (const group of await groups) {
          let file = queue.open.get(group.partition);
          if (!file || file.bytes + group.bytes.length > this.settings.maxFileSize) {
            file = await this.newFile(table, group.partition);
            queue.open.set(group.partition, file);
          }
          await file.add(group);
        }
        if (isSorted) await this.finishPassed(queue, await groups);
      }),
    );
    await before;
  }

  /**
   * Finishes the files of all but the last partition in `groups`, to free their metadata. The rows are sorted by
   * partition, so no more can come for those.
   */
  private async finishPassed({ open }: TableQueue, groups: readonly EncodedGroup[]): Promise<void> {
    const passed = [...new Set(groups.map(({ partition }) => partition))].slice(0, -1);
    for (const partition of passed) {
      await open.get(partition)?.finish(this.workers);
      open.delete(partition);
    }
  }

  private async newFile(table: string, partition: string): Promise<DraftFile> {
    const file = new DraftFile(await this.newPath(table), table, partition);
    this.files.push(file);
    return file;
  }
}
