/**
 * Writes a file's footer, and checks the file before it is published. The check uses libraries that did not write it:
 * hyparquet reads the footer, and parquet-wasm the schema and pages.
 *
 * File access is synchronous here. The few bytes are in the operating system's cache, so passing the call to another
 * thread would cost more than making it.
 */
import { closeSync, createReadStream, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import { chunkRange, excerpt } from '../parquet/excerpt.ts';
import { withFlatColumns } from '../parquet/flat-reader.ts';
import { flatSchema } from '../parquet/flat-schema.ts';
import { ARROW_SCHEMA_KEY, type FileSchema, writeFooter } from '../parquet/footer.ts';
import { type Footer, type RangeReader, readFooter } from '../parquet/footer-reader.ts';
import { MAGIC } from '../parquet/magic.ts';
import { firstPages } from '../parquet/page-header.ts';
import type { RowGroup } from '../parquet/row-group.ts';
import { loadWasm } from '../parquet/wasm.ts';
import type { Batch } from '../tables/batch.ts';
import type { Column } from '../tables/column.ts';
import { unpackBatch } from '../tables/packed-batch.ts';
import { compareBatch, compareColumns, differing } from '../verify/compare-batch.ts';
import { type Difference, describeDifference, WHOLE_TABLE } from '../verify/difference.ts';
import { layoutOf } from './layout.ts';
import type { Settings } from './settings.ts';
import type { Draft } from './worker/tasks.ts';

/** A file up to this size is read in one call. */
const SMALL_BYTES = 2 ** 18;

/** What all files of a table share. */
interface FileLayout {
  readonly columns: readonly Column[];
  readonly stored: FileSchema;
}

export class ReadBack {
  private readonly settings: Settings;
  private readonly layouts = new Map<string, FileLayout>();

  constructor(settings: Settings) {
    this.settings = settings;
    loadWasm();
  }

  /** Appends the footer, reads the file back, and gives its final size and checksum. */
  async finish(draft: Draft): Promise<Pick<Draft, 'bytes' | 'crc32'>> {
    const { columns, stored } = this.fileLayoutOf(draft.table);
    const footer = writeFooter(stored, draft.groups);
    const finished = { bytes: draft.bytes + footer.length, crc32: crc32(footer, draft.crc32) };
    const descriptor = openSync(draft.path, 'a+');
    try {
      writeFileSync(descriptor, footer);
      await verify(draft.table, () => this.compareFile(descriptor, { ...draft, ...finished }, columns));
    } finally {
      closeSync(descriptor);
    }
    return finished;
  }

  /** Reads a row group back, as a file of its own, and compares every value with what was decoded. */
  checkGroup(table: string, { bytes, meta }: RowGroup, batch: Batch): Promise<void> {
    const { columns, stored } = this.fileLayoutOf(table);
    const file = Buffer.concat([MAGIC, bytes, writeFooter(stored, [{ offset: MAGIC.length, meta }])]);
    return verify(table, async () => compareRows(file, columns, batch.rows, batch));
  }

  private async compareFile(descriptor: number, draft: Draft, columns: readonly Column[]): Promise<Difference[]> {
    const { size } = fstatSync(descriptor);
    const file = rangesOf(draft.path, descriptor, size);
    const footer = await readFooter(file, { path: '', size });
    const first = draft.first && unpackBatch(draft.first);
    const rows = first?.rows ?? 0;
    const differences = [
      ...differing(WHOLE_TABLE, 'bytes', draft.bytes, size),
      ...differing(WHOLE_TABLE, 'rows', draft.rows, Number(footer.metadata.num_rows)),
      ...compareRows(await startOfGroup(file, footer, 0, rows), columns, rows, first),
    ];
    if (this.settings.verify !== 'deep') return differences;
    // Each row group's values were compared when it was encoded. What is left to check is that the file holds exactly
    // those bytes, and that the footer points to each group.
    let crc = 0;
    for await (const chunk of createReadStream(draft.path, { highWaterMark: 2 ** 20 })) crc = crc32(chunk, crc);
    for (let index = 1; index < footer.metadata.row_groups.length; index++) {
      differences.push(...compareRows(await startOfGroup(file, footer, index, 1), columns, 1));
    }
    return [...differences, ...differing(WHOLE_TABLE, 'as its CRC-32', draft.crc32, crc)];
  }

  private fileLayoutOf(table: string): FileLayout {
    let layout = this.layouts.get(table);
    if (!layout) {
      const { fileSchema, keys } = layoutOf(table, this.settings);
      layout = { columns: fileSchema.columns, stored: flatSchema(fileSchema, keys) };
      this.layouts.set(table, layout);
    }
    return layout;
  }
}

function rangesOf(location: string, descriptor: number, size: number): RangeReader {
  const read = (start: number, end: number) => {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  };
  const whole = size <= SMALL_BYTES ? read(0, size) : undefined;
  return {
    location,
    read: async (_, { start, end } = { start: 0, end: size }) => whole?.subarray(start, end) ?? read(start, end),
  };
}

/** Builds a small Parquet file in memory, with the same schema and only the pages of one row group's first rows. */
async function startOfGroup(file: RangeReader, { metadata, tree, keys }: Footer, index: number, rows: number) {
  const { columns = [], num_rows = 0 } = metadata.row_groups[index] ?? {};
  const chunks = [];
  for (const meta of columns.flatMap(({ meta_data }) => meta_data ?? [])) {
    const bytes = await firstPages((range) => file.read('', range), chunkRange(meta), rows);
    chunks.push({ meta, bytes, repeated: false });
  }
  return excerpt(tree.children, keys.get(ARROW_SCHEMA_KEY), Number(num_rows), chunks);
}

/** Decodes a file's first rows and lists how they differ from `columns`, and from the values in `expected` if given. */
function compareRows(file: Uint8Array, columns: readonly Column[], rows: number, expected?: Batch): Difference[] {
  return withFlatColumns(file, rows, (found, decoded) => {
    const differences = [...compareColumns(columns, found), ...differing(WHOLE_TABLE, 'rows decoded', rows, decoded)];
    return expected && differences.length === 0 ? compareBatch(columns, expected, found) : differences;
  });
}

async function verify(table: string, compare: () => Promise<Difference[]>): Promise<void> {
  const context = `A file of ${table} did not read back as it was written, so it was not published`;
  const differences = await compare().catch((error) => {
    throwIfShortage(error);
    throw new WakelineError('verification', `${context}: ${messageOf(error)}`, { cause: error });
  });
  if (differences.length === 0) return;
  throw new WakelineError('verification', `${context}: ${differences.slice(0, 5).map(describeDifference).join('; ')}`);
}
