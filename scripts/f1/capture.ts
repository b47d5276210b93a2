/** Wraps datagrams as tcpdump, Wireshark and JSON recorders do. */

export interface Timed {
  /** Microseconds since 1970. */
  readonly time: number;
  readonly bytes: Uint8Array;
}

export interface CaptureOptions {
  /** A LINKTYPE number. Default: Ethernet. */
  readonly link?: number;
  readonly bigEndian?: boolean;
  readonly nanoseconds?: boolean;
}

const ETHERNET = 1;
const UDP = 17;
const SNAP_BYTES = 262_144;

const hex = (text: string): Buffer => Buffer.from(text.replaceAll(' ', ''), 'hex');

/** Unsigned numbers, each with its width in bytes. */
function pack(bigEndian: boolean, ...fields: [value: number, width: 2 | 4][]): Buffer {
  const bytes = Buffer.allocUnsafe(fields.reduce((sum, [, width]) => sum + width, 0));
  let at = 0;
  for (const [value, width] of fields) {
    at = bigEndian ? bytes.writeUIntBE(value, at, width) : bytes.writeUIntLE(value, at, width);
  }
  return bytes;
}

function linkHeader(link: number, ipv6: boolean): Buffer {
  const type = ipv6 ? '86dd' : '0800';
  if (link === ETHERNET) return hex(`020000000002 020000000001 ${type}`);
  if (link === 113) return hex(`0000 0001 0006 0200000000010000 ${type}`);
  if (link === 276) return hex(`${type} 0000 00000002 0001 00 06 0200000000010000`);
  if (link === 0 || link === 108) return pack(link === 108, [ipv6 ? 30 : 2, 4]);
  return Buffer.alloc(0);
}

/** A datagram under UDP, IP and link headers, between addresses kept for documentation. Checksums are 0, as with offload. */
export function udpFrame(payload: Uint8Array, { link = ETHERNET, ipv6 = false, port = 20777 } = {}): Buffer {
  const length = 8 + payload.length;
  const ip = ipv6
    ? [pack(true, [0x60000000, 4], [length, 2], [(UDP << 8) | 64, 2]), hex(`20010db8${'0'.repeat(23)}1`.repeat(2))]
    : [pack(true, [0x4500, 2], [20 + length, 2], [0, 4], [(64 << 8) | UDP, 2], [0, 2]), hex('c0000201 c0000202')];
  const udp = pack(true, [50_000, 2], [port, 2], [length, 2], [0, 2]);
  return Buffer.concat([linkHeader(link, ipv6), ...ip, udp, payload]);
}

/** Each datagram in a frame of its own. */
export function* framed(datagrams: Iterable<Timed>, options?: Parameters<typeof udpFrame>[1]): Generator<Timed> {
  for (const { time, bytes } of datagrams) yield { time, bytes: udpFrame(bytes, options) };
}

export function* pcap(frames: Iterable<Timed>, options: CaptureOptions = {}): Generator<Buffer> {
  const { link = ETHERNET, bigEndian = false, nanoseconds = false } = options;
  const magic = nanoseconds ? 0xa1b23c4d : 0xa1b2c3d4;
  yield pack(bigEndian, [magic, 4], [2, 2], [4, 2], [0, 4], [0, 4], [SNAP_BYTES, 4], [link, 4]);
  for (const { time, bytes } of frames) {
    const fraction = (time % 1e6) * (nanoseconds ? 1000 : 1);
    const header = pack(bigEndian, [Math.floor(time / 1e6), 4], [fraction, 4], [bytes.length, 4], [bytes.length, 4]);
    yield Buffer.concat([header, bytes]);
  }
}

export function pcapngBlock(type: number, parts: Uint8Array[], bigEndian = false): Buffer {
  const body = Buffer.concat(parts);
  const padding = Buffer.alloc(-body.length & 3);
  const length = pack(bigEndian, [body.length + padding.length + 12, 4]);
  return Buffer.concat([pack(bigEndian, [type, 4]), length, body, padding, length]);
}

export function* pcapng(frames: Iterable<Timed>, options: CaptureOptions = {}): Generator<Buffer> {
  const { link = ETHERNET, bigEndian: big = false, nanoseconds = false } = options;
  yield pcapngBlock(0x0a0d0d0a, [pack(big, [0x1a2b3c4d, 4], [1, 2], [0, 2]), hex('ff'.repeat(8))], big);
  const resolution = nanoseconds ? [pack(big, [9, 2], [1, 2]), hex('09000000 00000000')] : [];
  yield pcapngBlock(1, [pack(big, [link, 2], [0, 2], [SNAP_BYTES, 4]), ...resolution], big);
  for (const { time, bytes } of frames) {
    const ticks = BigInt(time) * (nanoseconds ? 1000n : 1n);
    const [high, low] = [Number(ticks >> 32n), Number(ticks & 0xffffffffn)];
    yield pcapngBlock(6, [pack(big, [0, 4], [high, 4], [low, 4], [bytes.length, 4], [bytes.length, 4]), bytes], big);
  }
}

export function* jsonLines(datagrams: Iterable<Timed>): Generator<Buffer> {
  for (const { time, bytes } of datagrams) {
    yield Buffer.from(`${JSON.stringify({ time: new Date(time / 1000), message: Buffer.from(bytes) })}\n`);
  }
}
