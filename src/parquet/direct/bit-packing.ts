/**
 * Parquet's hybrid of run lengths and bit packing. A page is one run of either kind: looking for runs costs time,
 * and the codec finds them anyway.
 */
import { viewOf } from '../../tables/strings.ts';
import type { ByteBuffer } from './byte-buffer.ts';

export function appendRun(out: ByteBuffer, value: number, count: number, width: number): void {
  out.appendVarint(count * 2);
  out.appendInt(value, (width + 7) >> 3);
}

/** The header of a bit-packed run, which counts in groups of eight values. */
export function beginPacked(out: ByteBuffer, count: number): void {
  out.appendVarint(Math.ceil(count / 8) * 2 + 1);
}

/**
 * The bits for indices into a dictionary of this size. Small widths divide a byte, so that equal values give equal
 * bytes, which is what a codec can use.
 */
export function indexWidth(size: number): number {
  const bits = 32 - Math.clz32(Math.max(1, size - 1));
  return bits <= 2 || bits > 8 ? bits : bits <= 4 ? 4 : 8;
}

/** Packs `values[start..end)`, less `bias`, lowest bit first, padded to a multiple of eight values. */
export function pack(out: ByteBuffer, values: Int32Array, start: number, end: number, bias: number, width: number) {
  const size = Math.ceil((end - start) / 8) * width;
  out.reserve(size + 4);
  const { view } = out;
  let at = out.length;
  let i = start;
  if (width <= 8 && 8 % width === 0) {
    // Four values make at most a word, and eight make whole bytes.
    for (; i + 8 <= end; i += 8, at += width) {
      const low = packFour(values, i, bias, width);
      const high = packFour(values, i + 4, bias, width);
      view.setInt32(at, width === 8 ? low : low | (high << (4 * width)), true);
      if (width === 8) view.setInt32(at + 4, high, true);
    }
  }
  let word = 0;
  let used = 0;
  for (; i < end; i++) {
    const value = (values[i] - bias) | 0;
    word |= value << used;
    used += width;
    if (used >= 32) {
      view.setInt32(at, word, true);
      at += 4;
      used -= 32;
      word = value >>> (width - used);
    }
  }
  view.setInt32(at, word, true);
  out.length += size;
  out.bytes.fill(0, at + 4, out.length);
}

function packFour(values: Int32Array, i: number, bias: number, width: number): number {
  const pair = (values[i] - bias) | ((values[i + 1] - bias) << width);
  return pair | (((values[i + 2] - bias) | ((values[i + 3] - bias) << width)) << (2 * width));
}

/** How many of `flags`, each 0 or 1, are 1. */
export function countFlags(flags: Uint8Array): number {
  const view = viewOf(flags);
  const { length } = flags;
  let count = 0;
  let i = 0;
  for (; i + 16 <= length; i += 16) {
    const sums =
      (view.getInt32(i, true) + view.getInt32(i + 4, true) + view.getInt32(i + 8, true) + view.getInt32(i + 12, true)) |
      0;
    // The product's top byte is the sum of the four bytes.
    count += Math.imul(sums, 0x01010101) >>> 24;
  }
  for (; i < length; i++) count += flags[i];
  return count;
}

/** Multiplying by this gathers the low bits of a word's four bytes into the low half of its top byte. */
const GATHER = 0x01020408;

/** Packs flags, each 0 or 1, eight to a byte. */
export function packFlags(out: ByteBuffer, flags: Uint8Array): void {
  const { length } = flags;
  out.reserve(Math.ceil(length / 8));
  const view = viewOf(flags);
  const { bytes } = out;
  let at = out.length;
  let i = 0;
  for (; i + 8 <= length; i += 8) {
    bytes[at++] = Math.imul(view.getInt32(i, true) | (view.getInt32(i + 4, true) << 4), GATHER) >>> 24;
  }
  if (i < length) bytes[at++] = flags.subarray(i).reduce((byte, flag, bit) => byte | (flag << bit), 0);
  out.length = at;
}
