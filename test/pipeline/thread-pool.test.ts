import { expect, onTestFinished, test } from 'vitest';
import { ThreadPool } from '../../src/convert/thread-pool.ts';

/** Answers with its thread's id. */
const WORKER = `
  import { parentPort, threadId } from 'node:worker_threads';
  parentPort.on('message', (request) => {
    if (request === 'crash') throw new Error('crashed');
    if (request !== 'hang') parentPort.postMessage(threadId);
  });`;

function poolOf(size) {
  const pool = new ThreadPool(new URL(`data:text/javascript,${encodeURIComponent(WORKER)}`), size, { execArgv: [] });
  onTestFinished(() => pool.close());
  return pool;
}

const threadsUsed = async (pool, count, mayStartThread) =>
  new Set(await Promise.all(Array.from({ length: count }, () => pool.run('id', mayStartThread)))).size;

test('starts a thread only for a request that is worth one and finds the others busy', async () => {
  const pool = poolOf(3);
  expect(await pool.run('id', true)).toBe(await pool.run('id', true));
  expect(await threadsUsed(pool, 5, false)).toBe(1);
  expect(await threadsUsed(pool, 2, true)).toBe(2);
  expect(await threadsUsed(pool, 9, true)).toBe(3);
});

test('fails the request of a thread that dies, and gives the next to a new one', async () => {
  const pool = poolOf(1);
  const [crashed, next] = await Promise.allSettled([pool.run('crash', true), pool.run('id', true)]);
  expect(crashed.reason.message).toBe('crashed');
  expect(next.status).toBe('fulfilled');
});

test('fails what is unanswered when it closes, and all that comes later', async () => {
  const pool = poolOf(1);
  const unanswered = Promise.allSettled([pool.run('hang', true), pool.run('id', true)]);
  await pool.close();
  expect((await unanswered).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await expect(pool.run('id', true)).rejects.toThrow('stopped');
});
