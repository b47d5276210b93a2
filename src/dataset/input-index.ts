/** The index of what has been converted from each input. An input is recognised by its first bytes, not by its name. */
import { resolve } from 'node:path';
import { isS3 } from '../io/names.ts';
import { mergeChecksums } from './checksums.ts';
import {
  type Change,
  endOf,
  type Feed,
  type FinishedFile,
  type Input,
  type InputIdentity,
  type InputRange,
  type InputsState,
  ownerOf,
  type StaleReject,
} from './commit.ts';
import { sha256 } from './hash.ts';
import { joinTimes, type TimeRange } from './times.ts';

/**
 * How many of a feed's latest segments stay in the index. Older ones are found only in the commits. Otherwise a dataset
 * would get slower to open with every segment that a capture writes.
 */
const SEGMENTS_KEPT = 256;

/** A name in a form that is the same for relative and absolute paths, and after the file has been compressed. */
const canonicalName = (name: string): string => (isS3(name) ? name : resolve(name)).replace(/\.(gz|zst|bz2|xz)$/i, '');

const joinKnown = (a: TimeRange | undefined, b: TimeRange | undefined) => a && b && joinTimes(a, b);

export class InputIndex {
  readonly inputs = new Map<string, Input>();
  /** By name. */
  readonly feeds = new Map<string, Feed>();
  readonly finished = new Map<string, FinishedFile>();
  /** By key. */
  readonly stale = new Map<string, StaleReject>();
  /** True if the index has every segment that was ever converted, and not only each feed's latest. */
  readonly hasAllSegments: boolean;
  /** The ids of the segments in `inputs`, oldest first, by feed. */
  private readonly segments = new Map<string, Set<string>>();
  /** Built on first use, because commands that only read the dataset never need it. */
  private lookup: Lookup | undefined;

  constructor(state?: InputsState, hasAllSegments = false) {
    this.hasAllSegments = hasAllSegments;
    for (const feed of state?.feeds ?? []) this.feeds.set(feed.name, feed);
    for (const input of state?.inputs ?? []) this.put(input);
    for (const file of state?.finished ?? []) this.finished.set(file.name, file);
    for (const reject of state?.stale ?? []) this.stale.set(reject.key, reject);
  }

  toState(): InputsState {
    const { inputs, feeds, finished, stale } = this;
    return {
      inputs: [...inputs.values()],
      feeds: [...feeds.values()],
      finished: [...finished.values()],
      stale: [...stale.values()],
    };
  }

  apply({ forgotten = [], ranges = [], finished = [], retracted = [] }: Change): void {
    if (forgotten.length > 0) this.forget(new Set(forgotten));
    for (const range of ranges) this.addRange(range);
    for (const file of finished) {
      this.finished.set(file.name, file);
      this.lookup?.addFinished(file.name);
    }
    for (const key of retracted) this.stale.delete(key);
  }

  /**
   * Finds the input with the longest head that `first` starts with. `isWhole` says that `first` is the entire file.
   * Only then can it match one of an input's former, shorter heads.
   */
  findByHead(first: Uint8Array, isWhole: boolean): Input | undefined {
    const { heads } = this.getLookup();
    for (const length of [...heads.keys()].filter((one) => one <= first.length).sort((a, b) => b - a)) {
      const hash = sha256(first.subarray(0, length));
      const input = this.inputs.get(heads.get(length)?.get(hash) ?? '');
      if (input && (input.head[1] === hash || (isWhole && length === first.length))) return input;
    }
    return undefined;
  }

  /** How many bytes `findByHead` may need. */
  get longestHead(): number {
    return this.getLookup().longestHead;
  }

  /** The newest input that has rows under this name. It changes when a new file of that name is converted. */
  namesake(name: string): Input | undefined {
    return this.inputs.get(this.getLookup().byName.get(canonicalName(name)) ?? '');
  }

  /**
   * The inputs that a file of this name may be an edited form of: the one that it held when it was last read to its
   * end, and the `namesake`. They can differ, because log rotation passes names on. After `a.log` is renamed to
   * `a.log.1`, that file holds an input which has no rows under the name `a.log.1`.
   */
  lastHeldBy(name: string): Input[] {
    const inputs = [...this.finishedIn(name).map((id) => this.inputs.get(id)), this.namesake(name)];
    return [...new Set(inputs)].filter((input) => input !== undefined);
  }

  /**
   * Whether the file of this name is known to have been this input, up to the file's end. That is not so for a copy
   * that a killed run converted in part, if the rest of the input has since come from another file.
   */
  wasWholeIn(name: string, input: Input): boolean {
    return canonicalName(input.name) === canonicalName(name) || this.finishedIn(name).includes(input.id);
  }

  /** The record of a stored file that was read to its end, if it has not been touched since. */
  finishedAs(name: string, stamp: string | undefined): FinishedFile | undefined {
    const file = this.finished.get(name);
    const isSame = file && file.stamp === stamp && (file.inputs ?? []).every((id) => this.inputs.has(id));
    return isSame ? file : undefined;
  }

  /**
   * Whether this segment is old enough to be missing from the index, so that only the commits can tell if it was
   * converted.
   */
  mayBeArchived({ feed, created = 0 }: Pick<InputIdentity, 'feed' | 'created'>): boolean {
    return !this.hasAllSegments && feed !== undefined && created <= (this.feeds.get(feed)?.archivedUntil ?? -1);
  }

  /** The names that the rows of an input or a feed have in the column `input`. */
  namesOf(id: string): string[] {
    return this.inputs.get(id)?.names.map(([name]) => name) ?? [id];
  }

  /** An input, or a feed. */
  owner(id: string): Input | Feed | undefined {
    return this.inputs.get(id) ?? this.feeds.get(id);
  }

  /** The ids of the inputs that this file held when it was last read to its end, under any form of its name. */
  private finishedIn(name: string): string[] {
    const spellings = [...(this.getLookup().finishedNames.get(canonicalName(name)) ?? [])];
    // A file with several inputs is an archive, whose members have names of their own.
    return spellings.map((one) => this.finished.get(one)?.inputs ?? []).flatMap((ids) => (ids.length === 1 ? ids : []));
  }

  private getLookup(): Lookup {
    this.lookup ??= new Lookup(this.inputs.values(), this.finished.keys());
    return this.lookup;
  }

  private addRange(range: InputRange): void {
    const before = this.inputs.get(range.id);
    if (range.feed !== undefined) this.addToFeed(range.feed, range, before);
    // This segment's first range has been dropped from the index, so leave out the later ones too.
    if (!before && range.start > 0 && range.feed !== undefined) return;
    if (before && range.start === endOf(before)) {
      for (const [offset, crc32] of before.unsettled ?? []) {
        const key = `${before.id}:${range.start}:${offset}`;
        this.stale.set(key, { key, input: ownerOf(before), order: before.order, offset, crc32 });
      }
    }
    this.put(joinRange(before, range));
  }

  private addToFeed(name: string, range: InputRange, segment: Input | undefined): void {
    const before = this.feeds.get(name);
    this.feeds.set(name, {
      ...before,
      name,
      format: range.format,
      bytes: (before?.bytes ?? 0) + endOf(range) - range.start,
      times: before ? joinKnown(before.times, range.times) : range.times,
      recent: range.recent ?? before?.recent,
      overlaps: withOverlap(before?.overlaps, segment, range),
    });
  }

  private put(input: Input): void {
    this.inputs.set(input.id, input);
    // Register only its latest name, because its earlier names may now belong to newer inputs.
    this.lookup?.add(input, input.names.slice(-1));
    if (input.feed === undefined || this.hasAllSegments) return;
    const ids = this.segments.get(input.feed) ?? new Set();
    this.segments.set(input.feed, ids.add(input.id));
    const [oldestId] = ids;
    const [oldest, feed] = [this.inputs.get(oldestId), this.feeds.get(input.feed)];
    if (ids.size <= SEGMENTS_KEPT || !oldest || !feed) return;
    ids.delete(oldestId);
    this.inputs.delete(oldestId);
    this.lookup?.delete(oldest);
    this.feeds.set(feed.name, { ...feed, archivedUntil: Math.max(feed.archivedUntil ?? 0, oldest.created ?? 0) });
  }

  private forget(ids: ReadonlySet<string>): void {
    for (const input of this.inputs.values()) if (ids.has(ownerOf(input))) this.inputs.delete(input.id);
    for (const id of ids) {
      this.feeds.delete(id);
      this.segments.delete(id);
    }
    for (const { name, inputs } of this.finished.values()) {
      if (!inputs || inputs.some((id) => ids.has(id))) this.finished.delete(name);
    }
    for (const { key, input } of this.stale.values()) if (ids.has(input)) this.stale.delete(key);
    this.lookup = undefined;
  }
}

/** Finds the id of an input from a file's first bytes or its name. */
class Lookup {
  /** Input ids by the length of a head, current or former, and then by its hash. */
  readonly heads = new Map<number, Map<string, string>>();
  /** Input ids by the `canonicalName` of each of their names. */
  readonly byName = new Map<string, string>();
  /** The names of finished files, by their `canonicalName`. */
  readonly finishedNames = new Map<string, Set<string>>();
  longestHead = 0;

  constructor(inputs: Iterable<Input>, finishedNames: Iterable<string>) {
    for (const input of inputs) this.add(input, input.names);
    for (const name of finishedNames) this.addFinished(name);
  }

  addFinished(name: string): void {
    const place = canonicalName(name);
    this.finishedNames.set(place, (this.finishedNames.get(place) ?? new Set()).add(name));
  }

  add({ id, head, formerHeads = [], feed }: Input, names: Input['names']): void {
    for (const [length, hash] of [...formerHeads, head]) {
      this.heads.set(length, (this.heads.get(length) ?? new Map()).set(hash, id));
      this.longestHead = Math.max(this.longestHead, length);
    }
    if (feed === undefined) for (const [name] of names) this.byName.set(canonicalName(name), id);
  }

  delete({ head: [length, hash] }: Input): void {
    this.heads.get(length)?.delete(hash);
    if (this.heads.get(length)?.size === 0) this.heads.delete(length);
  }
}

/** Adds to `overlaps` the bytes of `range` that earlier ranges of its input already cover, if there are any. */
function withOverlap(overlaps: Input['overlaps'], input: Input | undefined, range: InputRange): Input['overlaps'] {
  const end = input ? Math.min(endOf(input), endOf(range)) : 0;
  return range.start < end ? [...(overlaps ?? []), [range.start, end]] : overlaps;
}

/** Returns an input extended by one more range. For a segment, the `--dedupe` state is kept by its feed instead. */
function joinRange(before: Input | undefined, { start, ...range }: InputRange): Input {
  const recent = range.feed === undefined ? (range.recent ?? before?.recent) : undefined;
  if (!before) return { ...range, recent, names: [[range.name, start]] };
  const names = before.name === range.name ? before.names : [...before.names, [range.name, start] as const];
  const end = endOf(before);
  const overlaps = range.feed === undefined ? withOverlap(before.overlaps, before, { start, ...range }) : undefined;
  const earlier = before.checksums.filter(([at]) => at <= start);
  if (endOf(range) <= end || (earlier.at(-1)?.[0] ?? 0) !== start) return { ...before, names, overlaps };
  return {
    ...range,
    names,
    overlaps,
    recent,
    group: before.group,
    firstId: before.firstId,
    mark: range.mark ?? before.mark,
    formerHeads: before.head[1] === range.head[1] ? before.formerHeads : [...(before.formerHeads ?? []), before.head],
    checksums: mergeChecksums([...earlier, ...range.checksums]),
    times: joinKnown(before.times, range.times),
  };
}
