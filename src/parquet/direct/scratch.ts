/** Working memory for one column at a time. It is reused, because fresh pages cost more than the work on them. */
export class Scratch {
  private words = new Int32Array(0);

  /** At least this many words, with anything in them, aligned for doubles too. */
  take(count: number): Int32Array {
    if (this.words.length < count) this.words = new Int32Array(Math.ceil(count * 1.25));
    return this.words.subarray(0, count);
  }
}

export const wordsOf = (array: ArrayBufferView): Int32Array =>
  new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4);

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
