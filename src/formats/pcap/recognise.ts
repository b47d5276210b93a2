/** Which format a packet capture holds, or why it holds none. */
import type { DecodeOptions, Format, Recognition } from '../format.ts';
import { captureFileOf, cutPackets, isSelectedUdp } from './framing.ts';
import type { Packet } from './network.ts';

function eachPacket(head: Uint8Array, visit: (packet: Packet) => void): void {
  const file = captureFileOf(head);
  if (file) cutPackets(file, { bytes: head, start: 0, end: head.length, base: 0 }, {}, visit);
}

/**
 * Picks the format with the most datagrams in a capture. The last wins a tie, even at 0. Undefined if it is no capture.
 */
export function recogniseCapture(
  head: Uint8Array,
  formats: readonly Format[],
  options: DecodeOptions,
): (Recognition & { format: Format }) | undefined {
  const file = captureFileOf(head);
  if (!file) return undefined;
  const candidates = formats.flatMap((format) =>
    format.framings.filter(({ name }) => name === file.name).map((framing) => ({ format, framing, score: 0 })),
  );
  eachPacket(head, (packet) => {
    if (!isSelectedUdp(packet, options)) return;
    for (const candidate of candidates) if (candidate.format.udp?.recognises(head, packet)) candidate.score++;
  });
  return candidates.sort((a, b) => a.score - b.score).at(-1);
}

export const ONLY_UDP =
  "Wakeline reads only UDP from a capture. Save a TCP stream as a file, with tcpflow or Wireshark's Follow TCP Stream, and convert that.";

const MAX_PORTS_NAMED = 8;

/** Describes a capture that holds no known feed, for an error message. Undefined if it has no packets at all. */
export function describeCapture(bytes: Uint8Array, { port }: DecodeOptions): string | undefined {
  const carried = new Set<Packet['carries']>();
  const ports = new Set<number>();
  eachPacket(bytes, (packet) => {
    carried.add(packet.carries);
    if (packet.carries === 'udp' && ports.size < MAX_PORTS_NAMED) ports.add(packet.port);
  });
  if (carried.size === 0) return undefined;
  if (carried.has('udp')) {
    const where = port === undefined ? '' : ` to port ${port}`;
    const tcp = carried.has('tcp') ? ` It also holds TCP. ${ONLY_UDP}` : '';
    return `it is a packet capture with no AIS, ADS-B or F1 datagram${where}. Its UDP ports include ${[...ports].join(', ')}.${tcp}`;
  }
  if (carried.has('tcp')) return `it is a packet capture that holds TCP and no UDP. ${ONLY_UDP}`;
  return carried.has('unknown_link')
    ? 'it is a packet capture from a kind of link that is not read (unknown_link), such as Wi-Fi in monitor mode. Capture again on an Ethernet or loopback interface, or with tcpdump -i any.'
    : 'it is a packet capture that holds no UDP.';
}
