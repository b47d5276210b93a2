/** Sends files from start to end. It waits for the brokers, and stops at the first message that they refuse. */

import { Conversion } from '../convert/conversion.ts';
import type { Settings } from '../convert/settings.ts';
import { IncompleteError } from '../convert/summary.ts';
import { messageOf, WakelineError } from '../errors.ts';
import { addCounts, emptyCounts } from '../formats/counts.ts';
import type { InputFile } from '../io/input.ts';
import { KafkaOutput } from './kafka-output.ts';
import type { PublishOptions, PublishSummary } from './options.ts';
import type { Publisher } from './publisher.ts';

export async function publishFiles(
  files: readonly InputFile[],
  publisher: Publisher,
  settings: Settings,
  options: PublishOptions,
): Promise<PublishSummary> {
  const { sender, brokers } = publisher;
  const cause = await sender.connection.attempt();
  if (cause) throw new WakelineError('dependency', `No Kafka broker answers at ${brokers}: ${cause}`);

  const refusal = new AbortController();
  sender.onRefusal = (error) => refusal.abort(error);
  const signal = AbortSignal.any([refusal.signal, ...(options.signal ? [options.signal] : [])]);
  const conversion = await Conversion.into(settings, async () => new KafkaOutput(publisher, settings, signal));
  const counts = emptyCounts();
  let failures: readonly unknown[] = [];
  try {
    addCounts(counts, await conversion.run(files, { ...options, signal, keepOnlyRejects: true }));
  } catch (error) {
    options.signal?.throwIfAborted();
    failures = error instanceof IncompleteError ? error.failures : [error];
  } finally {
    await conversion.close();
  }
  const summary = publisher.summary(counts);
  if (failures.length > 0) throw failureOf(failures, summary);
  if (summary.records === 0) throw new WakelineError('input', 'There is nothing to publish: the input is empty.');
  if (summary.rejected === summary.records) throw failureOf([new WakelineError('input', NOTHING_DECODED)], summary);
  return summary;
}

const NOTHING_DECODED = 'Not one record could be decoded. Check --format.';

/** Builds the error for a failed run. It says how many messages were delivered, since a rerun sends them again. */
function failureOf(failures: readonly unknown[], { messages }: PublishSummary): unknown {
  const [first] = failures;
  if (!(first instanceof WakelineError)) return first;
  const sent = messages > 0 ? [`Kafka has acknowledged ${messages} messages, which a rerun would send again.`] : [];
  return new WakelineError(first.code, [...failures.map(messageOf), ...sent].join('\n'));
}
