import type { InputFile } from '../../io/input.ts';

/** How many stored bytes have been read. It looks only at the files that are open, of perhaps a million. */
export class Meter {
  private readonly open = new Set<InputFile>();
  private readonly closed = new WeakSet<InputFile>();
  private closedBytes = 0;

  /** A file that is read a second time counts once. */
  start(file: InputFile): void {
    if (!this.closed.has(file)) this.open.add(file);
  }

  stop(file: InputFile): void {
    if (this.open.delete(file)) this.closedBytes += file.size ?? file.progress;
    this.closed.add(file);
  }

  get bytes(): number {
    return [...this.open].reduce((sum, { progress }) => sum + progress, this.closedBytes);
  }
}
