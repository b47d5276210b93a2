/**
 * parquet-wasm's synchronous readers. Its asynchronous ones are not used: a panic in one of those is an
 * uncaught exception and a promise that never settles.
 */
import { createRequire } from 'node:module';
import { MessageReader, Schema, type Table, tableFromIPC } from 'apache-arrow';
import type * as ParquetWasm from 'parquet-wasm';

let instance: typeof ParquetWasm | undefined;

/** An instance that nothing else holds, so that it can be thrown away. */
function instantiate(): typeof ParquetWasm {
  const require = createRequire(import.meta.url);
  const path = require.resolve('parquet-wasm');
  const shared = require.cache[path];
  delete require.cache[path];
  try {
    return require(path);
  } finally {
    if (shared) require.cache[path] = shared;
    else delete require.cache[path];
  }
}

function call(work: (wasm: typeof ParquetWasm) => Uint8Array): Uint8Array {
  instance ??= instantiate();
  try {
    return work(instance);
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // A panic does not unwind, so the instance's stack and heap stay as they were at that moment.
    instance = undefined;
    throw new Error('the bytes are damaged, or too large to decode at once', { cause: error });
  }
}

const schemaIn = (ipc: Uint8Array): Schema => new MessageReader(ipc).readSchema() ?? new Schema();

/** The Arrow schema of a Parquet file in memory. */
export const decodeSchema = (file: Uint8Array): Schema =>
  schemaIn(call((wasm) => wasm.readSchema(file).intoIPCStream()));

/** The schema in an `ARROW:schema` value, unless that is damaged or has a type that apache-arrow lacks. */
export function parseArrowSchema(base64: string): Schema | undefined {
  const ipc = Buffer.from(base64, 'base64');
  try {
    // The message's length follows a marker of -1, which older writers leave out.
    if (ipc.readUInt32LE(ipc.readInt32LE(0) === -1 ? 4 : 0) > ipc.length) return undefined;
    // parquet-wasm goes first because it checks the FlatBuffer. apache-arrow would follow a damaged length for minutes.
    return schemaIn(call((wasm) => wasm.Table.fromIPCStream(ipc).intoIPCStream()));
  } catch {
    return undefined;
  }
}

/** The first `rows` rows of a Parquet file in memory, as one record batch. */
export const decodeRows = (file: Uint8Array, rows: number): Table =>
  tableFromIPC(call((wasm) => wasm.readParquet(file, { limit: rows, batchSize: rows }).intoIPCStream()));
