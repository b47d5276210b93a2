/**
 * Confluent's client, and the part of its interface that we use. It is native code that only Kafka's users install,
 * so its own declarations are not there when we compile.
 */
import { createRequire } from 'node:module';
import { messageOf, systemCode, WakelineError } from '../../errors.ts';

export const PACKAGE = '@confluentinc/kafka-javascript';

/** librdkafka's numbers. Negative ones are the client's own, and the rest are the protocol's. */
export const Code = {
  state: -172,
  fatal: -150,
  assignPartitions: -175,
  queueFull: -184,
  unknownTopic: 3,
  tooLarge: 10,
  batchTooLarge: 18,
  topicDenied: 29,
  groupDenied: 30,
} as const;

export interface KafkaError {
  readonly code: number;
  readonly message: string;
}

export interface Partition {
  topic: string;
  partition: number;
}

export interface PartitionOffset extends Partition {
  offset: number;
}

/** An object with one key. */
export type Header = Record<string, string | Buffer>;

export interface Received extends PartitionOffset {
  readonly value: Buffer | null;
  /** Milliseconds since 1970, or -1. */
  readonly timestamp?: number;
  readonly headers?: readonly Header[];
}

export interface Log {
  readonly severity: number;
  readonly fac: string;
  readonly message: string;
}

type Done = (error?: KafkaError | null) => void;

export interface Client {
  connect(metadata: { allTopics: boolean; timeout: number }, done: Done): unknown;
  isConnected(): boolean;
  on(event: 'event.log', listener: (log: Log) => void): unknown;
  getMetadata(metadata: { allTopics: boolean; timeout: number }, done: Done): unknown;
}

/**
 * Unregisters the client's callbacks after a failed `connect`. Each `connect` registers them, and only `disconnect`
 * removes them. Without this, every delivery report would arrive twice after one failed attempt, and we would count
 * messages as delivered too early. A producer's own `disconnect` throws unless it is connected, so this calls the one
 * of the base class, `Client`, which the package does not export.
 */
export function forgetCallbacks(client: Client): Promise<unknown> {
  const base: { disconnect(done: Done): unknown } = Object.getPrototypeOf(Object.getPrototypeOf(client));
  return new Promise((resolve) => base.disconnect.call(client, resolve));
}

export interface Producer extends Client {
  /** Throws a `KafkaError` if the message cannot join the queue. */
  produce(
    topic: string,
    partition: null,
    value: Buffer,
    key: string | null,
    timestamp: null,
    opaque: undefined,
    headers?: Header[],
  ): unknown;
  setPollInterval(milliseconds: number): unknown;
  poll(): unknown;
  disconnect(flushMilliseconds: number, done: Done): unknown;
}

export interface Consumer extends Client {
  subscribe(topics: string[]): unknown;
  setDefaultConsumeTimeout(milliseconds: number): void;
  consume(count: number, done: (error: KafkaError | null, messages: Received[]) => void): void;
  /** Names the offsets that the next commit will hold. It leaves out any that is not above the last one committed. */
  offsetsStore(offsets: PartitionOffset[]): unknown;
  /** Commits these offsets whatever they are, and does not wait for the answer. */
  commit(offsets: PartitionOffset[]): unknown;
  seek(to: PartitionOffset, timeout: number, done: Done): unknown;
  /** The oldest offset that the partition had at the last fetch. */
  getWatermarkOffsets(topic: string, partition: number): { lowOffset: number };
  /** A partition that has no offset comes back without one. */
  committed(
    partitions: Partition[],
    timeout: number,
    done: (error: KafkaError | null, offsets: (Partition & { offset?: number })[]) => void,
  ): unknown;
  rebalanceProtocol(): string;
  assign(partitions: Partition[]): unknown;
  unassign(): unknown;
  incrementalAssign(partitions: Partition[]): unknown;
  incrementalUnassign(partitions: Partition[]): unknown;
  disconnect(done: Done): unknown;
}

export interface Confluent {
  readonly Producer: new (config: object) => Producer;
  readonly KafkaConsumer: new (config: object) => Consumer;
}

export function loadConfluent(): Confluent {
  try {
    return createRequire(import.meta.url)(PACKAGE);
  } catch (error) {
    const isAbsent = systemCode(error) === 'MODULE_NOT_FOUND' && messageOf(error).includes(`'${PACKAGE}'`);
    const message = isAbsent
      ? `Kafka needs Confluent's client. Install it beside Wakeline: npm install ${PACKAGE}`
      : `Kafka's client does not load: ${messageOf(error).split('\n')[0]}\n` +
        `It is built for one version of Node, by its install script. Run: npm rebuild ${PACKAGE}`;
    throw new WakelineError('dependency', `${message} (with --global, if Wakeline was installed so)`, { cause: error });
  }
}
