import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { explain, WakelineError } from '../../errors.ts';

const MAX_BYTES = 2 ** 20;

export interface Line {
  /** Without the space around it. */
  readonly text: string;
  /** The prefix for an error message about this line: the file and the line number. */
  readonly where: string;
}

/** The lines of a small file of settings, less the blank ones and the comments. It may be a pipe. */
export async function settingsLines(path: string): Promise<Line[]> {
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES })).catch((error) => {
    throw explain('usage', `Cannot read ${path}`, error);
  });
  if (bytes.length > MAX_BYTES) throw new WakelineError('usage', `${path} is over 1 MiB, too large for settings.`);
  if (bytes.includes(0)) throw new WakelineError('usage', `${path} is binary, or UTF-16 text. Save it as UTF-8.`);
  return new TextDecoder()
    .decode(bytes)
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text: text.trim(), where: `${path}, line ${index + 1}: ` }))
    .filter(({ text }) => text !== '' && !/^[#!]/.test(text));
}
