import Tinypool from 'tinypool';
import { builtFile } from '../built.ts';
import { WakelineError } from '../errors.ts';
import { REJECTS } from '../formats/rejects.ts';
import type { Settings } from './settings.ts';
import { buffersOf, type Reply } from './worker/messages.ts';
import type { Tasks } from './worker/tasks.ts';

/** So many files may wait for the thread that finishes them, before the others help. */
export const FINISH_BACKLOG = 24;
/** Each thread's heap for new objects, which V8 would grow to 48 MB in a long run. */
const YOUNG_MB = { decoder: 12, finisher: 6 };

const poolOf = (settings: Settings, threads: number, maxYoungGenerationSizeMb: number) =>
  new Tinypool({
    filename: builtFile('worker.js').href,
    workerData: settings,
    resourceLimits: { maxYoungGenerationSizeMb },
    minThreads: Math.min(threads, 2),
    maxThreads: threads,
    // A worker that is stopped when idle would have to compile everything again.
    idleTimeout: 2 ** 31 - 1,
    // The flags of the program that calls us, such as --input-type, need not suit a worker.
    execArgv: process.execArgv.filter((flag) => flag.startsWith('--cpu-prof')),
  });

/** Worker threads, which start as they are needed. */
export class Workers {
  private readonly pool: Tinypool;
  /** Reading a file back takes libraries that are slow to load. One more thread loads them while the others decode. */
  private readonly finisher: Tinypool;
  private readonly isStream: boolean;
  private readonly expected = new Set<string>();

  constructor(settings: Settings) {
    this.pool = poolOf(settings, settings.threads, YOUNG_MB.decoder);
    this.finisher = poolOf(settings, 1, YOUNG_MB.finisher);
    this.isStream = settings.form === 'stream';
    this.expect(REJECTS.name);
  }

  /** Has the finishing thread get ready for a table's files, so that less is left to do at the end. */
  expect(table: string): void {
    if (this.isStream || this.expected.has(table)) return;
    this.expected.add(table);
    // What fails here fails again in the first `finish`, and is reported there.
    this.finisher.run({ name: 'prepare', task: { table } }).catch(() => {});
  }

  /** Runs a task. The large buffers in it are handed over, unless they are shared. */
  async run<N extends keyof Tasks>(name: N, task: Parameters<Tasks[N]>[0]): Promise<Awaited<ReturnType<Tasks[N]>>> {
    const pool = name === 'finish' && this.finisher.queueSize < FINISH_BACKLOG ? this.finisher : this.pool;
    const { result, failure }: Reply = await pool.run({ name, task }, { transferList: [...buffersOf(task)] });
    if (failure) throw failure.code ? new WakelineError(failure.code, failure.message) : new Error(failure.message);
    return result as Awaited<ReturnType<Tasks[N]>>;
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.destroy(), this.finisher.destroy()]);
  }
}
