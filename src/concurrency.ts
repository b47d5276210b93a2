/** Marks a promise that will be awaited later, so that Node does not report an unhandled rejection in the meantime. */
export function later<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/**
 * Runs `job` for each item, at most `width` at a time. After a failure it starts no new jobs, waits for the running
 * ones, and throws the first error.
 */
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

/** Yields each item with its job's result, in order. Up to `width` later jobs run while the caller handles one. */
export async function* mapAhead<T, R>(items: readonly T[], width: number, job: (item: T) => Promise<R>) {
  const underWay = items.slice(0, width).map((item) => later(job(item)));
  for (const [index, item] of items.entries()) {
    const result = await underWay.splice(0, 1)[0];
    if (index + width < items.length) underWay.push(later(job(items[index + width])));
    yield [item, result] as const;
  }
}
