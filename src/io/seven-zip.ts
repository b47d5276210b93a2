/** zstd, bzip2, xz and 7z, through 7-Zip on a worker thread. */
import { on } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { builtFile } from '../built.ts';
import { cutShort, Damage, damaged, encrypted } from './damage.ts';
import { spool } from './local-file.ts';
import type { ArchiveEvent } from './members.ts';
import type { Job, Message, Setup } from './seven-zip-worker.ts';
import { CHUNK_BYTES, isSeekable, type Source } from './source.ts';

/** The built file, also when this one runs from source. */
const WORKER = builtFile('io/seven-zip-worker.js');

const program = await WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve('7z-wasm/7zz.wasm')));

/** Threads that have done their job. Starting one costs more than unpacking a small file. */
const idle: (Setup & { readonly worker: Worker })[] = [];

/** The bytes of a compressed stream, over all its frames. */
export async function* decompress(type: string, source: Source): AsyncGenerator<Uint8Array> {
  let fault: Damage | undefined;
  for await (const message of run({ type }, (target) => source.read(target))) {
    if (message.kind === 'output') yield message.bytes;
    else if (message.kind === 'line') fault ??= faultIn(message.text);
    else if (!message.ok) throw fault ?? damaged(`not valid ${type}`);
  }
}

/** The files of an archive whose directory is at its end. From a pipe, that takes a temporary file. */
export async function* extract(type: string, source: Source): AsyncGenerator<ArchiveEvent> {
  const file = isSeekable(source) ? source : await spool(source);
  const readAt = (target: Uint8Array, position: number): Promise<number> => {
    file.seek(position);
    return file.read(target);
  };
  let isOpen = false;
  let fault: Damage | undefined;
  let isFaultReported = false;
  try {
    for await (const message of run({ type, size: file.size }, readAt)) {
      if (message.kind === 'output') {
        yield message.bytes;
        continue;
      }
      // "- " starts a file, and "T " one that an earlier fault has spoiled.
      const path = message.kind === 'line' ? /^[-T] (.*)$/s.exec(message.text)?.[1] : undefined;
      if (message.kind === 'line' && path === undefined) {
        fault ??= faultIn(message.text);
        continue;
      }
      if (isOpen) {
        yield { fault };
        isFaultReported ||= fault !== undefined;
        fault = undefined;
      }
      isOpen = path !== undefined;
      if (path !== undefined) yield path;
      if (message.kind === 'exit' && !message.ok && !isFaultReported) throw fault ?? damaged(`not valid ${type}`);
    }
  } finally {
    if (file !== source) await file.close();
  }
}

/** The fault that a line of 7-Zip's output reports, if any. An example is "ERROR: CRC Failed : name". */
function faultIn(line: string): Damage | undefined {
  const words = line.replace(/^ERROR: /, '').split(' : ')[0];
  if (words === 'Encrypted') return encrypted();
  if (/^Unexpected end/.test(words)) return cutShort();
  if (/^Can't allocate/.test(words)) return new Damage('needs more than 2 GB to unpack. Pipe it in from its own tool.');
  if (/^Unsupported/.test(words)) return new Damage('uses an unknown method. Pipe it in from its own tool.');
  const isFault = /^(Data Error|CRC Failed|Headers Error|There are some data after)/.test(words);
  return isFault ? damaged(words.toLowerCase()) : undefined;
}

async function* run(
  job: Job,
  read: (target: Uint8Array, position: number) => Promise<number>,
): AsyncGenerator<Exclude<Message, { kind: 'read' }>> {
  const thread = idle.pop() ?? startThread();
  const { worker, input, answer, backlog } = thread;
  let failure: unknown;
  let isDone = false;
  try {
    const messages = on(worker, 'message') as AsyncIterable<[Message]>;
    worker.postMessage(job);
    worker.ref();
    for await (const [message] of messages) {
      if (message.kind === 'read') {
        // A failed read is shown to 7-Zip as the end of the input, so that it flushes what it has unpacked. The failure
        // is thrown after that.
        let count = 0;
        try {
          if (!failure) count = await read(input.subarray(0, message.length), message.position);
        } catch (error) {
          failure = error;
        }
        Atomics.store(answer, 0, count);
        Atomics.notify(answer, 0);
        continue;
      }
      if (message.kind === 'output') {
        Atomics.sub(backlog, 0, message.bytes.length);
        Atomics.notify(backlog, 0);
      }
      isDone = message.kind === 'exit';
      // The thread keeps the process alive only while someone waits for it.
      worker.unref();
      if (isDone && failure) throw failure;
      yield message;
      if (isDone) break;
      worker.ref();
    }
  } finally {
    if (isDone) idle.push(thread);
    else await worker.terminate();
  }
}

function startThread(): (typeof idle)[number] {
  const setup: Setup = {
    program,
    input: new Uint8Array(new SharedArrayBuffer(CHUNK_BYTES)),
    answer: new Int32Array(new SharedArrayBuffer(4)),
    backlog: new Int32Array(new SharedArrayBuffer(4)),
  };
  return { ...setup, worker: new Worker(WORKER, { workerData: setup, execArgv: [] }) };
}
