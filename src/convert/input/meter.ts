import type { InputType } from '../../formats/unused-options.ts';
import type { InputFile } from '../../io/input.ts';
import type { Progress } from '../options.ts';

/**
 * Counts the stored (still compressed) bytes read so far. It polls only open files, as there may be a million in all.
 */
export class ProgressMeter {
  records = 0;
  /** Each combination of format and framing that was read, for the warnings about unused options. */
  readonly readings = new Map<string, InputType>();
  private readonly expected = new WeakSet<InputFile>();
  private totalBytes = 0;
  private readonly open = new Set<InputFile>();
  private readonly closed = new WeakSet<InputFile>();
  private closedBytes = 0;

  expect(files: readonly InputFile[]): void {
    for (const file of files) {
      if (!this.expected.has(file)) this.totalBytes += file.size ?? Number.NaN;
      this.expected.add(file);
    }
  }

  /** A file that is read a second time counts once. */
  start(file: InputFile): void {
    if (!this.closed.has(file)) this.open.add(file);
  }

  stop(file: InputFile): void {
    if (this.open.delete(file)) this.closedBytes += file.size ?? file.progress;
    this.closed.add(file);
  }

  get progress(): Progress {
    const bytes = [...this.open].reduce((sum, { progress }) => sum + progress, this.closedBytes);
    return { bytes, totalBytes: this.totalBytes || undefined, records: this.records };
  }
}
