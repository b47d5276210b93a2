import Tinypool from 'tinypool';
import { WakelineError } from '../errors.ts';
import type { Settings } from './settings.ts';
import { buffersOf, type Reply } from './worker/messages.ts';
import type { Tasks } from './worker/tasks.ts';

/** Workers always run the built code, also when the tests import the source. */
const ENTRY = new URL('../../dist/worker.js', import.meta.url);

/** A pool of worker threads, which start as they are needed. */
export class Workers {
  private readonly pool: Tinypool;

  constructor(settings: Settings) {
    this.pool = new Tinypool({
      filename: ENTRY.href,
      workerData: settings,
      minThreads: 1,
      maxThreads: settings.threads,
      // A worker that is stopped when idle would have to compile everything again.
      idleTimeout: 2 ** 31 - 1,
      // The flags of the program that calls us, such as --input-type, need not suit a worker.
      execArgv: process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
    });
  }

  /** Runs a task. The large buffers in it are handed over, unless they are shared. */
  async run<N extends keyof Tasks>(name: N, task: Parameters<Tasks[N]>[0]): Promise<Awaited<ReturnType<Tasks[N]>>> {
    const { result, failure }: Reply = await this.pool.run({ name, task }, { transferList: [...buffersOf(task)] });
    if (failure) throw failure.code ? new WakelineError(failure.code, failure.message) : new Error(failure.message);
    return result as Awaited<ReturnType<Tasks[N]>>;
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
