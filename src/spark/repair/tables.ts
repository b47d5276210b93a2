/** Reads the schemas of all files in a folder before any is written, so that each table gets one common schema. */
import { type Data, DataType, type Field } from 'apache-arrow';
import { WakelineError } from '../../errors.ts';
import { tableFolderOf } from '../layout.ts';
import type { RepairJob } from './jobs.ts';
import { Plan } from './plan.ts';
import type { Settings } from './rewrite.ts';
import type { Source } from './source.ts';
import { childFields, type TableFile, type Unified, unify } from './unify.ts';

/** Undefined for a file that is not data or cannot be read. That is reported when its turn comes to be written. */
async function withSource<T>(job: RepairJob, use: (source: Source) => Promise<T> | T): Promise<T | undefined> {
  let source: Source | undefined;
  try {
    source = await job.open();
    return source && (await use(source));
  } catch (error) {
    if (error instanceof WakelineError && error.code === 'input') return undefined;
    throw error;
  } finally {
    await source?.close();
  }
}

/** Those of `fields`, at any depth, that have a value in the file. */
async function fieldsWithValues(source: Source, fields: readonly Field[], signal?: AbortSignal): Promise<Set<Field>> {
  const found = new Set<Field>();
  const visit = (field: Field, data: Data) => {
    if (data.nullCount === data.length) return;
    found.add(field);
    const arrays = DataType.isMap(field.type) ? data.children[0].children : data.children;
    for (const [i, child] of childFields(field.type).entries()) visit(child, arrays[i]);
  };
  for await (const { batches } of source.groups()) {
    signal?.throwIfAborted();
    for (const { data } of batches) for (const [i, field] of fields.entries()) visit(field, data.children[i]);
  }
  return found;
}

function describe(
  job: RepairJob,
  { name, columns, schema }: Source,
  settings: Settings,
  signal?: AbortSignal,
): TableFile {
  const fields = new Plan({ name, columns, fields: schema.fields }, settings).steps.map(({ field }) => field);
  let withValues: Promise<Set<Field> | undefined> | undefined;
  const hasValues = async (field: Field) => {
    withValues ??= withSource(job, (source) => fieldsWithValues(source, fields, signal));
    return (await withValues)?.has(field) ?? false;
  };
  return { name, columns, fields, hasValues };
}

/** The columns of each job's table, where that has several files. */
export async function unifyTables(
  jobs: readonly RepairJob[],
  settings: Settings,
  signal?: AbortSignal,
): Promise<Map<RepairJob, readonly Unified[]>> {
  const tables = new Map<string, RepairJob[]>();
  for (const job of jobs) {
    const folder = tableFolderOf(job.target);
    if (!tables.get(folder)?.push(job)) tables.set(folder, [job]);
  }
  const unified = new Map<RepairJob, readonly Unified[]>();
  for (const table of tables.values()) {
    if (table.length === 1) continue;
    const files: TableFile[] = [];
    for (const job of table) {
      signal?.throwIfAborted();
      const file = await withSource(job, (source) => describe(job, source, settings, signal));
      if (file) files.push(file);
    }
    const columns = await unify(files, settings.versions);
    for (const job of table) unified.set(job, columns);
  }
  return unified;
}
