import { BUILDERS, MEMORY_BYTES, SCRATCH, SCRATCH_END, SLACK_BYTES } from './memory-map.ts';

export const PAGE_BYTES = 2 ** 16;
const CACHE_LINE_BYTES = 64;

const roomFor = (bytes: number): number => Math.ceil((bytes + SLACK_BYTES) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;

export interface ArrayKind<A> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): A;
  new (buffer: ArrayBuffer, offset: number, length: number): A;
}

/** The WebAssembly memory of this thread. It never grows, so a view of it stays valid. */
export class KernelMemory {
  private static own: KernelMemory | undefined;

  readonly memory = new WebAssembly.Memory({ initial: Math.ceil(MEMORY_BYTES / PAGE_BYTES) });
  readonly buffer = this.memory.buffer;
  readonly bytes = new Uint8Array(this.buffer);
  readonly words = new Int32Array(this.buffer);
  readonly doubles = new Float64Array(this.buffer);
  readonly view = new DataView(this.buffer);
  private buildersEnd = BUILDERS;

  static get(): KernelMemory {
    KernelMemory.own ??= new KernelMemory();
    return KernelMemory.own;
  }

  /** Whether a kernel can use an array where it is. Its address is then its `byteOffset`. */
  holds(array: ArrayBufferView): boolean {
    return array.buffer === this.buffer;
  }

  /** Allocates an array of zeros, which is never freed. Once this memory is full, it returns an ordinary array. */
  allocate<A>(Kind: ArrayKind<A>, length: number): A {
    const start = this.buildersEnd;
    const end = start + roomFor(length * Kind.BYTES_PER_ELEMENT);
    if (end > MEMORY_BYTES) return new Kind(length);
    this.buildersEnd = end;
    return new Kind(this.buffer, start, length);
  }

  /**
   * Copies input to `address` or up to 7 bytes after it, and returns the address used. Copying from a SharedArrayBuffer
   * is slow unless the source and the destination have the same alignment modulo 8.
   */
  place(input: Uint8Array, address: number): number {
    const aligned = address + ((input.byteOffset - address) & 7);
    this.bytes.set(input, aligned);
    return aligned;
  }
}

/** Allocates from the start of the scratch region. A new instance reuses that space, so only the newest is valid. */
export class Scratch {
  private end = SCRATCH;

  /** Reserves this many bytes, and returns their address. They are not cleared. */
  take(bytes: number): number {
    const start = this.end;
    this.end += roomFor(bytes);
    if (this.end > SCRATCH_END) throw new RangeError('There are too many rows at once for the scratch memory');
    return start;
  }
}
