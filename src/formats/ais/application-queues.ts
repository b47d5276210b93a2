import { KernelMemory } from '../../kernel/memory.ts';
import { Queue } from './kernel.ts';
import { APPLICATION_QUEUES, ENTRY_BYTES } from './memory-map.ts';
import type { ApplicationRow, Applications } from './messages/fields.ts';
import { Payload } from './payload.ts';

/**
 * Sorts binary messages into one queue for each form (layout) of an application, in a single pass. A message matches at
 * most one form, so all these queues together need only as much memory as one.
 */
export class ApplicationQueues {
  private readonly payload = new Payload(KernelMemory.get().view);
  private end = APPLICATION_QUEUES;

  /** Returns each form that some of these messages match, with the queue of those messages. */
  split(queue: Queue, { idOffset, rowsById }: Applications): [ApplicationRow, Queue][] {
    const { payload } = this;
    const entriesOf = new Map<ApplicationRow, number[]>();
    for (let entry = 0; entry < queue.count; entry++) {
      queue.visit(entry, payload);
      const form = rowsById.get(payload.unsigned(idOffset, 16))?.find(this.fits);
      if (form && !entriesOf.get(form)?.push(entry)) entriesOf.set(form, [entry]);
    }
    return [...entriesOf].map(([form, entries]) => [form, this.copy(queue, entries)]);
  }

  clear(): void {
    this.end = APPLICATION_QUEUES;
  }

  private readonly fits = ({ minBits, maxBits }: ApplicationRow): boolean =>
    this.payload.length >= minBits && this.payload.length <= maxBits;

  private copy(queue: Queue, entries: readonly number[]): Queue {
    const { words } = KernelMemory.get();
    const copy = new Queue(this.end, entries.length);
    for (const entry of entries) {
      const from = (queue.address + entry * ENTRY_BYTES) >> 2;
      for (let word = 0; word < ENTRY_BYTES >> 2; word++) words[(this.end >> 2) + word] = words[from + word];
      this.end += ENTRY_BYTES;
    }
    return copy;
  }
}
