/** Finds the files to verify, and holds a dataset's files against its manifest. */
import { crc32 } from 'node:zlib';
import { auditLog } from '../dataset/audit.ts';
import type { DataFile, Schemas } from '../dataset/commit.ts';
import { Dataset } from '../dataset/dataset.ts';
import { LOG_FOLDER, META_FOLDER, VERSION_1_FOLDER } from '../dataset/paths.ts';
import { listAll, looseFiles, survey } from '../dataset/survey.ts';
import { messageOf, throwIfShortage, WakelineError } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { plural } from '../number-text.ts';
import { locate } from '../parquet/footer-reader.ts';
import type { Fault, FaultKind, Finding } from './fault.ts';

export interface Inventory {
  /** The files that are there, each with its entry in the manifest if there is one. */
  readonly files: readonly (StoredFile & { readonly part?: DataFile })[];
  readonly faults: readonly Fault[];
  readonly schemas?: Schemas;
  readonly manifest: 'read' | 'damaged' | 'none';
}

const ACCEPT =
  'Restore it, or accept the loss with "wakeline remove --missing". To convert its input again, use "remove --input".';
const RUN_AGAIN = 'A job is still running, or was stopped: run the same command again.';

async function againstManifest(dataset: Dataset): Promise<Inventory> {
  const { store, snapshot } = dataset;
  const found = await survey(dataset, true);
  // A job that is running commits before its files appear, so a file that is new since the first look is listed now.
  const later = found.extra.length > 0 ? (await Dataset.open(store)).snapshot : snapshot;
  const fault = (kind: FaultKind, path: string, message: string) => ({ file: locate(store, path), kind, message });
  const absent = found.listed.filter(({ stored }) => !stored);
  const { damage, overlaps } = await auditLog(dataset);
  const faults = [
    ...damage.map((message) => fault('manifest', LOG_FOLDER, message)),
    ...overlaps.map(({ name, start, end }) => {
      const remedy = `Take it out with "wakeline remove ${store.location} --input ${name}", and convert it again.`;
      return fault('overlap', '', `holds bytes ${start} to ${end} of ${name} twice. ${remedy}`);
    }),
    ...absent.map(({ file: { path, rows }, staged }) =>
      staged
        ? fault('unfinished', path, `is unfinished: it is written, but not yet in its place. ${RUN_AGAIN}`)
        : fault('missing', path, `is missing: the manifest lists it with ${plural(rows, 'row')}. ${ACCEPT}`),
    ),
    ...found.replaced.map(({ path }) =>
      fault('unfinished', path, `is replaced but not yet removed, so readers see its rows twice. ${RUN_AGAIN}`),
    ),
    ...found.extra
      .filter(({ path }) => !later.files.has(path))
      .map(({ path }) => fault('extra', path, 'is extra: the manifest does not list it. Move it elsewhere.')),
  ];
  const files = found.listed.flatMap(({ file: part, stored }) => (stored ? { ...stored, part } : []));
  return { files, faults, schemas: snapshot.schemas, manifest: 'read' };
}

export async function takeInventory(store: Store): Promise<Inventory> {
  const faults: Fault[] = [];
  const dataset = await Dataset.open(store).catch((error) => {
    throwIfShortage(error);
    const message = messageOf(error);
    if (!(error instanceof WakelineError) || !message.includes(META_FOLDER)) throw error;
    const folder = message.includes(VERSION_1_FOLDER) ? VERSION_1_FOLDER : LOG_FOLDER;
    faults.push({ file: locate(store, folder), kind: 'manifest', message });
  });
  if (dataset?.exists) return againstManifest(dataset);
  const files = looseFiles(await listAll(store));
  if (files.length + faults.length === 0)
    throw new WakelineError(
      'input',
      `${store.location} holds no Parquet file. Name a dataset, a Parquet file or a folder of them.`,
    );
  return { files, faults, manifest: faults.length > 0 ? 'damaged' : 'none' };
}

/** Compares a file's bytes with its entry in the manifest. `step` is told what share of them is read. */
export async function checkBytes(
  chunks: () => AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  size: number,
  part: DataFile,
  step: (done: number) => void,
): Promise<Finding[]> {
  if (size !== part.bytes) {
    const how = size < part.bytes ? 'is cut' : 'has grown';
    return [{ kind: 'size', message: `${how}: it has ${size} bytes, but the manifest says ${part.bytes}` }];
  }
  let [sum, read] = [0, 0];
  for await (const bytes of chunks()) {
    sum = crc32(bytes, sum);
    read += bytes.length;
    step(read / size);
  }
  const message = `has changed since it was written: its CRC-32 is ${sum}, but the manifest says ${part.crc32}`;
  return sum === part.crc32 ? [] : [{ kind: 'checksum', message }];
}
