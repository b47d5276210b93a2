import type { ColumnBuilder } from '../../tables/column-builders.ts';
import type { Sink, Target } from '../sink.ts';
import { Address, ColumnWriter, entryList, type Run } from './column-writer.ts';
import type { Dimension, RowLayout } from './layout.ts';
import { columnsOf, F1_TABLES } from './tables.ts';

/** Finds the entries of an array that are in use. */
class EntryPicker {
  private readonly length: number;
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

  /** Fills `entries`, and gives how many there are. A count can exceed its array. */
  pick(run: Run, entries: Int32Array): number {
    const { length, count, evidence } = this;
    const counted = count ? Math.min(length, run.bytes[count.in(run)]) : this.trusted;
    let picked = 0;
    for (; picked < counted; picked++) entries[picked] = picked;
    if (evidence === undefined) return picked;
    for (let entry = counted; entry < length; entry++) {
      if (this.tells(run.bytes, evidence.in(run) + entry * evidence.stride)) entries[picked++] = entry;
    }
    return picked;
  }

  private tells(bytes: Uint8Array, at: number): boolean {
    const { telling } = this;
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
  private readonly outerEntries = entryList();
  private readonly columns: ColumnWriter[];
  private readonly carIndex: ColumnBuilder;
  private readonly playerIndex: ColumnBuilder;
  private readonly isPlayer: ColumnBuilder | undefined;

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
    const { sink, target, columns } = this;
    const outerCount = this.outer.pick(run, this.outerEntries);
    const before = target.builder.rows;
    for (let i = 0; i < outerCount; i++) {
      run.outer = this.outerEntries[i];
      run.length = this.inner.pick(run, run.entries);
      run.firstRow = target.builder.rows;
      for (let row = 0; row < run.length; row++) sink.row(target);
      for (let column = 0; column < columns.length; column++) columns[column].write(run);
    }
    if (this.isPlayer !== undefined) this.markPlayer(this.isPlayer, before, target.builder.rows);
    return target.builder.rows - before;
  }

  private markPlayer({ values, valid }: ColumnBuilder, start: number, end: number): void {
    const { carIndex: car, playerIndex: player } = this;
    for (let row = start; row < end; row++) {
      values[row] = car.values[row] === player.values[row] ? 1 : 0;
      valid[row] = car.valid[row];
    }
  }
}
