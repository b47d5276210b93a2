import { type Encoding, PageHeader } from './metadata.ts';
import { ThriftReader } from './thrift-bytes.ts';

export interface Page {
  readonly start: number;
  readonly bodyStart: number;
  /** May lie past the bytes that the header was read from. */
  readonly end: number;
  readonly uncompressedSize: number;
  /** The CRC-32 of the body as it is stored. */
  readonly crc: number | undefined;
  /** Absent from a dictionary page. */
  readonly data?: { readonly values: number; readonly encoding: Encoding };
}

/** The page whose header starts at `offset`, unless that is cut or damaged. */
export function pageAt(bytes: Uint8Array, offset: number): Page | undefined {
  const input = new ThriftReader(bytes, offset);
  let header: PageHeader;
  try {
    header = PageHeader.read(input);
  } catch {
    return undefined;
  }
  const { type, compressed_page_size: size, crc } = header;
  if (size < 0) return undefined;
  const page = {
    start: offset,
    bodyStart: input.offset,
    end: input.offset + size,
    uncompressedSize: header.uncompressed_page_size,
    crc: crc === undefined ? crc : crc >>> 0,
  };
  if (!type.startsWith('DATA_PAGE')) return page;
  const data = type === 'DATA_PAGE' ? header.data_page_header : header.data_page_header_v2;
  return data && { ...page, data: { values: data.num_values, encoding: data.encoding } };
}

/** Enough bytes for a page header, or for the whole of a small chunk. */
const READ_AHEAD = 2 ** 14;

/** The first pages of the chunk from `start` to `end`, enough to hold `values` values. */
export async function firstPages(
  read: (range: { start: number; end: number }) => Promise<Uint8Array>,
  { start, end }: { start: number; end: number },
  values: number,
): Promise<Uint8Array> {
  let bytes = await read({ start, end: Math.min(end, start + READ_AHEAD) });
  if (values > 0 && bytes.length === end - start) return bytes;
  let [offset, seen] = [0, 0];
  while (seen < values) {
    const page = pageAt(bytes, offset);
    // The header is damaged, or merely longer than what was read. Return the whole chunk, and let the decoder find out
    // which.
    if (!page) return read({ start, end });
    seen += page.data?.values ?? 0;
    offset = page.end;
    const rest = { start: start + bytes.length, end: Math.min(end, start + offset + (seen < values ? READ_AHEAD : 0)) };
    if (rest.start < rest.end) bytes = Buffer.concat([bytes, await read(rest)]);
  }
  return bytes.subarray(0, offset);
}
