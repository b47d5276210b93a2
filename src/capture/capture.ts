import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Conversion, openOutput } from '../convert/conversion.ts';
import { withDatasetOptions } from '../convert/fixed-options.ts';
import { describeUnused } from '../convert/flags.ts';
import type { Summary } from '../convert/summary.ts';
import { WakelineError } from '../errors.ts';
import type { Feed } from '../feeds/feed.ts';
import { openFeed } from '../feeds/open-feed.ts';
import { formatNamed } from '../formats/registry.ts';
import { unusedOptions } from '../formats/unused-options.ts';
import { JournalFolder } from '../journal/folder.ts';
import { recover } from '../journal/recover.ts';
import { JournalWriter } from '../journal/writer.ts';
import { FormatDetector } from '../recording/format-detector.ts';
import { Forwarder } from '../recording/forward.ts';
import { Monitor } from '../recording/monitor.ts';
import { JournalRecorder } from '../recording/recorder.ts';
import { Compactor } from './compactor.ts';
import { Converter } from './converter.ts';
import { kafkaTap } from './kafka-tap.ts';
import { LiveStream } from './live-stream.ts';
import { serveMetrics } from './metrics.ts';
import type { CaptureOptions } from './options.ts';
import { OwnCommits } from './own-commits.ts';
import type { Tap } from './tap.ts';
import { validateOptions } from './validate-options.ts';
import { VehicleCount } from './vehicle-count.ts';

/** Registers something to undo when the capture ends. The last registered is undone first. */
type Defer = (undo: () => unknown) => void;

/**
 * Records a live feed to a journal, and converts the journal to Parquet as it goes. It runs until `signal` aborts,
 * then finishes its files and resolves. It first converts whatever an earlier capture left in the journal, exactly
 * once. A feed or an output that fails for a while does not end it; a journal that cannot be written does.
 */
export async function capture(options: CaptureOptions): Promise<Summary> {
  const undos: (() => unknown)[] = [];
  try {
    return await assembleAndRun(options, (undo) => undos.push(undo));
  } finally {
    for (const undo of undos.reverse()) await undo();
  }
}

async function assembleAndRun(options: CaptureOptions, defer: Defer): Promise<Summary> {
  const { output, rejects, onProgress } = options;
  // Validate twice: now, so that bad options leave the dataset untouched, and again with the dataset's stored options.
  validateOptions(options);
  let opened = typeof output === 'string' ? await openOutput(output) : undefined;
  const { settings, roll, journal, metrics } = validateOptions(opened ? withDatasetOptions(options, opened) : options);
  const feed = await openFeed(options.url, options);
  const monitor = new Monitor(feed.name, options.onEvent);
  const forwarder = options.forward && (await Forwarder.open(options.forward, feed.name, (text) => monitor.warn(text)));
  defer(() => forwarder?.close());
  const detector = new FormatDetector(settings.format, settings.table);
  monitor.onFormat = (format) => {
    for (const words of describeUnused(unusedOptions(options, [{ format, framing: detector.feedFormat.framing }])))
      monitor.warn(words);
  };

  const folder = await JournalFolder.open(journal ?? (await temporaryFolder(defer)));
  defer(() => folder.close());
  const compactor =
    options.compact && typeof output === 'string' ? new Compactor(output, folder.path, settings, monitor) : undefined;
  defer(() => compactor?.close());
  let stream: LiveStream | undefined;
  const converter = new Converter(folder, monitor, {
    commits: opened && new OwnCommits(opened),
    settings,
    sharesDisk: options.journal === undefined,
    keep: options.keepJournal === true,
    added: (files) => compactor?.added(files),
    async open() {
      if (typeof output !== 'string') {
        return Conversion.into(settings, async (workers) => {
          stream = await LiveStream.open(
            { output, rejects },
            formatNamed(detector.feedFormat.format),
            settings,
            workers,
          );
          return stream;
        });
      }
      // The first call uses the dataset that is already open. A later call follows a failure, and reads the log again.
      const dataset = opened ?? (await openOutput(output));
      opened = undefined;
      return Conversion.intoDataset(dataset, settings, { create: true });
    },
  });
  defer(() => converter.close());
  defer(() => stream?.discard());
  await converter.open();
  await recover(folder, (message) => monitor.info(message));
  if (stream) await converter.tryLeftovers();

  const taps: Tap[] = [];
  if (options.publish !== undefined)
    taps.push(await kafkaTap(options.publish, feed.name, options, (text) => monitor.warn(text)));
  const vehicles = new VehicleCount();
  if (onProgress) taps.push(vehicles);
  defer(() => Promise.all(taps.map((tap) => tap.close())));
  if (metrics) {
    const server = await serveMetrics(metrics, monitor);
    defer(() => server.close().closeAllConnections());
  }

  const recording = { input: feed.name, source: options.source || undefined, timezone: settings.timezone };
  const writer = new JournalWriter(folder, recording, roll, {
    sealed: () => converter.wake(),
    durable(writes, positions) {
      feed.durable?.(positions);
      for (const tap of taps) tap.follow(writes);
    },
  });
  const status = () => ({ ...monitor.status(), heard: vehicles.heard(), nextRoll: writer.nextRoll });
  const ticker = setInterval(() => onProgress?.(status()), 1000);
  defer(() => clearInterval(ticker));
  compactor?.start();
  try {
    await runStages(feed, new JournalRecorder(writer, detector, monitor, forwarder), writer, converter, options.signal);
  } catch (error) {
    if (!journal || !(error instanceof WakelineError) || !['output', 'resources'].includes(error.code)) throw error;
    const remedy = 'What the journal holds is safe. Remove the cause and start again, and it will be converted.';
    throw new WakelineError(error.code, `${error.message.replace(/\.$/, '')}. ${remedy}`, { cause: error });
  }
  await stream?.end();
  await compactor?.finish();
  return monitor.status().summary;
}

/**
 * Runs the feed, the journal writer and the converter together. They stop in that order, so each can finish what the
 * one before gave it. If any fails, the feed is stopped and the first error is thrown.
 */
async function runStages(
  feed: Feed,
  recorder: JournalRecorder,
  writer: JournalWriter,
  converter: Converter,
  signal: AbortSignal | undefined,
): Promise<void> {
  const [failed, received, written] = [new AbortController(), new AbortController(), new AbortController()];
  const fail = (error: unknown) => failed.abort(error);
  const receiving = feed.run(recorder, AbortSignal.any([failed.signal, ...(signal ? [signal] : [])]));
  await Promise.all([
    receiving.catch(fail).then(() => received.abort()),
    writer
      .run(received.signal)
      .catch(fail)
      .then(() => written.abort()),
    converter.run(written.signal).catch(fail),
  ]);
  failed.signal.throwIfAborted();
}

async function temporaryFolder(defer: Defer): Promise<string> {
  const path = await mkdtemp(join(tmpdir(), 'wakeline-journal-'));
  const remove = () => rmSync(path, { recursive: true, force: true });
  // The command calls `process.exit` when the stream's reader goes away, and that skips the deferred clean-up.
  process.once('exit', remove);
  defer(() => process.off('exit', remove) && remove());
  return path;
}
