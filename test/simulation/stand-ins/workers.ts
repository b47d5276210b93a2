/** `convert/workers.ts`, doing each task at once in this thread. */
import { crc32 } from 'node:zlib';
import { layoutOf } from '../../../src/convert/layout.ts';
import type { Settings } from '../../../src/convert/settings.ts';
import { SliceDecoder } from '../../../src/convert/worker/decode.ts';
import { BatchEncoder } from '../../../src/convert/worker/encode.ts';
import { explain } from '../../../src/errors.ts';
import { concatBatches } from '../../../src/tables/gather.ts';
import { packBatch, unpackBatch } from '../../../src/tables/packed-batch.ts';
import { batchOf, groupsIn } from '../data-files.ts';
import { FORMAT } from '../format.ts';
import { world } from '../world.ts';
import { openStore } from './open-store.ts';

export class Workers {
  private readonly settings: Settings;
  private readonly encoder: BatchEncoder;
  private decoder: SliceDecoder | undefined;
  /** The decoder's buffers serve one task at a time. */
  private decoding: Promise<unknown> = Promise.resolve();

  constructor(settings: Settings) {
    this.settings = settings;
    this.encoder = new BatchEncoder(settings);
  }

  async close(): Promise<void> {}

  run(name: 'decode' | 'encode' | 'readPart' | 'finish', task) {
    if (name !== 'decode') return this[name](task);
    this.decoding = this.decoding.then(() => this.decode(task));
    return this.decoding;
  }

  private async decode({ slices }) {
    this.decoder ??= new SliceDecoder(FORMAT, this.settings);
    const { decoder } = this;
    decoder.sink.clear();
    const checksums = slices.map(({ bytes, base, fresh, end }) => [base + end, crc32(bytes.subarray(fresh, end))]);
    const endings = slices.map((slice) => decoder.decode(slice));
    const chunks = [];
    for (const { schema, batch } of await decoder.shaper.batches(undefined))
      chunks.push(await this.encoder.toChunk(schema.name, batch));
    return { chunks, counts: decoder.sink.counts, samples: decoder.samples(), checksums, endings };
  }

  private encode({ table, batches }) {
    return this.encoder.encode(table, concatBatches(layoutOf(table, this.settings).schema, batches.map(unpackBatch)));
  }

  private async readPart({ part, group }) {
    const bytes = await (await openStore()).read(part.path).catch((error) => {
      throw explain('input', `Cannot read ${part.path}`, error);
    });
    const groups = groupsIn(bytes);
    return {
      batch: packBatch(batchOf(layoutOf(part.table, this.settings).schema, groups[group])),
      groups: groups.length,
    };
  }

  private async finish({ path, bytes, crc32 }) {
    world.written.set(crc32, world.disk.read(path));
    return { bytes, crc32 };
  }
}
