/** Membership of a consumer group: where each partition starts, and which offsets may be committed. */
import type { Position, Recorder } from '../feed.ts';
import { Code, type Consumer, type KafkaError, type Partition } from './confluent.ts';

const LOOKUP_MS = 10_000;

const keyOf = ({ topic, partition }: Partition): string => `${topic}/${partition}`;

interface Change {
  readonly isGain: boolean;
  readonly partitions: Partition[];
}

export class Group {
  private readonly changes: Change[] = [];
  /** Of each partition that is ours, the first and last offset that this member has delivered since it got it. */
  private readonly delivered = new Map<string, { first: number; last: number }>();
  private readonly owned = new Set<string>();
  private lastNoticed: Partition[] | undefined;
  private leaving = false;
  private readonly consumer: () => Consumer;

  constructor(consumer: () => Consumer) {
    this.consumer = consumer;
  }

  /** How many partitions this member reads. */
  get share(): number {
    return this.owned.size;
  }

  /** The client's `rebalance_cb`. Messages from before the change may still be on their way, so it is only noted. */
  readonly notice = (kind: KafkaError, partitions: Partition[]): void => {
    // The client never removes this callback, so it calls it once more for each failed attempt to connect.
    if (partitions === this.lastNoticed) return;
    this.lastNoticed = partitions;
    this.changes.push({ isGain: kind.code === Code.assignPartitions, partitions });
    if (this.leaving) this.giveUpAll();
  };

  /** Carries out the changes that were noted, once all that was read is on disk. Gives whether there were any. */
  async rebalance(recorder: Recorder): Promise<boolean> {
    const any = this.changes.length > 0;
    for (; this.changes.length > 0; this.changes.shift()) {
      const { isGain, partitions } = this.changes[0];
      await recorder.sync();
      if (isGain) await this.take(partitions, recorder.positions());
      else this.release(partitions);
    }
    return any;
  }

  noteDelivery(position: Position): void {
    const key = keyOf(position);
    const range = this.delivered.get(key);
    // Offsets go back when a topic is made anew.
    if (range && range.last < position.offset) range.last = position.offset;
    else this.delivered.set(key, { first: position.offset, last: position.offset });
  }

  /** Lets the client commit these. The journal also knows partitions that another member has since read further. */
  durable(positions: readonly Position[]): void {
    const isOurs = (position: Position) => {
      const range = this.delivered.get(keyOf(position));
      return range && range.first <= position.offset && position.offset <= range.last;
    };
    this.store(positions.filter(isOurs).map((position) => ({ ...position, offset: position.offset + 1 })));
  }

  /** Commits, and leaves the group. */
  async leave(): Promise<void> {
    this.leaving = true;
    this.delivered.clear();
    this.giveUpAll();
    await new Promise((resolve) => this.consumer().disconnect(resolve));
  }

  /** After a crash the journal is ahead of the group, and after a rebalance it may be behind. The later one wins. */
  private async take(partitions: Partition[], positions: readonly Position[]): Promise<void> {
    const consumer = this.consumer();
    const journalled = new Map(positions.map((position) => [keyOf(position), position.offset + 1]));
    const known = partitions.filter((partition) => journalled.has(keyOf(partition)));
    const committed = await new Promise<Map<string, number | undefined>>((resolve) => {
      if (known.length === 0) return resolve(new Map());
      // Without an answer the journal decides alone, which can repeat another member's rows but never skips any.
      consumer.committed(known, LOOKUP_MS, (_, offsets = []) =>
        resolve(new Map(offsets.map((entry) => [keyOf(entry), entry.offset]))),
      );
    });
    const starts = partitions.map(({ topic, partition }) => {
      const next = journalled.get(keyOf({ topic, partition })) ?? -1;
      const isAhead = next > (committed.get(keyOf({ topic, partition })) ?? -1) && next > 0;
      return isAhead ? { topic, partition, offset: next } : { topic, partition };
    });
    if (consumer.rebalanceProtocol() === 'COOPERATIVE') consumer.incrementalAssign(starts);
    else consumer.assign(starts);
    for (const partition of partitions) this.owned.add(keyOf(partition));
    this.store(starts.filter((start): start is Position => start.offset !== undefined));
  }

  private release(partitions: Partition[]): void {
    const consumer = this.consumer();
    for (const key of partitions.map(keyOf)) {
      this.owned.delete(key);
      this.delivered.delete(key);
    }
    if (consumer.rebalanceProtocol() === 'COOPERATIVE') consumer.incrementalUnassign(partitions);
    else consumer.unassign();
  }

  /** The client does not close until it has an answer to every change. */
  private giveUpAll(): void {
    for (const { partitions } of this.changes.splice(0)) unlessLost(() => this.release(partitions));
  }

  private store(offsets: Position[]): void {
    if (offsets.length > 0) unlessLost(() => this.consumer().offsetsStore(offsets));
  }
}

/** The client throws if the group has taken a partition away meanwhile. There is then nothing left to do for it. */
function unlessLost(step: () => void): void {
  try {
    step();
  } catch {}
}
