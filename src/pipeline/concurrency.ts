/** For a promise that is awaited later: a failure before then is not an unhandled one. */
export function later<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** Does a job for each item, `width` at a time. After a failure it starts no more, and waits for those under way. */
export async function inTurns<T>(items: readonly T[], width: number, job: (item: T, index: number) => Promise<void>) {
  const failures: unknown[] = [];
  let next = 0;
  const lane = async () => {
    while (next < items.length && failures.length === 0)
      await job(items[next], next++).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, lane));
  if (failures.length > 0) throw failures[0];
}
