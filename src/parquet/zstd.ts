/** Zstandard: a native build where npm had one for this platform, and else WebAssembly, which is slower. */
import { createRequire } from 'node:module';

type Compress = (bytes: Uint8Array) => Uint8Array;

/** Higher levels save a few percent of our pages, for much more time. */
const LEVEL = 1;

/** Declared here, since an optional package may be absent when this is compiled. */
interface NativeZstd {
  Encoder: new (level: number) => { encodeSync: Compress };
}

export function nativeZstd(): Compress | undefined {
  let native: NativeZstd;
  try {
    native = createRequire(import.meta.url)('@toondepauw/node-zstd');
  } catch {
    return undefined;
  }
  const encoder = new native.Encoder(LEVEL);
  return (bytes) => encoder.encodeSync(bytes);
}

/** The module is initialised only once, because after a second `init` its compressed output is corrupt. */
let ready: Promise<void> | undefined;

export async function loadZstdWasm() {
  const { init, compress, decompress } = await import('@bokuweb/zstd-wasm');
  ready ??= init();
  await ready;
  return { compress: (bytes: Uint8Array) => compress(bytes, LEVEL), decompress };
}
