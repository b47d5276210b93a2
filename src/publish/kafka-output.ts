/** Kafka as an output of the file pipeline. */

import { layoutOf } from '../convert/layout.ts';
import type { Output, Unit } from '../convert/output/output.ts';
import type { Settings } from '../convert/settings.ts';
import type { TableChunk } from '../convert/worker/tasks.ts';
import { InputIndex } from '../dataset/input-index.ts';
import type { Format } from '../formats/format.ts';
import type { TableBatch } from '../formats/sink.ts';
import { unpackBatch } from '../tables/packed-batch.ts';
import { messagesOf } from './messages.ts';
import type { Publisher } from './publisher.ts';

export class KafkaOutput implements Output, Unit {
  readonly name = 'to Kafka';
  readonly index = new InputIndex();
  private readonly publisher: Publisher;
  private readonly settings: Settings;
  private readonly signal: AbortSignal;
  /**
   * The batches of every table from one slice of input. They are sent together, so that their rows can be put back in
   * input order.
   */
  private readonly batches: TableBatch[] = [];

  constructor(publisher: Publisher, settings: Settings, signal: AbortSignal) {
    this.publisher = publisher;
    this.settings = settings;
    this.signal = signal;
  }

  /** A topic takes any format. */
  admit(): void {}

  begin(): Unit {
    return this;
  }

  async add(chunk: TableChunk): Promise<void> {
    if (!('batch' in chunk)) throw new TypeError('Rows for Kafka must come packed');
    this.batches.push({ schema: layoutOf(chunk.table, this.settings).schema, batch: unpackBatch(chunk.batch) });
  }

  endSliceGroup(format: Format): Promise<void> {
    const { sender, form } = this.publisher;
    return sender.send(messagesOf(this.batches.splice(0), format, form), this.signal);
  }

  /** There is nothing to wait for: a packed batch owns its memory, so the caller can reuse its buffers at once. */
  async written(): Promise<void> {}

  async publish(): Promise<number> {
    await this.publisher.sender.settle(this.signal);
    return 0;
  }

  /** What was sent cannot be taken back. */
  async discard(): Promise<void> {}
}
