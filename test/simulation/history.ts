/** One history: commands that overlap, crash and lose replies while their inputs change, and then a quiet rerun. */

import { BufferPool } from '../../src/convert/input/window.ts';
import { STAGING_FOLDER } from '../../src/dataset/paths.ts';
import { checkLog, checkOrder, checkRecords, read } from './checks.ts';
import { Commands } from './commands.ts';
import { Disk } from './disk.ts';
import { HEAD_BYTES, type Log, Logs } from './logs.ts';
import { Oracle } from './oracle.ts';
import { Random } from './random.ts';
import { type Process, Scheduler, UNDISTURBED } from './scheduler.ts';
import { setWriter } from './stand-ins/writer.ts';
import { OLD_STAGING, writeVersion1 } from './version-1.ts';
import { ROOT, world } from './world.ts';

export interface Outcome {
  readonly seed: number;
  readonly steps: readonly string[];
  readonly failure?: string;
  /** How often each thing of interest happened. */
  readonly tally: Record<string, number>;
}

const FEEDS = ['feed-1', 'feed-2'];
const KINDS = [
  'convert',
  'convert',
  'capture',
  'compact',
  'compact',
  'before',
  'input',
  'replace',
  'overwrite',
  'read',
] as const;

// The real pool hands out megabytes, and no input here has a kilobyte.
BufferPool.prototype.take = () => Buffer.allocUnsafe(1024).fill(0);
BufferPool.prototype.give = () => {};

class History {
  readonly tally: Record<string, number> = {};
  private readonly oracle = new Oracle(world.logs.logOf);
  private readonly partition: 'day'[] = world.random.chance(0.4) ? ['day'] : [];
  private readonly commands = new Commands(this.oracle, this.partition);
  /** Segments stay once they are converted, and `convert` may be given them again. */
  private readonly keepsJournal = world.random.chance(0.3);
  private readonly retired = new Set<string>();
  /** A journal has a lock, so a feed has one capture at a time. */
  private readonly captures = new Map<string, Process>();
  /** Small enough for a short history to pass each of them. */
  private readonly limits = {
    HEAD_BYTES,
    CHECKPOINT_EVERY: world.random.between(1, 6),
    COMMITS_PER_FOLDER: world.random.pick([4, 10]),
    SEGMENTS_KEPT: world.random.pick([1, 3]),
    MAX_MERGED_FILES: world.random.pick([3, 1024]),
  };

  async run(): Promise<void> {
    const { random, scheduler, logs } = world;
    scheduler.note(
      `${world.isOnDisk ? 'disk' : 'bucket'} ${JSON.stringify({ ...this.limits, partition: this.partition })}`,
    );
    for (const name of ['a', 'b', 'c'].slice(0, random.pick([1, 2, 2, 3]))) logs.create(name);
    if (random.chance(0.25)) this.startAsVersion1();
    else if (random.chance(0.6)) await this.startWithRows();

    // A disk takes several steps for each of a bucket's.
    const pace = world.isOnDisk ? 3 : 1;
    scheduler.odds = {
      switch: random.pick([0.02, 0.2, 1]),
      stall: random.pick([0.05, 0.3, 0.5]),
      crash: random.pick([0, 0.01, 0.04]) / pace,
      error: random.pick([0, 0.01, 0.04]) / pace,
    };
    // Leaving some kinds of command out of a history makes the others meet more often.
    const kinds = ['convert' as const, ...random.some(KINDS)];
    for (let left = random.between(2, 7); left > 0; left--) {
      this.start(random.pick(kinds));
      await scheduler.run(random.between(0, random.pick([0, 30, 300]) * pace));
      while (random.chance(0.4)) logs.change();
      if (random.chance(0.2)) this.ageAbandonedFiles();
      if (random.chance(0.1)) this.start('read');
    }
    await scheduler.run();
    await this.rerun();
    await this.check();
  }

  /** So that `compact` and `remove` have work from the start, and `convert` still has some. */
  private async startWithRows(): Promise<void> {
    this.start('convert');
    await world.scheduler.run();
    world.logs.change();
  }

  private startAsVersion1(): void {
    const confirmed = new Set(writeVersion1(this.partition));
    this.oracle.writes.push({ period: { start: 0, end: 0 }, read: (line) => confirmed.has(line), confirmed });
    this.tally['from version 1'] = 1;
  }

  private start(kind: (typeof KINDS)[number]): void {
    const { random, logs } = world;
    const { commands } = this;
    const inputs = () => random.some([...logs.names(), ...(this.keepsJournal ? logs.names(true) : [])]);
    if (kind === 'capture') this.capture(random.pick(FEEDS), random.between(1, 4));
    else if (kind === 'read') this.spawn(kind, (process) => read(process, this.oracle));
    else if (kind === 'compact') this.spawn(kind, (process) => commands.compact(process, random.chance(0.2)));
    else if (kind === 'before')
      this.spawn('remove', (process) => commands.removeBefore(process, random.between(1, logs.count)));
    else if (kind === 'input')
      this.spawn('remove', (process) =>
        commands.removeInput(process, random.pick([...logs.names(), ...this.captures.keys()])),
      );
    else this.spawn(kind, (process) => commands.convert(process, inputs(), kind === 'convert' ? undefined : kind));
  }

  private capture(feed: string, rolls: number): void {
    if (this.captures.get(feed)?.end === Infinity) return;
    const { commands, keepsJournal, retired } = this;
    this.spawn('capture', (process) => commands.capture(process, feed, rolls, keepsJournal, retired));
    this.captures.set(feed, world.scheduler.processes.at(-1) as Process);
  }

  private spawn(kind: string, main: (process: Process) => Promise<void>): void {
    const { random, scheduler } = world;
    const limits = {
      ...this.limits,
      // A capture's segments always make one job, and a slice must hold a whole frame.
      JOB_BYTES: kind === 'capture' ? 1e6 : random.pick([1, 1e6]),
      sliceBytes: random.pick([45, 70, 1000]),
    };
    scheduler.spawn({ name: `${kind}${scheduler.processes.length}`, isOnThisHost: random.chance(0.6), limits }, main);
  }

  /** A day passes for the writers that have ended, so that those on other machines are given up too. */
  private ageAbandonedFiles(): void {
    const { disk, scheduler } = world;
    const ended = scheduler.processes.filter(({ end }) => end < Infinity);
    const folders = [OLD_STAGING, ...ended.map(({ writer }) => `${STAGING_FOLDER}/${writer}`)];
    for (const [path, file] of disk.below(`${ROOT}/${STAGING_FOLDER}`)) {
      if (folders.some((folder) => path.startsWith(`${ROOT}/${folder}-`))) file.modified = 0;
    }
    scheduler.note('a day passes for ended writers');
  }

  /** What a user does the next day. */
  private async rerun(): Promise<void> {
    const { scheduler, logs } = world;
    scheduler.odds = UNDISTURBED;
    this.ageAbandonedFiles();
    logs.finishLines();
    for (const feed of this.captures.keys()) {
      this.capture(feed, 0);
      await scheduler.run();
    }
    this.spawn('rerun', (process) => this.commands.convert(process, logs.names(), 'replace'));
    await scheduler.run();
  }

  private async check(): Promise<void> {
    const { oracle, tally } = this;
    tally.records = world.logs.count;
    tally['records that had to be there, or gone'] = checkRecords(oracle);
    const maybeSorted = (line: string) =>
      this.commands.sorts.some(({ end }) => oracle.writes.some(({ period, read }) => period.start < end && read(line)));
    // Kept segments can be converted in any order.
    checkOrder((line, log: Log) =>
      maybeSorted(line) ? undefined : ((this.keepsJournal ? undefined : log.feed) ?? log),
    );
    await checkLog();
    for (const [, { bytes }] of world.disk.below(`${ROOT}/_wakeline/log`)) {
      const kind = `${JSON.parse(bytes.toString()).kind} commits`;
      tally[kind] = (tally[kind] ?? 0) + 1;
    }
  }
}

export async function runHistory(seed: number): Promise<Outcome> {
  const random = new Random(seed);
  const scheduler = new Scheduler(random, ({ writer, limits }) => {
    setWriter(writer);
    Object.assign(globalThis, { limits });
  });
  const isOnDisk = random.chance(0.4);
  Object.assign(world, { random, scheduler, isOnDisk, disk: new Disk(), logs: new Logs(), written: new Map() });
  const history = new History();
  const failure = await history.run().then(
    () => undefined,
    (error) => (error instanceof TypeError ? error.stack : error.message),
  );
  const tally = {
    [isOnDisk ? 'on a disk' : 'in a bucket']: 1,
    steps: scheduler.now,
    ...scheduler.faults,
    ...history.tally,
  };
  return { seed, steps: scheduler.trace, failure, tally };
}
