import {
  addRecords,
  type Change,
  type Checkpoint,
  type DataFile,
  LOG_VERSION,
  NO_RECORDS,
  type Options,
  type RecordCounts,
  type Schemas,
  type State,
} from './commit.ts';
import { InputIndex } from './input-index.ts';

/** A dataset at one version: what its commits so far add up to. */
export class Snapshot {
  /** The `version`, `id` and `sequence` of the latest commit. They are 0 or empty before the first. */
  version = 0;
  id = '';
  sequence = 0;
  /** Undefined until the dataset exists. */
  options: Options | undefined;
  schemas: Schemas = {};
  /** The live files, by path. */
  files = new Map<string, DataFile>();
  index: InputIndex;
  counts: RecordCounts | undefined = NO_RECORDS;
  imported: readonly string[] = [];

  constructor(hasAllSegments = false) {
    this.index = new InputIndex(undefined, hasAllSegments);
  }

  /** Applies the next commit, or a checkpoint. */
  apply(change: Change & Pick<Checkpoint, 'version' | 'id' | 'sequence'>): void {
    this.overlay(change);
    this.imported = change.imported ?? this.imported;
    this.version = change.version;
    this.id = change.id;
    this.sequence = change.sequence;
  }

  /** Applies a change without advancing the version. */
  overlay(change: Change): void {
    const { state } = change;
    if (state) {
      this.options = state.options;
      this.schemas = state.schemas;
      this.counts = state.counts;
      this.files = new Map(state.files.map((file) => [file.path, file]));
      this.index = new InputIndex(state, this.index.hasAllSegments);
    }
    this.options = change.options ?? this.options;
    if (change.schemas) this.schemas = { ...this.schemas, ...change.schemas };
    for (const path of change.removed ?? []) this.files.delete(path);
    for (const file of change.added ?? []) this.files.set(file.path, file);
    this.index.apply(change);
    this.counts = this.counts && !change.forgotten ? addRecords(this.counts, change.counts) : undefined;
  }

  /** The live files in the order of their paths, which within a folder is the order of their rows. */
  get sortedFiles(): DataFile[] {
    return [...this.files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /**
   * True if nothing has been converted into the dataset, or all of it has been removed. Its options can then still
   * change.
   */
  get isBlank(): boolean {
    return this.files.size === 0 && this.index.inputs.size === 0;
  }

  toState(): State {
    const { options = {}, schemas, files, index, counts } = this;
    return { options, schemas, counts, files: [...files.values()], ...index.toState() };
  }

  toCheckpoint(): Checkpoint {
    const { version, id, sequence, imported } = this;
    const state = this.toState();
    const inputs = this.index.hasAllSegments ? new InputIndex(state).toState() : {};
    return { format_version: LOG_VERSION, version, id, sequence, imported, state: { ...state, ...inputs } };
  }
}
