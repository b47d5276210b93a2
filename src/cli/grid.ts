import stringWidth from 'string-width';
import { paint, printable } from './terminal.ts';

/** Text in aligned columns under a heading, for stdout. `toRight` marks the columns of numbers. */
export function grid(
  heading: readonly string[],
  rows: readonly (readonly string[])[],
  toRight: readonly boolean[] = [],
): string {
  const cells = [heading, ...rows].map((row) => row.map(printable));
  const widths = heading.map((_, i) => cells.reduce((most, row) => Math.max(most, stringWidth(row[i])), 0));
  const pad = (text: string, i: number) => {
    const space = ' '.repeat(widths[i] - stringWidth(text));
    return toRight[i] ? space + text : text + space;
  };
  const [first, ...rest] = cells.map((row) => row.map(pad).join('  ').trimEnd());
  const rule = widths.map((width, i) => '─'.repeat(Math.min(width, i === widths.length - 1 ? 60 : width))).join('  ');
  return `${[paint('bold', first, process.stdout), paint('dim', rule, process.stdout), ...rest].join('\n')}\n`;
}
