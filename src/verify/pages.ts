/** Walks the pages of a column chunk without decoding them. */
import { crc32 } from 'node:zlib';
import { type Chunk, chunkRange } from '../parquet/excerpt.ts';
import { pageAt } from '../parquet/page-header.ts';
import type { Finding } from './fault.ts';

export interface PageCheck {
  /** How many pages have no checksum. */
  readonly withoutChecksum: number;
  readonly finding?: Finding;
}

/**
 * Checks each page's CRC, and that the pages add up to what the footer says of the chunk.
 * `rows` is the row group's count.
 */
export function checkPages({ meta, bytes, repeated }: Chunk, rowGroup: number, rows: number): PageCheck {
  const path = meta.path_in_schema.join('.');
  const { start } = chunkRange(meta);
  let [withoutChecksum, values] = [0, 0];
  const fail = (kind: Finding['kind'], what: string): PageCheck => ({
    withoutChecksum,
    finding: { kind, path, message: `${path}: ${what} (row group ${rowGroup})` },
  });

  const starts: number[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const page = pageAt(bytes, offset);
    const which = `the page at byte ${start + offset}`;
    if (!page || page.end > bytes.length) return fail('unreadable', `${which} has a damaged header`);
    if (page.crc === undefined) withoutChecksum++;
    else if (page.crc !== crc32(bytes.subarray(page.bodyStart, page.end))) {
      return fail('checksum', `${which} does not match its checksum`);
    }
    if (meta.codec === 'UNCOMPRESSED' && page.uncompressedSize !== page.end - page.bodyStart) {
      return fail('unreadable', `${which} is compressed, but the footer says that it is not`);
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
  if (!repeated && values !== rows) return fail('rows', `its pages hold ${values} rows, but the footer says ${rows}`);
  if (values > 0 && !starts.includes(Number(meta.data_page_offset))) {
    return fail('unreadable', `the footer places its data at byte ${meta.data_page_offset}, where no page starts`);
  }
  return { withoutChecksum };
}
