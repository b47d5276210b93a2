/** Which input each row came from, and in which order the inputs go. */
import type { DataFile, Input } from '../../dataset/commit.ts';
import { runsWithin } from '../../dataset/provenance.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { FORMATS, formatOfTable } from '../../formats/registry.ts';
import { memoized } from '../../memoized.ts';

/**
 * An input under one of its names. A file that was renamed between runs, as by log rotation, has an origin for each
 * name.
 */
export interface Origin extends Pick<Input, 'id' | 'name' | 'format' | 'framing'> {
  /** Its position in the order in which inputs are read back. */
  index: number;
  /**
   * It stands for several inputs of the same name, whose rows were mixed in one file and can no longer be told apart.
   * Their offsets overlap, so their records are ordered by time first.
   */
  isMerged: boolean;
}

/** Gives the origin of a row, from what the row itself says. */
export type OriginFinder = (name: string, format: string, row: number, offset: number) => Origin;

/**
 * Several formats may write to the same table, and a row does not say which one it came from. This maps each format to
 * the first one that uses its table, which stands for the whole family.
 */
export const familyOf = memoized(String, (format: string) => {
  const table = FORMATS.find(({ name }) => name === format)?.tables[0];
  return (table && formatOfTable(table.name)?.name) ?? format;
});

const keyOf = ({ name, format }: Pick<Input, 'name' | 'format'>): string => `${familyOf(format)} ${name}`;

export class Origins {
  /** By index. */
  readonly list: Origin[] = [];
  private readonly snapshot: Snapshot;
  /** By input id: an origin for each name that the input has had. */
  private readonly byId = new Map<string, Origin[]>();
  /**
   * For files that do not record which rows came from which input, as after sorting: their origins by format family and
   * name. The key is the file's list of inputs, which files that were written together share.
   */
  private readonly mixed = new Map<DataFile['inputs'], Map<string, Origin>>();
  private readonly unlisted = new Map<string, Origin>();
  /**
   * Origins whose rows cannot be told apart are merged into one. This maps each merged origin to an earlier one of its
   * set, as in union-find.
   */
  private readonly mergedInto = new Map<Origin, Origin>();

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    // Jobs that ran side by side have no order of their own, so they go by name, as the files of a folder do.
    const groupOf = ({ group, names }: Input) => group ?? names[0][0];
    const inputs = [...snapshot.index.inputs.values()].filter(({ feed }) => feed === undefined);
    for (const { id, firstId, format, framing, names } of inputs.sort(
      (a, b) => Number(groupOf(a) > groupOf(b)) - Number(groupOf(a) < groupOf(b)),
    )) {
      const own = names.map(([name], i) => ({
        id: firstId ?? id,
        name,
        format,
        framing,
        index: this.list.length + i,
        isMerged: false,
      }));
      this.list.push(...own);
      this.byId.set(id, own);
    }
    for (const file of snapshot.files.values()) if (!file.runs && !this.mixed.has(file.inputs)) this.addMixed(file);
  }

  /**
   * A finder for the `count` rows of a file that start at row `first`. It numbers them from 0, and must be asked about
   * them in order.
   */
  finder(path: string, first: number, count: number): OriginFinder {
    const file = this.snapshot.files.get(path);
    const runs = (file && runsWithin(file, first, count)) ?? [];
    const names = file && this.mixed.get(file.inputs);
    let [run, end] = [-1, 0];
    let last: Origin | undefined;
    let lastFormat = '';
    return (name, format, row, offset) => {
      for (; row >= end && run + 1 < runs.length; last = undefined) end += runs[++run][1];
      const hadOneName = run < 0 || (this.byId.get(runs[run][0])?.length ?? 0) <= 2;
      if (hadOneName && last?.name === name && lastFormat === format) return last;
      lastFormat = format;
      const listed = run < 0 ? names?.get(keyOf({ name, format })) : this.named(runs[run][0], name, offset);
      last = listed ? this.representative(listed) : this.unlistedAs(name, format);
      return last;
    };
  }

  /** A lower bound on the origin's index, for the rows in this range that have this input name and format. */
  leastIndex(path: string, first: number, count: number, name: string, format: string): number {
    const file = this.snapshot.files.get(path);
    const ids = (file && runsWithin(file, first, count))?.map(([id]) => id) ?? [];
    const listed = [
      ...ids.map((id) => this.named(id, name, 0)),
      file && this.mixed.get(file.inputs)?.get(keyOf({ name, format })),
    ];
    const indices = listed.flatMap((origin) => (origin ? this.representative(origin).index : []));
    return indices.length > 0 ? indices.reduce((a, b) => Math.min(a, b)) : this.unlistedAs(name, format).index;
  }

  /**
   * The origin of a row of input `id`. An input that was renamed from a to b and back has two origins named a, and the
   * row's offset tells which of them it belongs to.
   */
  private named(id: string, name: string, offset: number): Origin | undefined {
    const starts = this.snapshot.index.inputs.get(id)?.names ?? [];
    const own = this.byId.get(id) ?? [];
    const fitting = own.findLast((origin, i) => origin.name === name && (i === 0 || starts[i - 1][1] <= offset));
    return fitting ?? own.find((origin) => origin.name === name);
  }

  /** Feeds, and names that no log lists, go in the order in which they are first asked for. */
  private unlistedAs(name: string, format: string): Origin {
    const key = keyOf({ name, format });
    const ofFeed = this.snapshot.index.feeds.get(name)?.format ?? format;
    const origin = this.unlisted.get(key) ?? {
      id: name,
      name,
      format: familyOf(ofFeed) === familyOf(format) ? ofFeed : format,
      framing: '',
      index: this.list.length,
      isMerged: false,
    };
    this.list[origin.index] = origin;
    this.unlisted.set(key, origin);
    return origin;
  }

  private addMixed({ inputs, names }: DataFile): void {
    const byName = new Map<string, Origin>();
    for (const [index, id] of inputs.entries()) {
      for (const origin of this.byId.get(id)?.filter(({ name }) => name === (names?.[index] ?? name)) ?? []) {
        this.merge(byName.get(keyOf(origin)) ?? origin, origin);
        byName.set(keyOf(origin), origin);
      }
    }
    this.mixed.set(inputs, byName);
  }

  private representative(origin: Origin): Origin {
    const into = this.mergedInto.get(origin);
    return into ? this.representative(into) : origin;
  }

  private merge(a: Origin, b: Origin): void {
    const [first, second] = [this.representative(a), this.representative(b)].sort((x, y) => x.index - y.index);
    if (first === second) return;
    first.isMerged ||= second.isMerged || first.id !== second.id;
    this.mergedInto.set(second, first);
  }
}
