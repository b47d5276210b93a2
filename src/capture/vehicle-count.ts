/**
 * Counts the vehicles heard recently, for the status line. It decodes frames itself, as rows are written much later.
 */
import type { Decoder, Format } from '../formats/format.ts';
import { formatNamed } from '../formats/registry.ts';
import { Sink, type TableBatch } from '../formats/sink.ts';
import { FrameReader } from '../journal/frames.ts';
import { JOURNAL } from '../journal/framing.ts';
import type { FeedFormat } from '../journal/header.ts';
import type { WrittenFrames } from '../journal/writer.ts';
import type { VehiclesHeard } from '../recording/monitor.ts';
import { columnNamed } from '../tables/gather.ts';
import { stringAt, textOf } from '../tables/strings.ts';
import type { Tap } from './tap.ts';

/**
 * How long a vehicle counts as heard, keyed by the format's `idColumn`. A moored ship reports only every 3 minutes,
 * while aircraft and cars report several times a second.
 */
const VEHICLES: Readonly<Record<string, Omit<VehiclesHeard, 'count'>>> = {
  mmsi: { kind: 'ship', seconds: 600 },
  icao: { kind: 'aircraft', seconds: 60 },
  car_index: { kind: 'car', seconds: 10 },
};

/** The tables to count from. The others also list base stations, buoys, or the unused car slots of a race. */
const VEHICLE_TABLES = /^(ais_(positions|static|reports)|adsb_.*|modes_frames|f1_lap_data)$/;

/**
 * The most bytes decoded after each sync of the journal. This thread also reads the feed's socket, so a fast feed is
 * only sampled.
 */
const SAMPLE_BYTES = 64 * 2 ** 10;

function* idsIn({ schema, batch }: TableBatch, idColumn: string): Generator<string | number> {
  const ids = columnNamed(schema, batch, idColumn);
  const confirmed = columnNamed(schema, batch, 'address_confirmed');
  if (!ids || !VEHICLE_TABLES.test(schema.name)) return;
  for (let row = 0; row < batch.rows; row++) {
    // Skip unconfirmed addresses: a bit error in a Mode S reply gives the address of an aircraft that does not exist.
    if (!ids.valid[row] || (confirmed && !(confirmed.valid[row] && confirmed.values[row]))) continue;
    yield ids.strings ? textOf(stringAt(ids.strings, ids.values[row])) : ids.values[row];
  }
}

export class VehicleCount implements Tap {
  private current: { feedFormat: FeedFormat; format: Format; sink: Sink; decoder: Decoder } | undefined;
  /** When each vehicle was last heard, by `performance.now()`. */
  private readonly heardAt = new Map<string | number, number>();

  follow(writes: readonly WrittenFrames[]): void {
    let room = SAMPLE_BYTES;
    for (const { feedFormat, frames } of writes) {
      if (room <= 0) return;
      const reader = new FrameReader(frames);
      while (reader.next() && reader.end < room);
      room -= reader.end;
      try {
        this.decode(feedFormat, frames.subarray(0, reader.end));
      } catch {
        // The conversion will hit the same error and report it. A counter must not end the recording.
        this.current = undefined;
      }
    }
  }

  /** Undefined until the feed has delivered something. */
  heard(): VehiclesHeard | undefined {
    const vehicles = this.current && VEHICLES[this.current.format.idColumn];
    if (!vehicles) return undefined;
    const oldest = performance.now() - vehicles.seconds * 1000;
    for (const [id, time] of this.heardAt) if (time < oldest) this.heardAt.delete(id);
    return { ...vehicles, count: this.heardAt.size };
  }

  async close(): Promise<void> {}

  private decode(feedFormat: FeedFormat, bytes: Uint8Array): void {
    if (feedFormat !== this.current?.feedFormat) {
      const format = formatNamed(feedFormat.format);
      const sink = new Sink(format.name, {});
      this.current = { feedFormat, format, sink, decoder: format.decoder(sink, {}) };
      this.heardAt.clear();
    }
    const { format, sink, decoder } = this.current;
    const state = { ...feedFormat, input: '', offset: 0, inner: '{}' };
    JOURNAL.read({ bytes, start: 0, end: bytes.length, base: 0 }, state, decoder, sink, {});
    const now = performance.now();
    for (const batch of sink.batches()) for (const id of idsIn(batch, format.idColumn)) this.heardAt.set(id, now);
    sink.clear();
  }
}
