import type { Container } from '../container.ts';
import type { FramingState } from '../format.ts';
import type { Packet } from './network.ts';

/** A file format for packet captures: pcap or pcapng. */
export interface CaptureFile<State extends FramingState> extends Container<State> {
  /** The name of its framings. */
  readonly name: string;
  isHeader(view: DataView, at: number): boolean;
  /** Reads a block into `packet`. False if it holds none. */
  findPacket(view: DataView, at: number, size: number, state: State, packet: Packet): boolean;
}
