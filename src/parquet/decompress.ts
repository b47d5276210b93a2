import { gunzipSync } from 'node:zlib';
import type { CompressionCodec } from 'hyparquet';
import type { Decompress } from './decode-chunk.ts';
import { decompressSnappy } from './direct/snappy.ts';
import { loadZstdWasm } from './zstd.ts';

/** The reverse of each compression that we write. */
export async function decompressorOf(codec: CompressionCodec): Promise<Decompress> {
  switch (codec) {
    case 'UNCOMPRESSED':
      return (page) => page;
    case 'SNAPPY':
      return decompressSnappy;
    case 'GZIP':
      return (page) => gunzipSync(page);
    case 'ZSTD': {
      const { decompress } = await loadZstdWasm();
      return (page, size) => decompress(page, { defaultHeapSize: size });
    }
    default:
      throw new Error(`it is compressed with ${codec}, which Wakeline does not write`);
  }
}
