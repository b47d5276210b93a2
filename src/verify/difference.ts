/** One way in which what came back is not what was meant. */
export interface Difference {
  /** A column or a member of one, as in `peers.value`. For a value, its row and place, as in `peers[12][0].value`. */
  readonly path: string;
  readonly expected: string;
  readonly found: string;
}

/** The path of what concerns a table as a whole. */
export const WHOLE_TABLE = '(table)';

export const describeDifference = ({ path, expected, found }: Difference): string =>
  `${path}: expected ${expected}, found ${found}`;

/** For each of `expected`, the index of its namesake in `found`, or -1. Repeated names pair up in order. */
export function pairByName(expected: readonly { name: string }[], found: readonly { name: string }[]): number[] {
  const places = new Map<string, number[]>();
  for (const [i, { name }] of found.entries()) places.set(name, [...(places.get(name) ?? []), i]);
  return expected.map(({ name }) => places.get(name)?.shift() ?? -1);
}
