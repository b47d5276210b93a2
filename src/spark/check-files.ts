/** Checks the files of a store in the way that `spark.read.parquet` would find and read them. */
import { META_FOLDER } from '../dataset/paths.ts';
import { throwIfShortage, WakelineError } from '../errors.ts';
import type { StoredFile } from '../io/store.ts';
import { type Footer, locate, type RangeReader, readFooter } from '../parquet/footer-reader.ts';
import { TABLE_KEY } from '../tables/footer-keys.ts';
import type { Column } from './column.ts';
import { checkDrift } from './drift.ts';
import { checkFileName } from './file-names.ts';
import { error, type Findings, type Observation, warning } from './finding.ts';
import { footerColumns } from './footer-columns.ts';
import { checkFooter } from './footer-rules.ts';
import { isHidden, type Layout, layoutOf } from './layout.ts';
import { checkPartition } from './partition-values.ts';
import { checkColumns } from './rules.ts';
import { checkSparkSchema } from './spark-schema.ts';
import { SPARK_VERSIONS } from './versions.ts';

/** Footers are read this many at a time, to hide the latency of S3. */
const FOOTERS_AT_ONCE = 16;

/** Spark prefers these to a data file as the source of a folder's schema, in this order. */
const SUMMARIES = ['_common_metadata', '_metadata'];

type Opened =
  | { readonly columns: readonly Column[]; readonly keys: ReadonlyMap<string, string>; readonly footer: Footer }
  | { readonly fault: string };

const MOVE_IT = 'move it out of the folder, or start its name with "_"';

const NO_DATA: Observation = {
  ...error('finds no data file directly in the folder, nor in key=value folders'),
  rule: 'no-data',
  remedy: 'Name the folder of one table, or read with the option recursiveFileLookup.',
};

const IGNORED_FILE: Observation = {
  ...warning('leaves the file out: it reads key=value folders if there are any, and otherwise only the top folder'),
  rule: 'passed-over',
  remedy: 'If it holds data, move it beside the other files.',
};

const EMPTY_FILE: Observation = {
  ...warning('leaves the file out, because it is empty'),
  rule: 'passed-over',
  remedy: 'Copy or write it again, or remove it.',
};

const shadowed = (column: string): Observation => ({
  ...warning("takes the column's type and values from the folder names, not from the file"),
  rule: 'partition-column',
  column,
  remedy: 'Keep the column only in the folder names, or only in the files.',
});

/** The top folder of a file, with its slash, or nothing. */
const rootOf = ({ path }: StoredFile) => path.slice(0, path.indexOf('/') + 1);

export class FileChecker {
  /** How many files have been looked at. */
  files = 0;
  private readonly store: RangeReader;
  private readonly findings: Findings;
  private readonly step: (files: number) => void;

  constructor(store: RangeReader, findings: Findings, step: (files: number) => void) {
    this.store = store;
    this.findings = findings;
    this.step = step;
  }

  /** `all` is the store's whole listing: a lone file, a table's folder, or a dataset of tables. */
  async check(all: readonly StoredFile[]): Promise<void> {
    const visible = all.filter(({ path }) => !isHidden(path));
    const firstOfRoot = new Map(visible.map((file) => [rootOf(file), file] as const).reverse());
    const holdsTables =
      all.some(({ path }) => path.startsWith(`${META_FOLDER}/`)) || (await this.areTables(firstOfRoot));
    if (!holdsTables && layoutOf(visible, '').read.length > 0) return this.checkTable(all, '');

    const roots = [...firstOfRoot.keys()].filter((root) => root !== '').sort();
    for (const root of roots) {
      const own = all.filter(({ path }) => path.startsWith(root));
      await this.checkTable(own, root);
    }
    if (!holdsTables || roots.length === 0) this.findings.add(this.store.location, [NO_DATA]);
  }

  /**
   * Whether each top folder is a Wakeline table, going by the table name in its first file's footer. That recognises a
   * dataset that was copied or repaired without its manifest.
   */
  private async areTables(firstOfRoot: ReadonlyMap<string, StoredFile>): Promise<boolean> {
    if (firstOfRoot.has('')) return false;
    for (const [root, file] of firstOfRoot) {
      const opened = await this.open(file);
      if ('fault' in opened || `${opened.keys.get(TABLE_KEY)}/` !== root) return false;
    }
    return true;
  }

  private async checkTable(all: readonly StoredFile[], root: string): Promise<void> {
    const visible = all.filter(({ path }) => !isHidden(path));
    const layout = layoutOf(visible, root);
    const folder = locate(this.store, root.slice(0, -1));
    this.findings.add(folder, layout.faults);
    for (const [key, values] of layout.partitions) this.findings.add(folder, checkPartition(key, values));
    if (layout.read.length === 0) {
      this.findings.add(folder, [NO_DATA]);
      return this.checkFiles({ ...layout, read: visible }, visible[0]);
    }
    for (const { path } of layout.passed) this.findings.add(locate(this.store, path), [IGNORED_FILE]);
    const summaries = SUMMARIES.flatMap((name) => all.filter(({ path }) => path === root + name));
    // With partitions, even a file whose rows are left out can be the one that gives the schema.
    await this.checkFiles(layout, summaries[0] ?? (layout.partitions.size > 0 ? visible : layout.read)[0]);
  }

  private async checkFiles({ read, partitions }: Layout, source: StoredFile): Promise<void> {
    const first = await this.open(source);
    const keys = new Set([...partitions.keys()].map((key) => key.toLowerCase()));
    const checkFile = (file: StoredFile, opened: Opened): Observation[] => {
      if ('fault' in opened) return [file.size === 0 && file !== source ? EMPTY_FILE : unreadable(file, opened.fault)];
      const { columns } = opened;
      return [
        ...checkColumns(columns, opened.keys),
        ...checkFileName(locate(this.store, file.path)),
        ...checkFooter(opened.footer, columns),
        ...checkSparkSchema(columns, opened.keys, file === source),
        ...('fault' in first || file === source ? [] : checkDrift(columns, first.columns, source.path)),
        ...columns.filter(({ name }) => keys.has(name.toLowerCase())).map(({ name }) => shadowed(name)),
      ];
    };

    if (!read.includes(source)) this.findings.add(locate(this.store, source.path), checkFile(source, first));
    for (let i = 0; i < read.length; i += FOOTERS_AT_ONCE) {
      const files = read.slice(i, i + FOOTERS_AT_ONCE);
      const opened = await Promise.all(files.map((file) => (file === source ? first : this.open(file))));
      for (const [j, file] of files.entries()) {
        this.findings.add(locate(this.store, file.path), checkFile(file, opened[j]));
        this.step(++this.files);
      }
    }
  }

  private async open(file: StoredFile): Promise<Opened> {
    try {
      const footer = await readFooter(this.store, file);
      return { columns: footerColumns(footer), keys: footer.keys, footer };
    } catch (failure) {
      throwIfShortage(failure);
      if (!(failure instanceof WakelineError)) throw failure;
      return { fault: failure.message.replace(`${locate(this.store, file.path)} `, 'Spark refuses a file that ') };
    }
  }
}

/** Turns the footer reader's error into a finding. Its first sentence is the cause, and any others are the remedy. */
function unreadable({ path }: StoredFile, fault: string): Observation {
  const [, cause = fault, remedy] = /^(.*?)\.(?: (.*))?$/s.exec(fault) ?? [];
  const otherwise = path === '' ? 'Name a Parquet file or a folder of them.' : `If it is not data, ${MOVE_IT}.`;
  return {
    rule: 'unreadable',
    severity: 'error',
    versions: SPARK_VERSIONS,
    message: cause,
    remedy: remedy ?? otherwise,
  };
}
