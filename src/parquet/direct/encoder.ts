/**
 * Packs flat batches straight into v1 pages. A general writer hashes every value again; our builders already
 * hold dictionary indices, and text in its PLAIN form.
 */
import { crc32 } from 'node:zlib';
import { joinCrcs } from '../../io/crc.ts';
import { release } from '../../memory.ts';
import type { ColumnData } from '../../tables/batch.ts';
import type { Column, ColumnType } from '../../tables/column.ts';
import type { Compression } from '../choices.ts';
import { type Encoder, rowGroup } from '../row-group.ts';
import { type ColumnMetaData, ENCODING, serialize } from '../thrift.ts';
import { appendRun, beginPacked } from './bit-packing.ts';
import { ByteBuffer } from './byte-buffer.ts';
import { type Codec, loadCodec } from './codecs.ts';
import { planValues } from './values.ts';
import { Workspace } from './workspace.ts';

const [BOOLEAN, INT32, INT64, FLOAT, DOUBLE, BYTE_ARRAY] = [0, 1, 2, 4, 5, 6];

const PHYSICAL_TYPES: Record<ColumnType, number> = {
  bool: BOOLEAN,
  int8: INT32,
  int16: INT32,
  int32: INT32,
  int64: INT64,
  timestamp: INT64,
  float32: FLOAT,
  float64: DOUBLE,
  enum: BYTE_ARRAY,
  label: BYTE_ARRAY,
  text: BYTE_ARRAY,
  record: BYTE_ARRAY,
  binary: BYTE_ARRAY,
};

const [DATA_PAGE, DICTIONARY_PAGE] = [0, 2];

/** A page stays in the processor's cache between being packed and being compressed. */
const PAGE_BYTES = 2 ** 19;

export async function directEncoder(compression: Compression): Promise<Encoder> {
  const chunks = new ChunkWriter(await loadCodec(compression));
  return (schema, batch) => {
    chunks.out.length = chunks.crc = 0;
    const columns = schema.columns.map((column, index) => chunks.write(column, batch.columns[index]));
    return rowGroup(batch.rows, chunks.out.contents(), columns, chunks.crc);
  };
}

class ChunkWriter {
  readonly out = new ByteBuffer();
  /** The CRC-32 of `out`. */
  crc = 0;
  private readonly page = new ByteBuffer();
  private readonly space = new Workspace();
  private readonly codec: Codec;

  constructor(codec: Codec) {
    this.codec = codec;
  }

  write(column: Column, data: ColumnData): ColumnMetaData {
    const { out, page, space } = this;
    const rows = data.valid.length;
    space.loadValid(data.valid, data.strings?.offsets.length ?? column.labels?.length ?? 0);
    const count = space.countValid(0, rows);
    if (column.required && count < rows) throw new TypeError(`The required column ${column.name} holds a null`);
    const values = planValues(space, column, data, count);
    const { dictionary, bounds } = values;
    const encoding = dictionary ? ENCODING.dictionary : ENCODING.plain;

    const start = out.length;
    let uncompressed = 0;
    if (dictionary) {
      const header = { field_7: { field_1: dictionary.size, field_2: ENCODING.plain } };
      uncompressed += this.writePage(DICTIONARY_PAGE, dictionary.bytes, header);
    }
    const firstDataPage = out.length;
    const size = dictionary ? 2 * count : (data.strings?.bytes.length ?? count * data.values.BYTES_PER_ELEMENT);
    const pageRows = Math.ceil(rows / Math.max(1, Math.ceil(size / PAGE_BYTES)));
    for (let row = 0, done = 0; row < rows; row += pageRows) {
      const length = Math.min(pageRows, rows - row);
      const present = space.countValid(row, length);
      page.length = 0;
      if (!column.required) this.appendLevels(row, length, present);
      values.append(page, done, done + present);
      done += present;
      const header = { field_1: length, field_2: encoding, field_3: ENCODING.rle, field_4: ENCODING.rle };
      uncompressed += this.writePage(DATA_PAGE, page.contents(), { field_5: header });
    }

    return {
      field_1: PHYSICAL_TYPES[column.type],
      field_2: dictionary ? [ENCODING.plain, ENCODING.rle, encoding] : [ENCODING.plain, ENCODING.rle],
      field_3: [column.name],
      field_4: this.codec.id,
      field_5: BigInt(rows),
      field_6: BigInt(uncompressed),
      field_7: BigInt(out.length - start),
      field_9: BigInt(firstDataPage),
      field_11: dictionary && BigInt(start),
      field_12: { field_3: BigInt(rows - count), field_5: bounds?.[1], field_6: bounds?.[0] },
    };
  }

  /** Definition levels, after their length: 1 for a value and 0 for null. */
  private appendLevels(start: number, rows: number, present: number): void {
    const { page } = this;
    page.appendInt(0, 4);
    if (present === 0 || present === rows) {
      appendRun(page, Math.sign(present), rows, 1);
    } else {
      beginPacked(page, rows);
      page.append(this.space.packValid(start, rows));
    }
    page.view.setInt32(0, page.length - 4, true);
  }

  /** Gives the size that the page and its header have uncompressed. */
  private writePage(type: number, body: Uint8Array, details: object): number {
    const compressed = this.codec.compress(body);
    const sizes = { field_2: body.length, field_3: compressed.length };
    const crc = crc32(compressed);
    const header = serialize({ field_1: type, ...sizes, field_4: crc | 0, ...details });
    this.crc = joinCrcs(crc32(header, this.crc), crc, compressed.length);
    this.out.append(header);
    this.out.append(compressed);
    if (compressed !== body) release(compressed);
    return header.length + body.length;
  }
}
