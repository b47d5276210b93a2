import { Worker, type WorkerOptions } from 'node:worker_threads';
import { buffersOf } from './worker/messages.ts';

interface PendingRequest<Reply> {
  readonly request: unknown;
  readonly mayStartThread: boolean;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

/** Threads that answer one request at a time. Requests are handed out in the order that they came. */
export class ThreadPool<Reply> {
  private readonly file: URL;
  private readonly size: number;
  private readonly options: WorkerOptions;
  private readonly queue: PendingRequest<Reply>[] = [];
  private readonly busy = new Map<Worker, PendingRequest<Reply>>();
  /** Idle threads are kept until the pool closes, because a new thread would have to compile everything again. */
  private idle: Worker[] = [];
  private isClosed = false;
  /** Called when a thread has started. */
  onOnline = () => {};

  constructor(file: URL, size: number, options: WorkerOptions) {
    this.file = file;
    this.size = size;
    this.options = options;
  }

  /** How many requests wait for a thread. */
  get waiting(): number {
    return this.queue.length;
  }

  /**
   * Sends a request, and transfers the large buffers in it. If all threads are busy, another is started only with
   * `mayStartThread`. For a short task, waiting for a thread is quicker than starting one.
   */
  run(request: unknown, mayStartThread: boolean): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw stopped();
      this.queue.push({ request, mayStartThread, resolve, reject });
      this.dispatch();
    });
  }

  /** Stops the threads. Requests that have no answer yet fail. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const { reject } of this.queue.splice(0)) reject(stopped());
    await Promise.all([...this.idle, ...this.busy.keys()].map((thread) => thread.terminate()));
  }

  private dispatch(): void {
    const { queue, busy } = this;
    const mayStart = () => busy.size === 0 || (busy.size < this.size && queue.some((next) => next.mayStartThread));
    while (queue.length > 0 && (this.idle.length > 0 || mayStart())) {
      const [pending] = queue.splice(0, 1);
      try {
        if (this.idle.length === 0) this.idle.push(this.start());
        // Take the most recently used thread: its code is compiled, and its memory is allocated.
        const thread = this.idle[this.idle.length - 1];
        thread.postMessage(pending.request, [...buffersOf(pending.request)]);
        this.idle.pop();
        busy.set(thread, pending);
        thread.ref();
      } catch (error) {
        pending.reject(error);
      }
    }
  }

  private start(): Worker {
    const thread = new Worker(this.file, this.options);
    const lose = (error: unknown) => {
      this.busy.get(thread)?.reject(error);
      this.busy.delete(thread);
      this.idle = this.idle.filter((other) => other !== thread);
      this.dispatch();
    };
    thread
      .on('online', this.onOnline)
      .on('error', lose)
      .on('exit', () => lose(stopped()));
    return thread.on('message', (reply: Reply) => {
      if (this.isClosed) return;
      this.busy.get(thread)?.resolve(reply);
      this.busy.delete(thread);
      this.idle.push(thread);
      // An idle thread must not keep the process alive.
      thread.unref();
      this.dispatch();
    });
  }
}

const stopped = () => new Error('The worker thread was stopped');
