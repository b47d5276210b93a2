import { appendFile } from 'node:fs';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import { later } from '../../concurrency.ts';
import { joinCrcs } from '../../io/crc.ts';
import { sync } from '../../io/local-store.ts';
import { release } from '../../memory.ts';
import { MAGIC } from '../../parquet/magic.ts';
import type { PlacedRowGroup } from '../../parquet/row-group.ts';
import type { EncodedGroup } from '../worker/tasks.ts';
import type { Workers } from '../workers.ts';
import { FileContents } from './file-contents.ts';

/** The callback version, because the one in `fs/promises` makes a separate call for every 512 KiB. */
const append = promisify(appendFile);

/** The file is synced in the background after this many bytes, so that the final sync has little left to do. */
const SYNC_BYTES = 32 * 2 ** 20;
/**
 * A first row group smaller than this is written together with Parquet's magic number. Copying it costs less than
 * opening the file twice.
 */
const JOINED_BYTES = 2 ** 16;

/** A Parquet file that is being written. It keeps no file handle open, so each of many partitions can have one. */
export class DraftFile {
  readonly path: string;
  readonly table: string;
  readonly partition: string;
  readonly contents = new FileContents();
  rows = 0;
  bytes = 0;
  crc32 = 0;
  private isFinished = false;
  private groups: PlacedRowGroup[] = [];
  private first: Uint8Array | undefined;
  private syncedBytes = 0;
  private syncing: Promise<void> = Promise.resolve();

  constructor(path: string, table: string, partition: string) {
    this.path = path;
    this.table = table;
    this.partition = partition;
  }

  async add({ rows, bytes, crc32, meta, first, contents }: EncodedGroup): Promise<void> {
    this.groups.push({ offset: this.bytes || MAGIC.length, meta });
    this.rows += rows;
    this.first ??= first;
    this.contents.add(contents);
    if (this.bytes === 0 && bytes.length < JOINED_BYTES) {
      await this.append(Buffer.concat([MAGIC, bytes]));
    } else {
      if (this.bytes === 0) await this.append(MAGIC);
      await this.append(bytes, crc32);
    }
    release(bytes);
    if (this.bytes - this.syncedBytes < SYNC_BYTES) return;
    this.syncedBytes = this.bytes;
    this.syncing = later(this.syncing.then(() => sync(this.path)));
  }

  /** Writes the footer, and checks that the file reads back correctly. A second call does nothing. */
  async finish(workers: Workers): Promise<void> {
    if (this.isFinished) return;
    this.isFinished = true;
    if (this.bytes === 0) await this.append(MAGIC);
    const { path, table, rows, bytes, crc32, groups, first } = this;
    this.groups = [];
    this.first = undefined;
    Object.assign(this, await workers.run('finish', { path, table, rows, bytes, crc32, groups, first }));
    await this.syncing;
  }

  private async append(bytes: Uint8Array, crc = crc32(bytes)): Promise<void> {
    await append(this.path, bytes);
    this.bytes += bytes.length;
    this.crc32 = joinCrcs(this.crc32, crc, bytes.length);
  }
}
