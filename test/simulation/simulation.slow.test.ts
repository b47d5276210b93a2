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

test('a seed gives the same history, whatever ran before it', async () => {
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const first = new Map();
  for (const seed of seeds) first.set(seed, (await runHistory(seed)).steps);
  for (const seed of seeds.toReversed()) expect((await runHistory(seed)).steps).toEqual(first.get(seed));
  expect(first.get(1)).not.toEqual(first.get(2));
});
