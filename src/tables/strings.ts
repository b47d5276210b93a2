import { KernelMemory } from '../kernel/memory.ts';
import { release } from '../memory.ts';
import { copyWords, hashWords, sameWords } from './words.ts';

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
  view = viewOf(this.bytes);
  private source: Uint8Array = this.bytes;
  private sourceView = this.view;
  /** Whether it has grown since it was last moved into the kernel's memory. */
  private hasGrown = false;

  /** Starts a new, empty string and gives its index. */
  open(): number {
    const at = this.offsets[this.count];
    if (this.count + 2 > this.offsets.length) this.growOffsets(this.count + 2);
    if (at + LENGTH_BYTES > this.bytes.length) this.grow(at + LENGTH_BYTES);
    this.view.setInt32(at, 0, true);
    this.offsets[this.count + 1] = at + LENGTH_BYTES;
    return this.count++;
  }

  /** Makes room for `strings` more strings, which take `bytes` bytes including their length prefixes. */
  reserve(strings: number, bytes: number): void {
    const at = this.offsets[this.count];
    if (this.count + strings + 1 > this.offsets.length) this.growOffsets(this.count + strings + 1);
    if (at + bytes > this.bytes.length) this.grow(at + bytes);
  }

  /** Adds strings that are laid out already. `ends` says where in `bytes` each ends. */
  addAll(bytes: Uint8Array, ends: Int32Array): void {
    const at = this.offsets[this.count];
    this.reserve(ends.length, bytes.length);
    this.bytes.set(bytes, at);
    const { offsets, count } = this;
    for (let i = 0; i < ends.length; i++) offsets[count + 1 + i] = at + ends[i];
    this.count += ends.length;
  }

  /** Adds bytes to the last string. */
  append(bytes: Uint8Array, start: number, end: number): void {
    const at = this.extend(end - start);
    if (end - start < NATIVE_COPY_BYTES) copyWords(this.viewFor(bytes), start, end, this.view, at);
    else this.bytes.set(bytes.subarray(start, end), at);
  }

  /** Adds bytes to the last string as valid UTF-8, and tells whether they were all ASCII. */
  appendText(bytes: Uint8Array, start: number, end: number): boolean {
    const at = this.extend(end - start);
    const isAscii = copyWords(this.viewFor(bytes), start, end, this.view, at);
    if (!isAscii) this.replaceInvalidUtf8(bytes, start, end);
    return isAscii;
  }

  /**
   * A `DataView` of bytes that are to be added. The last one is cached, since calls in a row mostly use the same
   * buffer.
   */
  viewFor(bytes: Uint8Array): DataView {
    if (bytes !== this.source) {
      this.source = bytes;
      this.sourceView = viewOf(bytes);
    }
    return this.sourceView;
  }

  /** Forgets every string from `count` on. */
  truncate(count: number): void {
    this.count = count;
  }

  /**
   * Empties the list. If it has grown, it moves into the kernel's memory, with `headroom` times the space that it last
   * used.
   */
  clearIntoKernel(headroom: number): void {
    const { offsets, bytes, count } = this;
    this.count = 0;
    if (!this.hasGrown) return;
    this.hasGrown = false;
    const memory = KernelMemory.get();
    // An array that is already in the kernel's memory stays put, because the space that it left could never be reused.
    if (!memory.holds(offsets)) this.offsets = memory.allocate(Int32Array, Math.ceil(headroom * (count + 1)));
    if (!memory.holds(bytes)) this.bytes = memory.allocate(Uint8Array, Math.ceil(headroom * offsets[count]));
    this.source = this.bytes;
    this.view = this.sourceView = viewOf(this.bytes);
    [offsets, bytes].forEach(release);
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

  private replaceInvalidUtf8(bytes: Uint8Array, start: number, end: number): void {
    this.extend(start - end);
    const replaced = utf8(textOf(bytes, start, end));
    this.append(replaced, 0, replaced.length);
  }

  private growOffsets(needed: number): void {
    const offsets = new Int32Array(Math.max(needed, this.offsets.length * 2));
    offsets.set(this.offsets);
    this.offsets = offsets;
    this.hasGrown = true;
  }

  private grow(needed: number): void {
    const bytes = new Uint8Array(Math.max(needed, this.bytes.length * 2));
    bytes.set(this.bytes.subarray(0, this.offsets[this.count]));
    this.bytes = bytes;
    this.hasGrown = true;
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
    const view = this.list.viewFor(bytes);
    let slot = hashWords(view, start, end) & mask;
    for (; this.slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (this.holds(this.slots[slot] - 1, view, start, end)) return this.slots[slot] - 1;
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
    if (!list.appendText(bytes, start, end) && !this.holds(index, list.viewFor(bytes), start, end)) {
      // The bytes were not valid UTF-8 and were stored with U+FFFD. That form may already be in the set, so look it up.
      const replaced = stringAt(list, index).slice();
      list.truncate(index);
      return this.intern(replaced, 0, replaced.length);
    }
    this.slots[slot] = index + 1;
    if (list.count * 4 > this.slots.length) this.rehash();
    return index;
  }

  private holds(index: number, view: DataView, start: number, end: number): boolean {
    const { offsets } = this.list;
    const at = offsets[index] + LENGTH_BYTES;
    return offsets[index + 1] - at === end - start && sameWords(view, start, end, this.list.view, at);
  }

  private rehash(): void {
    const { view, offsets, count } = this.list;
    this.slots = new Int32Array(this.slots.length * 4);
    const mask = this.slots.length - 1;
    for (let index = 0; index < count; index++) {
      let slot = hashWords(view, offsets[index] + LENGTH_BYTES, offsets[index + 1]) & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = index + 1;
    }
  }
}
