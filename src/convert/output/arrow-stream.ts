import type { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { RecordBatchStreamWriter, type Schema } from 'apache-arrow';
import { arrowSchema, recordBatchOf } from '../../tables/arrow.ts';
import type { ArrowBuffers } from '../../tables/arrow-buffers.ts';
import type { TableLayout } from '../layout.ts';

/** Collects the IPC bytes for `ArrowStream` to write with back-pressure. The library's own queue has no size limit. */
class CollectingWriter extends RecordBatchStreamWriter {
  chunks: Uint8Array[] = [];

  protected override _write(chunk: ArrayBufferView): this {
    if (chunk.byteLength > 0) this.chunks.push(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength));
    this._position += chunk.byteLength;
    return this;
  }
}

/** Writes batches of one table as an Arrow IPC stream. */
export class ArrowStream {
  /** How many bytes have been written. */
  bytes = 0;
  private readonly writer = new CollectingWriter();
  private readonly schema: Schema;
  private readonly target: Writable;

  constructor(layout: TableLayout, target: Writable) {
    this.schema = arrowSchema(layout.schema, layout.keys);
    this.target = target;
    this.writer.reset(undefined, this.schema);
  }

  /** Resolves when the target has taken the batch. */
  write(columns: readonly ArrowBuffers[]): Promise<void> {
    this.writer.write(recordBatchOf(this.schema, columns));
    return this.flush();
  }

  /** Writes the end marker, and leaves the target open. */
  end(): Promise<void> {
    this.writer.finish();
    return this.flush();
  }

  /** Writes the collected buffers one by one. Joining them first would copy every byte again. */
  private async flush(): Promise<void> {
    const { target } = this;
    const send = promisify<Uint8Array, void>((bytes, done) => target.write(bytes, (error) => done(error)));
    const chunks = this.writer.chunks.splice(0);
    for (const chunk of chunks) this.bytes += chunk.length;
    target.cork();
    const sent = Promise.all(chunks.map((chunk) => send(chunk)));
    target.uncork();
    await sent;
  }
}
