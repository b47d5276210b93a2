import type { Compression, WriterName } from './choices.ts';
import type { Encoder } from './row-group.ts';

/** Loads an encoder, with only the codec and libraries that it needs. */
export async function loadEncoder(writer: WriterName, compression: Compression): Promise<Encoder> {
  if (writer === 'parquet-wasm') return (await import('./wasm-encoder.ts')).wasmEncoder(compression);
  return (await import('./direct/encoder.ts')).directEncoder(compression);
}
