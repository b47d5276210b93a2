/** Sends files from start to end. It waits for the brokers, and stops at the first message that they refuse. */
import { once } from 'node:events';
import { messageOf, WakelineError } from '../errors.ts';
import { addCounts, type Counts, emptyCounts } from '../formats/counts.ts';
import { BufferingDecoder } from '../formats/push-decoder.ts';
import type { InputFile, InputStream } from '../io/input.ts';
import { guess } from '../pipeline/input/guess.ts';
import { messagesOf } from './messages.ts';
import type { PublishSummary } from './options.ts';
import type { PublishOptions } from './publish.ts';
import type { Publisher } from './publisher.ts';

/** Small, since each byte of an F1 packet becomes about thirty of JSON. */
const READ_BYTES = 128 * 2 ** 10;

export async function publishFiles(
  files: readonly InputFile[],
  publisher: Publisher,
  options: PublishOptions,
): Promise<PublishSummary> {
  const { sender, brokers } = publisher;
  const cause = await sender.connection.attempt();
  if (cause) throw new WakelineError('dependency', `No Kafka broker answers at ${brokers}: ${cause}`);

  const run = new Run(publisher, options);
  const failures = await run.sendAll(files).catch((error) => {
    options.signal?.throwIfAborted();
    return [run.signal.aborted ? run.signal.reason : error];
  });
  const summary = publisher.summary(run.counts);
  if (failures.length > 0) throw failureOf(failures, summary);
  if (summary.records === 0) throw new WakelineError('input', 'There is nothing to publish: the input is empty.');
  if (summary.rejected === summary.records) throw failureOf([new WakelineError('input', NOTHING_DECODED)], summary);
  return summary;
}

const NOTHING_DECODED = 'Not one record could be decoded. Check --format.';

/** A rerun sends everything again, so the user must know how far this one came. */
function failureOf(failures: readonly unknown[], { messages }: PublishSummary): unknown {
  const [first] = failures;
  if (!(first instanceof WakelineError)) return first;
  const sent = messages > 0 ? [`Kafka has acknowledged ${messages} messages, which a rerun would send again.`] : [];
  return new WakelineError(first.code, [...failures.map(messageOf), ...sent].join('\n'));
}

class Run {
  readonly counts: Counts = emptyCounts();
  readonly signal: AbortSignal;
  private readonly publisher: Publisher;
  private readonly options: PublishOptions;
  private readonly buffer = new Uint8Array(READ_BYTES);

  constructor(publisher: Publisher, options: PublishOptions) {
    const refusal = new AbortController();
    publisher.sender.onRefusal = (error) => refusal.abort(error);
    this.signal = AbortSignal.any([refusal.signal, ...(options.signal ? [options.signal] : [])]);
    this.publisher = publisher;
    this.options = options;
  }

  /** Gives the faults of the inputs that could not be read, having sent all the rest. */
  async sendAll(files: readonly InputFile[]): Promise<WakelineError[]> {
    const failures: WakelineError[] = [];
    const note = (error: unknown) => {
      if (!(error instanceof WakelineError) || error.code !== 'input') throw error;
      failures.push(error);
    };
    const totalBytes = files.every(({ size }) => size !== undefined)
      ? files.reduce((sum, { size = 0 }) => sum + size, 0)
      : undefined;
    let done = 0;
    for (const file of files) {
      const report = (records: number) =>
        this.options.onProgress?.({ bytes: done + file.progress, totalBytes, records: this.counts.records + records });
      try {
        for await (const stream of file.open()) await this.sendStream(stream, report).catch(note);
      } catch (error) {
        note(error);
      }
      done += file.size ?? file.progress;
    }
    await this.publisher.sender.settle(this.signal);
    this.signal.throwIfAborted();
    return failures;
  }

  private async sendStream(stream: InputStream, report: (records: number) => void): Promise<void> {
    const { sender, form } = this.publisher;
    const decoder = new BufferingDecoder({ ...this.options, raw: true, input: stream.name });
    let first: Uint8Array | undefined;
    let failure: unknown;
    for (let count = -1; count !== 0; ) {
      // What came before a cut in the file is still sent.
      count = await this.read(stream).catch((error) => {
        failure = error;
        return 0;
      });
      this.signal.throwIfAborted();
      first ??= this.buffer.slice(0, Math.min(count, 512));
      try {
        if (count > 0) decoder.push(this.buffer.subarray(0, count));
        else decoder.end();
      } catch (error) {
        if (!(error instanceof WakelineError) || error.code !== 'input') throw error;
        const why = this.options.rawColumn === undefined ? guess(first) : error.message;
        throw failure ?? new WakelineError('input', `Nothing in ${stream.name} can be decoded: ${why}`);
      }
      const messages = decoder.takeAs((batches, format) => messagesOf(batches, format, form));
      await sender.send(messages, this.signal);
      report(decoder.counts.records);
    }
    addCounts(this.counts, decoder.counts);
    if (failure) throw failure;
  }

  /** A pipe may stay silent for ever, and must not outlast the signal. */
  private async read(stream: InputStream): Promise<number> {
    this.signal.throwIfAborted();
    const over = new AbortController();
    const aborted = once(this.signal, 'abort', { signal: over.signal }).then(() => 0);
    return Promise.race([stream.read(this.buffer), aborted]).finally(() => over.abort());
  }
}
