import { setImmediate as nextTurn } from 'node:timers/promises';
import { builtFile } from '../built.ts';
import { later } from '../concurrency.ts';
import { signsRequests } from '../io/s3-options.ts';
import type { ReadBack } from './read-back.ts';
import type { Settings } from './settings.ts';
import { ThreadPool } from './thread-pool.ts';
import { errorFrom, type Reply } from './worker/messages.ts';
import type { Draft, Tasks } from './worker/tasks.ts';

/** The limit on each thread's young generation (new objects), which V8 would otherwise grow to 48 MB in a long run. */
const YOUNG_MB = 6;
/**
 * The address space that a thread reserves for compiled code. V8's default is large enough to crash under `ulimit -v`.
 */
const CODE_MB = 32;
/** Only the tasks that read input may start a new thread. The others are short, or follow from these. */
const STARTS_A_THREAD: readonly (keyof Tasks)[] = ['decode', 'readPart'];

/**
 * Runs tasks on worker threads. A thread starts only when there is input for it and the others are busy. The `finish`
 * task runs on the main thread, which has time to spare. That way the Parquet readers that check files are loaded only
 * once, and need no thread of their own.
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
      // Do not inherit the calling program's Node flags: some, such as --input-type, would break a worker.
      execArgv: process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
    });
    // Load the Parquet readers while the first worker loads its own code. If that fails, `finish` reports it.
    if (settings.form === 'dataset' || settings.form === 'file') this.pool.onOnline = () => void this.loadReadBack();
  }

  /** Runs a task. Large buffers in it are transferred to the worker, unless they are shared. */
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
    // Yield to the event loop between files, so that workers' messages and signals are handled.
    await nextTurn();
    return (await this.loadReadBack()).finish(draft);
  }

  private loadReadBack(): Promise<ReadBack> {
    this.readBack ??= later(import('./read-back.ts').then(({ ReadBack }) => new ReadBack(this.settings)));
    return this.readBack;
  }
}
