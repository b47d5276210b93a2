/** How many workers a machine or container has room for. Node 20's `availableParallelism` ignores a CPU quota. */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** The peak memory of a run is about `base`, and `thread` more for each worker with its slices. */
const PEAK_BYTES = { base: 250e6, thread: 100e6 };

/** A 32-bit process has 2 or 3 GB of addresses, and each thread's kernels take 240 MB of them in one piece. */
const MAX_THREADS_32_BIT = 2;

/** One a core, within the CPU quota, the memory limit and the address space. */
export function defaultThreads(): number {
  const addressable = ['arm', 'ia32'].includes(process.arch) ? MAX_THREADS_32_BIT : Number.POSITIVE_INFINITY;
  return threadsWithin(Math.min(availableParallelism(), cpuQuota(), addressable), process.constrainedMemory());
}

/** `memoryBytes` is 0 or undefined if there is no limit. */
export function threadsWithin(cores: number, memoryBytes: number | undefined): number {
  const fitting = memoryBytes ? (memoryBytes - PEAK_BYTES.base) / PEAK_BYTES.thread : Number.POSITIVE_INFINITY;
  return Math.max(1, Math.min(Math.ceil(cores), Math.floor(fitting)));
}

/** The cores' worth of time that Linux's control groups allow this process, or Infinity. */
export function cpuQuota(root = '/'): number {
  const read = (...path: string[]) => {
    try {
      return readFileSync(join(root, ...path), 'utf8');
    } catch {
      return '';
    }
  };
  // A line is "id:controllers:path". Version 2 of control groups names no controllers.
  const quotas = [...read('proc/self/cgroup').matchAll(/^\d+:([^:\n]*):(.*)$/gm)].flatMap(([, controllers, path]) => {
    const isVersion2 = controllers === '';
    if (!isVersion2 && !controllers.split(',').includes('cpu')) return [];
    // A group is also bound by those above it. A container may see its own group as the topmost, whatever the path.
    return path.split('/').map((_, depth, names) => {
      const folder = join('sys/fs/cgroup', isVersion2 ? '' : 'cpu', ...names.slice(0, depth + 1));
      const [quota, period] = isVersion2
        ? read(folder, 'cpu.max').split(' ')
        : [read(folder, 'cpu.cfs_quota_us'), read(folder, 'cpu.cfs_period_us')];
      return Number(quota) / Number(period);
    });
  });
  // No quota is written "max" or -1.
  return Math.min(...quotas.filter((cores) => cores > 0));
}
