/** The files that are made from the table declarations, the commands' help and the traffic generators. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { TABLES } from '../src/formats/registry.ts';
import { publishSchema } from '../src/tables/published.ts';
import { modesFixtures, sbsFixtures } from './adsb/fixtures.ts';
import { aisFixtures } from './ais/fixtures.ts';
import { aisstreamFixtures } from './archives/aisstream.ts';
import { CSV_FIXTURES } from './archives/csv-files.ts';
import { aircraftFixtures, traceFixtures } from './archives/readsb.ts';
import { commandReference } from './command-reference.ts';
import { f1Fixtures } from './f1/fixtures.ts';
import { referencePages } from './reference.ts';
import { rowTypes } from './row-types.ts';

export const ROOT = resolve(import.meta.dirname, '..');

const schemas = () =>
  Object.fromEntries(
    TABLES.map((table) => [`${table.name}.json`, `${JSON.stringify(publishSchema(table), null, 2)}\n`]),
  );

/** One line a folder. Nothing else may be in it. */
const FOLDERS: Record<string, () => Record<string, string | Uint8Array>> = {
  schemas,
  'docs/tables': referencePages,
  'fixtures/ais': aisFixtures,
  'fixtures/sbs': sbsFixtures,
  'fixtures/modes': modesFixtures,
  'fixtures/f1': f1Fixtures,
  'fixtures/aisstream': aisstreamFixtures,
  'fixtures/readsb-trace': traceFixtures,
  'fixtures/aircraft-json': aircraftFixtures,
  ...CSV_FIXTURES,
};

/** The content of each file, by its path from the project's root. */
export function generatedFiles(): Map<string, Buffer> {
  const files = Object.entries(FOLDERS).flatMap(([folder, make]) =>
    Object.entries(make()).map(([name, content]) => [`${folder}/${name}`, Buffer.from(content)] as const),
  );
  return new Map<string, Buffer>(files)
    .set('docs/commands.md', Buffer.from(commandReference()))
    .set('src/tables/row-types.ts', Buffer.from(rowTypes()));
}

/** The paths below `root` that are missing, differ from `files`, or are no longer made. */
export function staleFiles(files: ReadonlyMap<string, Buffer>, root = ROOT): string[] {
  const present = Object.keys(FOLDERS)
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`));
  const isFresh = (path: string) =>
    existsSync(join(root, path)) && files.get(path)?.equals(readFileSync(join(root, path)));
  return [...new Set([...files.keys(), ...present])].filter((path) => !isFresh(path));
}
