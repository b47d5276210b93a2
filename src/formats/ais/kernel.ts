/** What `assembly/` exports. A thread has one instance, which holds nothing from one `flush` to the next. */
import { ColumnKernel } from '../column-kernel.ts';
import { MEMORY_BYTES, STAGED_INTS, STAGED_VALID } from './memory-map.ts';

interface Exports {
  scan(start: number, base: number, time: number, source: number, mayJoin: boolean): number;
  clearList(): void;
  sourceOf(start: number, end: number): number;
  takeBits(length: number): void;
  add(
    length: number,
    textStart: number,
    textEnd: number,
    records: number,
    source: number,
    channel: number,
    ownStation: boolean,
    time: number,
    offset: number,
  ): number;
  clearColumn(rows: number): void;
  readNumbers(
    queue: number,
    count: number,
    offset: number,
    width: number,
    isSigned: boolean,
    least: number,
    most: number,
    bias: number,
    divisor: number,
  ): void;
  readLookups(queue: number, count: number, offset: number, width: number, table: number): void;
  dropBeyond(queue: number, count: number, offset: number, width: number, limit: number): void;
  gather(queue: number, count: number, list: number): void;
  gatherRaw(queue: number, count: number, strings: number): number;
}

export class Kernel extends ColumnKernel<Exports> {
  private static own: Kernel | undefined;

  static get(): Kernel {
    Kernel.own ??= new Kernel('ais', { size: MEMORY_BYTES, ints: STAGED_INTS, valid: STAGED_VALID });
    return Kernel.own;
  }
}

/** Entries of three numbers, in the kernel's memory. */
export class Queue {
  count = 0;
  readonly address: number;
  private readonly words = Kernel.get().words;

  constructor(address: number) {
    this.address = address;
  }

  push(first: number, second: number, third: number): void {
    const at = (this.address >> 2) + 3 * this.count++;
    this.words[at] = first;
    this.words[at + 1] = second;
    this.words[at + 2] = third;
  }

  /** One of an entry's numbers. */
  get(entry: number, which: 0 | 1 | 2): number {
    return this.words[(this.address >> 2) + 3 * entry + which];
  }
}
