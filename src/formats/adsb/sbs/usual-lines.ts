import { ColumnKernel } from '../../column-kernel.ts';
import type { Sink, Target } from '../../sink.ts';
import { AddressType, spellAddress, spellSquawk } from '../columns.ts';
import type { SbsClock } from './clock.ts';
import type { FieldReader } from './fields.ts';
import * as at from './memory-map.ts';
import { ADSB_MESSAGES } from './table.ts';

/** What `assembly/` exports. */
interface Exports {
  setDate(first: number, second: number, third: number, microseconds: number): void;
  scan(start: number): number;
}

/** A thread has one, which holds nothing from one `reset` to the next. */
let shared: ColumnKernel<Exports> | undefined;

const numberAt = (field: number): number => at.NUMBERS + field * at.COLUMN_BYTES;
const SQUAWKS = numberAt(at.SQUAWK_FIELD);

/** The columns that are copied whole. */
const STAGED = [
  ['kind', at.KINDS],
  ['session_id', at.SESSION_IDS],
  ['aircraft_id', at.AIRCRAFT_IDS],
  ['flight_id', at.FLIGHT_IDS],
  ['altitude_feet', numberAt(0)],
  ['speed_knots', numberAt(1)],
  ['track_degrees', numberAt(2)],
  ['latitude', numberAt(3)],
  ['longitude', numberAt(4)],
  ['vertical_rate_feet_per_minute', numberAt(5)],
  ['alert', numberAt(7)],
  ['emergency', numberAt(8)],
  ['spi', numberAt(9)],
  ['on_ground', numberAt(10)],
] as const;

/** Fewer lines in a row are quicker to read one by one. After such a run, the kernel rests for this much input. */
const LEAST_RUN = 12;
const REST_BYTES = 1024;

/** Has the kernel read runs of usual lines, and writes their rows. */
export class UsualLines {
  private readonly sink: Sink;
  private readonly clock: SbsClock;
  private readonly target: Target<typeof ADSB_MESSAGES.columns>;
  private readonly kernel: ColumnKernel<Exports>;
  private readonly times = { prefix: Number.NaN, prefixIsUtc: false, generated: Number.NaN, logged: Number.NaN };
  /** The kernel has a copy of the input up to this index, at this distance from its place in `bytes`. */
  private windowEnd = 0;
  private shift = 0;
  private restEnd = 0;

  constructor(sink: Sink, clock: SbsClock) {
    shared ??= new ColumnKernel('sbs', { size: at.MEMORY_BYTES, ints: at.STAGED_INTS, valid: at.STAGED_VALID });
    this.kernel = shared;
    this.sink = sink;
    this.clock = clock;
    this.target = sink.target(ADSB_MESSAGES);
  }

  /** The next `read` is of other bytes. */
  reset(): void {
    this.windowEnd = this.restEnd = 0;
  }

  /** Reads the usual lines from `start` on that have the last date of `fields`. Gives the index after them. */
  read(bytes: Uint8Array, start: number, end: number, base: number, { day, dayWords }: FieldReader): number {
    if (start < this.restEnd || end - start < REST_BYTES || Number.isNaN(day)) return start;
    const { kernel } = this;
    if (start >= this.windowEnd) {
      this.windowEnd = Math.min(end, start + at.WINDOW_BYTES);
      this.shift = kernel.place(bytes.subarray(start, this.windowEnd), at.TEXT) - start;
      kernel.bytes[this.windowEnd + this.shift] = 0;
    }
    kernel.run.setDate(dayWords[0], dayWords[1], dayWords[2], day);
    const count = kernel.run.scan(start + this.shift);
    if (count < LEAST_RUN) this.restEnd = start + REST_BYTES;
    if (count === 0) return start;

    const { builder, columns } = this.target;
    const first = builder.rows;
    for (let line = 0; line < count; line++) this.addRow(line, base - this.shift);
    for (const [name, from] of STAGED) kernel.copyColumn(from, count, columns[name], first);
    columns.address_type.set(first, AddressType.icao);
    columns.address_type.repeat(first, first + count);
    return this.cell(at.ENDS, count - 1) - this.shift;
  }

  private cell(column: number, line: number): number {
    return this.kernel.doubles[(column >> 3) + line];
  }

  /** `base` is the input offset of address 0. */
  private addRow(line: number, base: number): void {
    const { sink, clock, times, target } = this;
    const { bytes } = this.kernel;
    const { columns } = target;
    const start = this.cell(at.STARTS, line) | 0;
    times.generated = this.cell(at.GENERATED, line);
    times.logged = this.cell(at.LOGGED, line);
    clock.read(times);
    sink.begin(base + start, clock.received);
    const row = sink.row(target);
    columns.logged_at.set(row, clock.logged);
    columns.icao.setKey(row, this.cell(at.ADDRESSES, line) | 0, spellAddress);
    const textStart = this.cell(at.TEXT_STARTS, line) | 0;
    const textEnd = this.cell(at.TEXT_ENDS, line) | 0;
    if (textEnd > textStart) columns.callsign.setBytes(row, bytes, textStart, textEnd);
    const squawk = this.cell(SQUAWKS, line);
    if (squawk >= 0) columns.squawk.setKey(row, squawk | 0, spellSquawk);
    sink.line(bytes, start, this.cell(at.ENDS, line) | 0);
  }
}
