/** A transaction is what a writer wants to commit. This checks it against others' commits, and makes it a commit. */
import { isDeepStrictEqual } from 'node:util';
import { WakelineError } from '../errors.ts';
import {
  type Change,
  type Checksum,
  type Commit,
  type CommitKind,
  type DataFile,
  type InputRange,
  LOG_VERSION,
  NO_RECORDS,
  ownerOf,
} from './commit.ts';
import { type FilePlace, pathsFor } from './file-names.ts';
import { recentPath } from './paths.ts';
import type { Snapshot } from './snapshot.ts';

/** A Parquet file that waits in a staging folder. Its path is chosen when it is committed. */
export interface StagedFile extends Omit<DataFile, 'path' | 'sorted'> {
  readonly staged: string;
  /** The folder that it goes to: its table's, followed by its partition path. */
  readonly folder: string;
  readonly place: FilePlace;
  /** True if this transaction sorted it. A number is carried over from the sorted files that it replaces. */
  readonly sorted?: number | true;
}

export interface NewRange extends InputRange {
  /**
   * The input's last checksum when this range was begun, or undefined for its first range. If the dataset now has a
   * different one, another writer has converted or removed the input meanwhile.
   */
  readonly after?: Checksum;
  /**
   * For an input's first range: the id of the earlier input of the same name that it was compared with and found not to
   * be an edit of, or null if there was none. If that name has a newer input by now, the commit conflicts.
   */
  readonly differsFrom?: string | null;
}

export interface Transaction extends Omit<Change, 'ranges'> {
  /** `overwrite` also removes every live file and forgets every input. */
  readonly kind: CommitKind;
  readonly files?: readonly StagedFile[];
  /** Staged files for `RECENT_FOLDER`. */
  readonly recent?: readonly { readonly from: string; readonly to: string }[];
  readonly ranges?: readonly NewRange[];
  /** If set, the transaction conflicts with any commit after this version. */
  readonly onVersion?: number;
  /** The least `sequence` that the commit must have. */
  readonly sequence?: number;
}

/**
 * Another writer has changed something that a transaction depends on. Plan it again from the new version, and retry.
 */
export class CommitConflict extends WakelineError {
  constructor(location: string, what: string) {
    super('conflict', `Another process has changed ${location} meanwhile: ${what}. Run this again.`);
  }
}

/** Describes the conflict if another writer has converted or removed one of the transaction's inputs. */
function inputConflict({ index }: Snapshot, { ranges = [], forgotten = [] }: Transaction): string | undefined {
  const gone = new Set(forgotten);
  const checked = new Set<string>();
  for (const range of ranges) {
    // Check only each input's first range. The later ones continue the transaction's own.
    if (checked.has(range.id)) continue;
    checked.add(range.id);
    const known = gone.has(ownerOf(range)) ? undefined : index.inputs.get(range.id);
    const last = known?.checksums.at(-1);
    const namesake = range.differsFrom === undefined ? undefined : index.namesake(range.name);
    const isSame = last?.[0] === range.after?.[0] && last?.[1] === range.after?.[1];
    const hasNewNamesake = namesake && namesake.id !== range.differsFrom && !gone.has(namesake.id);
    // Another writer may have converted the same bytes again in more units. Their files would sort after this range's.
    const isOutOfOrder = known && known.order >= range.order;
    if (!isSame || hasNewNamesake || isOutOfOrder || (!last && index.mayBeArchived(range)))
      return `it has converted or removed ${range.name}`;
  }
  return undefined;
}

function removalConflict({ files, index }: Snapshot, transaction: Transaction): string | undefined {
  const { removed = [], forgotten = [], retracted = [] } = transaction;
  const replaced = removed.find((path) => !files.has(path));
  if (replaced) return `it has replaced or removed ${replaced}`;
  if (retracted.some((key) => !index.stale.has(key))) return 'it has taken back the same rejects';
  if (forgotten.length === 0) return undefined;
  if (forgotten.some((id) => !index.owner(id))) return 'it has removed the same input';
  const [paths, ids] = [new Set(removed), new Set(forgotten)];
  const added = [...files.values()].find(({ path, inputs }) => !paths.has(path) && inputs.some((id) => ids.has(id)));
  return added && `it has written rows of the same input to ${added.path}`;
}

/** Throws if a transaction cannot follow this snapshot. */
export function checkConflicts(snapshot: Snapshot, transaction: Transaction, location: string): void {
  const { kind, options, schemas = {}, onVersion } = transaction;
  if (onVersion !== undefined) {
    if (onVersion === snapshot.version) return;
    throw new CommitConflict(location, 'it has made a commit');
  }
  if (kind === 'overwrite') return;
  const hasOtherOptions = options && !snapshot.isBlank && !isDeepStrictEqual(options, snapshot.options);
  const hasOtherColumns = Object.entries(schemas).some(
    ([table, columns]) => !snapshot.isBlank && !isDeepStrictEqual(columns, snapshot.schemas[table] ?? columns),
  );
  const conflict = removalConflict(snapshot, transaction) ?? inputConflict(snapshot, transaction);
  // This is not a `CommitConflict`, because retrying cannot help rows that were made for other options or columns.
  if (hasOtherOptions || hasOtherColumns) {
    const what = hasOtherOptions ? 'options' : 'columns';
    throw new WakelineError(
      'conflict',
      `Another process has given ${location} other ${what} meanwhile. Run this again.`,
    );
  }
  if (conflict) throw new CommitConflict(location, conflict);
}

/**
 * Drops from `finished` the files that the transaction does not itself convert. Such a file had nothing new, and counts
 * as finished only because earlier commits hold its rows. Once inputs have been forgotten, those rows may be gone.
 */
export function withOwnFinishedFiles(transaction: Transaction): Transaction {
  const own = new Set(transaction.ranges?.map(({ id }) => id));
  const finished = transaction.finished?.filter(({ inputs = [] }) => inputs.every((id) => own.has(id)));
  return { ...transaction, finished };
}

/** The files of `RECENT_FOLDER` that no input needs after this change. */
function obsoleteAfter({ index }: Snapshot, { state, forgotten = [], ranges = [] }: Change): string[] {
  const renewed = ranges.filter(({ recent }) => recent);
  if (!state && forgotten.length + renewed.length === 0) return [];
  const owners = [...index.inputs, ...index.feeds];
  const before = new Map(owners.flatMap(([id, { recent }]) => (recent ? [[id, recent[0]]] : [])));
  const after = new Map(state ? [] : before);
  for (const id of forgotten) after.delete(id);
  for (const range of renewed) after.set(ownerOf(range), range.recent?.[0] ?? '');
  const restored = [...(state?.inputs ?? []), ...(state?.feeds ?? [])].map(({ recent }) => recent?.[0]);
  const needed = new Set([...after.values(), ...restored]);
  return [...new Set(before.values())].filter((name) => !needed.has(name)).map(recentPath);
}

/** Builds the commit for a transaction, as the next one after this snapshot. */
export function commitOf(snapshot: Snapshot, transaction: Transaction, id: string): Commit {
  const { kind, files = [], recent = [], options, forgotten, retracted, imported, counts } = transaction;
  const hasNewOptions = options && snapshot.isBlank && !isDeepStrictEqual(options, snapshot.options);
  const isAnew = kind === 'overwrite' || hasNewOptions;
  const blank = {
    options: options ?? {},
    schemas: {},
    counts: NO_RECORDS,
    files: [],
    inputs: [],
    feeds: [],
    finished: [],
    stale: [],
  };
  const state = transaction.state ?? (isAnew && snapshot.options ? blank : undefined);
  const removed = kind === 'overwrite' ? [...snapshot.files.keys()] : transaction.removed;
  const ranges = transaction.ranges?.map(({ after, differsFrom, ...range }) => range);
  const schemas = Object.entries(transaction.schemas ?? {}).filter(
    ([table, columns]) => state || !isDeepStrictEqual(columns, snapshot.schemas[table]),
  );

  const version = snapshot.version + 1;
  const least = Math.max(snapshot.sequence + 1, transaction.sequence ?? 0);
  const sequence = (ranges ?? []).reduce((most, { order }) => Math.max(most, order), least);
  const gone = new Set(removed);
  const paths = pathsFor(files, { version, sequence }, () =>
    [...snapshot.files.keys()].filter((one) => !gone.has(one)),
  );
  const placed = files.map(({ staged, folder, place, sorted, ...file }, index) => ({
    path: paths[index],
    ...file,
    sorted: sorted === true ? sequence : sorted,
  }));

  return {
    format_version: LOG_VERSION,
    version,
    id,
    kind,
    time: new Date().toISOString(),
    sequence,
    counts,
    state,
    options: snapshot.options ? undefined : options,
    schemas: schemas.length > 0 ? Object.fromEntries(schemas) : undefined,
    removed,
    added: [...(transaction.added ?? []), ...placed],
    forgotten,
    ranges,
    finished: transaction.finished,
    retracted,
    imported,
    obsolete: obsoleteAfter(snapshot, { state, forgotten, ranges }),
    staged: [...files.map(({ staged }, index) => ({ from: staged, to: paths[index] })), ...recent],
  };
}
