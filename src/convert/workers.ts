import { setImmediate as nextTurn } from 'node:timers/promises';
import { builtFile } from '../built.ts';
import { later } from '../concurrency.ts';
import { signsRequests } from '../io/s3-options.ts';
import type { ReadBack } from './read-back.ts';
import type { Settings } from './settings.ts';
import { ThreadPool } from './thread-pool.ts';
import { errorFrom, type Reply } from './worker/messages.ts';
import type { Draft, Tasks } from './worker/tasks.ts';

/** Each thread's heap for new objects, which V8 would grow to 48 MB in a long run. */
const YOUNG_MB = 6;
/** The addresses that a thread reserves for compiled code. By default they are so many that `ulimit -v` ends the process. */
const CODE_MB = 32;
/** The tasks that read input. Any other is brief, or follows from these. */
const STARTS_A_THREAD: readonly (keyof Tasks)[] = ['decode', 'readPart'];

/**
 * Worker threads. One starts only when there is input for it, and the others are busy. Files are finished on this
 * thread, which has time to spare: so the reader that proves them is loaded once, and needs no thread of its own.
 */
export class Workers {
  private readonly settings: Settings;
  private readonly pool: ThreadPool<Reply>;
  private readBack: Promise<ReadBack> | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.pool = new ThreadPool(builtFile('worker.js'), settings.threads, {
      workerData: { ...settings, signRequest: signsRequests() },
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB, codeRangeSizeMb: CODE_MB },
      // The flags of the program that calls us, such as --input-type, need not suit a worker.
      execArgv: process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
    });
    // The reader loads while the first worker loads its own code. If it cannot, `finish` says so.
    if (settings.form === 'dataset' || settings.form === 'file') this.pool.onOnline = () => void this.loadReadBack();
  }

  /** Runs a task. The large buffers in it are handed over, unless they are shared. */
  run<N extends keyof Tasks>(name: N, task: Parameters<Tasks[N]>[0]): ReturnType<Tasks[N]> {
    return (name === 'finish' ? this.finish(task as Draft) : this.send(name, task)) as ReturnType<Tasks[N]>;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async send(name: keyof Tasks, task: unknown): Promise<unknown> {
    const { result, failure } = await this.pool.run({ name, task }, STARTS_A_THREAD.includes(name));
    if (failure) throw errorFrom(failure);
    return result;
  }

  private async finish(draft: Draft): ReturnType<Tasks['finish']> {
    // Between two files, workers are answered and signals are heard.
    await nextTurn();
    return (await this.loadReadBack()).finish(draft);
  }

  private loadReadBack(): Promise<ReadBack> {
    this.readBack ??= later(import('./read-back.ts').then(({ ReadBack }) => new ReadBack(this.settings)));
    return this.readBack;
  }
}
