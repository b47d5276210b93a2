import { loadKernel } from '../../kernel/load.ts';
import { KernelMemory } from '../../kernel/memory.ts';
import { ENTRY_BYTES } from './memory-map.ts';

type Entries = [queue: number, count: number];
type Cells = [values: number, valid: number];
type Bits = [offset: number, width: number];
type Range = [isSigned: boolean, least: number, most: number];

/** What `assembly/` exports. The kernel keeps no state from one `MessageWriter.flush` to the next. */
export interface AisKernel {
  scan(
    start: number,
    base: number,
    time: number,
    source: number,
    mayJoin: boolean,
    times: number,
    listIndex: number,
  ): number;

  clearList(): void;
  sourceOf(start: number, end: number): number;
  nextOrigin(): number;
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
  setReception(list: number, message: number, value: number): void;

  mark(...entries: Entries): void;
  numberRows(): number;
  assignRows(...entries: Entries): void;
  gather(rows: number, ...rest: [...Cells, list: number, isDouble: boolean]): void;
  fillLabels(first: number, rows: number, ...rest: [...Cells, list: number]): number;
  gatherRaw(rows: number, ...rest: [...Cells, strings: number, to: number, ends: number, offset: number]): number;
  textBytes(rows: number): number;
  takeRecords(rows: number): number;

  readInts(...all: [...Entries, ...Cells, ...Bits, ...Range, bias: number]): void;
  readDoubles(...all: [...Entries, ...Cells, ...Bits, ...Range, bias: number, divisor: number]): void;
  addNumbers(...all: [...Entries, values: number, ...Bits]): void;
  dropOutside(...all: [...Entries, valid: number, ...Bits, ...Range]): void;
  readLookups(...all: [...Entries, ...Cells, ...Bits, isDouble: boolean]): void;
  readTexts(...all: [...Entries, to: number, ends: number, ...Bits, ...Bits]): void;
}

export const aisKernel = (): AisKernel => loadKernel('ais');

/** A list of messages that share a layout, as entries in the kernel's memory. */
export class Queue {
  readonly address: number;
  readonly count: number;
  private readonly words = KernelMemory.get().words;

  constructor(address: number, count: number) {
    this.address = address;
    this.count = count;
  }

  /** Points `payload`, a view of the kernel's memory, at an entry's message. Returns its index among the new rows. */
  visit(entry: number, payload: { origin: number; length: number }): number {
    const at = (this.address + entry * ENTRY_BYTES) >> 2;
    payload.origin = this.words[at];
    payload.length = this.words[at + 1];
    return this.words[at + 2];
  }

  /** Copies the entries that `keeps` accepts to a new queue at `address`. */
  filter(address: number, keeps: (entry: number) => boolean): Queue {
    const { words } = this;
    let to = address >> 2;
    for (let entry = 0, from = this.address >> 2; entry < this.count; entry++, from += ENTRY_BYTES >> 2) {
      if (keeps(entry)) for (let word = 0; word < ENTRY_BYTES >> 2; word++) words[to++] = words[from + word];
    }
    return new Queue(address, ((to << 2) - address) / ENTRY_BYTES);
  }
}
