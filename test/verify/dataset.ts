/** Writes a dataset in the manifest's form, so that tests can spoil it in ways that `convert` never would. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { Table } from 'apache-arrow';
import { createDecoder } from '../../src/index.ts';
import { scratch } from '../support/files.ts';
import { parquetOf } from './tables.ts';

/** A position report of MMSI 477553000, moored, and a line that is no AIS. */
const LINES = '!AIVDM,1,1,,B,177KQJ5000G?tO`K>RA1wUbN0TKH,0*5C\nnoise\n';

/** The Arrow tables of `copies` times those lines, by name. */
export function decoded(copies, options = {}) {
  const decoder = createDecoder({ format: 'ais', ...options });
  decoder.push(Buffer.from(LINES.repeat(copies)));
  decoder.end();
  return Object.fromEntries(decoder.take().map(({ table, batch }) => [table, new Table(batch)]));
}

export class Dataset {
  folder = scratch();
  commits = 0;

  at(path) {
    return join(this.folder, path);
  }

  bytes(path) {
    return readFileSync(this.at(path));
  }

  write(path, bytes) {
    mkdirSync(dirname(this.at(path)), { recursive: true });
    writeFileSync(this.at(path), bytes);
  }

  /** Commits Arrow tables, by their paths. `claims` overrides what the manifest says of each. */
  async commit(tables, { removes = [], claims = {} } = {}) {
    const parts = [];
    for (const [path, table] of Object.entries(tables)) {
      const bytes = await parquetOf(table);
      this.write(path, bytes);
      parts.push({
        path,
        table: path.split('/')[0],
        rows: table.numRows,
        bytes: bytes.length,
        crc32: crc32(bytes),
        ...claims,
      });
    }
    const id = String(++this.commits);
    const commit = { format_version: 1, id, sequence: this.commits, staging: `_wakeline/tmp/${id}`, parts, removes };
    this.write(`_wakeline/commits/${id}.json`, JSON.stringify(commit));
  }
}

export const [FIRST, SECOND, THIRD] = [1, 2, 3].map((n) => `ais_positions/part-${n}.parquet`);

/** Two commits: two and three positions, and two rejects. */
export async function smallDataset() {
  const dataset = new Dataset();
  await dataset.commit({ [FIRST]: decoded(2).ais_positions, 'rejects/part-1.parquet': decoded(2).rejects });
  await dataset.commit({ [SECOND]: decoded(3).ais_positions });
  return dataset;
}
