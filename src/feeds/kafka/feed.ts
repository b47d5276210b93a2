/** A feed that reads topics as a member of a consumer group. */

import { createHash } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { WakelineError } from '../../errors.ts';
import { isS3 } from '../../io/names.ts';
import { plural } from '../../number-text.ts';
import { pause } from '../../retry.ts';
import type { Feed, FeedOptions, Recorder } from '../feed.ts';
import { Code, type Consumer, type KafkaError, loadConfluent, type Received } from './confluent.ts';
import { KafkaConnection } from './connection.ts';
import { Group } from './group.ts';
import { detailsOf } from './headers.ts';
import { Health } from './health.ts';
import { readProperties } from './properties.ts';
import { checkTopic, kafkaUrl } from './url.ts';

const DEFAULTS = {
  'auto.offset.reset': 'earliest',
  // Commit often. After a rebalance, another member reads again whatever we have on disk but have not committed. This
  // is cheap, because the client sends nothing when there are no new offsets.
  'auto.commit.interval.ms': '100',
  // How soon we notice a topic that is created after we start.
  'topic.metadata.refresh.interval.ms': '30000',
  // The pause after the client's queue fills. The default, a second, would limit us to one queueful a second.
  'fetch.queue.backoff.ms': '20',
  'queued.max.messages.kbytes': '16384',
};

/** The client commits only offsets that we have stored, and we store only what is on disk. */
const FIXED = { 'enable.auto.commit': true, 'enable.auto.offset.store': false };

const MESSAGES_AT_ONCE = 2000;
const IDLE_MS = 50;

const FATAL_ERRORS = new Map<number, string>([
  [Code.topicDenied, "The client's user needs the right to read the topic."],
  [Code.groupDenied, 'Name a group that the client may use, with --group.'],
  [Code.fatal, 'Is another member using the same group.instance.id?'],
]);

/** What to subscribe to: the topic's name, or a regular expression if the name has a `*`. */
function subscription(name: string): string {
  checkTopic(name.replaceAll('*', '_'));
  return name.includes('*') ? `^${name.replaceAll('.', '[.]').replaceAll('*', '.*')}$` : name;
}

/** Where `capture` or `publish` puts what it reads. */
interface Destination {
  readonly output?: unknown;
  readonly to?: string;
}

/**
 * The default consumer group, named after this host and the destination. Members of one group split the messages
 * between them, so two captures to different destinations must not share a group.
 */
function defaultGroup({ output, to }: Destination): string {
  const destination = typeof output !== 'string' ? to : isS3(output) ? output : resolve(output);
  return `wakeline-${createHash('sha256').update(`${hostname()} ${destination}`).digest('hex').slice(0, 12)}`;
}

export async function kafkaFeed(url: string, options: FeedOptions & Destination): Promise<Feed> {
  const { brokers, path } = kafkaUrl(url);
  const topics = path.split(',').map(subscription);
  const properties = await readProperties(options.kafkaConfig);
  const groupId = options.group || properties['group.id'] || defaultGroup(options);
  const group = new Group(() => connection.client);
  const connection: KafkaConnection<Consumer> = new KafkaConnection({
    Kind: loadConfluent().KafkaConsumer,
    brokers,
    properties,
    defaults: DEFAULTS,
    fixed: { ...FIXED, 'group.id': groupId, rebalance_cb: group.notice },
  });
  return {
    name: `kafka://${brokers}/${path}`,
    durable: (positions) => group.durable(positions),
    async run(recorder, signal) {
      recorder.report('connecting');
      await connection.connectWithRetry(signal, (cause) => recorder.report('waiting', `${cause}; trying again`));
      if (!connection.client.isConnected()) return;
      const over = new AbortController();
      const health = new Health(connection.client, recorder, AbortSignal.any([signal, over.signal]));
      connection.onWarning = (words, isLost) => (isLost ? health.probeAfter(words) : recorder.warn(words));
      try {
        // This timeout applies to each message of a batch. With a longer one, a slow feed would wait until the batch
        // was full.
        connection.client.setDefaultConsumeTimeout(1);
        connection.client.subscribe(topics);
        await receive(connection, group, groupId, health, recorder, signal);
        await recorder.sync();
      } finally {
        over.abort();
        await Promise.all([health.probe, group.leave()]);
      }
    },
  };
}

async function receive(
  connection: KafkaConnection<Consumer>,
  group: Group,
  groupId: string,
  health: Health,
  recorder: Recorder,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const [error, messages] = await new Promise<[KafkaError | null, Received[]]>((done) =>
      connection.client.consume(MESSAGES_AT_ONCE, (error, messages = []) => done([error, messages])),
    );
    for (const message of messages) {
      const details = detailsOf(message);
      if (group.admit(details.position, recorder)) recorder.message(message.value ?? EMPTY, details);
    }
    if (error && FATAL_ERRORS.has(error.code)) {
      throw new WakelineError(
        'input',
        `Cannot read from Kafka: ${connection.words(error)}. ${FATAL_ERRORS.get(error.code)}`,
      );
    }
    if (error?.code === Code.unknownTopic) health.down(connection.words(error));
    else if (error) health.probeAfter(connection.words(error));
    const isChanged = await group.rebalance(recorder).catch((error) => {
      // The client throws plain objects. A real Error comes from our own code, and passes through.
      if (error instanceof Error) throw error;
      throw new WakelineError('input', `Cannot take a share of group ${groupId}: ${connection.words(error)}`);
    });
    if (isChanged || messages.length > 0) {
      health.up(`in group ${groupId}, reading ${plural(group.share, 'partition')}`, isChanged);
    }
    await (messages.length > 0 ? recorder.room() : pause(IDLE_MS));
  }
}

/** Stands for a tombstone, which has no value and still takes an offset. */
const EMPTY = new Uint8Array(0);
