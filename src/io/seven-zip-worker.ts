/** Runs 7-Zip, built as WebAssembly, on a thread of its own. It sees no real file, only what the main thread hands it. */
import { createRequire } from 'node:module';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { SevenZipModule } from '7z-wasm';

export interface Setup {
  readonly program: WebAssembly.Module;
  /** The main thread puts the bytes that were asked for here, and then their count in `answer`. */
  readonly input: Uint8Array;
  readonly answer: Int32Array;
  /** How many bytes of output the main thread has not taken yet. */
  readonly backlog: Int32Array;
}

export interface Job {
  /** 7-Zip's name of the format. */
  readonly type: string;
  /** The size of an archive, which is read in any order. Without it, the input is a stream. */
  readonly size?: number;
}

export type Message =
  | { readonly kind: 'read'; readonly position: number; readonly length: number }
  | { readonly kind: 'output'; readonly bytes: Uint8Array }
  | { readonly kind: 'line'; readonly text: string }
  | { readonly kind: 'exit'; readonly ok: boolean };

/** The parts of Emscripten's file objects that its type declarations leave out. */
type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number, position: number) => number;
interface File {
  stream_ops: { read?: Transfer; write?: Transfer };
}

const BACKLOG_BYTES = 2 * 2 ** 20;
const UNANSWERED = -1;

const start: (options: object) => Promise<SevenZipModule> = createRequire(import.meta.url)('7z-wasm');
const { program, input, answer, backlog } = workerData as Setup;
const port = parentPort as MessagePort;
const send = (message: Message, transfer?: ArrayBuffer[]): void => port.postMessage(message, transfer);

const read: Transfer = (_stream, heap, offset, length, position) => {
  if (length === 0) return 0;
  Atomics.store(answer, 0, UNANSWERED);
  send({ kind: 'read', position, length: Math.min(length, input.length) });
  while (Atomics.load(answer, 0) === UNANSWERED) Atomics.wait(answer, 0, UNANSWERED);
  const count = Atomics.load(answer, 0);
  new Uint8Array(heap.buffer).set(input.subarray(0, count), offset);
  return count;
};

const write: Transfer = (_stream, heap, offset, length) => {
  const count = Math.min(length, input.length);
  const bytes = new Uint8Array(heap.buffer, offset, count).slice();
  Atomics.add(backlog, 0, count);
  send({ kind: 'output', bytes }, [bytes.buffer]);
  for (let now = Atomics.load(backlog, 0); now > BACKLOG_BYTES; now = Atomics.load(backlog, 0)) {
    Atomics.wait(backlog, 0, now);
  }
  return count;
};

port.on('message', async ({ type, size }: Job) => {
  const print = (text: string): void => send({ kind: 'line', text });
  // A new instance for each job, because running `main` twice leaks its stack.
  const { FS, callMain } = await start({
    print,
    printErr: print,
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) =>
      done(new WebAssembly.Instance(program, imports)),
  });
  const [stdin, stdout] = (FS as unknown as { streams: File[] }).streams;
  // With an archive as its input, all that 7-Zip wants from stdin is a password.
  const refuse = (): never => {
    print('ERROR: Encrypted');
    throw new Error('No password');
  };
  stdin.stream_ops = { read: size === undefined ? read : refuse };
  stdout.stream_ops = { write };
  FS.writeFile('/archive', '');
  const archive = FS.lookupPath('/archive').node as unknown as File;
  Object.assign(archive, { usedBytes: size, stream_ops: { ...archive.stream_ops, read } });

  // Extract to stdout, and name each file on stderr.
  const options = ['x', '-so', '-bb1', '-bso2', '-bsp0', '-ba', `-t${type}`];
  let ok = false;
  try {
    ok = Number(callMain([...options, size === undefined ? '-si' : '/archive'])) === 0;
  } catch {
    // This build cannot catch C++ exceptions, which 7-Zip throws on broken headers.
    print('ERROR: Headers Error');
  }
  send({ kind: 'exit', ok });
});
