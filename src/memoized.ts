/** Enough for every table of a dataset, and few enough that a long-lived process does not grow. */
const MAX_RESULTS = 256;

/**
 * Caches the results of `compute` by key, and empties the cache when it is full. Callers get the same object, so they
 * must not change it.
 */
export function memoized<A extends unknown[], R>(keyOf: (...args: A) => string, compute: (...args: A) => R) {
  const results = new Map<string, R>();
  return (...args: A): R => {
    const key = keyOf(...args);
    if (!results.has(key)) {
      if (results.size === MAX_RESULTS) results.clear();
      results.set(key, compute(...args));
    }
    return results.get(key) as R;
  };
}
