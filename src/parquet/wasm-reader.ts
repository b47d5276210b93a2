/** Decodes Parquet that is in memory, through parquet-wasm. */

import { MessageReader, Schema, type Table, tableFromIPC } from 'apache-arrow';
import { throwIfShortage } from '../errors.ts';
import { withWasm } from './wasm.ts';
import { markWideIntegers, retypeWideIntegers } from './wide-integers.ts';

const call = (withWasm<Uint8Array>).bind(undefined, 'the bytes are damaged, or too large to decode at once');

const schemaIn = (ipc: Uint8Array): Schema => new MessageReader(ipc).readSchema() ?? new Schema();

/** The Arrow schema of a Parquet file in memory. */
export const decodeSchema = (file: Uint8Array): Schema =>
  schemaIn(call((wasm) => wasm.readSchema(file).intoIPCStream()));

/** Throws unless parquet-wasm takes this footer. */
export function parseFooter(footer: Uint8Array): void {
  call((wasm) => {
    wasm.readSchema(footer).free();
    return footer;
  });
}

/** The schema in an `ARROW:schema` value, unless that is damaged or has a type that apache-arrow lacks. */
export function parseArrowSchema(base64: string): Schema | undefined {
  const ipc = Buffer.from(base64, 'base64');
  try {
    // The message's length follows a marker of -1, which older writers leave out.
    const start = ipc.readInt32LE(0) === -1 ? 8 : 4;
    if (ipc.readUInt32LE(start - 4) > ipc.length) return undefined;
    const wideIntegers = retypeWideIntegers(ipc.subarray(start));
    // parquet-wasm goes first because it checks the FlatBuffer. apache-arrow would follow a damaged length for minutes.
    const schema = schemaIn(call((wasm) => wasm.Table.fromIPCStream(ipc).intoIPCStream()));
    markWideIntegers(schema.fields, wideIntegers);
    return schema;
  } catch (error) {
    throwIfShortage(error);
    return undefined;
  }
}

/** The first `rows` rows of a Parquet file in memory, as one record batch. */
export const decodeRows = (file: Uint8Array, rows: number): Table =>
  tableFromIPC(call((wasm) => wasm.readParquet(file, { limit: rows, batchSize: rows }).intoIPCStream()));
