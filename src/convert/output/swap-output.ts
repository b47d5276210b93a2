import { addRecords, type FileActions, type InputsState, NO_RECORDS } from '../../dataset/commit.ts';
import { InputIndex } from '../../dataset/input-index.ts';
import type { Transaction } from '../../dataset/transaction.ts';
import { DatasetOutput, type DatasetTarget } from './dataset-output.ts';

/** Stages every unit of work and commits none, so that one commit can swap old rows for all the new ones. */
export class SwapOutput extends DatasetOutput {
  /** The inputs as they will be after the swap. */
  private readonly future: InputIndex;
  private readonly units: Transaction[] = [];

  /** `known` are the inputs so far, and `forgotten` those of them that are swapped. */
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

  /** All units as one transaction, which takes over their staged files. */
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
