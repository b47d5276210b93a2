import { copyInto } from '../memory.ts';
import { ByteBuffer } from './direct/byte-buffer.ts';

/** A row group that the shared memory cannot hold is put together here. */
const overflow = new ByteBuffer();

/**
 * Collects the bytes of row groups, one group after another. It can be given the shared buffer of an input that has
 * already been decoded (`spent`), and then overwrites that. The groups thus reach the main thread with no copy and no
 * new memory.
 */
export class OutputBuffer {
  /** The bytes so far of the row group that is being written. */
  length = 0;
  private free: Uint8Array;

  constructor(spent?: Uint8Array) {
    this.free = spent?.buffer instanceof SharedArrayBuffer ? new Uint8Array(spent.buffer) : new Uint8Array(0);
  }

  append(bytes: Uint8Array): void {
    const { free, length } = this;
    this.length += bytes.length;
    if (this.length <= free.length) {
      copyInto(free.subarray(length), bytes);
      return;
    }
    if (length <= free.length) {
      overflow.length = 0;
      overflow.append(free.subarray(0, length));
    }
    overflow.append(bytes);
  }

  /** Ends the group, and gives its bytes. */
  take(): Uint8Array {
    const { free, length } = this;
    this.length = 0;
    if (length > free.length) return overflow.contents().slice();
    this.free = free.subarray(length);
    return free.subarray(0, length);
  }
}
