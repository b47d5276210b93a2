/** `parquet/load-encoder.ts`, whose encoder here writes JSON. */
import { crc32 } from 'node:zlib';
import { encodeGroup } from '../data-files.ts';

export const loadEncoder = async () => (schema, batch) => {
  const bytes = encodeGroup(schema, batch);
  return { rows: batch.rows, bytes, crc32: crc32(bytes), meta: new Uint8Array(0) };
};
