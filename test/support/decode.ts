import { DataType } from 'apache-arrow';
import { createDecoder } from '../../src/formats/push-decoder.ts';

/** An Arrow record batch as plain objects, with int64 as numbers and timestamps in microseconds. */
export function rowsOf(batch) {
  const rows = Array.from({ length: batch.numRows }, () => ({}));
  batch.schema.fields.forEach((field, index) => {
    const vector = batch.getChildAt(index);
    const isTime = DataType.isTimestamp(field.type);
    rows.forEach((row, i) => {
      const value = isTime && vector.isValid(i) ? vector.data[0].values[i] : vector.get(i);
      row[field.name] = typeof value === 'bigint' ? Number(value) : value;
    });
  });
  return rows;
}

/** Decodes text or bytes, pushed `piece` bytes at a time, into `{ counts, tables: { name: rows } }`. */
export function decode(input, { piece = Infinity, ...options } = {}) {
  const bytes = typeof input === 'string' ? Buffer.from(input) : input;
  const decoder = createDecoder(options);
  for (let at = 0; at < bytes.length; at += piece) decoder.push(bytes.subarray(at, at + piece));
  decoder.end();
  const tables = Object.fromEntries(decoder.take().map(({ table, batch }) => [table, rowsOf(batch)]));
  return { counts: decoder.counts, tables };
}
