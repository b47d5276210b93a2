/** Membership of a consumer group: where each partition starts, and which offsets may be committed. */
import type { Position, Recorder } from '../feed.ts';
import { Code, type Consumer, type KafkaError, type Partition } from './confluent.ts';
import { Cursor } from './cursor.ts';

const LOOKUP_MS = 10_000;

const keyOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;
const nameOf = ({ topic, partition }: Partition): string => `partition ${partition} of ${topic}`;

const lastIn = (recorder: Recorder, partition: Partition): Position | undefined =>
  recorder.positions().find((position) => keyOf(position) === keyOf(partition));

interface Change {
  readonly isGain: boolean;
  readonly partitions: Partition[];
}

export class Group {
  private readonly changes: Change[] = [];
  /** One for each partition that is ours. */
  private readonly cursors = new Map<string, Cursor>();
  /** Partitions whose offsets have jumped backwards. `restart` has yet to seek in them. */
  private readonly rewound: Partition[] = [];
  private lastNoticed: Partition[] | undefined;
  private leaving = false;
  private readonly consumer: () => Consumer;

  constructor(consumer: () => Consumer) {
    this.consumer = consumer;
  }

  /** How many partitions this member reads. */
  get share(): number {
    return this.cursors.size;
  }

  /**
   * The client's `rebalance_cb`. It only queues the change for `rebalance`, because messages from before the change may
   * not have been handled yet.
   */
  readonly notice = (kind: KafkaError, partitions: Partition[]): void => {
    // Ignore repeats. Each failed attempt to connect registers this callback again, and every copy gets called.
    if (partitions === this.lastNoticed) return;
    this.lastNoticed = partitions;
    this.changes.push({ isGain: kind.code === Code.assignPartitions, partitions });
    if (this.leaving) this.giveUpAll();
  };

  /** Applies the queued changes, after syncing all that was read to disk. Returns whether there were any. */
  async rebalance(recorder: Recorder): Promise<boolean> {
    for (const partition of this.rewound.splice(0)) await this.restart(partition, recorder);
    const any = this.changes.length > 0;
    for (; this.changes.length > 0; this.changes.shift()) {
      const { isGain, partitions } = this.changes[0];
      await recorder.sync();
      if (isGain) await this.take(partitions, recorder);
      else this.release(partitions);
    }
    return any;
  }

  /** Notes a message that the client has delivered, and gives whether the journal should take it. */
  admit(position: Position, recorder: Recorder): boolean {
    const cursor = this.cursors.get(keyOf(position));
    if (!cursor) return true;
    if (cursor.restartAt !== undefined) return false;
    if (cursor.next !== undefined && position.offset > cursor.next) this.explainGap(cursor.next, position, recorder);
    const isNew = cursor.advance(position);
    if (cursor.restartAt !== undefined) this.rewound.push(position);
    return isNew;
  }

  /** Called when these positions are on disk. From then on the client may commit them. */
  durable(positions: readonly Position[]): void {
    for (const position of positions) {
      const due = this.cursors.get(keyOf(position))?.toCommit(position);
      if (!due) continue;
      const offsets = [{ topic: position.topic, partition: position.partition, offset: due.offset }];
      unlessLost(() => this.consumer().offsetsStore(offsets));
      if (due.isBackwards) unlessLost(() => this.consumer().commit(offsets));
    }
  }

  /** Commits, and leaves the group. */
  async leave(): Promise<void> {
    this.leaving = true;
    this.cursors.clear();
    this.giveUpAll();
    await new Promise((resolve) => this.consumer().disconnect(resolve));
  }

  private async take(partitions: Partition[], recorder: Recorder): Promise<void> {
    const consumer = this.consumer();
    const committed = await new Promise<Map<string, number | undefined>>((resolve) => {
      if (partitions.length === 0) return resolve(new Map());
      // If the lookup fails, start from the journal's position. That can repeat another member's rows, but skips none.
      consumer.committed(partitions, LOOKUP_MS, (_, offsets = []) =>
        resolve(new Map(offsets.map((entry) => [keyOf(entry), entry.offset]))),
      );
    });
    const starts = partitions.map(({ topic, partition }) => {
      const place = { topic, partition };
      const cursor = new Cursor(committed.get(keyOf(place)), lastIn(recorder, place));
      this.cursors.set(keyOf(place), cursor);
      return cursor.start === undefined ? place : { ...place, offset: cursor.start };
    });
    if (consumer.rebalanceProtocol() === 'COOPERATIVE') consumer.incrementalAssign(starts);
    else consumer.assign(starts);
  }

  /**
   * Reports a gap in the offsets, if retention deleted messages before we read them. Compaction and transaction markers
   * leave gaps too, but those lose nothing, and are not reported.
   */
  private explainGap(expected: number, position: Position, recorder: Recorder): void {
    const oldest = unlessLost(() => this.consumer().getWatermarkOffsets(position.topic, position.partition).lowOffset);
    const end = Math.min(oldest ?? 0, position.offset);
    if (end <= expected) return;
    const what = `Kafka deleted offsets ${expected} to ${end - 1} of ${nameOf(position)} before they were read.`;
    recorder.missed(end - expected, `${what} Give the topic a longer retention.`);
  }

  private async restart({ topic, partition }: Partition, recorder: Recorder): Promise<void> {
    const place = { topic, partition };
    const cursor = this.cursors.get(keyOf(place));
    const offset = cursor?.restartAt;
    if (!cursor || offset === undefined) return;
    const from = offset < 0 ? 'its start' : `offset ${offset}`;
    const cause = 'no longer has the messages that were read last, as when a topic is made anew';
    recorder.warn(`${nameOf(place)} ${cause}. Reading it from ${from}.`);
    await recorder.sync();
    await new Promise<void>((resolve, reject) =>
      this.consumer().seek({ ...place, offset }, LOOKUP_MS, (error) => (error ? reject(error) : resolve())),
    );
    cursor.restarted(lastIn(recorder, place));
  }

  private release(partitions: Partition[]): void {
    const consumer = this.consumer();
    for (const partition of partitions) this.cursors.delete(keyOf(partition));
    if (consumer.rebalanceProtocol() === 'COOPERATIVE') consumer.incrementalUnassign(partitions);
    else consumer.unassign();
  }

  /** The client does not close until it has an answer to every change. */
  private giveUpAll(): void {
    for (const { partitions } of this.changes.splice(0)) unlessLost(() => this.release(partitions));
  }
}

/** The client throws if the group has taken a partition away meanwhile. There is then nothing left to do for it. */
function unlessLost<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
