/** Whether the feed is up. The client reports the failure of each broker, but a cluster outlasts that of one. */
import { Backoff } from '../../retry.ts';
import type { Recorder } from '../feed.ts';
import type { Client } from './confluent.ts';

const ANSWER_MS = 3000;
const BACKOFF = { firstMs: 250, longestMs: 5000 };

export class Health {
  /** Resolves when no question to the cluster is under way. */
  asking: Promise<void> | undefined;
  private isUp = false;
  private readonly client: Client;
  private readonly recorder: Recorder;
  private readonly signal: AbortSignal;

  constructor(client: Client, recorder: Recorder, signal: AbortSignal) {
    this.client = client;
    this.recorder = recorder;
    this.signal = signal;
  }

  /** With `isNews`, the detail is logged even if the feed was up already. */
  up(detail: string, isNews = false): void {
    if (isNews || !this.isUp) this.recorder.report('connected', detail);
    this.isUp = true;
  }

  down(cause: string): void {
    this.isUp = false;
    this.recorder.report('waiting', cause);
  }

  /** Something has failed. The feed is down only while no broker answers. */
  doubt(cause: string): void {
    this.recorder.warn(cause);
    this.asking ??= this.askUntilAnswered().finally(() => {
      this.asking = undefined;
    });
  }

  private async askUntilAnswered(): Promise<void> {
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
