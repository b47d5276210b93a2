/**
 * Parquet's hybrid of run lengths and bit packing. A page is one run of either kind: looking for runs costs time,
 * and the codec finds them anyway.
 */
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
 * The bit width of indices into a dictionary of this size. A width under 8 is rounded up to 1, 2, 4 or 8, so that a
 * repeated value gives repeated bytes, which compress well.
 */
export function indexWidth(size: number): number {
  const bits = 32 - Math.clz32(Math.max(1, size - 1));
  return bits <= 2 || bits > 8 ? bits : bits <= 4 ? 4 : 8;
}
