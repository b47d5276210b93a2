/** Finds the UDP datagram in a captured frame, under its link and IP headers. */
import type { Reason } from '../../rejects.ts';
import { layoutAt } from '../catalogue.ts';
import type { Reading } from './container.ts';

/** Where the games send unless told otherwise. */
export const GAME_PORT = 20777;

const IPV4 = 0x0800;
const IPV6 = 0x86dd;
const VLAN_TAGS = [0x8100, 0x88a8, 0x9100];
const UDP = 17;
const UDP_HEADER_BYTES = 8;
const IPV6_FRAGMENT = 44;
/** Hop-by-hop, routing and destination options. */
const IPV6_OPTIONS = [0, 43, 60];

/** A link's header: its length, and where its EtherType is, if it has one. */
interface Link {
  readonly bytes: number;
  readonly typeAt?: number;
}

const LOOPBACK: Link = { bytes: 4 };
const RAW_IP: Link = { bytes: 0 };

/** By tcpdump's LINKTYPE numbers. */
const LINKS: ReadonlyMap<number, Link> = new Map([
  [0, LOOPBACK],
  [1, { bytes: 14, typeAt: 12 }], // Ethernet
  [101, RAW_IP],
  [108, LOOPBACK],
  [113, { bytes: 16, typeAt: 14 }], // Linux cooked
  [228, RAW_IP],
  [229, RAW_IP],
  [276, { bytes: 20, typeAt: 0 }], // Linux cooked, version 2
]);

const NOWHERE = Number.POSITIVE_INFINITY;

function findIp(view: DataView, start: number, end: number, { bytes, typeAt }: Link): number {
  let at = start + bytes;
  if (typeAt === undefined || at > end) return at;
  let type = view.getUint16(start + typeAt);
  for (; type !== IPV4 && type !== IPV6; at += 4) {
    if (!VLAN_TAGS.includes(type) || at + 4 > end) return NOWHERE;
    type = view.getUint16(at + 2);
  }
  return at;
}

/** Of a fragmented datagram, only the first piece has a UDP header. */
function findUdp(view: DataView, ip: number, end: number): number {
  if (ip + 20 > end) return NOWHERE;
  const version = view.getUint8(ip) >> 4;
  if (version === 4) {
    const isFirst = (view.getUint16(ip + 6) & 0x1fff) === 0;
    return isFirst && view.getUint8(ip + 9) === UDP ? ip + (view.getUint8(ip) & 15) * 4 : NOWHERE;
  }
  if (version !== 6) return NOWHERE;
  let at = ip + 40;
  for (let header = view.getUint8(ip + 6); header !== UDP; ) {
    if (at + 8 > end) return NOWHERE;
    const isFirstFragment = header === IPV6_FRAGMENT && view.getUint16(at + 2) >> 3 === 0;
    if (!isFirstFragment && !IPV6_OPTIONS.includes(header)) return NOWHERE;
    header = view.getUint8(at);
    at += isFirstFragment ? 8 : 8 + view.getUint8(at + 1) * 8;
  }
  return at;
}

/** Decodes the frame's datagram, or says why it does not. */
function deliver({ bytes, view, base, decoder, options }: Reading, udp: number, end: number): Reason | undefined {
  const start = udp + UDP_HEADER_BYTES;
  if (start > end) return 'other_traffic';
  const port = view.getUint16(udp + 2);
  const length = view.getUint16(udp + 4) - UDP_HEADER_BYTES;
  // On a port that nobody named, only a packet's exact length tells it from other traffic that starts alike.
  const isOurs =
    options.port === undefined
      ? port === GAME_PORT || layoutAt(bytes, start, end)?.bytes === length
      : port === options.port;
  if (!isOurs) return 'other_traffic';
  if (length < 0) return 'malformed';
  if (start + length > end) return 'truncated';
  decoder.decode(bytes, start, start + length, base, false);
  return undefined;
}

/** Accounts for one captured frame. Unless it holds a whole datagram of the game's, all of it is a reject. */
export function readFrame(reading: Reading, start: number, end: number, linkType: number, time: number): void {
  const { bytes, view, base, sink } = reading;
  const link = LINKS.get(linkType);
  // Tools that make up a capture write 0 for a time that they do not know.
  sink.defaultTime = time > 0 ? time : Number.NaN;
  const reason = link ? deliver(reading, findUdp(view, findIp(view, start, end, link), end), end) : 'unknown_link';
  if (reason === undefined) return;
  sink.begin(base + start, Number.NaN);
  sink.reject(reason, bytes, start, end, false);
}
