import type { ColumnBuilder } from '../../tables/column-builders.ts';
import { viewOf } from '../../tables/strings.ts';
import type { Sink, Target } from '../sink.ts';
import { ColumnWriter } from './column-writer.ts';
import type { Dimension, PacketRowLayout } from './layout.ts';
import { FieldOffset, MAX_RUNS, Runs } from './runs.ts';
import { columnsOf, F1_TABLES } from './tables.ts';

/** Finds the entries of an array that are in use. */
class EntryPicker {
  readonly length: number;
  /** How many entries are assumed to be in use if the packet has no count. */
  private readonly trusted: number;
  private readonly count: FieldOffset | undefined;
  private readonly evidence: FieldOffset | undefined;
  /** Offsets from `evidence`. An entry is in use if any of the bytes there is not zero. */
  private readonly probeOffsets: Int32Array;

  /** A packet with no such array has one entry. `outer` is the array around this one. */
  constructor(dimension: Dimension | undefined, outer: Dimension | undefined, allCars: boolean) {
    const { count, evidence = [] } =
      dimension && !(allCars && dimension.isCars) ? dimension : ({} as Partial<Dimension>);
    this.length = dimension?.length ?? 1;
    this.trusted = evidence.length > 0 ? 0 : this.length;
    this.count = count && new FieldOffset(count, outer, undefined);
    this.evidence = evidence.length > 0 ? new FieldOffset(evidence[0], outer, dimension) : undefined;
    // Text ends at its first NUL, and leftovers may follow.
    const bytesOf = evidence.map(({ at, wire }) =>
      Array.from({ length: wire.encoding === 'utf8' ? 1 : wire.bytes }, (_, i) => at + i - evidence[0].at),
    );
    this.probeOffsets = Int32Array.from(bytesOf.flat());
  }

  /** How many of the first entries are in use, whatever they hold. A packet's count can exceed the array's length. */
  counted(bytes: Uint8Array, start: number, outerEntry: number): number {
    return this.count ? Math.min(this.length, bytes[this.count.of(start, outerEntry, 0)]) : this.trusted;
  }

  /** Whether an entry beyond the counted ones is in use. */
  isInUse(bytes: Uint8Array, start: number, outerEntry: number, entry: number): boolean {
    const { evidence, probeOffsets } = this;
    if (evidence === undefined) return false;
    const at = evidence.of(start, outerEntry, entry);
    for (let i = 0; i < probeOffsets.length; i++) if (bytes[at + probeOffsets[i]] !== 0) return true;
    return false;
  }
}

/** Writes the rows that packets of one type and year give one table. */
export class PacketRowWriter {
  readonly target: Target;
  private readonly sink: Sink;
  private readonly outer: EntryPicker;
  private readonly inner: EntryPicker;
  private readonly columns: ColumnWriter[];
  private readonly carIndex: ColumnBuilder;
  private readonly playerIndex: ColumnBuilder;
  private readonly isPlayer: ColumnBuilder | undefined;
  private readonly runs = new Runs();

  constructor({ table, dimensions, fields }: PacketRowLayout, year: number, sink: Sink, allCars: boolean) {
    const [outer, inner] = [dimensions.at(-2), dimensions.at(-1)];
    this.sink = sink;
    this.target = sink.target(F1_TABLES[table.name]);
    this.outer = new EntryPicker(outer, undefined, allCars);
    this.inner = new EntryPicker(inner, outer, allCars);
    const builders = this.target.columns;
    this.columns = fields.flatMap((field) =>
      columnsOf(field).map(([name, { type }]) => {
        const lookup = type === 'enum' ? field.wire.codes?.indices[year] : field.wire.lookup;
        return new ColumnWriter(
          field,
          new FieldOffset(field, outer, inner),
          field.within === outer,
          builders[name],
          lookup,
        );
      }),
    );
    this.carIndex = builders.car_index;
    this.playerIndex = builders.player_car_index;
    this.isPlayer = builders.is_player;
  }

  /** Adds a packet's rows, and returns their number. They are filled from `bytes` by the next `flush` at the latest. */
  add(bytes: Uint8Array, start: number): number {
    const { outer, inner, runs } = this;
    const { builder } = this.target;
    const before = builder.rows;
    // Pending rows must be contiguous, and another year's packets may have added rows to the table meanwhile.
    if (bytes !== runs.bytes || runs.rows[runs.count] !== before) this.flush();
    if (bytes !== runs.bytes) runs.view = viewOf(bytes);
    runs.bytes = bytes;
    const outerCount = outer.counted(bytes, start, 0);
    for (let entry = 0; entry < outer.length; entry++) {
      if (entry >= outerCount && !outer.isInUse(bytes, start, 0, entry)) continue;
      for (let first = 0, end = inner.counted(bytes, start, entry); first < inner.length; first = ++end) {
        while (end < inner.length && inner.isInUse(bytes, start, entry, end)) end++;
        if (end > first) this.addRun(start, entry, first, end - first);
      }
    }
    return builder.rows - before;
  }

  flush(): void {
    const { runs } = this;
    if (runs.count === 0) return;
    for (const column of this.columns) column.write(runs);
    if (this.isPlayer !== undefined) this.markPlayer(this.isPlayer, runs.rows[0], runs.rows[runs.count]);
    runs.count = 0;
  }

  private addRun(start: number, outerEntry: number, firstEntry: number, rows: number): void {
    const { runs } = this;
    const run = runs.count++;
    runs.starts[run] = start;
    runs.outerEntries[run] = outerEntry;
    runs.firstEntries[run] = firstEntry;
    runs.rows[run] = this.sink.rows(this.target, rows);
    runs.rows[run + 1] = runs.rows[run] + rows;
    if (runs.count === MAX_RUNS) this.flush();
  }

  private markPlayer({ values, valid }: ColumnBuilder, start: number, end: number): void {
    const { values: cars, valid: isCar } = this.carIndex;
    const { values: players, valid: isPlaying } = this.playerIndex;
    for (let row = start; row < end; row++) values[row] = cars[row] === players[row] ? isPlaying[row] : 0;
    valid.set(isCar.subarray(start, end), start);
  }
}
