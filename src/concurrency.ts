/** For a promise that is awaited later: a failure before then is not an unhandled one. */
export function later<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Does a job for each item, `width` at a time. After a failure it starts no more, and waits for those under way. */
export async function forEachConcurrently<T>(
  items: readonly T[],
  width: number,
  job: (item: T, index: number) => Promise<void>,
) {
  const failures: unknown[] = [];
  let next = 0;
  const lane = async () => {
    while (next < items.length && failures.length === 0)
      await job(items[next], next++).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  if (failures.length > 0) throw failures[0];
}

/** Each item with its result, in order. Up to `width` jobs are under way while the caller takes one. */
export async function* mapAhead<T, R>(items: readonly T[], width: number, job: (item: T) => Promise<R>) {
  const underWay = items.slice(0, width).map((item) => later(job(item)));
  for (const [index, item] of items.entries()) {
    const result = await underWay.splice(0, 1)[0];
    if (index + width < items.length) underWay.push(later(job(items[index + width])));
    yield [item, result] as const;
  }
}
