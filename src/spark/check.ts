import { listAll } from '../dataset/survey.ts';
import { explain } from '../errors.ts';
import { openStore } from '../io/open-store.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import { parsePublished, publishedArrow } from '../tables/published-arrow.ts';
import { arrowColumn } from './arrow-columns.ts';
import { FileChecker } from './check-files.ts';
import { checkNamedPath, HIDDEN_DATA, isHiddenData } from './file-names.ts';
import { Findings, type SparkFinding } from './finding.ts';
import { isHidden } from './layout.ts';
import { checkColumns } from './rules.ts';
import { checkLoggedTable, findLoggedTables } from './table-formats.ts';
import { type SparkVersion, targetVersions } from './versions.ts';

/** Options of `check`. */
export interface CheckOptions extends S3Options {
  /** The one version of Spark to check for. Default: all. */
  readonly spark?: SparkVersion;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { readonly files: number; readonly totalFiles: number }) => void;
}

/** What Spark will do with the files. */
export interface SparkCheck {
  /** No version refuses. */
  readonly ok: boolean;
  /** How many files were looked at. */
  readonly files: number;
  /** For each version that was asked about, its worst finding. */
  readonly verdicts: Partial<Record<SparkVersion, 'ok' | 'warning' | 'error'>>;
  /** Errors first. */
  readonly findings: readonly SparkFinding[];
}

/** Far more than any schema, and keeps a file of JSON data from being read whole. */
const MAX_SCHEMA_BYTES = 16 * 2 ** 20;

async function checkSchema(store: Store, { size }: StoredFile, findings: Findings): Promise<void> {
  const bytes = await store.read('', { start: 0, end: Math.min(size, MAX_SCHEMA_BYTES) }).catch((error) => {
    throw explain('input', `Cannot read ${store.location}`, error);
  });
  const { fields } = publishedArrow(parsePublished(bytes, store.location));
  findings.add(store.location, checkColumns(fields.map((field) => arrowColumn(field))));
}

async function checkData(store: Store, all: StoredFile[], checker: FileChecker, findings: Findings): Promise<void> {
  const isFile = all[0].path === '';
  findings.add(store.location, checkNamedPath(store.location, isFile));
  const tables = await findLoggedTables(store, all);
  for (const table of tables) findings.add(isFile ? store.location : table.location, [checkLoggedTable(table, all)]);
  // What is true of a folder of files, such as that their columns must agree, is not true of such a table.
  const rest = isFile ? all : all.filter(({ path }) => !tables.some(({ prefix }) => path.startsWith(prefix)));
  for (const { path } of rest.filter(isHiddenData)) findings.add(locate(store, path), [HIDDEN_DATA]);
  if (tables.length === 0 || rest.some(({ path }) => !isHidden(path))) await checker.check(rest);
}

/**
 * Tells what Spark will do with a Parquet file, a folder, each table of a dataset, or a `.json` schema in the form of
 * `schemas/`, on a disk or under `s3://`. It reads only footers. A file that is not Parquet, or is damaged, is a
 * finding and not an error, so the rest of a folder is still checked.
 */
export async function check(path: string, options: CheckOptions = {}): Promise<SparkCheck> {
  const { signal, onProgress } = options;
  const versions = targetVersions(options.spark);
  signal?.throwIfAborted();
  const store = await openStore(path);
  const all = await listAll(store);
  const found = new Findings(versions);
  const totalFiles = all.filter((file) => !isHidden(file.path)).length;
  const checker = new FileChecker(store, found, (files) => {
    signal?.throwIfAborted();
    onProgress?.({ files, totalFiles });
  });
  const isSchema = all[0].path === '' && /\.json$/i.test(path);
  await (isSchema ? checkSchema(store, all[0], found) : checkData(store, all, checker, found));

  const findings = found.list();
  const worst = (version: SparkVersion) => findings.find((one) => one.versions.includes(version))?.severity ?? 'ok';
  return {
    ok: findings[0]?.severity !== 'error',
    files: isSchema ? 1 : checker.files,
    verdicts: Object.fromEntries(versions.map((version) => [version, worst(version)])),
    findings,
  };
}
