/** Checks a frame, and writes its row of `modes_frames`. */
import type { Reason } from '../../rejects.ts';
import type { Sink, Target } from '../../sink.ts';
import { AddressType, formatAddress } from '../columns.ts';
import { writeCommB } from './comm-b.ts';
import { DecodedPosition, type Position } from './cpr.ts';
import { type Frame, LONG_BYTES, MODE_AC_BYTES, SHORT_BYTES } from './frame.ts';
import { isTime, MLAT_TICKS, UAT_TICKS } from './receiver.ts';
import { RecentAircraft } from './recent-aircraft.ts';
import { writeAirToAir, writeAltitudeReply, writeCapability, writeIdentityReply } from './replies.ts';
import { addressTypeOf, hasSquitterLayout, isAirbornePosition, isSurfacePosition, writeSquitter } from './squitter.ts';
import { DOWNLINK_FORMATS, MODES_FRAMES, type ModesColumns, Synthesis } from './table.ts';

const DECODED_FORMATS = DOWNLINK_FORMATS.reduce((set, format) => set | (1 << format), 0);

/** DF 11's parity is overlaid with a code of seven bits. */
const LAST_INTERROGATOR = 127;

const DBFS = Float64Array.from({ length: 256 }, (_, level) => 20 * Math.log10(level / 255));

export class FrameWriter {
  private readonly sink: Sink;
  private readonly frame: Frame;
  private readonly target: Target<typeof MODES_FRAMES.columns>;
  private readonly columns: ModesColumns;
  private readonly receiver: Position | undefined;
  private readonly recent = new RecentAircraft();

  constructor(sink: Sink, frame: Frame, receiver: Position | undefined) {
    this.sink = sink;
    this.frame = frame;
    this.target = sink.target(MODES_FRAMES);
    this.columns = this.target.columns;
    // Stored as a `DecodedPosition`, so that V8 sees only one shape of object in the arithmetic.
    this.receiver = receiver && Object.assign(new DecodedPosition(), receiver);
  }

  /**
   * Adds the frame's row to the message that was begun, or returns the reason for rejecting it. `time` is used only to
   * measure gaps between frames, so its origin does not matter. Frames before `oldestOffset` are ignored as evidence.
   */
  write(time: number, offset: number, oldestOffset: number): Reason | undefined {
    const { frame, columns } = this;
    if (frame.length === MODE_AC_BYTES) return frame.bits(1, 16) === 0 && frame.ticks === 0 ? 'heartbeat' : 'mode_ac';
    const format = frame.downlinkFormat;
    if (frame.length !== (format < 16 ? SHORT_BYTES : LONG_BYTES)) return 'wrong_length';
    // 19 and 22 are military, and 24 to 31 are all Comm-D.
    if (((DECODED_FORMATS >> format) & 1) === 0)
      return format >= 19 && format !== 23 ? 'other_downlink' : 'unknown_type';
    const syndrome = frame.syndrome();
    const isSquitter = format === 17 || format === 18;
    if (isSquitter ? syndrome !== 0 : format === 11 && syndrome > LAST_INTERROGATOR) return 'bad_checksum';

    const row = this.sink.row(this.target);
    columns.downlink_format.set(row, format);
    if (isSquitter) this.writeExtended(row, time, offset, oldestOffset);
    else if (format === 11) this.writeAllCall(row, syndrome, time, offset, oldestOffset);
    else this.writeReply(row, syndrome, this.recent.isConfirmed(syndrome, time, oldestOffset));
    this.writeReception(row);
    return undefined;
  }

  private writeAddress(row: number, address: number, type: number, isConfirmed: boolean): void {
    const { columns } = this;
    columns.icao.setKey(row, address, formatAddress);
    columns.address_type.set(row, type);
    columns.address_confirmed.set(row, isConfirmed ? 1 : 0);
  }

  private writeExtended(row: number, time: number, offset: number, oldestOffset: number): void {
    const { frame, columns } = this;
    const isTransponder = frame.downlinkFormat === 17;
    const address = frame.bits(9, 32);
    const type = isTransponder ? AddressType.icao : addressTypeOf(frame);
    this.writeAddress(row, address, type, true);
    if (isTransponder) writeCapability(frame, columns, row);
    else columns.control_field.set(row, frame.bits(6, 8));
    if (!isTransponder && !hasSquitterLayout(frame.bits(6, 8))) return;

    writeSquitter(frame, columns, row);
    // DF 18 is not sent by the transponder. It gets its own key, so that its frames neither pair with the transponder's
    // nor confirm its address.
    const sender = isTransponder ? 0 : 1 + 2 * frame.bits(6, 8) + type;
    const aircraft = this.recent.update((sender << 24) | address, time, offset);
    const code = frame.field(1, 5);
    if (!isAirbornePosition(code) && !isSurfacePosition(code)) return;
    const place = aircraft.track.locate(frame, time, offset, oldestOffset, this.receiver);
    if (this.receiver === undefined && isSurfacePosition(code) && !place) this.sink.warn('surface_needs_receiver');
    if (place === undefined) return;
    columns.latitude.set(row, place.latitude);
    columns.longitude.set(row, place.longitude);
  }

  private writeAllCall(row: number, interrogator: number, time: number, offset: number, oldestOffset: number): void {
    const { frame, columns, recent } = this;
    const address = frame.bits(9, 32);
    if (interrogator === 0) recent.update(address, time, offset);
    this.writeAddress(
      row,
      address,
      AddressType.icao,
      interrogator === 0 || recent.isConfirmed(address, time, oldestOffset),
    );
    columns.interrogator_code.set(row, interrogator);
    writeCapability(frame, columns, row);
  }

  /**
   * In these replies the parity is XORed with the address. Damage cannot be detected: it just gives a wrong address.
   */
  private writeReply(row: number, address: number, isConfirmed: boolean): void {
    const { frame, columns } = this;
    const format = frame.downlinkFormat;
    this.writeAddress(row, address, AddressType.icao, isConfirmed);
    if (format === 0 || format === 16) writeAirToAir(frame, columns, row);
    else if (format === 4 || format === 20) writeAltitudeReply(frame, columns, row);
    else writeIdentityReply(frame, columns, row);
    if (format >= 20) writeCommB(frame, columns, row);
  }

  private writeReception(row: number): void {
    const { frame, columns } = this;
    const { ticks, signal } = frame;
    if (signal !== 0) columns.signal_dbfs.set(row, DBFS[signal]);
    if (isTime(ticks)) columns.receiver_ticks.set(row, ticks);
    else if (ticks === MLAT_TICKS) columns.synthesised_from.set(row, Synthesis.mlat);
    else if (ticks === UAT_TICKS) columns.synthesised_from.set(row, Synthesis.uat);
    columns.data.setBytes(row, frame.bytes, 0, frame.length);
  }
}
