/** pcapng. A block is its type (4), its length (4), a body padded to four bytes, and its length again (4). */
import { dateMicros, SECOND } from '../clock.ts';
import { MAX_BLOCK_BYTES } from '../container.ts';
import type { CaptureFile } from './capture-file.ts';

/** The section's byte order, and an entry in each list for each of its interfaces. */
type State = { little?: boolean; links?: number[]; ticksPerSecond?: number[]; offsetSeconds?: number[] };

const SECTION = 0x0a0d0d0a;
const INTERFACE = 1;
const OBSOLETE_PACKET = 2;
const SIMPLE_PACKET = 3;
const ENHANCED_PACKET = 6;
const BYTE_ORDER_MAGIC = 0x1a2b3c4d;

const TIME_RESOLUTION_OPTION = 9;
const TIME_OFFSET_OPTION = 14;

/** Type, length, interface, time (8), captured length and original length. */
const PACKET_HEADER_BYTES = 28;
const TRAILER_BYTES = 4;
const MIN_BYTES: Readonly<Record<number, number>> = {
  [INTERFACE]: 20,
  [OBSOLETE_PACKET]: 32,
  [SIMPLE_PACKET]: 16,
  [ENHANCED_PACKET]: 32,
};
/** Keeps the state small whatever a file declares. */
const MAX_INTERFACES = 1024;
const LAST_TIME = dateMicros(2254, 12, 31);

const isLittle = (view: DataView, at: number): boolean => view.getUint32(at + 8, true) === BYTE_ORDER_MAGIC;

/** Looks at 12 bytes. */
const isPcapngHeader = (view: DataView, at: number): boolean =>
  view.getUint32(at) === SECTION && view.getUint32(at + 8, isLittle(view, at)) === BYTE_ORDER_MAGIC;

function size(view: DataView, at: number, state: State): number {
  const isSection = isPcapngHeader(view, at);
  const little = isSection ? isLittle(view, at) : state.little;
  const length = view.getUint32(at + 4, little);
  const least = isSection ? 28 : (MIN_BYTES[view.getUint32(at, little)] ?? 12);
  return length >= least && length <= MAX_BLOCK_BYTES && length % 4 === 0 ? length : 0;
}

function addInterface(view: DataView, start: number, end: number, state: State): void {
  const { little, links = [], ticksPerSecond = [], offsetSeconds = [] } = state;
  if (links.length === MAX_INTERFACES) return;
  let [ticks, offset] = [SECOND, 0];
  for (let at = start + 16; at + 8 <= end; at += 4 + Math.ceil(view.getUint16(at + 2, little) / 4) * 4) {
    const option = view.getUint16(at, little);
    const power = view.getUint8(at + 4);
    // The top bit chooses between powers of two and of ten.
    if (option === TIME_RESOLUTION_OPTION) ticks = power & 0x80 ? 2 ** (power & 0x7f) : Number(`1e${power}`);
    if (option === TIME_OFFSET_OPTION && at + 12 <= end) offset = Number(view.getBigInt64(at + 4, little));
  }
  state.links = [...links, view.getUint16(start + 8, little)];
  state.ticksPerSecond = [...ticksPerSecond, ticks];
  state.offsetSeconds = [...offsetSeconds, offset];
}

/**
 * Converts a 64-bit count of ticks to whole microseconds. Nanoseconds since 1970 do not fit a double exactly, so the
 * two halves are converted separately.
 */
function toMicros(high: number, low: number, ticksPerSecond: number): number {
  if (ticksPerSecond <= SECOND) return Math.floor((high * 2 ** 32 + low) * (SECOND / ticksPerSecond));
  const ticks = ticksPerSecond / SECOND;
  return high * Math.floor(2 ** 32 / ticks) + Math.floor((high * (2 ** 32 % ticks) + low) / ticks);
}

export const PCAPNG: CaptureFile<State> = {
  name: 'pcapng',
  isHeader: isPcapngHeader,
  headerBytes: 12,
  peekBytes: PACKET_HEADER_BYTES,
  size,

  closes: (view, at, size) => view.getUint32(at + 4) === view.getUint32(at + size - TRAILER_BYTES),

  resumes(view, at, state) {
    const { little, links = [] } = state;
    if (isPcapngHeader(view, at)) return size(view, at, state) > 0;
    if (view.getUint32(at, little) !== ENHANCED_PACKET || view.getUint32(at + 8, little) >= links.length) return false;
    return PACKET_HEADER_BYTES + view.getUint32(at + 20, little) + TRAILER_BYTES <= size(view, at, state);
  },

  enter(view, at, size, state) {
    if (isPcapngHeader(view, at)) {
      Object.assign(state, { little: isLittle(view, at), links: [], ticksPerSecond: [], offsetSeconds: [] });
    } else if (view.getUint32(at, state.little) === INTERFACE) {
      addInterface(view, at, at + size - TRAILER_BYTES, state);
    }
  },

  findPacket(view, at, size, { little, links, ticksPerSecond, offsetSeconds }, packet) {
    const type = view.getUint32(at, little);
    const bodyEnd = at + size - TRAILER_BYTES;
    if (type === SIMPLE_PACKET) {
      const end = Math.min(bodyEnd, at + 12 + view.getUint32(at + 8, little));
      packet.read(view, at + 12, end, links?.[0] ?? -1, Number.NaN);
    } else if (type === ENHANCED_PACKET || type === OBSOLETE_PACKET) {
      const id = type === ENHANCED_PACKET ? view.getUint32(at + 8, little) : view.getUint16(at + 8, little);
      const [high, low] = [view.getUint32(at + 12, little), view.getUint32(at + 16, little)];
      const time = toMicros(high, low, ticksPerSecond?.[id] ?? Number.NaN) + (offsetSeconds?.[id] ?? 0) * SECOND;
      const start = at + PACKET_HEADER_BYTES;
      const end = Math.min(bodyEnd, start + view.getUint32(at + 20, little));
      packet.read(view, start, end, links?.[id] ?? -1, time < LAST_TIME ? time : Number.NaN);
    } else {
      return false;
    }
    return true;
  },
};
