/** Streams one input into Parquet that the chosen versions read. */
import { writeFile } from 'node:fs/promises';
import { Schema, Table } from 'apache-arrow';
import type { CompressionCodec } from 'hyparquet';
import { explain, messageOf, systemCode, throwIfShortage, WakelineError } from '../../errors.ts';
import type { AtomicFile } from '../../io/atomic-file.ts';
import { arrowFile } from '../../parquet/arrow-file.ts';
import type { Compression } from '../../parquet/choices.ts';
import { ARROW_SCHEMA_KEY } from '../../parquet/footer.ts';
import { openParquet, ParquetReader } from '../../parquet/reader.ts';
import { batchOf } from '../../parquet/restore-data.ts';
import { requireWithinLimit } from '../../parquet/unpacked-size.ts';
import { type ColumnAtPath, walk } from '../column.ts';
import { hasTrait, isRefused } from '../rules.ts';
import type { Versions } from '../versions.ts';
import type { Change } from './change.ts';
import { Conformer } from './conform.ts';
import { repairKeys } from './footer-keys.ts';
import { Plan } from './plan.ts';
import type { Source } from './source.ts';
import type { Unified } from './unify.ts';

export interface Settings {
  readonly versions: Versions;
  readonly allowLoss: boolean;
}

const KEPT_CODECS: Partial<Record<CompressionCodec, Compression>> = {
  UNCOMPRESSED: 'none',
  GZIP: 'gzip',
  ZSTD: 'zstd',
};

/** What the writer uses itself. */
const PLAIN_ENCODINGS = ['PLAIN', 'PLAIN_DICTIONARY', 'RLE_DICTIONARY'];

/** A file keeps its codec where it can. */
function storageChanges(columns: readonly ColumnAtPath[], versions: Versions): [Compression, Change[]] {
  const codecs = [...new Set(columns.flatMap(({ storage }) => [...(storage?.codecs ?? [])]))];
  const canKeep = codecs.length === 1 && !columns.some((column) => isRefused(column, 'zstd', versions));
  const kept = canKeep ? KEPT_CODECS[codecs[0]] : undefined;
  const replaced = kept ? [] : codecs.filter((codec) => codec !== 'SNAPPY');
  const encodings = columns.flatMap(({ path, storage }) =>
    [...(storage?.encodings ?? [])]
      .filter((from) => !PLAIN_ENCODINGS.includes(from))
      .map((from): Change => ({ kind: 'encoding', column: path, from, to: 'PLAIN or dictionary' })),
  );
  const decimals = columns
    .filter((column) => hasTrait(column, 'decimal-layout'))
    .map(
      ({ path, storage }): Change => ({
        kind: 'encoding',
        column: path,
        from: `${storage?.physical}`,
        to: 'the narrowest integer',
      }),
    );
  const recompressed = replaced.map((codec): Change => ({ kind: 'codec', from: codec.toLowerCase(), to: 'snappy' }));
  return [kept ?? 'snappy', [...recompressed, ...encodings, ...decimals]];
}

/** `check` sees only footers, so every page of the draft is decoded here. */
async function readBack({ draft, path }: AtomicFile, rows: number, signal?: AbortSignal): Promise<void> {
  try {
    let found = 0;
    const { source, footer } = await openParquet(draft);
    // Like Spark, this goes by the stored types. parquet-wasm cannot rebuild every Arrow dictionary that it writes.
    const keys = new Map([...footer.keys].filter(([key]) => key !== ARROW_SCHEMA_KEY));
    for await (const { numRows } of new ParquetReader(source, { ...footer, keys })) {
      found += numRows;
      signal?.throwIfAborted();
    }
    if (found !== rows) throw new Error(`it has ${found} rows of ${rows}`);
  } catch (error) {
    throwIfShortage(error);
    signal?.throwIfAborted();
    const message = `${path} does not read back: ${messageOf(error)}. Nothing was written.`;
    throw new WakelineError('verification', message, { cause: error });
  }
}

/**
 * Fills the draft of `target`, with the columns of `table` if the file is one of several. `step` is told the rows of
 * each row group, and the share of the input that is done.
 */
export async function rewrite(
  source: Source,
  target: AtomicFile,
  settings: Settings & { readonly table?: readonly Unified[]; readonly signal?: AbortSignal },
  step: (rows: number, done: number) => void,
): Promise<{ rows: number; changes: Change[] }> {
  const { name, columns } = source;
  const plan = new Plan({ name, columns, fields: source.schema.fields }, settings);
  const [compression, changes] = storageChanges(walk(columns), settings.versions);
  const conformer = new Conformer(name);
  const conformed = settings.table && conformer.columns(settings.table);
  plan.include(conformer.changes);
  const schema = new Schema(
    (conformed ?? plan.steps).map(({ field }) => field),
    new Map(source.schema.metadata),
  );
  let rows = 0;
  async function* rowGroups() {
    for await (const { batches, done } of source.groups()) {
      const repaired = batches.map(({ numRows, data }) => {
        const arrays = plan.steps.map(({ apply }, i) => apply(data.children[i]));
        return batchOf(schema, numRows, conformed?.map(({ make }) => make(arrays, numRows)) ?? arrays);
      });
      requireWithinLimit(repaired.reduce((sum, { data }) => sum + data.byteLength, 0));
      const table = new Table(schema, repaired);
      rows += table.numRows;
      step(table.numRows, done);
      yield table;
    }
    changes.push(...repairKeys(schema, plan, name));
  }
  await writeFile(target.draft, arrowFile(schema, rowGroups(), compression)).catch((error) => {
    const isOfDisk = typeof systemCode(error) === 'string';
    throw isOfDisk
      ? explain('output', `Cannot write ${target.path}`, error)
      : explain('input', `Cannot repair ${name}`, error);
  });
  await readBack(target, rows, settings.signal);
  return { rows, changes: [...plan.changes, ...changes] };
}
