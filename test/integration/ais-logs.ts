import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { from, sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

const SENTENCE = '!AIVDM,1,1,,B,15M67FC000G?ufbE`FepT@3n00Sa,0*5C';

/** A folder of gzipped AIS logs, in which every line has a time of its own. */
export function aisLogs(files, lines) {
  const folder = scratch();
  for (let file = 0; file < files; file++) {
    const text = Array.from({ length: lines }, (_, i) => `${SENTENCE},${1706702400 + file * lines + i}\n`).join('');
    writeFileSync(join(folder, `day ${file}.gz`), gzipSync(text));
  }
  return folder;
}

/** The positions of a dataset, wherever its inputs lay. */
export const positionsIn = (dataset) =>
  sql(`select * replace (parse_filename(input) as input) from ${from(dataset, 'ais_positions')} order by received_at`);
