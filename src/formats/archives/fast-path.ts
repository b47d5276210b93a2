/**
 * The fast path for archives in CSV: the kernel parses runs of rows, and their values are staged a column at a time.
 * `assembly/index.ts` explains plain fields, keys and odd cells.
 */
import { KernelMemory } from '../../kernel/memory.ts';
import { textOf } from '../../tables/strings.ts';
import { Cells } from '../columns/csv-cells.ts';
import type { CsvHeader } from './csv-header.ts';
import type { BoundField, FieldParser, StagedValues } from './field-parser.ts';
import { archivesKernel } from './kernel.ts';
import * as at from './memory-map.ts';

interface CellField {
  readonly cell: number;
  readonly field: BoundField;
}

const LF = 10;
const ANY_NUMBER = { least: Number.NEGATIVE_INFINITY, most: Number.POSITIVE_INFINITY, factor: 1 };

/** There is one instance for each thread, because the kernel's state is shared by the thread. */
export class ArchiveFastPath {
  private static own: ArchiveFastPath | undefined;
  private readonly kernel = archivesKernel();
  private readonly memory = KernelMemory.get();
  private readonly cells = new Cells();
  /**
   * The kernel holds a copy of the input up to `windowEnd`. Add `shift` to an index in `bytes` to get its address
   * there.
   */
  private windowEnd = 0;
  private shift = 0;
  /**
   * The fields that the kernel parses, the fields that make the key, and how many runs of adjacent cells the key has.
   */
  private plain: CellField[] = [];
  private keyed: CellField[] = [];
  private runs = 0;
  private keyColumns: Float64Array[] = [];

  /** The parser's `cacheToken` and the header for which the kernel's codes are valid. */
  private owner: object | undefined;
  private header = '';
  private keyCount = 0;
  /** The faults of each key that has any. */
  private readonly keyFaults = new Map<number, Extract<StagedValues, string>[]>();
  private readonly oddValues: StagedValues[] = [];

  static get(): ArchiveFastPath {
    ArchiveFastPath.own ??= new ArchiveFastPath();
    return ArchiveFastPath.own;
  }

  /** Call this before reading from a different buffer, or under a new header. `fields` has the field of each cell. */
  reset(header: string, fields: readonly (BoundField | undefined)[]): void {
    const { words, doubles } = this.memory;
    this.windowEnd = 0;
    if (header !== this.header) this.owner = undefined;
    this.header = header;
    const placed = fields.flatMap((field, cell) => (field ? { cell, field } : []));
    this.plain = placed.filter(({ field }) => field.plain);
    this.keyed = placed.filter(({ field }) => !field.plain);
    this.keyColumns = this.keyed.flatMap(({ field }) => field.columns);
    for (const [index, { cell, field }] of this.plain.entries()) {
      const plan = at.PLANS + index * at.PLAN_BYTES;
      const { least, most, factor } = field.plain?.range ?? ANY_NUMBER;
      words.set([cell, Number(field.plain?.kind === 'time')], plan >> 2);
      doubles.set([least, most, factor], (plan >> 3) + 1);
    }
    const cells = this.keyed.map(({ cell }) => cell);
    const lasts = cells.filter((cell) => !cells.includes(cell + 1));
    const runs = cells.filter((cell) => !cells.includes(cell - 1)).map((first, run) => [first, lasts[run]]);
    words.set(runs.flat(), at.RUNS >> 2);
    this.runs = runs.length;
  }

  /**
   * Stages the rows from `start` on that the kernel can read, as far as there is room. Returns the index after them.
   */
  read(bytes: Uint8Array, start: number, end: number, { delimiter, names }: CsvHeader, reader: FieldParser): number {
    const { kernel, memory } = this;
    const { rows } = reader;
    if (names.length > at.MAX_WIDTH || this.keyColumns.length > at.MAX_KEY_COLUMNS) return start;
    if (start >= this.windowEnd) {
      this.windowEnd = Math.min(end, start + at.WINDOW_BYTES);
      this.shift = memory.place(bytes.subarray(start, this.windowEnd), at.WINDOW) - start;
      // The kernel gives up on a row that the window cuts, and stops at a zero.
      memory.view.setUint16(this.windowEnd + this.shift, this.windowEnd === end ? LF : 0, true);
    }
    if (this.owner !== reader.cacheToken || !kernel.hasRoom()) this.forget(reader);
    const { shift } = this;
    const count = kernel.readRows(start + shift, delimiter, names.length, this.plain.length, this.runs, rows.room);
    if (count === 0) return start;

    const first = rows.count;
    const { words } = memory;
    for (let row = 0; row < count; row++) {
      rows.add(words[(at.STARTS >> 2) + row] - shift, words[(at.ENDS >> 2) + row] - shift);
    }
    this.stageNumbers(first, count);
    this.stageOddCells(first, reader);
    this.learnKeys(count, delimiter, reader);
    this.stageKeys(first, count, reader);
    for (let row = first; row < first + count; row++) rows.complete(row);
    return words[(at.ENDS >> 2) + count - 1] - shift;
  }

  private forget(reader: FieldParser): void {
    this.kernel.clearDictionary();
    this.owner = reader.cacheToken;
    this.keyCount = this.oddValues.length = 0;
    this.keyFaults.clear();
  }

  private stageNumbers(first: number, count: number): void {
    for (const [index, { field }] of this.plain.entries()) {
      const from = (at.NUMBERS >> 3) + index * at.CAPACITY;
      const [to] = field.columns;
      to.set(this.memory.doubles.subarray(from, from + count), first);
      if (!field.plain || field.plain.range) continue;
      const { convert, usualUpTo = -1 } = field.plain;
      for (let row = first; row < first + count; row++)
        if (to[row] < 0 || to[row] > usualUpTo) to[row] = convert(to[row]);
    }
  }

  private stageOddCells(first: number, reader: FieldParser): void {
    const { bytes, words } = this.memory;
    const { oddValues } = this;
    for (let odd = at.ODD_CELLS >> 2, left = this.kernel.oddCount(); left > 0; left--, odd += at.ODD_BYTES >> 2) {
      const { field } = this.plain[words[odd + 1]];
      const code = words[odd + 2];
      if (code === oddValues.length)
        oddValues.push(reader.parseCell(field, textOf(bytes, words[odd + 3], words[odd + 4])));
      reader.put(first + words[odd], field, oddValues[code]);
    }
  }

  /** Parses the cells of each new key, from the first row that has it. */
  private learnKeys(count: number, delimiter: number, reader: FieldParser): void {
    const { bytes, words, doubles } = this.memory;
    for (let row = 0; row < count; row++) {
      if (words[(at.KEY_CODES >> 2) + row] < this.keyCount) continue;
      const line = [words[(at.STARTS >> 2) + row], words[(at.ENDS >> 2) + row]];
      const { starts, ends } = this.cells.split(bytes, line[0], line[1], delimiter);
      const key = this.keyCount++;
      let to = (at.KEY_VALUES >> 3) + key * this.keyColumns.length;
      for (const { cell, field } of this.keyed) {
        const meaning = reader.parseCached(field, textOf(bytes, starts[cell], ends[cell]));
        const isFault = typeof meaning === 'string';
        if (isFault) this.keyFaults.set(key, [...(this.keyFaults.get(key) ?? []), meaning]);
        for (let i = 0; i < field.columns.length; i++)
          doubles[to++] = isFault ? Number.NaN : (meaning[i] ?? Number.NaN);
      }
    }
  }

  private stageKeys(first: number, count: number, reader: FieldParser): void {
    const { keyColumns, keyFaults } = this;
    const codes = this.memory.words.subarray(at.KEY_CODES >> 2, (at.KEY_CODES >> 2) + count);
    this.kernel.spreadKeys(count, keyColumns.length);
    for (const [index, column] of keyColumns.entries()) {
      const from = (at.KEY_COLUMNS >> 3) + index * at.CAPACITY;
      column.set(this.memory.doubles.subarray(from, from + count), first);
    }
    for (let row = 0; keyFaults.size > 0 && row < count; row++) {
      const faults = keyFaults.get(codes[row]);
      if (faults) for (const fault of faults) reader.fail(first + row, fault);
    }
  }
}
