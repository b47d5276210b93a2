/** The worker task that reads one row group of a dataset's file back into a batch, to be written again. */

import { posix } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Schema } from 'apache-arrow';
import type { DataFile } from '../../dataset/commit.ts';
import { explain, WakelineError } from '../../errors.ts';
import { openStore } from '../../io/open-store.ts';
import { withS3Options } from '../../io/s3-options.ts';
import type { Store } from '../../io/store.ts';
import { release } from '../../memory.ts';
import { decodeChunk } from '../../parquet/decode-chunk.ts';
import { decompressorOf } from '../../parquet/decompress.ts';
import { chunkRange } from '../../parquet/excerpt.ts';
import { locate } from '../../parquet/footer-reader.ts';
import { inMemory, openParquet, type ParquetReader } from '../../parquet/reader.ts';
import { arrowSchema } from '../../tables/arrow.ts';
import { type ColumnData, releaseBatch } from '../../tables/batch.ts';
import type { Column } from '../../tables/column.ts';
import { NO_KIND } from '../../tables/footer-keys.ts';
import { packBatch } from '../../tables/packed-batch.ts';
import { compareSchemas } from '../../verify/compare-schemas.ts';
import { describeDifference } from '../../verify/difference.ts';
import { layoutOf, type TableLayout } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { rowKeys } from './row-keys.ts';

type Part = Pick<DataFile, 'path' | 'table' | 'bytes' | 'crc32'>;

export interface PartRequest {
  readonly location: string;
  readonly part: Part;
  readonly group: number;
  /** Return only the `ROW_KEYS` of the rows, for finding duplicates. */
  readonly asKeys: boolean;
}

export interface PartRows {
  /** The rows, as `packBatch` packs them. */
  readonly batch: Uint8Array;
  /** How many row groups the file has. */
  readonly groups: number;
}

/** A smaller file is read in one request, not one for each column. */
const WHOLE_BYTES = 16 * 2 ** 20;

/** The store and the last file stay open, because a worker serves one dataset and mostly continues in the same file. */
let opened: Store | undefined;
let latest: ParquetReader | undefined;
/**
 * The schemas already checked, with the table that each matched. Files with equal schemas share one `Schema` object.
 */
const checked = new WeakMap<Schema, string>();

/** Opens a file. With `check` its checksum is verified first, since a rewrite would give damaged data a valid one. */
async function open(store: Store, { path, bytes, crc32: listed }: Part, check: boolean): Promise<ParquetReader> {
  const name = locate(store, path);
  const whole = bytes <= WHOLE_BYTES ? await store.read(path) : undefined;
  if (check) {
    let crc = 0;
    for await (const chunk of whole ? [whole] : store.stream(path)) crc = crc32(chunk, crc);
    if (crc !== listed)
      throw new WakelineError('verification', `${name} has changed since it was written. Restore it.`);
  }
  return openParquet({ store: whole ? inMemory(store.location, whole) : store, path, size: bytes });
}

function checkSchema(reader: ParquetReader, { fileSchema, keys }: TableLayout): void {
  if (checked.get(reader.schema) === fileSchema.name) return;
  // An older file may list fewer labels for a column. That is fine: cells are read as text and looked up in today's
  // list.
  const [difference] = compareSchemas(arrowSchema(fileSchema, keys), reader.schema, { described: true });
  if (!difference) return void checked.set(reader.schema, fileSchema.name);
  const cause = `${reader.name} has other columns than this release writes: ${describeDifference(difference)}`;
  throw new WakelineError('conflict', `${cause}. Convert the dataset into a new one.`);
}

/** Rebuilds the column that `--partition kind` left out of the file, from the name of the file's folder. */
function kindFromPath({ name, labels }: Column, path: string, rows: number): ColumnData {
  const text = posix.basename(posix.dirname(path)).slice(name.length + 1);
  const kind = labels?.indexOf(text) ?? Number(text);
  return { valid: new Uint8Array(rows).fill(Number(kind !== NO_KIND)), values: new Int32Array(rows).fill(kind) };
}

/** Reads one column of a row group. It is all null if the dataset was made before that column existed. */
async function readColumn(reader: ParquetReader, group: number, column: Column, rows: number): Promise<ColumnData> {
  const { store, path } = reader.source;
  const chunk = reader.chunkOf(group, column.name);
  try {
    const pages = chunk ? await store.read(path, chunkRange(chunk)) : new Uint8Array(0);
    const data = decodeChunk(column, rows, pages, await decompressorOf(chunk?.codec ?? 'UNCOMPRESSED'));
    release(pages);
    return data;
  } catch (error) {
    throw explain('input', `Cannot read row group ${group} of ${reader.name}`, error);
  }
}

export async function readPart({ location, part, group, asKeys }: PartRequest, settings: Settings): Promise<PartRows> {
  const layout = layoutOf(part.table, settings);
  opened ??= await withS3Options(settings, () => openStore(location));
  const store = opened;
  if (group === 0 || latest?.source.path !== part.path) {
    const reader = await open(store, part, group === 0).catch((error) => {
      throw explain('input', `Cannot read ${locate(store, part.path)}`, error);
    });
    checkSchema(reader, layout);
    latest = reader;
  }
  const reader = latest;
  const rows = Number(reader.footer.metadata.row_groups[group].num_rows);
  const columns: ColumnData[] = [];
  for (const column of layout.schema.columns) {
    const isInPath = column.name === layout.kindColumn;
    columns.push(isInPath ? kindFromPath(column, part.path, rows) : await readColumn(reader, group, column, rows));
  }
  const batch = packBatch(asKeys ? rowKeys(layout.schema, { rows, columns }) : { rows, columns });
  releaseBatch({ rows, columns });
  return { batch, groups: reader.rowGroups };
}
