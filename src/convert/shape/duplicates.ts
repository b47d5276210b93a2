/**
 * The main thread's side of `--dedupe`. Whether a message is a duplicate can depend on messages any number of bytes
 * earlier, so a worker cannot decide from its slice and lookback alone. Each worker sends its messages' hashes here,
 * and waits while they are checked, in input order, against one list of recent messages.
 */
import { once } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { later } from '../../concurrency.ts';
import { SECOND } from '../../formats/clock.ts';
import { addTallies } from '../../formats/counts.ts';
import type { Slice } from '../input/slices.ts';
import type { Output } from '../output/output.ts';
import type { Decoded } from '../worker/tasks.ts';
import { RecentMessages } from './recent-messages.ts';

/** The messages of one slice group, sent by a worker. The reply is `kept`, with the duplicates set to 0. */
export interface DedupeRequest {
  /** A 64-bit hash of each message, as two 32-bit words. */
  readonly hashes: Int32Array<ArrayBuffer>;
  readonly times: Float64Array<ArrayBuffer>;
  /** 1 for each message that passed the filters. */
  readonly kept: Uint8Array;
  /** The number of messages up to the end of each slice. */
  readonly ends: readonly number[];
}

/** Finds the duplicates within each input of one job. */
export class Deduplicator {
  private readonly window: number;
  private readonly output: Output;
  private current: { readonly input: string; readonly recent: RecentMessages } | undefined;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(seconds: number, output: Output) {
    this.window = Math.round(seconds * SECOND);
    this.output = output;
  }

  /**
   * Runs `decode`, and gives it the port on which the worker sends its `DedupeRequest`. Call it for slice groups in
   * input order. They must reach the workers in that order too, since each reply waits for the one before.
   */
  async decodeWith(slices: readonly Slice[], decode: (dedupePort: MessagePort) => Promise<Decoded>): Promise<Decoded> {
    const { port1: own, port2: theirs } = new MessageChannel();
    const asked: Promise<DedupeRequest[]> = once(own, 'message');
    const decoding = later(decode(theirs));
    const before = this.turn;
    const marking = later(
      Promise.race([asked, decoding.then(() => asked)]).then(async ([request]) => {
        try {
          await before;
          return await this.markDuplicates(slices, request);
        } finally {
          // Reply even after a failure, or the worker would wait for ever. The reply is then wrong, but the job is
          // ending.
          own.postMessage(request.kept);
        }
      }),
    );
    this.turn = marking;
    const decoded = await decoding.finally(() => own.close());
    const { recent, overflowed } = await marking;
    if (overflowed > 0) addTallies(decoded.counts.warnings, { dedupe_window_too_long: overflowed });
    return { ...decoded, recent };
  }

  private async markDuplicates(slices: readonly Slice[], { hashes, times, kept, ends }: DedupeRequest) {
    const snapshots: Uint8Array[] = [];
    let overflowed = 0;
    for (const [index, { input: opened, work }] of slices.entries()) {
      const { id, feed } = opened.identity;
      const input = feed ?? id;
      if (this.current?.input !== input || (work.base + work.fresh === 0 && !feed)) {
        const saved = feed || opened.consumed > 0 ? await this.output.loadDedupeState?.(input) : undefined;
        this.current = { input, recent: new RecentMessages(this.window, saved) };
      }
      const { recent } = this.current;
      for (let message = ends[index - 1] ?? 0; message < ends[index]; message++) {
        if (kept[message] === 0 || Number.isNaN(times[message])) continue;
        if (recent.isRepeat(hashes[2 * message], hashes[2 * message + 1], times[message])) kept[message] = 0;
      }
      overflowed += recent.overflowed;
      recent.overflowed = 0;
      if (this.output.loadDedupeState) snapshots.push(recent.snapshot());
    }
    return { recent: snapshots, overflowed };
  }
}
