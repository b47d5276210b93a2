import { xorOfBytes } from '../../tables/words.ts';

/** A generous limit. A message of five slots, the longest that the standard allows, takes 178 characters. */
export const MAX_PAYLOAD_CHARACTERS = 4096;

/** The six bits that each character holds, or -1. */
const SIX_BITS = new Int8Array(256).map((_, c) => (c >= 48 && c <= 87 ? c - 48 : c >= 96 && c <= 119 ? c - 56 : -1));

/** The twelve bits of two characters, read as one little-endian number, or -1. */
const TWELVE_BITS = new Int16Array(2 ** 16).fill(-1);
for (let a = 48; a < 120; a++) {
  for (let b = 48; b < 120; b++) TWELVE_BITS[a | (b << 8)] = (SIX_BITS[a] << 6) | SIX_BITS[b];
}

/** The 32 bits from `offset` on, of the message whose bytes run down from `origin`. */
function wordAt(view: DataView, origin: number, offset: number): number {
  const at = (origin - (offset >> 3) - 4) | 0;
  const shift = offset & 7;
  return (view.getInt32(at, true) << shift) | (view.getUint8((at - 1) | 0) >> (8 - shift));
}

/** A message's bits, counted from 0, most significant first. */
export class Payload {
  /** The message's bytes are stored backwards, from just below `origin` down, as the kernel stores them. */
  readonly view: DataView;
  origin: number;
  /** How many bits are part of the message. */
  length = 0;
  /** The XOR of the characters that were last read, which the sentence's checksum covers. */
  checksum = 0;

  /** Without a `view`, it allocates its own buffer. */
  constructor(view: DataView = new DataView(new ArrayBuffer(MAX_PAYLOAD_CHARACTERS))) {
    this.view = view;
    this.origin = view.byteLength;
  }

  /** Unpacks six-bit payload characters from `start` on. Returns the index of the first other character. */
  dearmour(text: DataView, start: number, end: number): number {
    const { view } = this;
    const limit = Math.min(end, start + MAX_PAYLOAD_CHARACTERS);
    let i = start;
    let at = this.origin - 4;
    let sum = 0;
    for (; i + 4 <= limit; i += 4, at -= 3) {
      const word = text.getInt32(i, true);
      const bits = (TWELVE_BITS[word & 0xffff] << 12) | TWELVE_BITS[word >>> 16];
      if (bits < 0) break;
      view.setInt32(at, bits << 8, true);
      sum ^= word;
    }
    let rest = 0;
    for (let shift = 26; i < limit; i++, shift -= 6) {
      const character = text.getUint8(i);
      if (SIX_BITS[character] < 0) break;
      rest |= SIX_BITS[character] << shift;
      sum ^= character;
    }
    view.setInt32(at, rest, true);
    this.checksum = xorOfBytes(sum);
    this.length = (i - start) * 6;
    return i;
  }

  unsigned(offset: number, width: number): number {
    return wordAt(this.view, this.origin, offset) >>> (32 - width);
  }

  /** Reads the bits from `offset` up to `end` into `bytes`, padded with zeros, and returns the count of bytes. */
  readBytes(offset: number, end: number, bytes: Uint8Array): number {
    let count = 0;
    for (let bit = offset; bit < end; bit += 8) {
      const width = Math.min(8, end - bit);
      bytes[count++] = this.unsigned(bit, width) << (8 - width);
    }
    return count;
  }
}
