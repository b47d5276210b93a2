import { viewOf } from '../../tables/strings.ts';

/** A growable byte buffer. It is emptied and reused, so it stops growing soon after the program starts. */
export class ByteBuffer {
  length = 0;
  bytes = new Uint8Array(2 ** 16);
  view = viewOf(this.bytes);

  /** Makes room for `count` more bytes, and a word of slack for writers that go a word at a time. */
  reserve(count: number): void {
    if (this.length + count + 4 <= this.bytes.length) return;
    const bytes = new Uint8Array(2 * (this.length + count + 4));
    bytes.set(this.contents());
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** The lowest `count` bytes of a number, lowest first. */
  appendInt(value: number, count: number): void {
    this.reserve(count);
    this.view.setInt32(this.length, value, true);
    this.length += count;
  }

  appendVarint(value: number): void {
    let rest = value;
    for (; rest > 127; rest >>>= 7) this.appendInt(rest | 128, 1);
    this.appendInt(rest, 1);
  }

  contents(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}
