import { MAX_GROUP_ROWS } from '../../parquet/choices.ts';
import { loadEncoder } from '../../parquet/load-encoder.ts';
import type { OutputBuffer } from '../../parquet/output-buffer.ts';
import type { Encoder } from '../../parquet/row-group.ts';
import { arrowBuffers } from '../../tables/arrow-buffers.ts';
import { type Batch, batchBytes } from '../../tables/batch.ts';
import { columnNamed, sliceRows, takeRows } from '../../tables/gather.ts';
import { packBatch } from '../../tables/packed-batch.ts';
import { isRejects, layoutOf, type TableLayout } from '../layout.ts';
import { contentsOf, timesIn } from '../output/file-contents.ts';
import type { ReadBack } from '../read-back.ts';
import type { Settings } from '../settings.ts';
import { partitionRows } from './partition.ts';
import type { EncodedGroup, TableChunk } from './tasks.ts';

/** A batch with fewer rows than this for each partition is not encoded yet. It waits on the main thread for more. */
const MIN_GROUP_ROWS = 2 ** 15;
/** How many of a file's first rows are read back and compared, unless `--verify deep` compares all. */
const FIRST_ROWS = 8;

/** Turns batches into row groups. */
export class BatchEncoder {
  private readonly settings: Settings;
  private encoder: Promise<Encoder> | undefined;
  private readBack: ReadBack | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /**
   * Prepares a batch for the main thread. It is encoded if it is large enough for row groups, and packed otherwise. For
   * a stream it is laid out as Arrow.
   */
  async toChunk(table: string, batch: Batch, out?: OutputBuffer): Promise<TableChunk> {
    const layout = layoutOf(table, this.settings);
    const partitions = partitionRows(layout, batch, this.settings);
    const isStreamed = this.settings.form === 'stream' && !isRejects(table);
    const { rows } = batch;
    const times = timesIn(columnNamed(layout.schema, batch, 'received_at'), 0, rows);
    const chunk = { table, rows, times, partitions: [...partitions.keys()] };
    if (isStreamed) return { ...chunk, arrow: arrowBuffers(layout.schema, batch) };
    const isPacked = this.settings.form === 'messages' || rows < MIN_GROUP_ROWS * partitions.size;
    if (isPacked) return { ...chunk, batch: packBatch(batch) };
    return { ...chunk, groups: await this.encode(table, batch, partitions, out) };
  }

  async encode(
    table: string,
    batch: Batch,
    known?: Map<string, number[] | undefined>,
    out?: OutputBuffer,
  ): Promise<EncodedGroup[]> {
    const { settings } = this;
    const layout = layoutOf(table, settings);
    const { fileSchema: schema } = layout;
    this.encoder ??= loadEncoder(settings.writer, settings.compression);
    const encode = await this.encoder;
    const stored = fileColumns(layout, batch);
    // A row group must fit in one file. Its size before encoding is taken as the upper bound.
    const fitting = Math.floor((settings.maxFileSize / batchBytes(batch)) * batch.rows);
    const most = Math.min(settings.rowGroupSize, MAX_GROUP_ROWS, Math.max(1, fitting));

    const groups: EncodedGroup[] = [];
    for (const [partition, rows] of known ?? partitionRows(layout, batch, settings)) {
      const own = rows ? takeRows(schema, stored, new Int32Array(rows)) : stored;
      const size = Math.ceil(own.rows / Math.ceil(own.rows / most));
      for (let start = 0; start < own.rows; start += size) {
        const part = size === own.rows ? own : sliceRows(schema, own, start, start + size);
        const group = encode(schema, part, out);
        if (settings.verify === 'deep') {
          this.readBack ??= new (await import('../read-back.ts')).ReadBack(settings);
          await this.readBack.checkGroup(table, group, part);
        }
        const first = part.rows <= FIRST_ROWS ? part : sliceRows(schema, part, 0, FIRST_ROWS);
        groups.push({ ...group, partition, first: packBatch(first), contents: contentsOf(schema, part) });
      }
    }
    return groups;
  }
}

function fileColumns({ schema, fileSchema }: TableLayout, batch: Batch): Batch {
  return {
    rows: batch.rows,
    columns: fileSchema.columns.flatMap(({ name }) => columnNamed(schema, batch, name) ?? []),
  };
}
