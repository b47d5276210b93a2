/**
 * Packs flat batches straight into v1 pages. A general writer hashes every value again; our builders already
 * hold dictionary indices, and text in its PLAIN form.
 */
import { crc32 } from 'node:zlib';
import { joinCrcs } from '../../io/crc.ts';
import type { ColumnData } from '../../tables/batch.ts';
import type { Column } from '../../tables/column.ts';
import type { Compression } from '../choices.ts';
import { type ColumnMetaData, PageHeader } from '../metadata.ts';
import { OutputBuffer } from '../output-buffer.ts';
import { type Encoder, rowGroup } from '../row-group.ts';
import { serialize } from '../thrift.ts';
import { PARQUET_TYPES } from '../types.ts';
import { appendRun, beginPacked } from './bit-packing.ts';
import { ByteBuffer } from './byte-buffer.ts';
import { type Codec, loadCodec } from './codecs.ts';
import { planValues } from './values.ts';
import { Workspace } from './workspace.ts';

type PageDetails = Pick<PageHeader, 'data_page_header' | 'dictionary_page_header'>;

/** Small enough that a page stays in the processor's cache between being packed and being compressed. */
const PAGE_BYTES = 2 ** 19;

export async function directEncoder(compression: Compression): Promise<Encoder> {
  const codec = await loadCodec(compression);
  return (schema, batch, out = new OutputBuffer()) => {
    const chunks = new ChunkWriter(codec, out);
    const columns = schema.columns.map((column, index) => chunks.write(column, batch.columns[index]));
    return rowGroup(batch.rows, out.take(), columns, chunks.crc);
  };
}

/** What comes before a page's values: its definition levels, and the header of its indices. */
const head = new ByteBuffer();

/** Writes the column chunks of one row group. */
class ChunkWriter {
  /** The CRC-32 of what it has written. */
  crc = 0;
  private readonly codec: Codec;
  private readonly out: OutputBuffer;

  constructor(codec: Codec, out: OutputBuffer) {
    this.codec = codec;
    this.out = out;
  }

  write(column: Column, data: ColumnData): ColumnMetaData {
    const { out } = this;
    const rows = data.valid.length;
    const space = new Workspace(data.valid);
    const count = space.countValid(0, rows);
    if (column.required && count < rows) throw new TypeError(`The required column ${column.name} holds a null`);
    const values = planValues(space, column, data, count);
    const { dictionary, bounds } = values;
    const encoding = dictionary ? 'RLE_DICTIONARY' : 'PLAIN';

    const start = out.length;
    let uncompressed = 0;
    if (dictionary) {
      uncompressed += this.writePage('DICTIONARY_PAGE', [dictionary.bytes], {
        dictionary_page_header: { num_values: dictionary.size, encoding: 'PLAIN' },
      });
    }
    const firstDataPage = out.length;
    const size = dictionary ? 2 * count : (data.strings?.bytes.length ?? count * data.values.BYTES_PER_ELEMENT);
    const pageRows = Math.ceil(rows / Math.max(1, Math.ceil(size / PAGE_BYTES)));
    for (let row = 0, done = 0; row < rows; row += pageRows) {
      const length = Math.min(pageRows, rows - row);
      const present = length === rows ? count : space.countValid(row, length);
      head.length = 0;
      if (!column.required) appendLevels(space, row, length, present);
      const body = values.page(head, done, done + present);
      done += present;
      uncompressed += this.writePage('DATA_PAGE', [head.contents(), body], {
        data_page_header: {
          num_values: length,
          encoding,
          definition_level_encoding: 'RLE',
          repetition_level_encoding: 'RLE',
        },
      });
    }

    return {
      type: PARQUET_TYPES[column.type].type,
      encodings: dictionary ? ['PLAIN', 'RLE', encoding] : ['PLAIN', 'RLE'],
      path_in_schema: [column.name],
      codec: this.codec.id,
      num_values: rows,
      total_uncompressed_size: uncompressed,
      total_compressed_size: out.length - start,
      data_page_offset: firstDataPage,
      dictionary_page_offset: dictionary && start,
      statistics: { null_count: rows - count, max_value: bounds?.[1], min_value: bounds?.[0] },
    };
  }

  /** Compresses and writes one page. Returns the uncompressed size of the page with its header. */
  private writePage(type: PageHeader['type'], parts: readonly Uint8Array[], details: PageDetails): number {
    const compressed = this.codec.compress(parts);
    const size = parts.reduce((sum, { length }) => sum + length, 0);
    const sizes = { uncompressed_page_size: size, compressed_page_size: compressed.length };
    const crc = crc32(compressed);
    const header = serialize(PageHeader, { type, ...sizes, crc: crc | 0, ...details });
    this.crc = joinCrcs(crc32(header, this.crc), crc, compressed.length);
    this.out.append(header);
    this.out.append(compressed);
    return header.length + size;
  }
}

/** Appends a page's definition levels (1 for a value, 0 for null), preceded by their length in four bytes. */
function appendLevels(space: Workspace, start: number, rows: number, present: number): void {
  head.appendInt(0, 4);
  if (present === 0 || present === rows) {
    appendRun(head, Math.sign(present), rows, 1);
  } else {
    beginPacked(head, rows);
    head.append(space.packValid(start, rows));
  }
  head.view.setInt32(0, head.length - 4, true);
}
