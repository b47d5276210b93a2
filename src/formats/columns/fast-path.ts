import { loadKernel } from '../../kernel/load.ts';
import { KernelMemory } from '../../kernel/memory.ts';
import { textOf, utf8 } from '../../tables/strings.ts';
import type { Span } from '../format.ts';
import { MAX_NAME_BYTES, RAW_NAME, TIME_NAME, WINDOW, WINDOW_BYTES } from './memory-map.ts';

type Rows = [start: number, base: number, times: number];
type CsvLayout = [delimiter: number, raw: number, time: number, width: number, nameBytes: number];

/** What `assembly/` exports. Each returns the address of the first row that it leaves to TypeScript. */
export interface ColumnsKernel {
  skipCsvRows(start: number): number;
  listCsvRecords(...all: [...Rows, ...CsvLayout]): number;
  listJsonRecords(...all: [...Rows, rawBytes: number, timeBytes: number]): number;
}

/** Runs one of the kernel's functions from an address. `base` is the input offset of address 0. */
export type Step = (kernel: ColumnsKernel, address: number, base: number) => number;

/**
 * The fast path for CSV and JSON lines: it feeds a span to the kernel, a window at a time. All instances share the
 * kernel's memory, so only the newest is valid.
 */
export class RowFastPath {
  /** The lengths of the names that the kernel was given, or -1 for none. */
  readonly rawBytes: number;
  readonly timeBytes: number;
  private readonly kernel = loadKernel<ColumnsKernel>('columns');
  private readonly memory = KernelMemory.get();
  private readonly span: Span;
  private knowsNames = true;
  /**
   * The kernel holds a copy of the span up to `windowEnd`. Add `shift` to an index in `bytes` to get its address there.
   */
  private windowEnd = 0;
  private shift = 0;

  constructor(span: Span, rawName?: string, timeName?: string) {
    this.span = span;
    this.rawBytes = this.placeName(rawName, RAW_NAME);
    this.timeBytes = this.placeName(timeName, TIME_NAME);
  }

  /** Runs `step` on the rows from `start` on, and returns the index at which it stopped. `start` never goes back. */
  take(start: number, step: Step): number {
    const { bytes, end, base } = this.span;
    if (start >= end || !this.knowsNames) return start;
    if (start >= this.windowEnd) {
      this.windowEnd = Math.min(end, start + WINDOW_BYTES);
      this.shift = this.memory.place(bytes.subarray(start, this.windowEnd), WINDOW) - start;
      // The kernel gives up on a row that the window cuts.
      this.memory.bytes[this.windowEnd + this.shift] = 0;
    }
    return step(this.kernel, start + this.shift, base - this.shift) - this.shift;
  }

  private placeName(name: string | undefined, address: number): number {
    if (name === undefined) return -1;
    const bytes = utf8(name);
    // The kernel compares bytes, and U+FFFD stands for any that are not UTF-8.
    if (bytes.length > MAX_NAME_BYTES || textOf(bytes).includes('\ufffd')) this.knowsNames = false;
    else this.memory.bytes.set(bytes, address);
    return bytes.length;
  }
}
