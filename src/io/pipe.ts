/** Inputs that can keep a reader waiting: stdin, named pipes and serial ports. */
import { closeSync, constants, openSync, type Stats } from 'node:fs';
import { addAbortSignal, type Readable } from 'node:stream';
import { ChunkSource } from './source.ts';

/** A stream whose waiting ends when it is closed, or at the signal. */
export class StreamSource extends ChunkSource {
  private readonly stream: Readable;

  constructor(stream: Readable, signal: AbortSignal | undefined) {
    super(signal ? addAbortSignal(signal, stream) : stream);
    this.stream = stream;
  }

  override async close(): Promise<void> {
    this.stream.destroy();
  }
}

/**
 * Opens a named pipe or a terminal so that the event loop does the waiting. Opened as a file, it would block a thread
 * that nothing can interrupt. Gives `undefined` for anything else.
 */
export async function openPipe(path: string, stats: Stats, signal?: AbortSignal): Promise<StreamSource | undefined> {
  // Linux reports a pipe's end only once a writer has come and gone. Other systems do not promise that.
  if (process.platform !== 'linux' || !(stats.isFIFO() || stats.isCharacterDevice())) return undefined;
  const [{ Socket }, { isatty, ReadStream }] = await Promise.all([import('node:net'), import('node:tty')]);
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOCTTY);
  if (stats.isFIFO()) return new StreamSource(new Socket({ fd, writable: false }), signal);
  if (isatty(fd)) return new StreamSource(new ReadStream(fd), signal);
  closeSync(fd);
  return undefined;
}
