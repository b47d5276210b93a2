/** Data goes to stdout, and everything else to stderr. */

import { once } from 'node:events';
import { styleText } from 'node:util';
import { refuse } from '../errors.ts';

type Style = Parameters<typeof styleText>[0];

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stderr): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, text, { validateStream: false }) : text;
}

/** Text from an input, with the control characters that could steer a terminal made visible. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Prints a line for the user on stderr. */
export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printError(text: string): void {
  say(`${paint('red', 'error:')} ${text.split('\n').map(printable).join('\n')}`);
}

/** Writes data, and waits if the reader is behind. */
export async function emit(data: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(data)) await once(process.stdout, 'drain');
}

export const emitJson = (value: unknown): Promise<void> => emit(`${JSON.stringify(value, null, 2)}\n`);

/** Refuses `-o -` where its bytes would mix with JSON, or land on a terminal. */
export function checkBinaryStdout(json: boolean | undefined): void {
  if (!json && !process.stdout.isTTY) return;
  const remedy = json ? 'Leave out --json.' : 'Pipe it to a program, or to a file.';
  refuse(`-o - writes a binary Arrow stream to stdout. ${remedy}`);
}

/** The text for `addHelpText('after', …)`. */
export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;

/** Aborts at the first SIGINT or SIGTERM. A second one ends the process at once. */
export function interruptSignal(controller = new AbortController()): AbortSignal {
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Prints warnings as notes, unless the user asked for quiet. */
export const notePrinter = (quiet: boolean | undefined) => (text: string) =>
  quiet ? undefined : say(`${paint('yellow', 'note:')} ${printable(text)}`);
