/** Keeps track of which input each row of a file came from, as files are written, merged and filtered. */
import type { DataFile, Provenance } from './commit.ts';

/** Consecutive rows that have the same name in the column `input`. */
export interface NamedRun {
  readonly name: string;
  readonly rows: number;
}

/** Consecutive rows that come from one input. */
export type InputRun = readonly [id: string, rows: number];

/** With more runs than this for each input, as when two feeds alternate, the rows are recorded as mixed instead. */
const MAX_RUNS_PER_INPUT = 32;

function joinRuns(runs: Iterable<InputRun>): Provenance {
  const [inputs, counts]: [string[], number[]] = [[], []];
  for (const [id, rows] of runs) {
    if (rows === 0) continue;
    if (inputs.at(-1) !== id) counts[inputs.push(id) - 1] = 0;
    counts[counts.length - 1] += rows;
  }
  const distinct = [...new Set(inputs)];
  return inputs.length > MAX_RUNS_PER_INPUT * distinct.length ? { inputs: distinct } : { inputs, runs: counts };
}

/** The provenance of rows with these names. `idsOf` returns the ids of the inputs whose rows may have a given name. */
export function provenanceByName(runs: readonly NamedRun[], idsOf: (name: string) => readonly string[]): Provenance {
  const ids = new Map([...new Set(runs.map(({ name }) => name))].map((name) => [name, idsOf(name)]));
  const isPlain = [...ids.values()].every(({ length }) => length === 1);
  const exact = isPlain ? joinRuns(runs.map(({ name, rows }) => [ids.get(name)?.[0] ?? '', rows])) : undefined;
  return exact?.runs ? exact : mixedProvenance([...ids.keys()], idsOf);
}

export function mixedProvenance(names: readonly string[], idsOf: (name: string) => readonly string[]): Provenance {
  const pairs = names.flatMap((name) => idsOf(name).map((id) => [id, name]));
  return { inputs: pairs.map(([id]) => id), names: pairs.map(([, name]) => name) };
}

/** The runs within `count` rows from row `first` on. Undefined if the file's rows are mixed. */
export function runsWithin({ inputs, runs }: Provenance, first: number, count: number): InputRun[] | undefined {
  if (!runs) return undefined;
  const within: InputRun[] = [];
  for (let index = 0, start = 0; index < runs.length && start < first + count; start += runs[index++]) {
    const rows = Math.min(start + runs[index], first + count) - Math.max(start, first);
    if (rows > 0) within.push([inputs[index], rows]);
  }
  return within;
}

/** The ids of the inputs that rows with this name may come from, in a file whose rows are mixed. */
export const inputsNamed = (
  { inputs, names }: Provenance,
  name: string,
  namesOf: (id: string) => readonly string[],
): string[] => inputs.filter((id, index) => (names ? names[index] === name : namesOf(id).includes(name)));

/** Follows the rows of old files into the new ones that replace them. */
export class ProvenanceTracker {
  private readonly runs: InputRun[] = [];
  private readonly inputs = new Set<string>();
  private isMixed: boolean;

  constructor(isSorted: boolean) {
    this.isMixed = isSorted;
  }

  /** Takes the next `count` rows of a file, from row `first` on. `dropped` has a 1 for each that is left out. */
  add(file: DataFile, first: number, count: number, dropped?: Uint8Array): void {
    const runs = runsWithin(file, first, count);
    this.isMixed ||= !runs;
    if (!runs && first === 0) for (const id of file.inputs) this.inputs.add(id);
    let at = 0;
    for (const [id, rows] of runs ?? []) {
      const kept = rows - (dropped?.subarray(at, at + rows).reduce((sum, flag) => sum + flag, 0) ?? 0);
      at += rows;
      this.runs.push([id, kept]);
      if (kept > 0) this.inputs.add(id);
    }
  }

  /**
   * Returns the provenance of each new file, in order. For mixed rows, `mayHold` decides whether a file lists an input:
   * it should if the input is still known, and some of the file's rows have one of its names.
   */
  split<F extends { readonly rows: number }>(
    files: readonly F[],
    mayHold: (file: F, id: string) => boolean,
  ): Provenance[] {
    const all = { inputs: this.runs.map(([id]) => id), runs: this.runs.map(([, rows]) => rows) };
    let first = 0;
    return files.map((file) => {
      first += file.rows;
      if (!this.isMixed) return joinRuns(runsWithin(all, first - file.rows, file.rows) ?? []);
      const inputs = [...this.inputs].filter((id) => mayHold(file, id));
      return inputs.length === 1 ? { inputs, runs: [file.rows] } : { inputs };
    });
  }
}
