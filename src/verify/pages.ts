/** Walks the pages of a column chunk without decoding them. */
import { crc32 } from 'node:zlib';
import { Encodings, PageTypes } from 'hyparquet/src/constants.js';
import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import { type Chunk, chunkRange } from '../parquet/excerpt.ts';
import type { Finding } from './fault.ts';

interface Page {
  readonly bodyStart: number;
  readonly end: number;
  readonly crc: number | undefined;
  /** Undefined for a dictionary page. */
  readonly data: { readonly values: number; readonly encoding: (typeof Encodings)[number] } | undefined;
}

/** The field numbers are those of `PageHeader`, `DataPageHeader` and `DataPageHeaderV2` in parquet.thrift. */
function pageAt(bytes: Uint8Array, offset: number): Page | undefined {
  const reader = { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset };
  try {
    const {
      field_1: type,
      field_3: size,
      field_4: crc,
      field_5: v1,
      field_8: v2,
    } = deserializeTCompactProtocol(reader);
    if (!PageTypes[type] || !(size >= 0 && reader.offset + size <= bytes.length)) return undefined;
    const page = { bodyStart: reader.offset, end: reader.offset + size, crc: crc === undefined ? crc : crc >>> 0 };
    if (PageTypes[type] === 'DATA_PAGE')
      return { ...page, data: { values: v1.field_1, encoding: Encodings[v1.field_2] } };
    if (PageTypes[type] !== 'DATA_PAGE_V2') return { ...page, data: undefined };
    return { ...page, data: { values: v2.field_1, encoding: Encodings[v2.field_4] } };
  } catch {
    return undefined;
  }
}

export interface PageCheck {
  /** How many pages have no checksum. */
  readonly unguarded: number;
  readonly finding?: Finding;
}

/**
 * Checks each page's CRC, and that the pages add up to what the footer says of the chunk.
 * `rows` is the row group's count, if the column has one value a row.
 */
export function checkPages({ meta, bytes }: Chunk, rowGroup: number, rows: number | undefined): PageCheck {
  const path = meta.path_in_schema.join('.');
  const { start } = chunkRange(meta);
  let [unguarded, values] = [0, 0];
  const fail = (kind: Finding['kind'], what: string): PageCheck => ({
    unguarded,
    finding: { kind, path, message: `${path}: ${what} (row group ${rowGroup})` },
  });

  const starts: number[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const page = pageAt(bytes, offset);
    const which = `the page at byte ${start + offset}`;
    if (!page) return fail('unreadable', `${which} has a damaged header`);
    if (page.crc === undefined) unguarded++;
    else if (page.crc !== crc32(bytes.subarray(page.bodyStart, page.end))) {
      return fail('checksum', `${which} does not match its checksum`);
    }
    if (page.data && !meta.encodings.includes(page.data.encoding)) {
      return fail('unreadable', `${which} has an encoding that the footer does not list`);
    }
    values += page.data?.values ?? 0;
    starts.push(start + offset);
    offset = page.end;
  }
  if (values !== Number(meta.num_values)) {
    return fail('rows', `its pages hold ${values} values, but the footer says ${meta.num_values}`);
  }
  if (values !== (rows ?? values)) return fail('rows', `its pages hold ${values} rows, but the footer says ${rows}`);
  if (values > 0 && !starts.includes(Number(meta.data_page_offset))) {
    return fail('unreadable', `the footer places its data at byte ${meta.data_page_offset}, where no page starts`);
  }
  return { unguarded };
}
