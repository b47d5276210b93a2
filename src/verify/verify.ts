import { readFile } from 'node:fs/promises';
import type { Schema } from 'apache-arrow';
import type { DataFile, Schemas } from '../dataset/commit.ts';
import { VERSION_1_FOLDER } from '../dataset/paths.ts';
import { explain, WakelineError } from '../errors.ts';
import { openStore } from '../io/open-store.ts';
import type { S3Options } from '../io/s3-options.ts';
import type { Store } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import { openParquet, type ParquetSource, preloaded } from '../parquet/reader.ts';
import type { PublishedSchema } from '../tables/published.ts';
import { parsePublished } from '../tables/published-arrow.ts';
import { checkContents, checkFooter, unreadable } from './contents.ts';
import { distinct, type Fault, type Finding } from './fault.ts';
import { checkSchema, tableOf } from './intended-schema.ts';
import { checkBytes, type Inventory, takeInventory } from './inventory.ts';
import { SharedSchema } from './shared-schema.ts';

/** What `verify` compares with, and how deep it looks. */
export interface VerifyOptions extends S3Options {
  /** The path of the intended schema, in the form of `schemas/<table>.json`. In a dataset, it is for its `table`. */
  readonly schema?: string;
  /** Decode every page, and check the statistics against the values. */
  readonly deep?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { readonly bytes: number; readonly totalBytes: number }) => void;
}

/** What `verify` found. */
export interface Verification {
  /** There is no fault. */
  readonly ok: boolean;
  /** How many files were looked at. */
  readonly files: number;
  /** The rows in those that could be opened. */
  readonly rows: number;
  readonly faults: readonly Fault[];
  /** What could not be checked, and why. */
  readonly notes: readonly string[];
}

/** One run over the files of a store. */
class Verifier {
  readonly faults: Fault[] = [];
  readonly tables = new Map<string | undefined, SharedSchema>();
  /** Counts of rows, and of the files that each note or closing check is about. */
  readonly counts = { rows: 0, given: 0, undeclared: 0, withoutChecksum: 0, inTableFolder: 0 };
  private readonly store: Store;
  private readonly given: PublishedSchema | undefined;
  private readonly deep: boolean;
  private readonly schemas: Schemas;
  /**
   * Caches the schemas that passed, with what they were compared to. Files with the same columns and keys share one
   * `Schema` object, so it is checked only once.
   */
  private readonly passedSchemas = new WeakMap<Schema, { given?: PublishedSchema; stored?: Schemas[string] }>();

  constructor(store: Store, given: PublishedSchema | undefined, deep: boolean, schemas: Schemas = {}) {
    this.schemas = schemas;
    this.store = store;
    this.given = given;
    this.deep = deep;
  }

  /** `step` is told what share of the file is done. */
  async check(file: Inventory['files'][number], step: (done: number) => void): Promise<void> {
    const name = locate(this.store, file.path);
    const findings: Finding[] = [];
    try {
      // In a deep check, decoding takes nearly all the time, so the checksum does not count as progress.
      const stepBytes = (done: number) => step(this.deep ? 0 : done);
      const { store } = this;
      const { path, size, part } = file;
      const source = await preloaded({ store, path, size });
      const whole = source.store === store ? undefined : await source.store.read(path);
      if (part)
        findings.push(...(await checkBytes(() => (whole ? [whole] : store.stream(path)), size, part, stepBytes)));
      if (findings[0]?.kind !== 'size') await this.checkParquet(source, part, findings, step);
    } catch (error) {
      findings.push(unreadable(error, name));
    }
    for (const finding of findings) this.faults.push({ file: name, ...finding });
  }

  private async checkParquet(
    source: ParquetSource,
    part: DataFile | undefined,
    findings: Finding[],
    step: (done: number) => void,
  ) {
    const { counts, deep } = this;
    const { path } = source;
    const reader = await openParquet(source);
    const table = tableOf(reader);
    counts.rows += reader.rows;
    if (path.startsWith(`${table}/`)) counts.inTableFolder++;
    if (part && part.rows !== reader.rows) {
      findings.push({ kind: 'rows', message: `has ${reader.rows} rows, but the manifest says ${part.rows}` });
    }
    if (part && part.table !== table) {
      findings.push({ kind: 'schema', message: `is not a file of ${part.table}, where the manifest has it` });
    }

    const given = path === '' || table === undefined || table === this.given?.table ? this.given : undefined;
    if (given) counts.given++;
    else if (!reader.written && table === undefined) counts.undeclared++;
    const stored = part && this.schemas[part.table];
    const fit = this.passedSchemas.get(reader.schema);
    const ofSchema = fit && fit.given === given && fit.stored === stored ? [] : checkSchema(reader, given, stored);
    if (ofSchema.length === 0) this.passedSchemas.set(reader.schema, { given, stored });
    findings.push(...ofSchema, ...(await checkFooter(reader, source, ofSchema.length === 0)));
    const shared = this.tables.get(table) ?? new SharedSchema();
    this.tables.set(table, shared);
    shared.add(reader.name, reader.schema);

    // The manifest's checksum already covers every byte, so the pages are looked at only in a deep check.
    if (part && !deep) return;
    const contents = await checkContents(reader, deep, step);
    findings.push(...contents.findings);
    if (!part && contents.withoutChecksum > 0) counts.withoutChecksum++;
  }
}

async function readSchemaFile(path: string): Promise<PublishedSchema> {
  const bytes = await readFile(path).catch((error) => {
    throw explain('input', `Cannot read the schema ${path}`, error);
  });
  return parsePublished(bytes, path);
}

function notesOf({ files, manifest }: Inventory, { undeclared, withoutChecksum }: Verifier['counts']): string[] {
  const isLone = files[0]?.path === '';
  const some = (count: number) => (isLone ? 'The file has' : count === 1 ? '1 file has' : `${count} files have`);
  return [
    manifest === 'none' && !isLone && 'The folder has no manifest, so a missing or extra file would go unseen.',
    undeclared > 0 && `${some(undeclared)} no intended schema to compare with. Give one with --schema.`,
    withoutChecksum > 0 && `${some(withoutChecksum)} pages without a checksum, in which a changed value may go unseen.`,
  ].filter((note) => typeof note === 'string');
}

/**
 * Checks that a Parquet file, a dataset or a folder of Parquet files reads back as it was meant to be written.
 * A fault is a result, not an error: one bad file does not keep the others from being checked.
 */
export async function verify(path: string, options: VerifyOptions = {}): Promise<Verification> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const given = options.schema === undefined ? undefined : await readSchemaFile(options.schema);
  const store = await openStore(path);
  const inventory = await takeInventory(store);
  const verifier = new Verifier(store, given, options.deep ?? false, inventory.schemas);

  const totalBytes = inventory.files.reduce((sum, { size }) => sum + size, 0);
  let doneBytes = 0;
  for (const file of inventory.files) {
    const step = (done: number) => {
      signal?.throwIfAborted();
      onProgress?.({ bytes: doneBytes + Math.floor(done * file.size), totalBytes });
    };
    await verifier.check(file, step);
    step(1);
    doneBytes += file.size;
  }

  const { counts, tables } = verifier;
  const faults = distinct([
    ...inventory.faults,
    ...verifier.faults,
    ...[...tables.values()].flatMap((one) => one.faults()),
  ]);
  if (inventory.manifest === 'none' && counts.inTableFolder > 0) {
    const message = "is missing, though the folder holds a dataset's tables. Copy it along with them.";
    faults.unshift({ file: locate(store, VERSION_1_FOLDER), kind: 'manifest', message });
  }
  if (given && counts.given === 0 && faults.length === 0) {
    const names = [...tables.keys()].join(', ');
    throw new WakelineError(
      'usage',
      `${options.schema} is for no table of ${path}. Set its "table" to one of: ${names}.`,
    );
  }
  const notes = notesOf(inventory, counts);
  return { ok: faults.length === 0, files: inventory.files.length, rows: counts.rows, faults, notes };
}
