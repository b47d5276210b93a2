/**
 * Byte strings laid out as in a PLAIN Parquet page, each a 4-byte length and then its bytes, so that a page
 * needs no further copy. String `i` takes `offsets[i]` to `offsets[i + 1]`, its length included.
 */
export interface Strings {
  readonly offsets: Int32Array;
  readonly bytes: Uint8Array;
}

export const LENGTH_BYTES = 4;

/** From this length on, a native copy is worth the `subarray` that it needs. */
const NATIVE_COPY_BYTES = 256;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const utf8 = (text: string): Uint8Array => encoder.encode(text);

/** Bytes that are not UTF-8 become U+FFFD. */
export const textOf = (bytes: Uint8Array, start?: number, end?: number): string =>
  decoder.decode(bytes.subarray(start, end));

export const viewOf = (bytes: ArrayBufferView): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const stringAt = ({ offsets, bytes }: Strings, index: number): Uint8Array =>
  bytes.subarray(offsets[index] + LENGTH_BYTES, offsets[index + 1]);

/** Builds `Strings`. */
export class StringList {
  count = 0;
  offsets = new Int32Array(64);
  bytes = new Uint8Array(1024);
  private view = viewOf(this.bytes);
  private source: Uint8Array = this.bytes;
  private sourceView = this.view;

  /** Starts a new, empty string and gives its index. */
  open(): number {
    const at = this.offsets[this.count];
    if (this.count + 2 > this.offsets.length) {
      const offsets = new Int32Array(this.offsets.length * 2);
      offsets.set(this.offsets);
      this.offsets = offsets;
    }
    if (at + LENGTH_BYTES > this.bytes.length) this.grow(at + LENGTH_BYTES);
    this.view.setInt32(at, 0, true);
    this.offsets[this.count + 1] = at + LENGTH_BYTES;
    return this.count++;
  }

  /** Adds bytes to the last string. */
  append(bytes: Uint8Array, start: number, end: number): void {
    const at = this.extend(end - start);
    if (end - start < NATIVE_COPY_BYTES) this.copy(bytes, start, end, at);
    else this.bytes.set(bytes.subarray(start, end), at);
  }

  /** Adds bytes to the last string as valid UTF-8. */
  appendText(bytes: Uint8Array, start: number, end: number): void {
    if (this.copy(bytes, start, end, this.extend(end - start))) return;
    this.extend(start - end);
    const mended = utf8(textOf(bytes, start, end));
    this.append(mended, 0, mended.length);
  }

  /** Forgets every string from `count` on. */
  truncate(count: number): void {
    this.count = count;
  }

  /** The strings so far, valid until the list next changes. */
  strings(): Strings {
    return {
      offsets: this.offsets.subarray(0, this.count + 1),
      bytes: this.bytes.subarray(0, this.offsets[this.count]),
    };
  }

  /** Lengthens the last string, and gives where its new bytes go. */
  private extend(length: number): number {
    const at = this.offsets[this.count];
    if (at + length > this.bytes.length) this.grow(at + length);
    const head = this.offsets[this.count - 1];
    this.view.setInt32(head, at + length - head - LENGTH_BYTES, true);
    this.offsets[this.count] = at + length;
    return at;
  }

  /** Copies a word at a time, and tells whether it was all ASCII. */
  private copy(bytes: Uint8Array, start: number, end: number, at: number): boolean {
    if (bytes !== this.source) {
      this.source = bytes;
      this.sourceView = viewOf(bytes);
    }
    const from = this.sourceView;
    const to = this.view;
    let seen = 0;
    let i = start;
    let j = at;
    for (; i + 8 <= end; i += 8, j += 8) {
      const first = from.getInt32(i, true);
      const second = from.getInt32(i + 4, true);
      to.setInt32(j, first, true);
      to.setInt32(j + 4, second, true);
      seen |= first | second;
    }
    for (; i < end; i++, j++) {
      const byte = from.getUint8(i);
      to.setUint8(j, byte);
      seen |= byte;
    }
    return (seen & 0x80808080) === 0;
  }

  private grow(needed: number): void {
    const bytes = new Uint8Array(Math.max(needed, this.bytes.length * 2));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = viewOf(bytes);
  }
}

/** A `StringList` that holds each text once. */
export class StringSet {
  readonly list = new StringList();
  /** Open addressing: a string's index plus one, or 0 for a free slot. */
  private slots = new Int32Array(64);

  /** The index of this text, which is added if it is new. */
  intern(bytes: Uint8Array, start: number, end: number): number {
    const mask = this.slots.length - 1;
    let slot = hash(bytes, start, end) & mask;
    for (; this.slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.holds(this.slots[slot] - 1, bytes, start, end)) return this.slots[slot] - 1;
    }
    return this.add(slot, bytes, start, end);
  }

  clear(): void {
    this.list.truncate(0);
    this.slots.fill(0);
  }

  private add(slot: number, bytes: Uint8Array, start: number, end: number): number {
    const { list } = this;
    const index = list.open();
    list.appendText(bytes, start, end);
    if (!this.holds(index, bytes, start, end)) {
      // It was not UTF-8, and its mended form may be here already.
      const mended = stringAt(list, index).slice();
      list.truncate(index);
      return this.intern(mended, 0, mended.length);
    }
    this.slots[slot] = index + 1;
    if (list.count * 4 > this.slots.length) this.rehash();
    return index;
  }

  private holds(index: number, bytes: Uint8Array, start: number, end: number): boolean {
    const own = this.list.bytes;
    const at = this.list.offsets[index] + LENGTH_BYTES;
    if (this.list.offsets[index + 1] - at !== end - start) return false;
    for (let i = start, j = at; i < end; i++, j++) if (bytes[i] !== own[j]) return false;
    return true;
  }

  private rehash(): void {
    const { bytes, offsets, count } = this.list;
    this.slots = new Int32Array(this.slots.length * 4);
    const mask = this.slots.length - 1;
    for (let index = 0; index < count; index++) {
      let slot = hash(bytes, offsets[index] + LENGTH_BYTES, offsets[index + 1]) & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = index + 1;
    }
  }
}

/** FNV-1a, with the high bits folded down, since only the low ones pick a slot. */
export function hash(bytes: Uint8Array, start: number, end: number): number {
  let state = 0x811c9dc5 | 0;
  for (let i = start; i < end; i++) state = Math.imul(state ^ bytes[i], 0x01000193);
  return state ^ (state >>> 15);
}
