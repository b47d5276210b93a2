import type { ShapeOptions } from '../convert/options.ts';
import { WakelineError } from '../errors.ts';
import { type Properties, readProperties } from '../feeds/kafka/properties.ts';
import { kafkaUrl } from '../feeds/kafka/url.ts';
import type { Counts } from '../formats/counts.ts';
import type { MessageForm } from './messages.ts';
import type { PublishSummary, SendOptions } from './options.ts';
import { Sender } from './sender.ts';
import { Topics } from './topics.ts';

/** Where messages go, and in what form. */
export interface Publisher {
  readonly brokers: string;
  readonly form: MessageForm;
  readonly sender: Sender;
  /** The summary so far: the decoder's `counts`, plus what the brokers have acknowledged. */
  summary(counts: Counts): PublishSummary;
}

/** Checks the URL, the options and their files, and connects to nothing yet. */
export async function openPublisher(
  url: string,
  options: SendOptions & ShapeOptions,
  defaults?: Properties,
): Promise<Publisher> {
  const { as = 'raw', raw = true, table, sendRejects = true } = options;
  if (as !== 'raw' && as !== 'json') throw new WakelineError('usage', `--as cannot be "${as}". Choose raw or json.`);
  const { brokers, path } = kafkaUrl(url);
  const topics = await Topics.open(path, options.topics);
  const sender = new Sender(brokers, await readProperties(options.publishConfig ?? options.kafkaConfig), defaults);
  const started = performance.now();
  return {
    brokers,
    sender,
    form: { topics, as, raw, rejects: sendRejects && table === undefined },
    summary: (counts) => ({
      ...counts,
      messages: [...sender.delivered.values()].reduce((sum, count) => sum + count, 0),
      topics: Object.fromEntries([...sender.delivered].sort(([a], [b]) => (a < b ? -1 : 1))),
      tooLarge: sender.tooLarge,
      seconds: (performance.now() - started) / 1000,
    }),
  };
}
