import { Encodings, PageTypes } from 'hyparquet/src/constants.js';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { viewOf } from '../tables/strings.ts';

export interface Page {
  readonly bodyStart: number;
  /** May lie past the bytes that the header was read from. */
  readonly end: number;
  readonly uncompressedSize: number;
  /** The CRC-32 of the body as it is stored. */
  readonly crc: number | undefined;
  /** Absent from a dictionary page. */
  readonly data?: { readonly values: number; readonly encoding: (typeof Encodings)[number] };
}

/**
 * The page whose header starts at `offset`, unless that is cut or damaged.
 * The field numbers are those of `PageHeader`, `DataPageHeader` and `DataPageHeaderV2` in parquet.thrift.
 */
export function pageAt(bytes: Uint8Array, offset: number): Page | undefined {
  const reader = { view: viewOf(bytes), offset };
  try {
    const header = deserializeTCompactProtocol(reader);
    const { field_1: type, field_2: uncompressedSize, field_3: size, field_4: crc, field_5: v1, field_8: v2 } = header;
    if (!PageTypes[type] || !Number.isInteger(size) || size < 0) return undefined;
    const page = {
      bodyStart: reader.offset,
      end: reader.offset + size,
      uncompressedSize,
      crc: crc === undefined ? crc : crc >>> 0,
    };
    if (!PageTypes[type].startsWith('DATA_PAGE')) return page;
    const [values, encoding] = PageTypes[type] === 'DATA_PAGE' ? [v1.field_1, v1.field_2] : [v2.field_1, v2.field_4];
    return Number.isInteger(values) ? { ...page, data: { values, encoding: Encodings[encoding] } } : undefined;
  } catch {
    return undefined;
  }
}

/** Holds a page header, and the whole of a small chunk. */
const READ_AHEAD = 2 ** 14;

/** The first pages of the chunk from `start` to `end`, as many as hold `values` values. */
export async function firstPages(
  read: (range: { start: number; end: number }) => Promise<Uint8Array>,
  { start, end }: { start: number; end: number },
  values: number,
): Promise<Uint8Array> {
  let bytes = await read({ start, end: Math.min(end, start + READ_AHEAD) });
  let [offset, seen] = [0, 0];
  while (seen < values) {
    const page = pageAt(bytes, offset);
    // The decoder can say better what is wrong, and a very long header is not wrong at all.
    if (!page) return read({ start, end });
    seen += page.data?.values ?? 0;
    offset = page.end;
    const rest = { start: start + bytes.length, end: Math.min(end, start + offset + (seen < values ? READ_AHEAD : 0)) };
    if (rest.start < rest.end) bytes = Buffer.concat([bytes, await read(rest)]);
  }
  return bytes.subarray(0, offset);
}
