import { type Batch, batchBytes } from '../../tables/batch.ts';
import { inTurns, later } from '../concurrency.ts';
import type { Settings } from '../settings.ts';
import type { Delivery, EncodedGroup } from '../worker/tasks.ts';
import type { Workers } from '../workers.ts';
import { DraftFile } from './draft-file.ts';

/** A table's waiting rows become row groups at this many a partition. */
const GROUP_ROWS = 2 ** 17;
/** The memory for waiting rows, over all tables and partitions. Beyond it, the largest table's are written. */
const WAITING_BYTES = 40 * 2 ** 20;
/** What a batch's objects take, however few its rows. */
const COLUMN_OVERHEAD_BYTES = 512;

class TableQueue {
  batches: Batch[] = [];
  rows = 0;
  bytes = 0;
  readonly partitions = new Set<string>();
  /** The file that each partition is being written to. */
  readonly open = new Map<string, DraftFile>();
  /** The table's writes, which happen in order while the caller goes on. */
  writing: Promise<void> = Promise.resolve();
}

/** The files of one unit of work. It takes rows in input order, and gathers those of rare tables into larger groups. */
export class DraftSet {
  readonly files: DraftFile[] = [];
  private readonly tables = new Map<string, TableQueue>();
  private readonly settings: Settings;
  private readonly workers: Workers;
  private readonly newPath: (table: string) => Promise<string>;

  /** `newPath` gives a local path for a new file of a table. */
  constructor(settings: Settings, workers: Workers, newPath: (table: string) => Promise<string>) {
    this.settings = settings;
    this.workers = workers;
    this.newPath = newPath;
  }

  async add(delivery: Delivery): Promise<void> {
    const { table } = delivery;
    const queue = this.tables.get(table) ?? new TableQueue();
    this.tables.set(table, queue);
    if ('groups' in delivery) {
      await this.flush(table, queue);
      await this.write(table, queue, delivery.groups);
      return;
    }
    queue.batches.push(delivery.batch);
    queue.rows += delivery.rows;
    queue.bytes += batchBytes(delivery.batch) + delivery.batch.columns.length * COLUMN_OVERHEAD_BYTES;
    for (const partition of delivery.partitions) queue.partitions.add(partition);
    if (queue.rows >= GROUP_ROWS * queue.partitions.size) await this.flush(table, queue);

    const queues = [...this.tables];
    if (queues.reduce((sum, [, { bytes }]) => sum + bytes, 0) > WAITING_BYTES) {
      await this.flush(...queues.reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a)));
    }
  }

  /** Writes what is waiting, and finishes every file. Each of `tables` gets a file, even if it has no rows. */
  async finish(tables: readonly string[] = []): Promise<void> {
    for (const table of tables) if (!this.tables.has(table)) await this.newFile(table, '');
    await Promise.all([...this.tables].map(([table, queue]) => this.flush(table, queue)));
    await Promise.all([...this.tables.values()].map(({ writing }) => writing));
    await inTurns(this.files, 2 * this.settings.threads, (file) => file.finish(this.workers));
  }

  /** Waits until nothing is being written, whatever has failed. */
  async settle(): Promise<void> {
    await Promise.allSettled([...this.tables.values()].map(({ writing }) => writing));
  }

  private async flush(table: string, queue: TableQueue): Promise<void> {
    if (queue.rows === 0) return;
    const groups = later(this.workers.run('encode', { table, batches: queue.batches }));
    Object.assign(queue, { batches: [], rows: 0, bytes: 0 });
    queue.partitions.clear();
    await this.write(table, queue, groups);
  }

  /** Queues a write, and waits only for the one before, which is the back-pressure. */
  private async write(
    table: string,
    queue: TableQueue,
    groups: readonly EncodedGroup[] | Promise<readonly EncodedGroup[]>,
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
      }),
    );
    await before;
  }

  private async newFile(table: string, partition: string): Promise<DraftFile> {
    const file = new DraftFile(await this.newPath(table), table, partition);
    this.files.push(file);
    return file;
  }
}
