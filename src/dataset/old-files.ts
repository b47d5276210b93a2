/** Reads from the files of format version 1 what its manifest did not record. */
import { mapAhead } from '../concurrency.ts';
import { WakelineError } from '../errors.ts';
import type { Store } from '../io/store.ts';
import { openParquet, type ParquetReader } from '../parquet/reader.ts';
import { spellType } from '../tables/type-spelling.ts';
import type { DataFile, Schemas, StoredColumn } from './commit.ts';
import { type NamedRun, provenanceByName } from './provenance.ts';
import { joinTimes, NO_TIMES, type TimeRange } from './times.ts';

/** Returns the files with their time ranges and, where possible, their provenance runs, and their tables' schemas. */
export type DescribeFiles = (
  store: Store,
  files: readonly DataFile[],
) => Promise<{ added: DataFile[]; schemas: Schemas }>;

const FILES_AT_ONCE = 8;

function timesOf(reader: ParquetReader): TimeRange | undefined {
  let times = NO_TIMES;
  for (const group of reader.footer.metadata.row_groups.keys()) {
    const {
      min_value: least,
      max_value: most,
      null_count: nulls,
    } = reader.chunkOf(group, 'received_at')?.statistics ?? {};
    if (nulls === undefined) return undefined;
    const [first, last] = [least, most].map((bound) => (bound === undefined ? null : Number(bound)));
    times = joinTimes(times, { first, last, undated: Number(nulls) });
  }
  return times;
}

async function namedRuns(reader: ParquetReader): Promise<NamedRun[]> {
  const runs: { name: string; rows: number }[] = [];
  for (let group = 0; group < reader.rowGroups; group++) {
    const column = (await reader.readRowGroup(group, { columns: ['input'] })).getChild('input');
    for (const { values, length, dictionary } of column?.data ?? []) {
      const names: string[] = [];
      for (let row = 0; row < length; row++) {
        names[values[row]] ??= dictionary?.get(values[row]);
        if (runs.at(-1)?.name !== names[values[row]]) runs.push({ name: names[values[row]], rows: 0 });
        runs[runs.length - 1].rows++;
      }
    }
  }
  return runs;
}

async function describeFile(store: Store, file: DataFile): Promise<[DataFile, StoredColumn[]?]> {
  const { inputs, names = [], rows, sorted } = file;
  try {
    const reader = await openParquet({ store, path: file.path, size: file.bytes });
    const ids = (name: string) => inputs.filter((_, index) => names[index] === name);
    const runs = names.length === 1 ? [{ name: names[0], rows }] : sorted === undefined && (await namedRuns(reader));
    const provenance = runs && names.length > 0 ? { names: undefined, ...provenanceByName(runs, ids) } : {};
    const columns = reader.schema.fields.map(({ name, type, nullable }) => ({ name, type: spellType(type), nullable }));
    return [{ ...file, ...provenance, times: timesOf(reader) }, columns];
  } catch (error) {
    // A missing or damaged file is for `verify` to report. It must not stop the rest of the dataset from being used.
    if (error instanceof WakelineError && error.code === 'input') return [file];
    throw error;
  }
}

export const describeFiles: DescribeFiles = async (store, files) => {
  const added: DataFile[] = [];
  const schemas: Record<string, StoredColumn[]> = {};
  for await (const [, [file, columns]] of mapAhead(files, FILES_AT_ONCE, (one) => describeFile(store, one))) {
    added.push(file);
    if (columns) schemas[file.table] ??= columns;
  }
  return { added, schemas };
};
