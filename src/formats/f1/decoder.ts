import type { DecodeOptions, Decoder } from '../format.ts';
import type { Reason } from '../rejects.ts';
import type { Sink } from '../sink.ts';
import { IDENTITY_BYTES, layoutAt, yearAt } from './catalogue.ts';
import type { Layout } from './layout.ts';
import { PacketRowWriter } from './row-writer.ts';

/** The reason for rejecting bytes that match no layout. Any year from 2000 to 2099 is taken to be a game's packet. */
function faultOf(bytes: Uint8Array, start: number, end: number): Reason {
  if (end - start < 2 || Math.floor(yearAt(bytes, start) / 100) !== 20) return 'unrecognised';
  return end - start < IDENTITY_BYTES ? 'wrong_length' : 'unknown_type';
}

/** Decodes one datagram a call. No packet depends on another. */
export class PacketDecoder implements Decoder {
  private readonly sink: Sink;
  private readonly allCars: boolean;
  private readonly writers = new Map<Layout, PacketRowWriter[]>();
  private isBatching = false;

  constructor(sink: Sink, { allCars = false }: DecodeOptions) {
    this.sink = sink;
    this.allCars = allCars;
  }

  decode(bytes: Uint8Array, start: number, end: number, base: number): void {
    const { sink } = this;
    sink.begin(base + start, Number.NaN);
    const layout = layoutAt(bytes, start, end);
    if (layout === undefined) sink.reject(faultOf(bytes, start, end), bytes, start, end, false);
    else if (layout.bytes !== end - start) sink.reject('wrong_length', bytes, start, end, false);
    else if (this.write(layout, bytes, start)) sink.frame(bytes, start, end);
    else sink.reject('no_active_car', bytes, start, end, false);
  }

  batch(work: () => void): void {
    this.isBatching = true;
    work();
    this.isBatching = false;
    for (const writers of this.writers.values()) for (const writer of writers) writer.flush();
  }

  finish(): void {}

  /** Writes the packet's rows. Returns false if its main table is wanted and it gave no row at all. */
  private write(layout: Layout, bytes: Uint8Array, start: number): boolean {
    let writers = this.writers.get(layout);
    if (writers === undefined) {
      writers = layout.rows.map((rows) => new PacketRowWriter(rows, yearAt(bytes, start), this.sink, this.allCars));
      this.writers.set(layout, writers);
    }
    let rows = 0;
    for (const writer of writers) {
      if (writer.target.wanted) rows += writer.add(bytes, start);
      if (!this.isBatching) writer.flush();
    }
    return rows > 0 || !writers[0].target.wanted;
  }
}
