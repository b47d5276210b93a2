import { gzipSync } from 'node:zlib';
import { release } from '../../memory.ts';
import type { Compression } from '../choices.ts';
import type { CompressionCodec } from '../metadata.ts';
import { loadZstdWasm, nativeZstd } from '../zstd.ts';
import { ByteBuffer } from './byte-buffer.ts';
import { compressSnappy } from './snappy.ts';

export interface Codec {
  /** Its name in Parquet's metadata. */
  readonly id: CompressionCodec;
  /** Takes a page in parts. The result is valid until the next call. */
  compress(parts: readonly Uint8Array[]): Uint8Array;
}

const page = new ByteBuffer();

function joined(parts: readonly Uint8Array[]): Uint8Array {
  page.length = 0;
  for (const part of parts) page.append(part);
  return page.contents();
}

/** For a library that takes a page in one piece, and makes a buffer for each result. */
function ofLibrary(id: CompressionCodec, compress: (page: Uint8Array) => Uint8Array): Codec {
  let last: Uint8Array | undefined;
  return {
    id,
    compress(parts) {
      if (last) release(last);
      last = compress(joined(parts));
      return last;
    },
  };
}

export async function loadCodec(compression: Compression): Promise<Codec> {
  switch (compression) {
    case 'none':
      return { id: 'UNCOMPRESSED', compress: joined };
    case 'snappy':
      return { id: 'SNAPPY', compress: compressSnappy };
    case 'gzip':
      return ofLibrary('GZIP', gzipSync);
    case 'zstd': {
      const native = nativeZstd();
      // The native encoder returns memory that Rust owns. Only the garbage collector can free that, so it is not passed
      // to `release`.
      if (native) return { id: 'ZSTD', compress: (parts) => native(joined(parts)) };
      return ofLibrary('ZSTD', (await loadZstdWasm()).compress);
    }
  }
}
