import { CHUNK_BYTES } from './source.ts';

const AHEAD_BYTES = 8 * CHUNK_BYTES;
/** Each item counts as at least this many bytes, so that the queue is bounded even for a million empty files. */
const ITEM_BYTES = 1024;

const weightOf = (item: unknown): number => ITEM_BYTES + (item instanceof Uint8Array ? item.length : 0);

/**
 * Keeps `items` running while the reader is busy with earlier ones. Unlike a Node stream, it hands over everything
 * that came before a failure.
 */
export async function* readAhead<T>(items: AsyncIterable<T>): AsyncGenerator<T> {
  const queue: T[] = [];
  let weight = 0;
  let ended = false;
  let left = false;
  // The queue is never full and empty at once, so only one side waits at a time.
  let wake = (): void => {};
  const change = () =>
    new Promise<void>((resolve) => {
      wake = resolve;
    });

  const pump = async (): Promise<void> => {
    try {
      for await (const item of items) {
        queue.push(item);
        weight += weightOf(item);
        wake();
        while (weight >= AHEAD_BYTES && !left) await change();
        if (left) break;
      }
    } finally {
      ended = true;
      wake();
    }
  };
  const pumping = pump();
  // A failure is thrown below, after the items that came before it. If the reader has stopped by then, it is ignored.
  pumping.catch(() => {});

  try {
    while (queue.length > 0 || !ended) {
      if (queue.length === 0) {
        await change();
        continue;
      }
      const item = queue.shift() as T;
      weight -= weightOf(item);
      wake();
      yield item;
    }
    await pumping;
  } finally {
    left = true;
    wake();
  }
}
