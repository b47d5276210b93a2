import { expect, test } from 'vitest';
import { Code } from '../../src/feeds/kafka/confluent.ts';
import { Group } from '../../src/feeds/kafka/group.ts';

const at = (partition, offset) => ({ topic: 't', partition, ...(offset !== undefined && { offset }) });
const GAIN = { code: Code.assignPartitions };
const LOSS = { code: Code.assignPartitions + 1 };

/** A group around a consumer that only notes what it is told. */
function member({ committed = [], journalled = [] } = {}) {
  const calls = [];
  const consumer = {
    committed: (_partitions, _timeout, done) => done(null, committed),
    rebalanceProtocol: () => 'EAGER',
    assign: (starts) => calls.push(['assign', starts]),
    unassign: () => calls.push(['unassign']),
    offsetsStore: (offsets) => calls.push(['store', offsets]),
  };
  const group = new Group(() => consumer);
  const recorder = {
    positions: () => journalled,
    async sync() {
      await null;
      group.durable(journalled);
    },
  };
  const change = (kind, partitions) => {
    group.notice(kind, partitions);
    return group.rebalance(recorder);
  };
  return { group, calls, change, recorder };
}

test("a partition starts at the journal's last message or at the committed offset, whichever is later", async () => {
  const { calls, change } = member({
    journalled: [at(0, 9), at(1, 9), at(2, 0)],
    committed: [at(0, 4), at(1, 20), at(2)],
  });
  await change(GAIN, [at(0), at(1), at(2), at(3)]);
  expect(calls[0]).toEqual(['assign', [at(0, 9), at(1), at(2, 0), at(3)]]);
});

test('an offset is stored only once it is durable, and never for what another member has read since', async () => {
  const { group, calls, change, recorder } = member();
  await change(GAIN, [at(0)]);
  calls.length = 0;
  for (const offset of [30, 31, 32]) group.admit(at(0, offset), recorder);
  group.durable([at(0, 9), at(1, 5)]);
  expect(calls).toEqual([]);
  group.durable([at(0, 31), at(1, 5)]);
  expect(calls).toEqual([['store', [at(0, 32)]]]);
});

test('a partition is given up only after what was read of it is on disk and stored', async () => {
  const { group, calls, change, recorder } = member({ journalled: [at(0, 3)] });
  await change(GAIN, [at(0)]);
  calls.length = 0;
  group.admit(at(0, 3), recorder);
  await change(LOSS, [at(0)]);
  group.durable([at(0, 3)]);
  expect(calls).toEqual([['store', [at(0, 4)]], ['unassign']]);
});
