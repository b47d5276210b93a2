/** Closes the segments that a capture left open when it was killed, or when its disk was full. */
import { type FileHandle, open } from 'node:fs/promises';
import { explain, WakelineError } from '../errors.ts';
import { PROBE_BYTES } from '../formats/format.ts';
import type { FeedProgress, JournalFolder } from './folder.ts';
import { encodeMark, FLAG, FrameReader, MAX_FRAME_BYTES } from './frames.ts';
import { readHeader } from './header.ts';
import { Positions } from './positions.ts';

const WINDOW_BYTES = 4 * MAX_FRAME_BYTES;

export async function recover(folder: JournalFolder, log: (message: string) => void): Promise<void> {
  try {
    await closeAll(folder, log);
  } catch (error) {
    throw explain('output', `Cannot recover the journal ${folder.path}`, error);
  }
}

async function closeAll(folder: JournalFolder, log: (message: string) => void): Promise<void> {
  const paths = await folder.list('open');
  for (const [index, path] of paths.entries()) {
    const start = await headerOf(path);
    // The header is damaged. Close the segment as it is, and the conversion will report the damage.
    if (!start) {
      await folder.seal(path);
      continue;
    }
    const { input, offset, lookback = 0 } = start.header;
    const next = index + 1 < paths.length ? await headerOf(paths[index + 1]) : undefined;
    const isContinued = next?.header.lookback !== undefined;
    const { reached, torn } = await trim(path, start.end + lookback, { ...folder.reached(input), offset }, isContinued);
    await folder.seal(path, { name: input, reached });
    log(`Recovered ${path}${torn > 0 ? `, without ${torn} bytes of a write that never finished` : ''}`);
  }
}

/**
 * Truncates a segment after its last finished write. It closes the file, as Windows may refuse to rename an open one.
 */
async function trim(path: string, start: number, before: FeedProgress, isContinued: boolean) {
  const file = await open(path, 'r+');
  try {
    const { end, reached } = await scan(file, start, before);
    const torn = (await file.stat()).size - end;
    await file.truncate(end);
    if (isContinued) await file.write(encodeMark(FLAG.continued), 0, undefined, end);
    await file.sync();
    return { reached, torn };
  } finally {
    await file.close();
  }
}

async function headerOf(path: string) {
  const file = await open(path, 'r');
  const { buffer, bytesRead } = await file.read(Buffer.alloc(PROBE_BYTES)).finally(() => file.close());
  try {
    return readHeader(path, buffer.subarray(0, bytesRead));
  } catch (error) {
    if (error instanceof WakelineError) return undefined;
    throw error;
  }
}

/**
 * Finds where a segment's finished writes end. A power cut can leave a hole in the part that was not yet synced. If we
 * kept the Kafka positions after such a hole, the feed would resume past the messages lost in it. So frames after
 * damage are kept only if a `synced` mark follows them.
 */
async function scan(
  file: FileHandle,
  start: number,
  before: FeedProgress,
): Promise<{ end: number; reached: FeedProgress }> {
  const window = Buffer.allocUnsafe(WINDOW_BYTES);
  const positions = new Positions(before.positions);
  let afterDamage = new Positions();
  let [end, offset, latest] = [start, before.offset, before.offset];
  let isIntact = true;
  for (let base = start; ; ) {
    const { bytesRead } = await file.read(window, 0, window.length, base);
    const reader = new FrameReader(window, 0, bytesRead);
    while (reader.next()) {
      isIntact = reader.has(FLAG.synced) || (isIntact && reader.gap === reader.start);
      const { position } = reader;
      if (position) (isIntact ? positions : afterDamage).set(position);
      if (!reader.isMark) latest = reader.nextOffset;
      if (reader.has(FLAG.synced)) {
        positions.add(afterDamage.list());
        afterDamage = new Positions();
      }
      if (isIntact && !reader.has(FLAG.partial)) [end, offset] = [base + reader.end, latest];
    }
    if (bytesRead < window.length) return { end, reached: { offset, positions: positions.list() } };
    isIntact &&= reader.end > 0;
    base += reader.end || window.length - MAX_FRAME_BYTES;
  }
}
