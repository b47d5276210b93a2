import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { cutShort, Damage, damaged } from './damage.ts';
import type { ArchiveEvent } from './members.ts';
import type { Source } from './source.ts';

const BLOCK_BYTES = 512;
const FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile']);

/** The files of a tar. Folders, links and devices hold no records, and are passed over. */
export async function* untar(source: Source): AsyncGenerator<ArchiveEvent> {
  const events: ArchiveEvent[] = [];
  let fault: Error | undefined;
  let file: ReadEntry | undefined;
  let isClosed = false;

  // A parser calls back before `write` returns, so nothing piles up in it.
  const newParser = (): Parser =>
    new Parser({ brotli: false, zstd: false })
      .on('entry', (entry: ReadEntry) => {
        isClosed = false;
        if (FILE_TYPES.has(entry.type)) {
          file = entry;
          events.push(entry.path);
          entry.on('data', (chunk) => events.push(chunk)).on('end', () => events.push({}));
        }
        entry.resume();
      })
      .on('ignoredEntry', ({ type, path }: ReadEntry) => {
        if (type === 'SparseFile') fault = new Damage(`holds the sparse file ${path}. Unpack it, and give the files.`);
      })
      .on('warn', (_code, message) => {
        fault = damaged(String(message));
      })
      .on('nullBlock', () => {
        isClosed = true;
      })
      // After the end marker the parser ignores all input, so a new one is needed for a tar that was appended to this
      // one.
      .on('eof', () => {
        parser = newParser();
      });
  let parser = newParser();

  // Only whole blocks are fed to the parser. It would hold back a partial block, and the last bytes of a cut tar would
  // be lost.
  while ((await source.peek(BLOCK_BYTES)).length === BLOCK_BYTES) {
    const chunk = await source.take(file?.blockRemain || BLOCK_BYTES);
    const whole = chunk.length - (chunk.length % BLOCK_BYTES);
    source.putBack(chunk.subarray(whole));
    parser.write(Buffer.from(chunk.buffer, chunk.byteOffset, whole));
    yield* events.splice(0);
    if (fault) throw fault;
  }
  const rest = await source.take();
  if (file?.remain) yield rest.subarray(0, file.remain);
  // This throws the failure, if one ended the source.
  await source.take();
  if (!isClosed) throw cutShort();
}
