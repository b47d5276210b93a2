const QUIET_MS = 60_000;

/**
 * Wraps `warn` so that each kind of warning is passed on at most once a minute. A lasting fault would otherwise be
 * logged for every message. Warnings that differ only in their numbers are of one kind.
 */
export function throttleWarnings(warn: (message: string) => void): (message: string) => void {
  const said = new Map<string, number>();
  return (message) => {
    const now = performance.now();
    for (const [kind, time] of said) if (now - time > QUIET_MS) said.delete(kind);
    const kind = message.replace(/\b\d+/g, '');
    if (said.has(kind)) return;
    said.set(kind, now);
    warn(message);
  };
}
