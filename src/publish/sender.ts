/** A producer that waits for room, and counts only what the brokers have acknowledged. */
import { EventEmitter, once } from 'node:events';
import { systemCode, WakelineError } from '../errors.ts';
import { Code, type KafkaError, loadConfluent, type Producer } from '../feeds/kafka/confluent.ts';
import { Connection } from '../feeds/kafka/connection.ts';
import type { Properties } from '../feeds/kafka/properties.ts';
import type { Message } from './messages.ts';

const DEFAULTS: Properties = {
  // A retry then neither repeats a message nor lets another pass it.
  'enable.idempotence': 'true',
  // The Java client's, so that a vehicle has one partition whoever sends it.
  partitioner: 'murmur2_random',
  'compression.codec': 'lz4',
  'queue.buffering.max.kbytes': '32768',
};

const POLL_MS = 10;
/** The client's default. Reports that wait for this thread take memory too, and the client does not count them. */
const MAX_PENDING = 100_000;

const LOWER_THE_LIMIT =
  " The broker refused a whole batch. In the file of --kafka-config, set message.max.bytes a little below the topic's max.message.bytes.";

const REMEDIES = new Map<unknown, string>([
  [Code.tooLarge, LOWER_THE_LIMIT],
  [Code.batchTooLarge, LOWER_THE_LIMIT],
  [Code.unknownTopic, ' Create the topic, or send its messages to another with --topics.'],
  [Code.topicDenied, " The client's user needs the right to write to it."],
]);

export class Sender {
  readonly connection: Connection<Producer>;
  /** Acknowledged messages, by topic. */
  readonly delivered = new Map<string, number>();
  /** Messages above the client's size limit. They are passed over, as a bad record fails no run. */
  tooLarge = 0;
  /** Messages that have been neither acknowledged nor refused. */
  pending = 0;
  /** Is told of each message that will never arrive, unless it is counted in `tooLarge`. */
  onRefusal: ((error: WakelineError) => void) | undefined;
  private readonly reports = new EventEmitter();

  constructor(brokers: string, properties: Properties, defaults: Properties = {}) {
    const dr_cb = (error: KafkaError | null, { topic }: { topic: string }) => {
      this.pending--;
      // A broker's size limit is for a batch, so its "too large" also fails the short messages that share one.
      if (error) this.refuse(topic, error);
      else this.delivered.set(topic, (this.delivered.get(topic) ?? 0) + 1);
      if (this.pending === 0 || this.pending % 1024 === 0) this.reports.emit('room');
    };
    this.connection = new Connection({
      Kind: loadConfluent().Producer,
      brokers,
      properties,
      defaults: { ...DEFAULTS, ...defaults },
      fixed: { dr_cb, 'delivery.report.only.error': false },
    });
    this.connection.client.setPollInterval(POLL_MS);
  }

  /** Resolves once all the messages are in the client's queue. */
  async send(messages: Iterable<Message>, signal?: AbortSignal): Promise<void> {
    for (const message of messages) {
      signal?.throwIfAborted();
      while (!this.offer(message)) await once(this.reports, 'room', { signal });
    }
  }

  /** Resolves once every message has been acknowledged or refused. */
  async settle(signal?: AbortSignal): Promise<void> {
    while (this.pending > 0) await once(this.reports, 'room', { signal });
  }

  /** Gives up what is pending. */
  async close(): Promise<void> {
    const { client } = this.connection;
    if (client.isConnected()) await new Promise((resolve) => client.disconnect(0, resolve));
  }

  /** False if the queue is full. */
  private offer({ topic, key, value, headers }: Message): boolean {
    if (this.pending >= MAX_PENDING) return false;
    try {
      this.connection.client.produce(topic, null, value, key, null, undefined, headers);
      this.pending++;
    } catch (error) {
      const code = systemCode(error);
      if (code === Code.queueFull && this.pending > 0) return false;
      if (code === Code.tooLarge || code === Code.queueFull) this.tooLarge++;
      else this.refuse(topic, error);
    }
    return true;
  }

  private refuse(topic: string, error: unknown): void {
    const words = `${this.connection.words(error)}.${REMEDIES.get(systemCode(error)) ?? ''}`;
    this.onRefusal?.(new WakelineError('output', `Kafka did not take a message for ${topic}: ${words}`));
  }
}
