import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const [BIT_DEPTH, INDEXED_COLOUR] = [8, 3];

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}

/** A PNG image as a data URL. A pixel of 0 is clear, and `n` is the nth of `colours`, which are red, green and blue. */
export function pngUrl(pixels: Uint8Array, width: number, colours: readonly (readonly number[])[]): string {
  const height = pixels.length / width;
  // Each line starts with its filter, 0 for none.
  const lines = new Uint8Array((width + 1) * height);
  for (let y = 0; y < height; y++) lines.set(pixels.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
  const file = Buffer.concat([
    SIGNATURE,
    chunk('IHDR', uint32(width), uint32(height), Uint8Array.of(BIT_DEPTH, INDEXED_COLOUR, 0, 0, 0)),
    chunk('PLTE', Uint8Array.of(0, 0, 0, ...colours.flat())),
    chunk('tRNS', Uint8Array.of(0)),
    chunk('IDAT', deflateSync(lines)),
    chunk('IEND'),
  ]);
  return `data:image/png;base64,${file.toString('base64')}`;
}
