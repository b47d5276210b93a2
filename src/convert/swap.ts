/** `--overwrite` and `--replace`. Each stages all its new rows, and swaps the old ones for them in one commit. */

import { addRecords, type FileActions, type InputsState, NO_RECORDS } from '../dataset/commit.ts';
import { InputIndex } from '../dataset/input-index.ts';
import { CommitConflict, type Transaction } from '../dataset/transaction.ts';
import { explain, WakelineError } from '../errors.ts';
import type { InputFile } from '../io/input.ts';
import { ChangedInput } from './input/identify.ts';
import { DatasetOutput, type DatasetTarget } from './output/dataset-output.ts';
import { MAX_CONFLICTS, type Outcome, Pass, type PassContext } from './pass.ts';
import { everythingIn, Removal } from './rewrite/removal.ts';
import { addSummary } from './summary.ts';

/** An output that stages each unit of work without committing it, so that one commit can swap in all the new rows. */
class SwapOutput extends DatasetOutput {
  /** The inputs as they will be after the swap. */
  private readonly future: InputIndex;
  private readonly units: Transaction[] = [];

  /** `known` are the dataset's inputs now, and `forgotten` the ids of those that are being replaced. */
  constructor(target: DatasetTarget, known?: InputsState, forgotten: readonly string[] = []) {
    super(target);
    this.future = new InputIndex(known, true);
    this.future.apply({ forgotten });
  }

  override get index(): InputIndex {
    return this.future;
  }

  override async refresh(): Promise<void> {}

  get isEmpty(): boolean {
    return this.units.every(({ ranges }) => !ranges?.length);
  }

  /** Joins all units into one transaction, which then owns their staged files. */
  take(): Omit<Transaction, 'kind'> {
    const units = this.units.splice(0);
    return {
      options: this.target.options,
      schemas: Object.assign({}, ...units.map(({ schemas }) => schemas)),
      files: units.flatMap(({ files = [] }) => files),
      recent: units.flatMap(({ recent = [] }) => recent),
      ranges: units.flatMap(({ ranges = [] }) => ranges),
      finished: units.flatMap(({ finished = [] }) => finished),
      counts: units.reduce((total, { counts }) => addRecords(total, counts), NO_RECORDS),
    };
  }

  /** Removes the staged files that were not taken. */
  async discard(): Promise<void> {
    const { files = [], recent = [] } = this.take();
    await this.target.dataset.store.remove([...files.map(({ staged }) => staged), ...recent.map(({ from }) => from)]);
  }

  protected override pendingMoves(): FileActions['staged'] {
    return [...super.pendingMoves(), ...this.units.flatMap(({ recent = [] }) => recent)];
  }

  protected override async commit(transaction: Transaction): Promise<void> {
    this.units.push(transaction);
    this.future.apply(transaction);
  }
}

/** Replaces a dataset's contents with the rows of these files. If no input was converted, the old contents stay. */
export async function overwrite(
  target: DatasetTarget,
  files: readonly InputFile[],
  context: PassContext,
): Promise<Outcome> {
  const { dataset } = target;
  const output = new SwapOutput(target);
  try {
    const pass = await new Pass(context, output).run(files);
    context.options.signal?.throwIfAborted();
    if (output.isEmpty) return pass;
    await dataset.refresh();
    if (dataset.exists) pass.summary.removed = everythingIn(dataset.snapshot);
    await dataset.commit({ ...output.take(), kind: 'overwrite' });
    return pass;
  } catch (error) {
    throw explain('output', `Cannot write ${output.name}`, error);
  } finally {
    await output.discard().catch(() => {});
  }
}

/** Converts again the inputs that the pass `first` found to have changed, and replaces their old rows. */
export async function replaceChanged(target: DatasetTarget, first: Pass, context: PassContext): Promise<Outcome> {
  const { summary } = first;
  const { files } = first.changed;
  const others = first.failures.filter(({ file }) => !files.includes(file));
  const [{ name: input }] = files;
  for (let pass = first, conflicts = 0; ; conflicts++) {
    try {
      const swapped = pass.changed.ids.length > 0 ? await swap(target, pass, context) : pass;
      if (swapped !== first) addSummary(summary, swapped.summary);
      const rest = swapped === pass ? [] : pass.failures.filter(({ file }) => !pass.changed.files.includes(file));
      const failures = [...others, ...rest, ...swapped.failures];
      return { summary: { ...summary, removed: swapped.summary.removed }, failures };
    } catch (error) {
      if (error instanceof CommitConflict && conflicts < MAX_CONFLICTS) {
        // Another process committed first. That may alter which inputs are new or changed, so look at them again.
        if (pass !== first) addSummary(summary, pass.summary);
        pass = await new Pass(context, new DatasetOutput(target)).run(files);
      } else if (error instanceof WakelineError && ['input', 'conflict'].includes(error.code)) {
        return { summary, failures: [...others, { file: files[0], input, error }] };
      } else {
        throw explain('output', `Cannot write ${target.dataset.store.location}`, error);
      }
    }
  }
}

async function swap(target: DatasetTarget, found: Pass, context: PassContext): Promise<Outcome> {
  const { dataset } = target;
  const { files, ids } = found.changed;
  const { index } = dataset.snapshot;
  const changed = new Map(
    found.failures.flatMap(({ input, error }) =>
      error instanceof ChangedInput && error.replaces
        ? [[input, index.inputs.get(error.replaces)?.firstId ?? error.replaces]]
        : [],
    ),
  );
  const output = new SwapOutput(target, index.toState(), ids);
  const removal = new Removal(target, { ids: new Set(ids) }, { signal: context.options.signal });
  try {
    const pass = await new Pass(context, output).run(files);
    // Replace the old rows only if the new input was read completely, and is not a truncated download or junk.
    const fault = pass.failures.find(({ input, file }) => changed.has(input) || input === file.name);
    if (fault) throw new WakelineError('input', `${fault.error.message.replace(/\.$/, '')}. No input was replaced.`);
    await dataset.recover();
    const { files: rewritten = [], removed, forgotten } = await removal.stage();
    const added = output.take();
    removal.passToCommit();
    await dataset.commit({
      ...added,
      kind: 'replace',
      ranges: added.ranges?.map((range) => ({ ...range, firstId: changed.get(range.name) })),
      files: [...rewritten, ...(added.files ?? [])],
      removed,
      forgotten,
    });
    pass.summary.removed = removal.removed;
    return pass;
  } finally {
    await Promise.allSettled([output.discard(), removal.discard()]);
  }
}
