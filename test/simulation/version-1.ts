/** Lays down a dataset as format version 1 left it, perhaps with commits that a kill has left unfinished. */
import { crc32 } from 'node:zlib';
import { datasetOptions } from '../../src/convert/fixed-options.ts';
import { settingsOf } from '../../src/convert/settings.ts';
import { sha256 } from '../../src/dataset/hash.ts';
import { putObject } from './bucket.ts';
import { fileOf, type Row } from './data-files.ts';
import { FORMAT, numberOf, tableOf, timeOf } from './format.ts';
import { HEAD_BYTES } from './logs.ts';
import { ROOT, world } from './world.ts';

/** That of a writer on another machine. */
export const OLD_STAGING = '_wakeline/tmp/old-1-writer';

interface Part {
  readonly path: string;
  readonly rows: readonly Row[];
}

const folderOf = ({ path }: Part) => path.slice(0, path.lastIndexOf('/'));
const pad = (number: number) => String(number).padStart(8, '0');

/** Gives the lines that it holds. */
export function writeVersion1(partition: 'day'[]): string[] {
  const { random, logs, disk, scheduler } = world;
  const options = datasetOptions(settingsOf({ partition }, 'dataset'));
  const placed: Part[] = [];
  let commits = 0;

  const commit = (id: string, sequence: number, parts: readonly Part[], rest: object, removes: string[] = []) => {
    const staging = `${OLD_STAGING}-${commits++}`;
    // Files were removed first, and then moved, one at a time.
    let steps = random.chance(0.7) ? Infinity : random.between(0, removes.length + parts.length - 1);
    for (const path of removes) if (steps-- > 0) disk.remove(`${ROOT}/${path}`);
    const listed = parts.map((part, index) => {
      const bytes = fileOf(part.rows);
      const isMoved = steps-- > 0;
      world.written.set(crc32(bytes), bytes);
      putObject(isMoved ? part.path : `${staging}/${index}.tmp`, bytes);
      if (isMoved) placed.push(part);
      const { path, rows } = part;
      return { path, table: path.split('/')[0], rows: rows.length, bytes: bytes.length, crc32: crc32(bytes) };
    });
    const json = JSON.stringify({ format_version: 1, id, sequence, options, staging, parts: listed, removes, ...rest });
    putObject(`_wakeline/commits/${id}.json`, Buffer.from(json));
    scheduler.note(`version 1 commits${steps < 0 ? ', and does not finish,' : ''} ${json}`);
    return steps >= 0;
  };

  const names = random.some(logs.names());
  const finished = names.map((name) => {
    const { bytes, lines, stamp } = logs.files.get(name) ?? { bytes: Buffer.alloc(0), lines: [], stamp: '' };
    const first = bytes.subarray(0, HEAD_BYTES);
    const id = sha256(name).slice(0, 16);
    const piece = {
      id: sha256(first).slice(0, 32),
      name,
      format: FORMAT.name,
      framing: 'lines',
      head: [first.length, sha256(first)],
      mark: [Math.max(0, bytes.length - 18), bytes.length, crc32(bytes.subarray(-18))],
      stamp,
      start: 0,
      blocks: [[bytes.length, crc32(bytes)]],
      next: { offset: bytes.length, replayFrom: bytes.length, state: {} },
    };
    const folders = new Map<string, Row[]>();
    for (const [index, raw] of lines.entries()) {
      const time = timeOf(raw) ?? 0;
      const day = partition.length > 0 ? `/date=${new Date(time / 1000).toISOString().slice(0, 10)}` : '';
      const row = { received_at: time, vehicle: numberOf(raw) % 3, input: name, input_offset: 9 * index, raw };
      if (tableOf(raw) !== 'rejects')
        folders.set(tableOf(raw) + day, [...(folders.get(tableOf(raw) + day) ?? []), row]);
    }
    const parts = [...folders].map(([folder, rows]) => ({
      path: `${folder}/part-${pad(1)}-${id}-00000.parquet`,
      rows,
    }));
    return commit(id, 1, parts, { pieces: [piece], finished: [{ name, stamp }] });
  });

  const merged = placed
    .filter((part) => folderOf(part) === folderOf(placed[0]))
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  if (finished.every(Boolean) && merged.length > 1) {
    const path = merged[0].path.replace('.parquet', `-${pad(2)}-00000.parquet`);
    const removes = merged.map((part) => part.path);
    commit('compacted', 2, [{ path, rows: merged.flatMap(({ rows }) => rows) }], { sorted: [] }, removes);
  }
  if (random.chance(0.3)) putObject(`${OLD_STAGING}-uncommitted/0.tmp`, fileOf([]));
  return names.flatMap((name) => logs.files.get(name)?.lines.filter((line) => tableOf(line) !== 'rejects') ?? []);
}
