/** A worker thread's entry. It does one task at a time. */

import { parentPort, workerData } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { formatNamed } from '../../formats/registry.ts';
import { release } from '../../memory.ts';
import { OutputBuffer } from '../../parquet/output-buffer.ts';
import { releaseBatch } from '../../tables/batch.ts';
import { concatBatches } from '../../tables/gather.ts';
import { unpackBatch } from '../../tables/packed-batch.ts';
import { layoutOf } from '../layout.ts';
import type { Settings } from '../settings.ts';
import { SliceDecoder } from './decode.ts';
import { BatchEncoder } from './encode.ts';
import { trimHeap } from './heap.ts';
import { buffersOf, failureOf, type Reply, type Request } from './messages.ts';
import type { TableChunk, Tasks } from './tasks.ts';

type WorkerTasks = Omit<Tasks, 'finish'>;

const settings: Settings = workerData;
const decoders = new Map<string, SliceDecoder>();
const encoder = new BatchEncoder(settings);
/** Loaded on first use, because only a rewrite needs it. It is cached, as each `import()` resolves the path again. */
let partReader: typeof import('../rewrite/read-part.ts') | undefined;

// The first time a thread transfers a buffer, V8 discards all its optimised code. Do it now, before there is any.
const first = new ArrayBuffer(0);
structuredClone(first, { transfer: [first] });

const TASKS: WorkerTasks = {
  async decode({ format, slices, dedupePort }) {
    const decoder = decoders.get(format) ?? new SliceDecoder(formatNamed(format), settings);
    if (!decoders.has(format)) decoder.reserve(slices);
    decoders.set(format, decoder);
    const { sink } = decoder;
    sink.clearIntoKernel();
    const checksums = slices.map(
      ({ bytes, base, fresh, end }) => [base + end, crc32(bytes.subarray(fresh, end))] as const,
    );
    const endings = slices.map((slice) => decoder.decode(slice));
    const chunks: TableChunk[] = [];
    const out = new OutputBuffer(slices[0].bytes);
    for (const { schema, batch } of await decoder.shaper.batches(dedupePort))
      chunks.push(await encoder.toChunk(schema.name, batch, out));
    // Free the buffers of small inputs, which each have their own. The first slice's buffer now holds the row groups.
    for (const { bytes } of slices.slice(1)) release(bytes);
    return { chunks, counts: sink.counts, samples: decoder.samples(), checksums, endings };
  },

  async encode({ table, batches }) {
    const batch = concatBatches(layoutOf(table, settings).schema, batches.map(unpackBatch));
    if (batches.length > 1) batches.forEach(release);
    const groups = await encoder.encode(table, batch);
    releaseBatch(batch);
    return groups;
  },

  async readPart(request) {
    partReader ??= await import('../rewrite/read-part.ts');
    return partReader.readPart(request, settings);
  },
};

parentPort?.on('message', async <N extends keyof WorkerTasks>({ name, task }: Request<N>) => {
  const send = (reply: Reply) => parentPort?.postMessage(reply, [...buffersOf(reply)]);
  try {
    trimHeap();
    send({ result: await (TASKS[name] as (task: Request<N>['task']) => Promise<unknown>)(task) });
  } catch (error) {
    send({ failure: failureOf(error) });
  }
});
