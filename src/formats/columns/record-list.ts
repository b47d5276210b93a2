import { KernelMemory } from '../../kernel/memory.ts';
import type { Decoder, RecordSet } from '../format.ts';
import type { Sink } from '../sink.ts';
import { LIST_BASES, LIST_COUNT, LIST_ENDS, LIST_TEXT, LIST_TIMES } from './memory-map.ts';

/**
 * The records that the kernel last took out of some rows, each with its own time and place in the input. Their text
 * is ASCII, and lies in the kernel's memory with a newline after each. A record may be several lines, and is not blank.
 */
export class RecordList implements RecordSet {
  private readonly memory = KernelMemory.get();
  readonly bytes = this.memory.bytes;
  readonly start = LIST_TEXT;

  get count(): number {
    return this.memory.words[LIST_COUNT >> 2];
  }

  endOf(record: number): number {
    return this.memory.words[(LIST_ENDS >> 2) + record];
  }

  baseOf(record: number): number {
    return this.memory.doubles[(LIST_BASES >> 3) + record];
  }

  timeOf(record: number): number {
    return this.memory.doubles[(LIST_TIMES >> 3) + record];
  }

  handTo(decoder: Decoder, sink: Sink): void {
    const { bytes, count } = this;
    if (count === 0) return;
    if (decoder.decodeList) decoder.decodeList(this);
    else {
      for (let record = 0, start = this.start; record < count; start = this.endOf(record++) + 1) {
        sink.defaultTime = this.timeOf(record);
        decoder.decode(bytes, start, this.endOf(record), this.baseOf(record), true);
      }
    }
    sink.defaultTime = Number.NaN;
  }
}
