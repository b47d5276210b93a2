/** Writes datagrams as a pcap capture of Ethernet frames, which keeps their times and their boundaries. */
import { viewOf } from '../../../tables/strings.ts';
import { SECOND } from '../../clock.ts';
import { FILE_HEADER_BYTES, MAX_SNAP_BYTES, MICROSECONDS_MAGIC, RECORD_HEADER_BYTES } from '../../pcap/pcap.ts';
import { GAME_PORT } from './udp.ts';

const [IP, UDP, PAYLOAD] = [14, 34, 42];
const MAX_PAYLOAD_BYTES = 0xffff - (PAYLOAD - IP);
const LOOPBACK = 0x7f000001;

function fileHeader(): Uint8Array {
  const header = new Uint8Array(FILE_HEADER_BYTES);
  const view = viewOf(header);
  view.setUint32(0, MICROSECONDS_MAGIC, true);
  view.setUint16(4, 2, true);
  view.setUint16(6, 4, true);
  view.setUint32(16, MAX_SNAP_BYTES, true);
  view.setUint32(20, 1, true);
  return header;
}

/** An unknown time is 0. */
function recordHeader(length: number, time: number): Uint8Array {
  const header = new Uint8Array(RECORD_HEADER_BYTES);
  const view = viewOf(header);
  view.setUint32(0, Math.floor(time / SECOND), true);
  view.setUint32(4, time % SECOND, true);
  view.setUint32(8, length, true);
  view.setUint32(12, length, true);
  return header;
}

/** Ethernet, IPv4 and UDP, from and to the game's port on loopback. */
function networkHeaders(length: number): Uint8Array {
  const headers = new Uint8Array(PAYLOAD);
  const view = viewOf(headers);
  view.setUint16(IP - 2, 0x0800);
  view.setUint8(IP, 0x45);
  view.setUint16(IP + 2, PAYLOAD - IP + length);
  headers.set([64, 17], IP + 8);
  for (const at of [IP + 12, IP + 16]) view.setUint32(at, LOOPBACK);
  let sum = 0;
  for (let at = IP; at < UDP; at += 2) sum += view.getUint16(at);
  view.setUint16(IP + 10, ~(sum % 0xffff));
  for (const at of [UDP, UDP + 2]) view.setUint16(at, GAME_PORT);
  view.setUint16(UDP + 4, PAYLOAD - UDP + length);
  return headers;
}

export class PcapWriter {
  private isStarted = false;

  /**
   * Returns the capture's next bytes. Bytes that are not a datagram, such as a frame of other traffic, are written as
   * they are.
   */
  write(bytes: Uint8Array, time: number, isDatagram: boolean): Uint8Array[] {
    const pieces = this.isStarted ? [] : [fileHeader()];
    this.isStarted = true;
    if (isDatagram && bytes.length <= MAX_PAYLOAD_BYTES) {
      return [...pieces, recordHeader(PAYLOAD + bytes.length, time), networkHeaders(bytes.length), bytes];
    }
    for (let at = 0; at < bytes.length; at += MAX_SNAP_BYTES) {
      const frame = bytes.subarray(at, at + MAX_SNAP_BYTES);
      pieces.push(recordHeader(frame.length, time), frame);
    }
    return pieces;
  }
}
