/** Turns stored options back into the flags that a user types, for messages. */
import { isDeepStrictEqual } from 'node:util';
import type { Options } from '../dataset/commit.ts';
import { UNUSED_OPTION } from '../formats/unused-options.ts';

const flagOf = (name: string) =>
  name === 'raw' ? '--no-raw' : `--${name.replace(/[A-Z]/g, (one) => `-${one.toLowerCase()}`)}`;

/** One option as it is typed on the command line. Empty if the option is not set. */
function typed(name: string, value: unknown): string {
  if (name === 'raw') return value === false ? flagOf(name) : '';
  if (value === undefined || (Array.isArray(value) && value.length === 0)) return '';
  if (value === true) return flagOf(name);
  const text =
    typeof value === 'object' && value ? Object.values(value).join(',') : `${value}${name === 'dedupe' ? 's' : ''}`;
  const short = text.length > 80 ? `${text.slice(0, 77)}...` : text;
  return `${flagOf(name)} ${/^[\w,.:/+-]+$/.test(short) ? short : `'${short.replaceAll("'", "'\\''")}'`}`;
}

/** Turns each warning about an unused option into a sentence. Other warnings are left out. */
export const describeUnused = (warnings: readonly string[]): string[] =>
  warnings
    .filter((warning) => warning.startsWith(UNUSED_OPTION))
    .map((warning) => `${flagOf(warning.slice(UNUSED_OPTION.length))} does not apply to this input, and is ignored.`);

export const spellOptions = (options: Options): string =>
  Object.entries(options)
    .map(([name, value]) => typed(name, value))
    .filter(Boolean)
    .join(' ');

/** Says how `now` differs from `before`, and which flags to type to make them agree. Undefined if they are equal. */
export function describeChanges(
  before: Options,
  now: Options,
): { cause: string; remedy: string; flags: string } | undefined {
  const names = Object.keys({ ...before, ...now }).filter((name) => !isDeepStrictEqual(before[name], now[name]));
  if (names.length === 0) return undefined;
  const changes = names.map((name) => ({ old: typed(name, before[name]), flag: flagOf(name) }));
  const remedy = changes.map(({ old, flag }) => (old ? `give ${old}` : `leave out ${flag}`)).join(' and ');
  return {
    cause: changes.map(({ old, flag }) => (old ? `with ${old}` : `without ${flag}`)).join(' and '),
    remedy: `To go on, ${remedy}`,
    flags: spellOptions(now),
  };
}
