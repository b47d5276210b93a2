/**
 * Keeps keys and passwords out of the journal when a server sends them back, as in an error message. Not all that we
 * send is secret: a subscription also names ships and message types, which the data must keep.
 */
import type { Recorder } from './feed.ts';

/** A run of 16 or more letters, digits, - and _, with both a letter and a digit. */
export const KEY_LIKE = /(?<![\w-])(?=[\w-]*\d)(?=[\w-]*[a-z])[\w-]{16,}/gi;

const SECRET_NAME = /key|token|pass|pwd|secret|auth|credential|signature|login|username/i;

/** Shorter secrets are not masked. They could occur in valid records by chance, and masking would spoil those. */
const SHORTEST_TEXT = 6;
const SHORTEST_NUMBER = 10;

const MASK = '*';

/** Picks the secrets from name-value pairs: values whose name suggests a secret, and anything that looks like a key. */
export const secretsAmong = (pairs: readonly (readonly string[])[]): string[] =>
  pairs.flatMap(([name, value = '']) => [
    ...(SECRET_NAME.test(name) ? [value, value.replace(/^(Bearer|Basic) /i, '')] : []),
    ...(`${name} ${value}`.match(KEY_LIKE) ?? []),
  ]);

/** The secrets of a subscription, which is JSON, or else words such as `AUTH abc` or `key=abc`. */
export function secretsInMessage(text: string): string[] {
  const pairs: string[][] = [];
  try {
    JSON.parse(text, (name, value: unknown) => {
      for (const item of [value].flat()) if (typeof item !== 'object') pairs.push([name, String(item)]);
      return value;
    });
  } catch {
    const words = text.split(/[\s"',:;=&{}]+/);
    for (const [index, word] of words.entries()) pairs.push([words[index - 1] ?? '', word]);
  }
  return secretsAmong(pairs);
}

/** A secret as it is, and as a URL or JSON would hold it. */
function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inUrl = new URLSearchParams({ secret }).toString().slice('secret='.length);
  return [secret, inJson, inJson.replaceAll('/', '\\/'), inUrl, inUrl.replaceAll('+', '%20')];
}

/** A recorder that overwrites these secrets with asterisks, also where a stream is cut in the middle of one. */
export function masking(recorder: Recorder, secrets: readonly string[]): Recorder {
  const distinct = secrets.filter((one) => one.length >= (/^\d+$/.test(one) ? SHORTEST_NUMBER : SHORTEST_TEXT));
  const patterns = [...new Set(distinct.flatMap(spellingsOf))]
    .map((one) => Buffer.from(one))
    .sort((a, b) => b.length - a.length);
  if (patterns.length === 0) return recorder;
  let isReported = false;
  /** The end of the last chunk, which may be the start of a secret. */
  let held: Buffer = Buffer.alloc(0);

  function masked(...parts: Uint8Array[]): Buffer {
    const bytes = Buffer.concat(parts);
    for (const pattern of patterns) {
      for (let at = bytes.indexOf(pattern); at >= 0; at = bytes.indexOf(pattern, at + pattern.length)) {
        bytes.fill(MASK, at, at + pattern.length);
        if (!isReported) recorder.report('connected', 'to a server that repeats a key or password; it is masked');
        isReported = true;
      }
    }
    return bytes;
  }

  function heldFrom(bytes: Buffer): number {
    const startsSecret = (at: number) => (pattern: Buffer) =>
      pattern[0] === bytes[at] && pattern.subarray(0, bytes.length - at).equals(bytes.subarray(at));
    let at = Math.max(0, bytes.length - patterns[0].length);
    while (at < bytes.length && !patterns.some(startsSecret(at))) at++;
    return at;
  }

  const overrides: Partial<Recorder> = {
    chunk(chunk) {
      const bytes = masked(held, chunk);
      const end = heldFrom(bytes);
      held = bytes.subarray(end);
      if (end > 0) recorder.chunk(bytes.subarray(0, end));
    },
    endStream() {
      if (held.length > 0) recorder.chunk(held.length < SHORTEST_TEXT ? held : held.fill(MASK));
      held = Buffer.alloc(0);
      recorder.endStream();
    },
    message: (bytes, details) => recorder.message(masked(bytes), details),
  };
  return new Proxy(recorder, { get: (target, key: keyof Recorder) => overrides[key] ?? target[key]?.bind(target) });
}
