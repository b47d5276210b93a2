/** What the simulated processes do. Each calls the library as a user would, and tells the oracle what it was told. */

import { compactDays } from '../../src/compact/compact.ts';
import { Conversion, openOutput } from '../../src/convert/conversion.ts';
import { convert } from '../../src/convert/convert.ts';
import type { ConvertOptions } from '../../src/convert/options.ts';
import { remove } from '../../src/convert/rewrite/remove.ts';
import { settingsOf } from '../../src/convert/settings.ts';
import { IncompleteError } from '../../src/convert/summary.ts';
import { WakelineError } from '../../src/errors.ts';
import { timeOf, timeOfNumber } from './format.ts';
import type { Log, Version } from './logs.ts';
import type { Oracle, Period, Removal } from './oracle.ts';
import type { Process } from './scheduler.ts';
import { ROOT, world } from './world.ts';

/** The only refusals that a command may give, unless one of its calls was made to fail. */
const NO_DATASET = /is no dataset/;
const NO_SUCH_INPUT = /has no input called/;
const CHANGED = /has changed since it was converted/;

function tolerate(error: unknown, process: Process, ...refusals: RegExp[]): void {
  if (!(error instanceof Error) || error instanceof TypeError) throw error;
  world.scheduler.note(`${process.name} fails: ${error.message}`);
  const isRefusal = error instanceof WakelineError && refusals.some((refusal) => refusal.test(error.message));
  if (!isRefusal && !process.hadFault) throw new Error(`${process.name} fails for no good reason: ${error.message}`);
}

/** Whether an edit has taken this line out of the log by this version. */
const isEditedOut = (line: string, { log, lines }: Version) => line === log.versions[0].lines[0] && line !== lines[0];

export class Commands {
  /** The runs of `compact --sort`, after which rows are no longer in their input's order. */
  readonly sorts: Period[] = [];
  private readonly oracle: Oracle;
  private readonly partition: ConvertOptions['partition'];

  constructor(oracle: Oracle, partition: ConvertOptions['partition']) {
    this.oracle = oracle;
    this.partition = partition;
  }

  async convert(process: Process, inputs: string[], mode?: 'replace' | 'overwrite'): Promise<void> {
    const { logs, scheduler } = world;
    scheduler.note(`${process.name} runs convert ${inputs.join(' ')}${mode ? ` --${mode}` : ''}`);
    const seen = (name: string) => logs.seen.get(process)?.get(name) ?? [];
    const anySeen = (test: (version: Version) => boolean) => inputs.some((name) => seen(name).some(test));
    const confirmed = new Set<string>();
    const read = (line: string) => anySeen(({ lines }) => lines.includes(line));
    this.oracle.writes.push({ period: process, read, confirmed });
    const removal: Removal =
      mode === 'overwrite'
        ? { period: process, mayTake: () => true, forgets: () => true }
        : {
            period: process,
            mayTake: (line) => anySeen((version) => isEditedOut(line, version)),
            forgets: (log) => log.fate === 'edited' && anySeen((version) => version.log === log),
          };
    if (mode) this.oracle.removals.push(removal);

    const refused = new Set<string>();
    try {
      await convert({ ...this.options(), inputs, output: ROOT, ...(mode && { [mode]: true }) });
    } catch (error) {
      if (!(error instanceof IncompleteError) || process.hadFault) return tolerate(error, process);
      for (const { input, message } of error.summary.failed) {
        // A copy that is shorter than what has been converted since is refused, as it may be a cut download.
        const mayBeRefused = ({ log }: Version) =>
          log.fate === 'copied' || (log.fate === 'edited' && mode !== 'replace');
        const isStale = seen(input).at(-1) !== logs.files.get(input) && mode !== 'replace';
        const refusals = seen(input).some(mayBeRefused) || isStale ? [CHANGED] : [];
        tolerate(new WakelineError('input', message), process, ...refusals);
        refused.add(input);
      }
    }
    // A command answers for what a file held when it was found, less what has left the file since.
    const done = inputs.filter((name) => !refused.has(name)).map((name) => [seen(name)[0], logs.files.get(name)]);
    for (const [found, now] of done) for (const line of found.lines) if (now.lines.includes(line)) confirmed.add(line);
    removal.took = (line) => !read(line) && (mode === 'overwrite' || done.some(([found]) => isEditedOut(line, found)));
  }

  /** Keeps one dataset open, converts each segment that it closes, and opens the dataset again after a failure. */
  async capture(process: Process, feed: string, rolls: number, keepsJournal: boolean, retired: Set<string>) {
    const { logs, scheduler, random } = world;
    scheduler.note(`${process.name} runs capture ${feed}`);
    const settings = settingsOf(this.options(), 'dataset');
    let conversion: Conversion | undefined;
    for (let roll = 0; roll <= rolls; roll++) {
      if (roll > 0) await scheduler.step('close a segment', false, () => logs.roll(feed));
      const waiting = logs.names(true).filter((name) => name.startsWith(feed) && !retired.has(name));
      const lines = waiting.flatMap((name) => logs.files.get(name)?.lines ?? []);
      let end = Infinity;
      const period = {
        start: scheduler.now,
        get end() {
          return Math.min(end, process.end);
        },
      };
      const confirmed = new Set<string>();
      this.oracle.writes.push({ period, read: (line) => lines.includes(line), confirmed });
      try {
        conversion ??= await Conversion.intoDataset(await openOutput(ROOT), settings, { create: true });
        if (waiting.length > 0) await conversion.run(await logs.find(waiting), { keepOnlyRejects: true });
        for (const line of lines) confirmed.add(line);
        end = scheduler.now;
        for (const name of waiting) {
          await scheduler.step(
            `retire ${name}`,
            true,
            () => retired.add(name) && (keepsJournal || logs.files.delete(name)),
          );
        }
        if (rolls > 0 && random.chance(0.15)) await compactDays(ROOT, this.options(), timeOfNumber(logs.count));
      } catch (error) {
        tolerate(error, process);
        conversion = undefined;
      }
    }
  }

  async compact(process: Process, sort: boolean): Promise<void> {
    world.scheduler.note(`${process.name} runs compact${sort ? ' --sort' : ''}`);
    if (sort) this.sorts.push(process);
    const options = { ...this.options(), sort, maxFileSize: world.random.pick([900, 1e6, 1e6]) };
    await compactDays(ROOT, options).catch((error) => tolerate(error, process, NO_DATASET));
  }

  /** Removes the records up to a number. */
  removeBefore(process: Process, number: number): Promise<void> {
    world.scheduler.note(`${process.name} runs remove --before (record ${number})`);
    const before = timeOfNumber(number);
    const mayTake = (line: string) => (timeOf(line) ?? before) < before;
    return this.remove(process, { before: new Date(before / 1000) }, { period: process, mayTake }, mayTake);
  }

  removeInput(process: Process, name: string): Promise<void> {
    world.scheduler.note(`${process.name} runs remove --input ${name}`);
    const logOf = (line: string) => world.logs.logOf.get(line) as Log;
    const forgets = ({ names }: Log) => names.includes(name);
    // A log with several names may be known by any of them.
    const took = (line: string) => logOf(line).names.every((one) => one === name);
    const mayTake = (line: string) => forgets(logOf(line));
    return this.remove(process, { inputs: [name] }, { period: process, mayTake, forgets }, took);
  }

  private async remove(process: Process, what: object, removal: Removal, took: Removal['took']): Promise<void> {
    this.oracle.removals.push(removal);
    try {
      await remove(ROOT, { ...this.options(), ...what });
      removal.took = took;
    } catch (error) {
      tolerate(error, process, NO_DATASET, NO_SUCH_INPUT);
    }
  }

  /** Each command has its own sizes, and so cuts its units and files at other places. */
  private options() {
    const { random } = world;
    return {
      partition: this.partition,
      threads: random.between(1, 2),
      maxFileSize: random.pick([250, 900, 1e6, 1e6]),
      rowGroupSize: random.pick([3, 1000, 1000]),
    };
  }
}
