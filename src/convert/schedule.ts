import type { InputFile } from '../io/input.ts';

/** An input that could not be read, or only in part. It does not stop the other inputs. */
export interface InputFailure {
  readonly file: InputFile;
  /** The file's name, or that of a member if it is an archive. */
  readonly input: string;
  readonly error: Error;
}

/**
 * Which files of a pass have failed, and which must be tried again. A pass works in rounds: the first takes every
 * file, and each later one takes the files that the round before it postponed.
 */
export class Schedule {
  /** How many jobs are running now. They share the worker threads. */
  runningJobs = 0;
  private readonly claimed = new Set<string>();
  private readonly postponed = new Set<InputFile>();
  private readonly failed = new Map<InputFile, InputFailure[]>();

  get failures(): InputFailure[] {
    return [...this.failed.values()].flat();
  }

  get hasPostponed(): boolean {
    return this.postponed.size > 0;
  }

  /** Starts a round for these files. Their earlier failures no longer count, because they are read again. */
  startRound(files: readonly InputFile[]): void {
    this.claimed.clear();
    for (const file of files) this.failed.delete(file);
  }

  /** Reserves an input for the caller in this round. False if another file, such as a copy, has already claimed it. */
  claim(inputId: string): boolean {
    const isFree = !this.claimed.has(inputId);
    this.claimed.add(inputId);
    return isFree;
  }

  /** Leaves a file for the next round. */
  postpone(file: InputFile): void {
    this.postponed.add(file);
  }

  /** Returns the postponed ones among `files`, in the same order, and clears their mark. */
  takePostponed(files: readonly InputFile[]): InputFile[] {
    return files.filter((file) => this.postponed.delete(file));
  }

  fail(failure: InputFailure): void {
    this.failed.set(failure.file, [...(this.failed.get(failure.file) ?? []), failure]);
  }
}
