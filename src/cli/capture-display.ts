/** A capture's log, with a status line under it on a terminal. */

import { count, plural, size } from '../number-text.ts';
import type { CaptureEvent, CaptureStatus, VehiclesHeard } from '../recording/monitor.ts';
import { paint, printable, say } from './terminal.ts';

const CLEAR_LINE = '\r\x1b[K';

function describeHeard({ kind, count: vehicles }: VehiclesHeard): string {
  return `${kind === 'aircraft' ? `${count(vehicles)} aircraft` : plural(vehicles, kind)} heard`;
}

function describeNextRoll({ seconds, bytes }: NonNullable<CaptureStatus['nextRoll']>): string {
  if (seconds === undefined) return `next rows in ${size(bytes ?? 0)}`;
  return `next rows in ${seconds < 100 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`}`;
}

/** The line is cut to the terminal's width, so faults come before figures. `before` is the status of a moment ago, which gives the rate. */
export function statusLine(status: CaptureStatus, before: CaptureStatus | undefined): string {
  const { state, format, receivedBytes, summary, waitingSegments, setAsideSegments, writeError, dropped } = status;
  const behind = waitingSegments - setAsideSegments;
  const rate = (receivedBytes - (before?.receivedBytes ?? 0)) / (summary.seconds - (before?.summary.seconds ?? 0));
  return [
    format ? `${state}, ${format}` : state,
    dropped > 0 && `${count(dropped)} dropped`,
    setAsideSegments > 0 && `${plural(setAsideSegments, 'segment')} set aside`,
    writeError ? 'cannot write' : behind > 1 && `${count(behind)} segments behind`,
    status.heard && describeHeard(status.heard),
    status.nextRoll && describeNextRoll(status.nextRoll),
    `${size(receivedBytes)} at ${size(rate)}/s`,
    `${plural(summary.records, 'record')} converted`,
    summary.rejected > 0 && `${count(summary.rejected)} rejected`,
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
  const showStatus = (status: CaptureStatus) => {
    line = statusLine(status, before);
    before = status;
    draw();
  };
  // Ignore errors on stderr: the capture must keep recording even if the reader of its log goes away.
  stderr.on('error', () => {});
  return {
    onEvent({ level, message }: CaptureEvent): void {
      if (quiet && level === 'info') return;
      const time = paint('dim', new Date().toISOString().replace(/\.\d+/, ''));
      const label = level === 'warning' ? `${paint('yellow', 'warning:')} ` : '';
      say(`${isLive ? CLEAR_LINE : ''}${time} ${label}${printable(message)}`);
      draw();
    },
    // Counting vehicles takes some decoding, so progress is requested only when there is a status line to show it.
    onProgress: isLive ? showStatus : undefined,
    stop(): void {
      line = '';
      draw();
    },
  };
}
