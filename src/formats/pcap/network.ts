/** Finds the UDP datagram in a captured frame, under its link and IP headers. */

const IPV4 = 0x0800;
const IPV6 = 0x86dd;
const VLAN_TAGS = [0x8100, 0x88a8, 0x9100];
const TCP = 6;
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

/** A captured frame. The same object is reused for each frame. */
export class Packet {
  frameStart = 0;
  frameEnd = 0;
  /** In microseconds, or NaN. */
  time = Number.NaN;
  carries: 'udp' | 'tcp' | 'other' | 'unknown_link' = 'other';
  /** Of a UDP datagram: the port that it went to, where its payload starts, and the length that its header claims. */
  port = 0;
  start = 0;
  length = 0;
  /** Where its two IP addresses lie. */
  private addresses = 0;
  private addressesEnd = 0;

  read(view: DataView, start: number, end: number, linkType: number, time: number): void {
    const link = LINKS.get(linkType);
    this.frameStart = start;
    this.frameEnd = end;
    // Tools that make up a capture write 0 for a time that they do not know.
    this.time = time > 0 ? time : Number.NaN;
    this.carries = link ? 'other' : 'unknown_link';
    const ip = link ? findIp(view, start, end, link) : NOWHERE;
    if (ip + 20 > end) return;
    const version = view.getUint8(ip) >> 4;
    if (version === 4) this.readIpv4(view, ip);
    else if (version === 6) this.readIpv6(view, ip);
  }

  /** Of a fragmented datagram, only the first piece has a UDP header. */
  private readIpv4(view: DataView, ip: number): void {
    if ((view.getUint16(ip + 6) & 0x1fff) !== 0) return;
    this.readTransport(view, view.getUint8(ip + 9), ip + (view.getUint8(ip) & 15) * 4, ip + 12, ip + 20);
  }

  private readIpv6(view: DataView, ip: number): void {
    let at = ip + 40;
    let header = view.getUint8(ip + 6);
    while (at + 8 <= this.frameEnd) {
      const isFirstFragment = header === IPV6_FRAGMENT && view.getUint16(at + 2) >> 3 === 0;
      if (!isFirstFragment && !IPV6_OPTIONS.includes(header)) break;
      header = view.getUint8(at);
      at += isFirstFragment ? 8 : 8 + view.getUint8(at + 1) * 8;
    }
    this.readTransport(view, header, at, ip + 8, ip + 40);
  }

  private readTransport(view: DataView, protocol: number, at: number, addresses: number, addressesEnd: number): void {
    if (protocol === TCP) this.carries = 'tcp';
    if (protocol !== UDP || at + UDP_HEADER_BYTES > this.frameEnd) return;
    this.carries = 'udp';
    this.port = view.getUint16(at + 2);
    this.start = at + UDP_HEADER_BYTES;
    this.length = view.getUint16(at + 4) - UDP_HEADER_BYTES;
    this.addresses = addresses;
    this.addressesEnd = addressesEnd;
  }

  /**
   * Identifies the flow from one socket to another: both ports in the high bits, and a hash of both addresses below.
   */
  flow(view: DataView): number {
    let hash = 0;
    for (let i = this.addresses; i < this.addressesEnd; i += 4) hash = Math.imul(hash ^ view.getInt32(i), 0x9e3779b1);
    return view.getUint32(this.start - UDP_HEADER_BYTES) * 2 ** 21 + (hash >>> 11);
  }
}
