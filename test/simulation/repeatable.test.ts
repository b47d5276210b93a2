import { beforeAll, expect, test } from 'vitest';
import { loadSimulation } from './bundle.ts';

let runHistory;
beforeAll(async () => {
  runHistory = await loadSimulation();
});

test('a seed gives the same history, whatever ran before it', async () => {
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
  const first = new Map();
  for (const seed of seeds) first.set(seed, (await runHistory(seed)).steps);
  for (const seed of seeds.toReversed()) expect((await runHistory(seed)).steps).toEqual(first.get(seed));
  expect(first.get(1)).not.toEqual(first.get(2));
});
