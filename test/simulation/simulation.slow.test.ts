import { beforeAll, expect, test } from 'vitest';
import { addTallies } from '../../src/formats/counts.ts';
import { loadSimulation } from './bundle.ts';

let runHistory;
beforeAll(async () => {
  runHistory = await loadSimulation();
});

test('in 500 histories, every record is stored exactly once or was removed on purpose', async () => {
  const total: Record<string, number> = {};
  for (let seed = 1; seed <= 500; seed++) {
    const { failure, tally } = await runHistory(seed);
    expect(failure, `For its steps: npm run simulate -- --histories 1 --seed ${seed}`).toBeUndefined();
    addTallies(total, tally);
  }
  // Histories in which nothing happens would pass too.
  const commits = ['create', 'append', 'compact', 'remove', 'replace', 'overwrite', 'migrate'].map(
    (kind) => `${kind} commits`,
  );
  for (const name of [...commits, 'on a disk', 'in a bucket', 'crashes', 'lost replies', 'failed calls'])
    expect(total[name], name).toBeGreaterThan(10);
  expect(total['records that had to be there, or gone']).toBeGreaterThan(0.8 * total.records);
});
