/** Publishes a live feed. There is no journal: a message counts as safe once the brokers have acknowledged it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { WakelineError } from '../errors.ts';
import type { Feed } from '../feeds/feed.ts';
import { openFeed } from '../feeds/open-feed.ts';
import { advance, encodeFrame, type FrameHead } from '../journal/frames.ts';
import type { FeedFormat } from '../journal/header.ts';
import { Positions } from '../journal/positions.ts';
import { FormatDetector } from '../recording/format-detector.ts';
import { Monitor } from '../recording/monitor.ts';
import { JournalRecorder } from '../recording/recorder.ts';
import { throttleWarnings } from '../throttle-warnings.ts';
import type { PublishOptions, PublishSummary } from './options.ts';
import { Relay } from './relay.ts';

/** How often to report progress, and to tell a Kafka feed which offsets it may commit. */
const CHECKPOINT_MS = 500;

/** Stands in for the journal writer. It takes frames from the recorder, and passes them to the relay. */
class Outbox {
  readonly taken = new Positions();
  private readonly relay: Relay;
  private readonly feed: Feed;
  private gathered: { feedFormat: FeedFormat; frames: Uint8Array[] } | undefined;
  private offset = 0;

  constructor(relay: Relay, feed: Feed) {
    this.relay = relay;
    this.feed = feed;
  }

  get backlog(): number {
    return this.relay.backlog;
  }

  append(feedFormat: FeedFormat, head: Omit<FrameHead, 'offset'>, payload: Uint8Array): void {
    if (head.position) this.taken.set(head.position);
    if (payload.length === 0) return;
    const frame = encodeFrame({ ...head, offset: this.offset }, payload);
    this.offset += advance(payload.length, frame.length);
    if (this.gathered?.feedFormat !== feedFormat) {
      // What arrives in one turn of the event loop is decoded in one go.
      this.flush();
      this.gathered = { feedFormat, frames: [] };
      setImmediate(() => this.flush());
    }
    this.gathered.frames.push(frame);
  }

  async sync(): Promise<void> {
    const positions = this.taken.list();
    this.flush();
    await this.relay.confirmed();
    this.feed.durable?.(positions);
  }

  flush(): void {
    if (this.gathered) this.relay.add({ ...this.gathered, frames: Buffer.concat(this.gathered.frames) });
    this.gathered = undefined;
  }
}

export async function publishFeed(url: string, options: PublishOptions): Promise<PublishSummary> {
  const { to, signal, onProgress, onEvent } = options;
  const feed = await openFeed(url, options);
  if (feed.name === to)
    throw new WakelineError('usage', 'A topic cannot be published to itself. Give another topic with --to.');
  const monitor = new Monitor(feed.name, onEvent);
  const warn = throttleWarnings((message) => monitor.warn(message));
  const relay: Relay = await Relay.open(to, feed.name, options, { warn, refused: (error) => relay.stop(error) });
  const outbox = new Outbox(relay, feed);
  const recorder = new JournalRecorder(outbox, new FormatDetector(options.format, options.table), monitor);

  const over = new AbortController();
  const checkpoints = async () => {
    for (;;) {
      await sleep(CHECKPOINT_MS, undefined, { signal: over.signal });
      await outbox.sync();
      onProgress?.({ bytes: monitor.status().receivedBytes, totalBytes: undefined, records: relay.summary.records });
    }
  };
  signal?.addEventListener('abort', () => relay.startGracePeriod(), { signal: over.signal });
  relay.start();
  checkpoints().catch((error) => over.signal.aborted || relay.stop(error));
  try {
    await feed.run(recorder, AbortSignal.any([relay.signal, ...(signal ? [signal] : [])]));
  } finally {
    over.abort();
    outbox.flush();
    await relay.close();
  }
  relay.signal.throwIfAborted();
  return relay.summary;
}
