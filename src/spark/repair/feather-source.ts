/** Arrow IPC, as a file (Feather 2) or as a stream, a record batch at a time. */
import { type FileHandle, open } from 'node:fs/promises';
import { CompressionType, compressionRegistry, type RecordBatch, RecordBatchReader, Schema } from 'apache-arrow';
import { explain, WakelineError } from '../../errors.ts';
import { requireWithinLimit } from '../../parquet/unpacked-size.ts';
import { loadZstdWasm } from '../../parquet/zstd.ts';
import { spellType } from '../../tables/type-spelling.ts';
import { arrowColumn } from '../arrow-columns.ts';
import { requireRepairable } from './repairable.ts';
import type { Source } from './source.ts';

export const FEATHER_MAGIC = 'ARROW1';

/** Batches are often far too small for row groups, so they are gathered until they reach either of these. */
const GROUP_ROWS = 2 ** 20;
const GROUP_BYTES = 32 * 2 ** 20;

/** Not every frame states its size, but Arrow puts that in the eight bytes before it. Throws if it is too large. */
function unpackedSize({ buffer, byteOffset }: Uint8Array): number {
  const size = Number(new DataView(buffer).getBigInt64(byteOffset - 8, true));
  requireWithinLimit(size);
  return size;
}

async function registerCodecs(): Promise<void> {
  const [lz4, zstd] = await Promise.all([import('lz4-napi'), loadZstdWasm()]);
  const decoders = {
    [CompressionType.LZ4_FRAME]: (frame: Uint8Array) => {
      unpackedSize(frame);
      return lz4.decompressFrameSync(Buffer.from(frame.buffer, frame.byteOffset, frame.length));
    },
    [CompressionType.ZSTD]: (frame: Uint8Array) => zstd.decompress(frame, { defaultHeapSize: unpackedSize(frame) }),
  };
  for (const type of [CompressionType.LZ4_FRAME, CompressionType.ZSTD]) {
    // The registry is shared with the program that calls us.
    const known = compressionRegistry.get(type);
    if (!known?.decode) compressionRegistry.set(type, { ...known, decode: decoders[type] });
  }
}

/** Checks that the file ends as a Feather file does. apache-arrow would parse whatever bytes are there as a footer. */
async function requireFooter(handle: FileHandle, size: number): Promise<void> {
  const tail = Buffer.alloc(4 + FEATHER_MAGIC.length);
  await handle.read(tail, 0, tail.length, Math.max(0, size - tail.length));
  if (tail.toString('latin1', 4) !== FEATHER_MAGIC || tail.readUInt32LE(0) > size - tail.length) {
    throw new Error('it is cut short, or is still being written. Copy or write it again.');
  }
}

const shapeOf = ({ fields }: Schema) => fields.map(({ name, type }) => `${name}: ${spellType(type)}`).join(', ');

/** Streams may follow one another in a file, as when Tenzir writes several schemas. */
async function* batchesOf(reader: RecordBatchReader, schema: Schema): AsyncGenerator<RecordBatch> {
  do {
    for await (const batch of reader) {
      if (reader.schema !== schema && shapeOf(reader.schema) !== shapeOf(schema)) {
        throw new Error('it holds streams of several schemas, and a Parquet file has one. Write a file for each.');
      }
      yield batch;
    }
  } while (!reader.isFile() && !(await reader.reset().open()).closed);
}

export async function openFeatherSource(name: string, size: number, form: 'file' | 'stream'): Promise<Source> {
  await registerCodecs();
  const handle = await open(name);
  const failure = (error: unknown) => explain('input', `Cannot read ${name} as Arrow IPC`, error);
  try {
    if (form === 'file') await requireFooter(handle, size);
    const stream = form === 'stream' ? handle.createReadStream({ highWaterMark: 2 ** 20 }) : undefined;
    const reader = await (stream ? RecordBatchReader.from(stream) : RecordBatchReader.from(handle));
    const { schema } = await reader.open({ autoDestroy: false });
    if (!schema) throw new WakelineError('input', `${name} is an Arrow stream with no schema.`);
    const columns = schema.fields.map((field) => arrowColumn(field));
    requireRepairable(name, columns);
    return {
      name,
      columns,
      schema: new Schema(schema.fields, schema.metadata),
      async *groups() {
        let [batches, rows, bytes, seen]: [RecordBatch[], number, number, number] = [[], 0, 0, 0];
        try {
          for await (const batch of batchesOf(reader, schema)) {
            if (batch.numRows === 0) continue;
            batches.push(batch);
            [rows, bytes, seen] = [rows + batch.numRows, bytes + batch.data.byteLength, seen + 1];
            if (rows < GROUP_ROWS && bytes < GROUP_BYTES) continue;
            yield { batches, done: stream ? stream.bytesRead / size : seen / reader.numRecordBatches };
            [batches, rows, bytes] = [[], 0, 0];
          }
        } catch (error) {
          throw failure(error);
        }
        yield { batches, done: 1 };
      },
      close: () => handle.close(),
    };
  } catch (error) {
    await handle.close();
    throw failure(error);
  }
}
