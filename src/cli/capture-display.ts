/** A capture's log, with a status line under it on a terminal. */
import type { CaptureEvent, CaptureStatus } from '../recording/monitor.ts';
import { count, plural, size } from '../spelling.ts';
import { paint, printable, say } from './terminal.ts';

const CLEAR_LINE = '\r\x1b[K';

/** `before` is the status of a moment ago, which gives the rate. */
export function statusLine(status: CaptureStatus, before: CaptureStatus | undefined): string {
  const { state, format, receivedBytes, summary, waitingSegments, setAsideSegments, writeError, dropped } = status;
  const behind = waitingSegments - setAsideSegments;
  const rate = (receivedBytes - (before?.receivedBytes ?? 0)) / (summary.seconds - (before?.summary.seconds ?? 0));
  return [
    format ? `${state}, ${format}` : state,
    `${size(receivedBytes)} at ${size(rate)}/s`,
    `${plural(summary.records, 'record')} converted`,
    summary.rejected > 0 && `${count(summary.rejected)} rejected`,
    dropped > 0 && `${count(dropped)} dropped`,
    setAsideSegments > 0 && `${plural(setAsideSegments, 'segment')} set aside`,
    writeError ? 'cannot write' : behind > 1 && `${count(behind)} segments behind`,
  ]
    .filter(Boolean)
    .join(' | ');
}

export function captureDisplay(quiet: boolean) {
  const { stderr } = process;
  const isLive = stderr.isTTY && !quiet;
  let before: CaptureStatus | undefined;
  let line = '';
  // A line that wraps could not be cleared.
  const draw = () => isLive && stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1));
  // The recording matters more than its log, so it outlives a reader of stderr that goes away.
  stderr.on('error', () => {});
  return {
    onEvent({ level, message }: CaptureEvent): void {
      if (quiet && level === 'info') return;
      const time = paint('dim', new Date().toISOString().replace(/\.\d+/, ''));
      const label = level === 'warning' ? `${paint('yellow', 'warning:')} ` : '';
      say(`${isLive ? CLEAR_LINE : ''}${time} ${label}${printable(message)}`);
      draw();
    },
    onProgress(status: CaptureStatus): void {
      line = statusLine(status, before);
      before = status;
      draw();
    },
    stop(): void {
      line = '';
      draw();
    },
  };
}
