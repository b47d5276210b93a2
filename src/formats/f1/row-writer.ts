import type { ColumnBuilder } from '../../tables/column-builders.ts';
import type { Sink, Target } from '../sink.ts';
import { ColumnWriter } from './column-writer.ts';
import type { Dimension, RowLayout } from './layout.ts';
import { Address, type Run } from './run.ts';
import { columnsOf, F1_TABLES } from './tables.ts';

/** Finds the entries of an array that are in use. */
class EntryPicker {
  readonly length: number;
  /** How many entries are taken on trust, where the packet has no count. */
  private readonly trusted: number;
  private readonly count: Address | undefined;
  private readonly evidence: Address | undefined;
  /** The bytes, from `evidence` on, of which one is not zero in an entry that is in use. */
  private readonly telling: Int32Array;

  /** A packet with no such array has one entry. `outer` is the array around this one. */
  constructor(dimension: Dimension | undefined, outer: Dimension | undefined, allCars: boolean) {
    const { count, evidence = [] } =
      dimension && !(allCars && dimension.isCars) ? dimension : ({} as Partial<Dimension>);
    this.length = dimension?.length ?? 1;
    this.trusted = evidence.length > 0 ? 0 : this.length;
    this.count = count && new Address(count, outer, undefined);
    this.evidence = evidence.length > 0 ? new Address(evidence[0], outer, dimension) : undefined;
    // Text ends at its first NUL, and leftovers may follow.
    const bytesOf = evidence.map(({ at, wire }) =>
      Array.from({ length: wire.encoding === 'utf8' ? 1 : wire.bytes }, (_, i) => at + i - evidence[0].at),
    );
    this.telling = Int32Array.from(bytesOf.flat());
  }

  /** How many entries are in use whatever they hold. A count can exceed its array. */
  counted(run: Run): number {
    return this.count ? Math.min(this.length, run.bytes[this.count.in(run, 0)]) : this.trusted;
  }

  /** Whether an entry beyond those is in use. */
  tells(run: Run, entry: number): boolean {
    const { evidence, telling } = this;
    if (evidence === undefined) return false;
    const { bytes } = run;
    const at = evidence.in(run, entry);
    for (let i = 0; i < telling.length; i++) if (bytes[at + telling[i]] !== 0) return true;
    return false;
  }
}

/** Writes the rows that packets of one type and year give one table. */
export class RowWriter {
  readonly target: Target;
  private readonly sink: Sink;
  private readonly outer: EntryPicker;
  private readonly inner: EntryPicker;
  private readonly columns: ColumnWriter[];
  private readonly carIndex: ColumnBuilder;
  private readonly playerIndex: ColumnBuilder;
  private readonly isPlayer: ColumnBuilder | undefined;
  /** The rows that the table had room for when the columns last took its arrays. */
  private capacity = 0;

  constructor({ table, dimensions, fields }: RowLayout, year: number, sink: Sink, allCars: boolean) {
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
          new Address(field, outer, inner),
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

  /** Writes the rows of the packet that `run` points at, and gives their number. */
  write(run: Run): number {
    const { outer, inner } = this;
    const { builder } = this.target;
    const before = builder.rows;
    const outerCount = outer.counted(run);
    for (run.outerEntry = 0; run.outerEntry < outer.length; run.outerEntry++) {
      if (run.outerEntry >= outerCount && !outer.tells(run, run.outerEntry)) continue;
      for (let first = 0, end = inner.counted(run); first < inner.length; first = ++end) {
        while (end < inner.length && inner.tells(run, end)) end++;
        if (end > first) this.writeEntries(run, first, end);
      }
    }
    if (this.isPlayer !== undefined && builder.rows > before) this.markPlayer(this.isPlayer, before, builder.rows);
    return builder.rows - before;
  }

  private writeEntries(run: Run, first: number, end: number): void {
    const { columns } = this;
    run.firstEntry = first;
    run.firstRow = this.sink.rows(this.target, end - first);
    run.endRow = run.firstRow + end - first;
    if (this.capacity !== this.carIndex.valid.length) {
      this.capacity = this.carIndex.valid.length;
      for (const column of columns) column.refresh();
    }
    for (let i = 0; i < columns.length; i++) columns[i].write(run);
  }

  private markPlayer({ values, valid }: ColumnBuilder, start: number, end: number): void {
    const { values: cars, valid: known } = this.carIndex;
    const player = this.playerIndex.valid[start] === 1 ? this.playerIndex.values[start] : -1;
    for (let row = start; row < end; row++) {
      values[row] = cars[row] === player ? 1 : 0;
      valid[row] = known[row];
    }
  }
}
