/** Finds the files to verify, and holds a dataset's files against its manifest. */
import { crc32 } from 'node:zlib';
import { COMMITS_FOLDER, type Commit, type Part } from '../dataset/commit.ts';
import { readCommits } from '../dataset/manifest.ts';
import { listAll, looseFiles, survey } from '../dataset/survey.ts';
import { explain, messageOf, WakelineError } from '../errors.ts';
import type { Store, StoredFile } from '../io/store.ts';
import { locate } from '../parquet/footer-reader.ts';
import type { Fault, FaultKind, Finding } from './fault.ts';

export interface Inventory {
  /** The files that are there, each with its entry in the manifest if there is one. */
  readonly files: readonly (StoredFile & { readonly part?: Part })[];
  readonly faults: readonly Fault[];
  readonly manifest: 'read' | 'damaged' | 'none';
}

const RUN_AGAIN = 'A job is still running, or was stopped: run the same command again.';

async function againstManifest(store: Store, commits: readonly Commit[]): Promise<Inventory> {
  const stored = await listAll(store);
  let found = survey(commits, stored);
  if (found.extra.length > 0) {
    // A job that is running commits before its files appear, so a file that is new since the first look is listed now.
    found = { ...found, extra: survey(await readCommits(store), stored).extra };
  }
  const fault = (kind: FaultKind, path: string, message: string) => ({ file: locate(store, path), kind, message });
  const absent = found.listed.filter(({ file }) => !file);
  const faults = [
    ...absent.map(({ part, staged }) =>
      staged
        ? fault('unfinished', part.path, `is unfinished: it is written, but not yet in its place. ${RUN_AGAIN}`)
        : fault('missing', part.path, `is missing: the manifest lists it with ${part.rows} rows.`),
    ),
    ...found.replaced.map(({ path }) =>
      fault('unfinished', path, `is replaced but not yet removed, so readers see its rows twice. ${RUN_AGAIN}`),
    ),
    ...found.extra.map(({ path }) =>
      fault('extra', path, 'is extra: the manifest does not list it. Move it elsewhere.'),
    ),
  ];
  return { files: found.listed.flatMap(({ file, part }) => (file ? { ...file, part } : [])), faults, manifest: 'read' };
}

export async function takeInventory(store: Store): Promise<Inventory> {
  const faults: Fault[] = [];
  const commits = await readCommits(store).catch((error) => {
    if (!(error instanceof WakelineError)) throw explain('input', `Cannot read ${store.location}`, error);
    faults.push({ file: locate(store, COMMITS_FOLDER), kind: 'manifest', message: messageOf(error) });
    return [];
  });
  if (commits.length > 0) return againstManifest(store, commits);
  const files = looseFiles(await listAll(store));
  if (files.length + faults.length === 0) throw new WakelineError('input', `${store.location} holds no Parquet file.`);
  return { files, faults, manifest: faults.length > 0 ? 'damaged' : 'none' };
}

/** Compares a file's bytes with its entry in the manifest. `step` is told what share of them is read. */
export async function checkBytes(
  store: Store,
  size: number,
  part: Part,
  step: (done: number) => void,
): Promise<Finding[]> {
  if (size !== part.bytes) {
    const how = size < part.bytes ? 'is cut' : 'has grown';
    return [{ kind: 'size', message: `${how}: it has ${size} bytes, but the manifest says ${part.bytes}` }];
  }
  let [sum, read] = [0, 0];
  try {
    for await (const bytes of store.stream(part.path)) {
      sum = crc32(bytes, sum);
      read += bytes.length;
      step(read / size);
    }
  } catch (error) {
    throw explain('input', `Cannot read ${locate(store, part.path)}`, error);
  }
  const message = `has changed since it was written: its CRC-32 is ${sum}, but the manifest says ${part.crc32}`;
  return sum === part.crc32 ? [] : [{ kind: 'checksum', message }];
}
