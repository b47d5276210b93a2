import { Random } from '../../scripts/random.ts';
import { WakelineError } from '../../src/errors.ts';
import { seeds } from './seeds.ts';

/** A copy of `bytes` with some runs changed, dropped, added or repeated. `marks` are the bytes that its parser heeds. */
export function mutated(bytes, random, { edits = 3, marks = '\0\x01\x7f\x80\xff', from = 0 } = {}) {
  let result = Buffer.from(bytes);
  for (let i = 0; i < edits; i++) {
    const [at, other] = [random.int(from, result.length), random.int(0, result.length)];
    const added = random.pick([
      Buffer.alloc(0),
      Buffer.of(random.int(0, 255)),
      Buffer.from(random.pick(marks), 'latin1'),
      result.subarray(other, other + 40),
    ]);
    const dropped = random.pick([0, 1, added.length, added.length, 30]);
    result = Buffer.concat([result.subarray(0, at), added, result.subarray(at + dropped)]);
  }
  return result;
}

/** As `mutated`, and one time in four cut short. */
export function damaged(bytes, random, options = {}) {
  const result = mutated(bytes, random, options);
  return random.chance(0.25) ? result.subarray(0, random.int(options.from ?? 0, result.length)) : result;
}

/** Calls `read` with a generator for each seed. It may refuse its input, but any other error fails the test. */
export async function outcomes(kind, count, read) {
  const values = [];
  let refusals = 0;
  for (const seed of seeds(kind, count)) {
    try {
      values.push(await read(new Random(seed)));
    } catch (cause) {
      if (!(cause instanceof WakelineError)) throw new Error(`Seed ${seed}: ${cause}`, { cause });
      refusals++;
    }
  }
  return { values, refusals };
}
