/**
 * Classic pcap. A file header is magic (4), version (2, 2), unused (8), snap length (4) and link type (4).
 * A record is seconds (4), fraction (4), captured length (4), original length (4) and the frame.
 */
import { SECOND } from '../clock.ts';
import type { CaptureFile } from './capture-file.ts';

type State = {
  little?: boolean;
  /** How many units of a record's fraction make a second. Undefined before a file header. */
  ticksPerSecond?: number;
  link?: number;
  /** The time of the last record. */
  seconds?: number;
};

export const FILE_HEADER_BYTES = 24;
export const RECORD_HEADER_BYTES = 16;
export const MICROSECONDS_MAGIC = 0xa1b2c3d4;
const NANOSECONDS_MAGIC = 0xa1b23c4d;
/** The most that libpcap captures of a frame. */
export const MAX_SNAP_BYTES = 262_144;
/** An IPv4 header and a UDP header. */
const MIN_FRAME_BYTES = 28;
const YEAR_SECONDS = 366 * 86_400;

function hasMagic(view: DataView, at: number, little: boolean): boolean {
  const magic = view.getUint32(at, little);
  return (magic === MICROSECONDS_MAGIC || magic === NANOSECONDS_MAGIC) && view.getUint16(at + 4, little) === 2;
}

/** Looks at 6 bytes. A file header can stand at any record, since captures get concatenated. */
const isPcapHeader = (view: DataView, at: number): boolean => hasMagic(view, at, true) || hasMagic(view, at, false);

function size(view: DataView, at: number, { little, ticksPerSecond = -1 }: State): number {
  if (isPcapHeader(view, at)) return FILE_HEADER_BYTES;
  const captured = view.getUint32(at + 8, little);
  const isSane = captured > 0 && captured <= MAX_SNAP_BYTES && captured <= view.getUint32(at + 12, little);
  return isSane && view.getUint32(at + 4, little) <= ticksPerSecond ? RECORD_HEADER_BYTES + captured : 0;
}

export const PCAP: CaptureFile<State> = {
  name: 'pcap',
  isHeader: isPcapHeader,
  headerBytes: RECORD_HEADER_BYTES,
  peekBytes: RECORD_HEADER_BYTES,
  size,

  resumes(view, at, state) {
    if (isPcapHeader(view, at)) return true;
    const seconds = view.getUint32(at, state.little);
    const original = view.getUint32(at + 12, state.little);
    const isWhole = original >= MIN_FRAME_BYTES && size(view, at, state) === RECORD_HEADER_BYTES + original;
    return isWhole && Math.abs(seconds - (state.seconds ?? seconds)) < YEAR_SECONDS;
  },

  enter(view, at, _size, state) {
    if (!isPcapHeader(view, at)) {
      state.seconds = view.getUint32(at, state.little);
      return;
    }
    state.little = hasMagic(view, at, true);
    state.ticksPerSecond = view.getUint32(at, state.little) === NANOSECONDS_MAGIC ? 1e9 : 1e6;
    // The upper bits tell of frame checksums, which the UDP length leaves out anyway.
    state.link = view.getUint32(at + 20, state.little) & 0xffff;
  },

  findPacket(view, at, size, { little, ticksPerSecond = SECOND, link = -1, seconds = 0 }, packet) {
    if (isPcapHeader(view, at)) return false;
    const micros = Math.floor(view.getUint32(at + 4, little) / (ticksPerSecond / SECOND));
    packet.read(view, at + RECORD_HEADER_BYTES, at + size, link, seconds * SECOND + micros);
    return true;
  },
};
