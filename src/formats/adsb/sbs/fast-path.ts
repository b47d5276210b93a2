import { loadKernel } from '../../../kernel/load.ts';
import { KernelMemory } from '../../../kernel/memory.ts';
import { DoubleBuilder } from '../../../tables/column-builders.ts';
import { NewRows } from '../../../tables/new-rows.ts';
import type { Sink, Target } from '../../sink.ts';
import { AddressType, formatAddress, formatSquawk } from '../columns.ts';
import type { SbsClock } from './clock.ts';
import type { SbsFieldReader } from './fields.ts';
import * as at from './memory-map.ts';
import { ADSB_MESSAGES } from './table.ts';

/** What `assembly/` exports. */
interface Exports {
  setDate(first: number, second: number, third: number, microseconds: number): void;
  scan(start: number): number;
  storeColumn(from: number, rows: number, values: number, valid: number, isDouble: boolean): void;
}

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

/**
 * A shorter run of lines is faster in TypeScript. After such a run, the kernel is skipped for `BACKOFF_BYTES` of input.
 */
const MIN_RUN = 12;
const BACKOFF_BYTES = 1024;

/** The fast path for SBS-1: the kernel parses runs of lines in the usual form, and this class writes their rows. */
export class SbsFastPath {
  private readonly sink: Sink;
  private readonly clock: SbsClock;
  private readonly target: Target<typeof ADSB_MESSAGES.columns>;
  /** The kernel keeps no state from one `reset` to the next. */
  private readonly kernel = loadKernel<Exports>('sbs');
  private readonly memory = KernelMemory.get();
  private readonly times = { prefix: Number.NaN, prefixIsUtc: false, generated: Number.NaN, logged: Number.NaN };
  /**
   * The kernel holds a copy of the input up to `windowEnd`. Add `shift` to an index in `bytes` to get its address
   * there.
   */
  private windowEnd = 0;
  private shift = 0;
  private backoffEnd = 0;

  constructor(sink: Sink, clock: SbsClock) {
    this.sink = sink;
    this.clock = clock;
    this.target = sink.target(ADSB_MESSAGES);
  }

  /** Call this before reading from a different buffer. */
  reset(): void {
    this.windowEnd = this.backoffEnd = 0;
  }

  /**
   * Reads lines from `start` on, while they have the usual form and the date that the field reader last saw. Returns
   * the index after them.
   */
  read(bytes: Uint8Array, start: number, end: number, base: number, { day, dayWords }: SbsFieldReader): number {
    if (start < this.backoffEnd || end - start < BACKOFF_BYTES || Number.isNaN(day)) return start;
    const { kernel, memory } = this;
    if (start >= this.windowEnd) {
      this.windowEnd = Math.min(end, start + at.WINDOW_BYTES);
      this.shift = memory.place(bytes.subarray(start, this.windowEnd), at.TEXT) - start;
      memory.bytes[this.windowEnd + this.shift] = 0;
    }
    kernel.setDate(dayWords[0], dayWords[1], dayWords[2], day);
    const count = kernel.scan(start + this.shift);
    if (count < MIN_RUN) this.backoffEnd = start + BACKOFF_BYTES;
    if (count === 0) return start;

    const { builder, columns } = this.target;
    const first = builder.rows;
    for (let line = 0; line < count; line++) this.addRow(line, base - this.shift);
    const rows = new NewRows(first, count);
    for (const [name, from] of STAGED) {
      const { values, valid } = rows.cells(columns[name]);
      kernel.storeColumn(from, count, values, valid, columns[name] instanceof DoubleBuilder);
    }
    rows.close();
    columns.address_type.set(first, AddressType.icao);
    columns.address_type.repeat(first, first + count);
    return this.cell(at.ENDS, count - 1) - this.shift;
  }

  private cell(column: number, line: number): number {
    return this.memory.doubles[(column >> 3) + line];
  }

  /** `base` is the input offset of address 0. */
  private addRow(line: number, base: number): void {
    const { sink, clock, times, target } = this;
    const { bytes } = this.memory;
    const { columns } = target;
    const start = this.cell(at.STARTS, line) | 0;
    times.generated = this.cell(at.GENERATED, line);
    times.logged = this.cell(at.LOGGED, line);
    clock.read(times);
    sink.begin(base + start, clock.received);
    const row = sink.row(target);
    columns.logged_at.set(row, clock.logged);
    columns.icao.setKey(row, this.cell(at.ADDRESSES, line) | 0, formatAddress);
    const textStart = this.cell(at.TEXT_STARTS, line) | 0;
    const textEnd = this.cell(at.TEXT_ENDS, line) | 0;
    if (textEnd > textStart) columns.callsign.setBytes(row, bytes, textStart, textEnd);
    const squawk = this.cell(SQUAWKS, line);
    if (squawk >= 0) columns.squawk.setKey(row, squawk | 0, formatSquawk);
    sink.line(bytes, start, this.cell(at.ENDS, line) | 0);
  }
}
