import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cpuQuota, threadsWithin } from '../../src/convert/default-threads.ts';

// The files are as the kernel's cgroup-v2.rst and sched-bwc.rst describe them.
const v1 = (folder, quota) => ({
  [`cpu/${folder}/cpu.cfs_quota_us`]: `${quota}\n`,
  [`cpu/${folder}/cpu.cfs_period_us`]: '100000\n',
});

test.each([
  ['version 2, in a container', '0::/\n', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['version 2, with no quota', '0::/\n', { 'cpu.max': 'max 100000\n' }, Infinity],
  ['version 2, under a parent', '0::/a/b\n', { 'a/cpu.max': '200000 100000\n', 'a/b/cpu.max': '400000 100000\n' }, 2],
  ['version 1, on a host', '3:cpuset:/x\n2:cpu,cpuacct:/a\n0::/\n', { ...v1('', -1), ...v1('a', 300000) }, 3],
  ["version 1, in a container that is told the host's path", '2:cpu,cpuacct:/docker/abc\n', v1('', 50000), 0.5],
  ['version 1, with no quota', '3:cpuset:/x\n2:cpu:/\n', { ...v1('', -1), ...v1('x', 100000) }, Infinity],
  ['a system without control groups', undefined, {}, Infinity],
])('reads the CPU quota: %s', (_, groups, files, cores) => {
  const root = mkdtempSync(join(tmpdir(), 'wakeline-cgroup-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  if (groups) write('proc/self/cgroup', groups);
  for (const [path, text] of Object.entries(files)) write(`sys/fs/cgroup/${path}`, text);
  expect(cpuQuota(root)).toBe(cores);
});

test('takes a thread for each core or part of one, as far as memory allows, and at least one', () => {
  expect([0.5, 1.5, 64].map((cores) => threadsWithin(cores, undefined))).toEqual([1, 2, 64]);
  expect([0, 2 ** 64].map((noLimit) => threadsWithin(64, noLimit))).toEqual([64, 64]);
  expect([128, 512, 1024].map((mebibytes) => threadsWithin(64, mebibytes * 2 ** 20))).toEqual([1, 2, 8]);
});
