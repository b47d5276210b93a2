import type { IntBuilder } from '../../../tables/column-builders.ts';
import type { DecodeOptions, Decoder } from '../../format.ts';
import { LineTime, type StatedTime } from '../../line-time.ts';
import { LineReader } from '../../lines.ts';
import { classifyLine } from '../../other-lines.ts';
import type { Reason } from '../../rejects.ts';
import type { Sink, Target } from '../../sink.ts';
import { ignoresTimes } from '../../time-text.ts';
import { formatAddress, formatSquawk, RateSource } from '../columns.ts';
import { SbsClock } from './clock.ts';
import { SbsFastPath } from './fast-path.ts';
import { SbsLine } from './line.ts';
import { ADSB_MESSAGES, KINDS } from './table.ts';

const STA = KINDS.indexOf('sta');

/** Where the record starts on a line. */
const KIND = /\b(?:MSG|MLAT|AIR|ID|STA|SEL|CLK),/;

function setKnown(column: IntBuilder, row: number, value: number): void {
  if (!Number.isNaN(value)) column.set(row, value);
}

/** Four octal digits, read as a decimal number. Some feeders leave out the leading zeros. */
const isSquawk = (code: number): boolean =>
  code >= 0 && code <= 7777 && code % 1000 < 800 && code % 100 < 80 && code % 10 < 8;

/** Writes a row of `adsb_messages` for each SBS-1 line. */
export class SbsDecoder implements Decoder {
  readonly clock: SbsClock;
  private readonly sink: Sink;
  private readonly target: Target<typeof ADSB_MESSAGES.columns>;
  private readonly lines: LineReader;
  private readonly line = new SbsLine();
  private readonly lineTime: LineTime;
  private readonly ignoresTimes: boolean;
  private readonly fastPath: SbsFastPath | undefined;

  /**
   * With `scans` false, the kernel is not used. That is slower, and is the reference that tests compare the kernel
   * with.
   */
  constructor(sink: Sink, options: DecodeOptions, scans = true) {
    this.sink = sink;
    this.target = sink.target(ADSB_MESSAGES);
    this.lines = new LineReader(sink);
    this.clock = new SbsClock(options.timezone);
    this.lineTime = new LineTime(options);
    this.ignoresTimes = ignoresTimes(options);
    this.fastPath = scans && options.timeFormat === undefined ? new SbsFastPath(sink, this.clock) : undefined;
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number): void {
    const { lines, sink } = this;
    const fastPath = sink.isTimeStamped ? undefined : this.fastPath;
    this.clock.arrived = sink.defaultTime;
    lines.reset(bytes, start, end, base);
    fastPath?.reset();
    while (lines.next()) {
      this.decodeLine(bytes, lines.start, lines.end, base + lines.start);
      if (fastPath) lines.end = fastPath.read(bytes, lines.end, end, base, this.line.fields);
    }
  }

  /** A line is whole in itself, so none is ever held. */
  finish(): void {}

  private decodeLine(bytes: Uint8Array, start: number, end: number, offset: number): void {
    const { sink, line, clock } = this;
    const stated = this.lineTime.split(bytes, start, end, KIND);
    const fault = stated ? this.readStated(stated) : line.read(bytes, start, end);
    if (fault !== undefined) {
      sink.begin(offset, line.prefixIsUtc ? line.prefix : Number.NaN);
      sink.reject(fault === 'unrecognised' ? classifyLine(bytes, start, end) : fault, bytes, start, end, true);
      return;
    }
    if (sink.isTimeStamped && !line.prefixIsUtc && !this.ignoresTimes && !Number.isNaN(sink.defaultTime)) {
      [line.prefix, line.prefixIsUtc] = [sink.defaultTime, true];
    }
    clock.read(line);
    if (this.ignoresTimes) [clock.generated, clock.received] = [clock.received, Number.NaN];
    sink.begin(offset, clock.received);
    const row = sink.row(this.target);
    this.writeHeading(row);
    this.writeMotion(row);
    this.writeStatus(row);
    sink.line(bytes, start, end);
    if (line.hasMore) sink.warn('extra_fields');
  }

  private readStated({ record, time }: StatedTime): Reason | undefined {
    const { line } = this;
    const fault = line.read(record, 0, record.length);
    line.prefix = time;
    line.prefixIsUtc = !Number.isNaN(time);
    return fault;
  }

  private writeHeading(row: number): void {
    const { line, clock } = this;
    const { columns } = this.target;
    columns.kind.set(row, line.kind);
    if (line.address >= 0) {
      columns.icao.setKey(row, line.address, formatAddress);
      columns.address_type.set(row, line.addressType);
    }
    columns.generated_at.setKnown(row, clock.generated);
    columns.logged_at.setKnown(row, clock.logged);
    // CLK has -1 for "none".
    if (line.sessionId >= 0) columns.session_id.set(row, line.sessionId);
    if (line.aircraftId >= 0) columns.aircraft_id.set(row, line.aircraftId);
    if (line.flightId >= 0) columns.flight_id.set(row, line.flightId);
    if (line.textEnd > line.textStart) {
      const column = line.kind === STA ? columns.tracking_status : columns.callsign;
      column.setBytes(row, line.fields.bytes, line.textStart, line.textEnd);
    }
  }

  private writeMotion(row: number): void {
    const { line } = this;
    const { columns } = this.target;
    setKnown(line.altitudeIsGnss ? columns.gnss_altitude_feet : columns.altitude_feet, row, line.altitude);
    columns.speed_knots.setKnown(row, line.speed);
    columns.track_degrees.setKnown(row, line.track);
    if (Math.abs(line.latitude) > 90 || Math.abs(line.longitude) > 180) {
      this.sink.warn('value_out_of_range');
    } else {
      columns.latitude.setKnown(row, line.latitude);
      columns.longitude.setKnown(row, line.longitude);
    }
    setKnown(columns.vertical_rate_feet_per_minute, row, line.rate);
    if (line.rateIsGnss) columns.vertical_rate_source.set(row, RateSource.gnss);
    if (this.fits(line.receivers, 0, 0x7fff)) columns.mlat_receivers.set(row, line.receivers);
    columns.mlat_error.setKnown(row, line.error);
  }

  private writeStatus(row: number): void {
    const { line } = this;
    const { columns } = this.target;
    if (isSquawk(line.squawk)) columns.squawk.setKey(row, line.squawk | 0, formatSquawk);
    else if (!Number.isNaN(line.squawk)) this.sink.warn('value_out_of_range');
    // Both -1 and 1 are true.
    if (this.fits(line.alert, -1, 1)) columns.alert.set(row, line.alert & 1);
    if (this.fits(line.emergency, -1, 1)) columns.emergency.set(row, line.emergency & 1);
    if (this.fits(line.spi, -1, 1)) columns.spi.set(row, line.spi & 1);
    if (this.fits(line.onGround, -1, 1)) columns.on_ground.set(row, line.onGround & 1);
  }

  /** Checks a value's range. A value outside it becomes null with a warning, and the row is kept. */
  private fits(value: number, least: number, most: number): boolean {
    if (value < least || value > most) this.sink.warn('value_out_of_range');
    return value >= least && value <= most;
  }
}
