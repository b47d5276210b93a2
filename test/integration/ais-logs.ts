import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { aisTrafficBytes } from '../../scripts/ais/traffic.ts';
import { from, sql } from '../support/duckdb.ts';
import { scratch } from '../support/files.ts';

/** A folder of gzipped AIS logs, in which every line is a position with a time of its own. */
export function aisLogs(files, lines) {
  const folder = scratch();
  for (let file = 0; file < files; file++) {
    const traffic = {
      seed: file,
      start: (1706702400 + file * lines) * 1000,
      rate: 1,
      vessels: 50,
      positionsOnly: true,
    };
    writeFileSync(join(folder, `day ${file}.gz`), gzipSync(aisTrafficBytes(lines, traffic)));
  }
  return folder;
}

/** The positions of a dataset, wherever its inputs lay. */
export const positionsIn = (dataset) =>
  sql(`select * replace (parse_filename(input) as input) from ${from(dataset, 'ais_positions')} order by received_at`);
