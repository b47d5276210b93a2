const QUIET_MS = 60_000;

/** Passes each kind of warning on at most once a minute, since a lasting fault repeats with every message. */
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
