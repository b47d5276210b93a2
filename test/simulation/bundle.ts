/**
 * Builds the simulation: the real source, with a stand-in for each module that touches the outside world, and with
 * some limits turned into variables so that a history of a few records passes them.
 */
import { mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'rolldown';
import type { runHistory } from './history.ts';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const source = (path: string) => here(`../../src/${path}`);

const STAND_INS = new Map([
  ['node:fs', 'fs'],
  ['node:fs/promises', 'fs'],
  ['node:crypto', 'crypto'],
  [source('dataset/old-files.ts'), 'old-files'],
  [source('dataset/writer.ts'), 'writer'],
  [source('formats/registry.ts'), 'registry'],
  [source('io/open-store.ts'), 'open-store'],
  [source('kernel/load.ts'), 'load-kernel'],
  [source('parquet/load-encoder.ts'), 'row-group'],
  [source('convert/default-threads.ts'), 'default-threads'],
  [source('convert/input/datasets.ts'), 'find-inputs'],
  [source('convert/workers.ts'), 'workers'],
]);

/** Each of these constants is read from the `limits` of the process that is running. */
const LIMITS = new Map([
  [source('dataset/dataset.ts'), 'CHECKPOINT_EVERY'],
  [source('dataset/input-index.ts'), 'SEGMENTS_KEPT'],
  [source('dataset/log.ts'), 'COMMITS_PER_FOLDER'],
  [source('compact/plan.ts'), 'MAX_MERGED_FILES'],
  [source('convert/input/fingerprint.ts'), 'HEAD_BYTES'],
  [source('convert/pass.ts'), 'JOB_BYTES'],
]);

const require = createRequire(import.meta.url);

const simulated: Plugin = {
  name: 'simulated',
  resolveId(name, importer) {
    if (!importer) return undefined;
    const isRelative = name.startsWith('.');
    const standIn = STAND_INS.get(isRelative ? resolve(dirname(importer), name) : name);
    if (standIn) return here(`stand-ins/${standIn}.ts`);
    return isRelative ? undefined : { id: require.resolve(name), external: true };
  },
  transform(code, path) {
    const limit = LIMITS.get(path);
    if (!limit) return undefined;
    const rest = code.replace(new RegExp(`^const ${limit} = .*$`, 'm'), '');
    if (rest === code) throw new Error(`${path} no longer declares ${limit}`);
    return rest.replaceAll(new RegExp(`\\b${limit}\\b`, 'g'), `globalThis.limits.${limit}`);
  },
};

export async function loadSimulation(): Promise<typeof runHistory> {
  const folder = await mkdtemp(join(tmpdir(), 'wakeline-simulation-'));
  const file = join(folder, 'simulation.cjs');
  try {
    const output = { file, format: 'cjs', codeSplitting: false, dynamicImportInCjs: false } as const;
    // Only `--verify deep` loads it, and with it all of the Parquet reader.
    const external = /read-back\.ts$/;
    await build({ input: here('history.ts'), platform: 'node', plugins: [simulated], external, output });
    return require(file).runHistory;
  } finally {
    await rm(folder, { recursive: true });
  }
}
