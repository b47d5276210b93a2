/**
 * Tracks whether a Kafka feed is up. The client reports every broker that fails, but the cluster may still work. So
 * after a failure we ask for metadata, and report the feed as down only if no broker answers.
 */
import { Backoff } from '../../retry.ts';
import type { Recorder } from '../feed.ts';
import type { Client } from './confluent.ts';

const ANSWER_MS = 3000;
const BACKOFF = { firstMs: 250, longestMs: 5000 };

export class Health {
  /** The running check of the cluster, if there is one. */
  probe: Promise<void> | undefined;
  private isUp = false;
  private readonly client: Client;
  private readonly recorder: Recorder;
  private readonly signal: AbortSignal;

  constructor(client: Client, recorder: Recorder, signal: AbortSignal) {
    this.client = client;
    this.recorder = recorder;
    this.signal = signal;
  }

  /** Marks the feed as up. `detail` is logged if the feed was down before, or if `alwaysLog` is set. */
  up(detail: string, alwaysLog = false): void {
    if (alwaysLog || !this.isUp) this.recorder.report('connected', detail);
    this.isUp = true;
  }

  down(cause: string): void {
    this.isUp = false;
    this.recorder.report('waiting', cause);
  }

  /** Logs a failure, and starts checking whether any broker still answers. */
  probeAfter(cause: string): void {
    this.recorder.warn(cause);
    this.probe ??= this.probeUntilAnswered().finally(() => {
      this.probe = undefined;
    });
  }

  private async probeUntilAnswered(): Promise<void> {
    const { client, signal } = this;
    const answers = () =>
      new Promise((resolve) =>
        client.getMetadata({ allTopics: false, timeout: ANSWER_MS }, (error) => resolve(!error)),
      );
    let hasFailed = false;
    for (const backoff = new Backoff(BACKOFF); !signal.aborted; await backoff.wait(signal)) {
      if (await answers()) return hasFailed ? this.up('again') : undefined;
      if (this.isUp) this.down('no broker answers; trying again');
      hasFailed = true;
    }
  }
}
