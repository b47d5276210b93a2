/** Deflate and gzip through Node's zlib, which works on other threads. */
import { createGunzip, createInflateRaw, type Gunzip, gunzipSync } from 'node:zlib';
import { messageOf, systemCode, throwIfShortage } from '../errors.ts';
import { cutShort, damaged } from './damage.ts';
import { CHUNK_BYTES, isSeekable, type Source } from './source.ts';

/**
 * When zlib meets damage, Node drops the output of that whole call. To save those last good bytes, the stream is
 * inflated again: at full speed up to where the failed call began, and from there in smaller steps of these sizes.
 */
const STEPS = [CHUNK_BYTES, 512, 1];
/** How much of a pipe's input is kept in memory, so that it can be inflated again. */
const KEPT_BYTES = 4 * CHUNK_BYTES;
/** More than logs usually shrink by. It sizes the output buffer of a small file. */
const USUAL_RATIO = 6;

/** Every member of a gzip file. Zeros between and after them, as tapes and crashes leave, are passed over. */
export async function* gunzip(source: Source): AsyncGenerator<Uint8Array> {
  do yield* inflate(source, createGunzip);
  while (await skipZeros(source));
}

/** A gzip file within both sizes is inflated in one call, which costs less than setting up a stream. */
const SMALL = { packed: CHUNK_BYTES / 2, inflated: 8 * CHUNK_BYTES };

/**
 * Inflates a small, undamaged gzip file in one call. For any other, returns undefined and leaves it unread for
 * `gunzip`.
 */
export async function gunzipSmall(source: Source): Promise<Uint8Array | undefined> {
  if (isSeekable(source) && source.size > SMALL.packed) return undefined;
  const packed = await source.peek(SMALL.packed + 1);
  if (packed.length > SMALL.packed) return undefined;
  try {
    // The last four bytes are the size of the last member. With one byte to spare, zlib needs no second buffer.
    const chunkSize = Math.max(64, Math.min(packed.readUInt32LE(packed.length - 4), SMALL.inflated) + 1);
    const options = { chunkSize, maxOutputLength: SMALL.inflated, info: true };
    const { buffer, engine } = gunzipSync(packed, options) as unknown as { buffer: Buffer; engine: Gunzip };
    if (engine.bytesWritten < packed.length) return undefined;
    await source.take(packed.length);
    return buffer;
  } catch {
    return undefined;
  }
}

/** One deflate stream, leaving `source` just after it. */
export const inflateRaw = (source: Source, size?: number): AsyncGenerator<Uint8Array> =>
  inflate(source, createInflateRaw, size);

/** Skips zero bytes, and returns whether anything follows them. */
async function skipZeros(source: Source): Promise<boolean> {
  for (let chunk = await source.take(); chunk.length > 0; chunk = await source.take()) {
    const at = chunk.findIndex((byte) => byte !== 0);
    if (at < 0) continue;
    source.putBack(chunk.subarray(at));
    return true;
  }
  return false;
}

async function* inflate(source: Source, create: typeof createGunzip, size?: number): AsyncGenerator<Uint8Array> {
  const start = source.position;
  const expected = size ?? (isSeekable(source) ? (source.size - start) * USUAL_RATIO : CHUNK_BYTES);
  const chunkSize = Math.min(CHUNK_BYTES, Math.max(expected, 0) + 4096);
  let given = 0;
  let goodUntil = start;

  for (const step of STEPS) {
    const zlib = create({ chunkSize });
    const kept: Uint8Array[] = [];
    const next = async (): Promise<Uint8Array> => {
      const chunk = await source.take(source.position < goodUntil ? goodUntil - source.position : step);
      if (source.position - start <= KEPT_BYTES) kept.push(chunk);
      return chunk;
    };
    let made = 0;
    try {
      for await (const chunk of drive(zlib, next, source)) {
        made += chunk.length;
        if (made <= given) continue;
        const fresh = chunk.subarray(chunk.length - (made - given));
        given = made;
        yield fresh;
      }
      return;
    } catch (error) {
      if (error !== zlib.errored) throw error;
      throwIfShortage(error);
      if (systemCode(error) === 'Z_BUF_ERROR') throw cutShort();
      const isKept = source.position - start <= KEPT_BYTES;
      if (step === 1 || !(isKept || isSeekable(source))) throw damaged(messageOf(error));
      goodUntil = start + zlib.bytesWritten;
      if (isKept) for (const chunk of kept.reverse()) source.putBack(chunk);
      else if (isSeekable(source)) source.seek(start);
    } finally {
      zlib.destroy();
    }
  }
}

/** Feeds zlib one chunk at a time until its stream ends, and puts back what it did not use. */
async function* drive(zlib: Gunzip, next: () => Promise<Uint8Array>, source: Source): AsyncGenerator<Uint8Array> {
  let wake = (): void => {};
  for (const event of ['readable', 'end', 'error']) zlib.on(event, () => wake());
  let input: Uint8Array = new Uint8Array(0);
  let fed = 0;
  let busy = false;

  for (;;) {
    const output: Uint8Array | null = zlib.read();
    if (output) yield output;
    else if (zlib.errored) throw zlib.errored;
    else if (zlib.readableEnded || (!busy && zlib.bytesWritten < fed)) break;
    else if (busy) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    } else {
      input = await next();
      fed += input.length;
      busy = true;
      if (input.length === 0) zlib.end();
      else {
        zlib.write(input, () => {
          busy = false;
          wake();
        });
      }
    }
  }
  source.putBack(input.subarray(input.length - (fed - zlib.bytesWritten)));
}
