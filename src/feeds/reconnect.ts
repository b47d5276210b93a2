/** Shared by the feeds that connect to a peer: reconnecting, and dropping a connection that has gone silent. */
import { messageOf, systemCode } from '../errors.ts';
import { Backoff } from '../retry.ts';
import type { FeedOptions, Recorder } from './feed.ts';

const CONNECT_SECONDS = 15;
/** After this much silence, the kernel starts to probe whether the peer is still there. */
export const KEEP_ALIVE_MS = 30_000;

/** The peer has asked us to stay away for a while. */
export class RetryLater extends Error {
  readonly pauseMs: number;

  constructor(message: string, pauseMs: number) {
    super(message);
    this.pauseMs = pauseMs;
  }
}

/** One attempt to connect and receive. */
export class Connection {
  readonly recorder: Recorder;
  private readonly idleSeconds: number;
  private readonly ending = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private isReported = false;

  constructor(recorder: Recorder, idleSeconds: number) {
    this.recorder = recorder;
    this.idleSeconds = idleSeconds;
    this.expectAnswer();
  }

  /** Aborts when the transport must close, because the peer is silent or the feed is stopped. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  connected(): void {
    if (!this.isReported) this.recorder.report('connected');
    this.isReported = true;
    this.expectData();
  }

  expectAnswer(): void {
    this.allow(CONNECT_SECONDS, `no answer in ${CONNECT_SECONDS} s`);
  }

  expectData(): void {
    this.allow(this.idleSeconds, `the peer was silent for ${this.idleSeconds} s`);
  }

  /** Stops the timeout. Call it while we are not reading, when silence is not the peer's fault. */
  expectNothing(): void {
    clearTimeout(this.timer);
  }

  /** Holds `source` back until the journal can take more. */
  throttle(source: { pause(): void; resume(): void }): void {
    source.pause();
    this.expectNothing();
    this.recorder.room().then(
      () => {
        this.expectData();
        source.resume();
      },
      (error) => this.close(error),
    );
  }

  close(reason?: unknown): void {
    this.expectNothing();
    this.ending.abort(reason);
  }

  private allow(seconds: number, complaint: string): void {
    this.expectNothing();
    if (seconds > 0 && !this.signal.aborted) this.timer = setTimeout(() => this.close(complaint), seconds * 1000);
  }
}

/** Records from one connection until it ends. It returns the reason why it ended, or throws it. */
type Receive = (connection: Connection) => Promise<string>;

/** Calls `receive` again and again until `signal` aborts. */
export async function keepConnected(
  receive: Receive,
  { idleTimeout = 120, poll = 0 }: FeedOptions,
  recorder: Recorder,
  signal: AbortSignal,
): Promise<void> {
  // Wait at least the poll interval, so that a failing server is not asked more often than a working one.
  const firstMs = Math.max(250, poll * 1000);
  const backoff = new Backoff({ firstMs, longestMs: Math.max(30_000, firstMs), steadyMs: 10_000 });
  while (!signal.aborted) {
    const connection = new Connection(recorder, idleTimeout);
    const close = () => connection.close();
    signal.addEventListener('abort', close);
    recorder.report('connecting');
    const outcome: unknown = await receive(connection).catch((error) => error);
    const ending: unknown = connection.signal.reason ?? outcome;
    signal.removeEventListener('abort', close);
    close();
    recorder.endStream();
    if (signal.aborted) return;
    // When every address of a host name fails, Node's error has a code but an empty message.
    const cause = messageOf(ending).trim() || String(systemCode(ending));
    const announce = (seconds: number) => recorder.report('waiting', `${cause}; trying again in ${seconds} s`);
    await backoff.wait(signal, announce, ending instanceof RetryLater ? ending.pauseMs : 0);
  }
}
