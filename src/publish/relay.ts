/** Decodes a live feed's frames and sends them to Kafka. While the brokers are down, the frames wait in memory. */
import { EventEmitter, once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ShapeOptions } from '../convert/options.ts';
import { WakelineError } from '../errors.ts';
import type { WrittenFrames } from '../journal/writer.ts';
import { FrameDecoder } from './frame-decoder.ts';
import type { PublishSummary, SendOptions } from './options.ts';
import { openPublisher, type Publisher } from './publisher.ts';

/** With a timeout of 0, librdkafka keeps trying to deliver a message for ever. */
const NO_MESSAGE_TIMEOUT = { 'message.timeout.ms': '0' };
/** How much is sent before waiting for the acknowledgements. */
const ROUND_BYTES = 2 ** 20;
/** When shutting down, give up if the brokers acknowledge nothing for this long. */
const GRACE_MS = 5000;

export interface RelayListener {
  /** Called for a temporary fault. The relay keeps going. */
  warn(message: string): void;
  /** A refused message or login. The relay goes on unless this calls `stop`. */
  refused(error: WakelineError): void;
}

export class Relay {
  /** The bytes of frames that are not yet acknowledged. */
  backlog = 0;
  private readonly publisher: Publisher;
  private readonly decoder: FrameDecoder;
  private readonly listener: RelayListener;
  private readonly queue: WrittenFrames[] = [];
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly stopped = new AbortController();
  /** The bytes of all the frames that were ever added. */
  private added = 0;
  private isEnded = false;
  private deadline: NodeJS.Timeout | undefined;
  private running: Promise<void> | undefined;

  private constructor(publisher: Publisher, decoder: FrameDecoder, listener: RelayListener) {
    this.publisher = publisher;
    this.decoder = decoder;
    this.listener = listener;
    publisher.sender.onRefusal = listener.refused;
    publisher.sender.connection.onWarning = listener.warn;
  }

  /** Checks the URL and the options, and connects to nothing yet. */
  static async open(url: string, input: string, options: SendOptions & ShapeOptions, listener: RelayListener) {
    const publisher = await openPublisher(url, options, NO_MESSAGE_TIMEOUT);
    return new Relay(publisher, new FrameDecoder(input, options, publisher.form), listener);
  }

  /** Aborts when it has stopped sending, with the cause. */
  get signal(): AbortSignal {
    return this.stopped.signal;
  }

  get summary(): PublishSummary {
    return this.publisher.summary(this.decoder.counts);
  }

  start(): void {
    this.running = this.run().catch((error) => this.stop(error));
  }

  add(written: WrittenFrames): void {
    this.queue.push(written);
    this.backlog += written.frames.length;
    this.added += written.frames.length;
    this.events.emit('work');
  }

  /** Drops the oldest unsent frames until the backlog is at most `limit` bytes. Returns how many bytes it dropped. */
  trim(limit: number): number {
    const before = this.backlog;
    while (this.backlog > limit && this.queue.length > 0) this.backlog -= this.queue.shift()?.frames.length ?? 0;
    return before - this.backlog;
  }

  /** Resolves when all that was added so far is acknowledged. */
  async confirmed(): Promise<void> {
    for (const goal = this.added; this.added - this.backlog < goal; ) {
      await once(this.events, 'acknowledged', { signal: this.signal }).catch(() => this.signal.throwIfAborted());
    }
  }

  /** From now on, the relay stops if the brokers acknowledge nothing for `GRACE_MS`. */
  startGracePeriod(): void {
    const words = `Kafka at ${this.publisher.brokers} does not answer, so what was waiting for it was not sent.`;
    this.deadline ??= setTimeout(() => this.stop(new WakelineError('output', words)), GRACE_MS);
  }

  stop(cause: unknown): void {
    this.stopped.abort(cause);
  }

  /** Sends what is left, if the brokers take it. If they do not, `signal` says why. */
  async close(): Promise<void> {
    this.isEnded = true;
    this.startGracePeriod();
    this.events.emit('work');
    await this.running;
    clearTimeout(this.deadline);
    await this.publisher.sender.close();
  }

  private async run(): Promise<void> {
    const { signal, queue, decoder } = this;
    const { sender } = this.publisher;
    await this.connect();
    while (queue.length > 0 || !this.isEnded) {
      if (queue.length === 0) await once(this.events, 'work', { signal });
      let [bytes, count] = [0, 0];
      while (bytes < ROUND_BYTES && count < queue.length) bytes += queue[count++].frames.length;
      for (const written of queue.splice(0, count)) {
        for (const messages of decoder.decode(written)) {
          await sender.send(messages, signal);
          await nextTurn();
        }
      }
      await sender.settle(signal);
      signal.throwIfAborted();
      this.backlog -= bytes;
      this.deadline?.refresh();
      this.events.emit('acknowledged');
    }
    await sender.send(decoder.finish(), signal);
    await sender.settle(signal);
  }

  private async connect(): Promise<void> {
    const { brokers, sender } = this.publisher;
    const onFailure = (cause: string) => this.listener.warn(`No Kafka broker answers at ${brokers}: ${cause}`);
    await sender.connection.connectWithRetry(this.signal, onFailure, this.listener.refused);
    this.signal.throwIfAborted();
  }
}
