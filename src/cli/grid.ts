import stringWidth from 'string-width';
import { paint, printable } from './terminal.ts';

type Row = readonly string[];

const GAP = '  ';
/** The rule under the last column stops here, however long its text is. */
const LONGEST_RULE = 60;

const widthsOf = (cells: readonly Row[]): number[] =>
  cells[0].map((_, i) => cells.reduce((most, row) => Math.max(most, stringWidth(printable(row[i]))), 0));

/** How many columns of a grid fit in `room`; at least one. */
export function columnsThatFit(heading: Row, rows: readonly Row[], room: number): number {
  let used = -GAP.length;
  const fitting = widthsOf([heading, ...rows]).filter((width) => {
    used += width + GAP.length;
    return used <= room;
  });
  return Math.max(1, fitting.length);
}

/** Text in aligned columns under a heading, for stdout. `toRight` marks the columns of numbers. */
export function grid(heading: Row, rows: readonly Row[], toRight: readonly boolean[] = []): string {
  const widths = widthsOf([heading, ...rows]);
  const pad = (text: string, i: number) => {
    const space = ' '.repeat(widths[i] - stringWidth(text));
    return toRight[i] ? space + text : text + space;
  };
  const [first, ...rest] = [heading, ...rows].map((row) => row.map(printable).map(pad).join(GAP).trimEnd());
  const rule = widths.map((width, i) => '─'.repeat(i === widths.length - 1 ? Math.min(width, LONGEST_RULE) : width));
  return `${[paint('bold', first, process.stdout), paint('dim', rule.join(GAP), process.stdout), ...rest].join('\n')}\n`;
}
