/** A Kafka producer that waits when its queue is full, and counts only the messages that brokers have acknowledged. */
import { EventEmitter, once } from 'node:events';
import { systemCode, WakelineError } from '../errors.ts';
import { Code, type KafkaError, loadConfluent, type Producer } from '../feeds/kafka/confluent.ts';
import { KafkaConnection } from '../feeds/kafka/connection.ts';
import type { Properties } from '../feeds/kafka/properties.ts';
import type { Message } from './messages.ts';

const DEFAULTS: Properties = {
  // With idempotence, a retry neither duplicates a message nor reorders it.
  'enable.idempotence': 'true',
  // The Java client's partitioner, so that a vehicle's key maps to the same partition whichever client sends it.
  partitioner: 'murmur2_random',
  'compression.codec': 'lz4',
  'queue.buffering.max.kbytes': '32768',
};

const POLL_MS = 10;
/**
 * The most unacknowledged messages, which is also librdkafka's default. We enforce it ourselves because the client's
 * limit leaves out delivery reports that this thread has not yet handled, and those take memory too.
 */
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
  readonly connection: KafkaConnection<Producer>;
  /** Acknowledged messages, by topic. */
  readonly delivered = new Map<string, number>();
  /**
   * Messages above the client's size limit. They are skipped and counted, because one bad record must not fail a run.
   */
  tooLarge = 0;
  /** Messages that have been neither acknowledged nor refused. */
  pending = 0;
  /** Called for each message that will never be delivered, except those counted in `tooLarge`. */
  onRefusal: ((error: WakelineError) => void) | undefined;
  private readonly reports = new EventEmitter();

  constructor(brokers: string, properties: Properties, defaults: Properties = {}) {
    const dr_cb = (error: KafkaError | null, { topic }: { topic: string }) => {
      this.pending--;
      // A broker's "too large" is a refusal here, and is not counted in `tooLarge`. The broker's limit applies to a
      // whole batch, so it also fails the small messages in that batch.
      if (error) this.refuse(topic, error);
      else this.delivered.set(topic, (this.delivered.get(topic) ?? 0) + 1);
      if (this.pending === 0 || this.pending % 1024 === 0) this.reports.emit('room');
    };
    this.connection = new KafkaConnection({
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

  /** Disconnects without waiting for the pending messages. */
  async close(): Promise<void> {
    const { client } = this.connection;
    if (client.isConnected()) await new Promise((resolve) => client.disconnect(0, resolve));
  }

  /**
   * Puts a message in the client's queue. Returns false if the queue is full, and the caller should try again later.
   */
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
