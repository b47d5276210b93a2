/** How many workers a machine or container has room for. Node 20's `availableParallelism` ignores a CPU quota. */
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

/** The peak memory of a run is about `base`, and `thread` more for each worker with its slices. */
const PEAK_BYTES = { base: 250e6, thread: 100e6 };

/** A 32-bit process has 2 or 3 GB of addresses, and each thread's kernels take 240 MB of them in one piece. */
const MAX_THREADS_32_BIT = 2;

/** One thread for each core, but no more than the CPU quota, the memory limit and the address space allow. */
export function defaultThreads(): number {
  const addressable = ['arm', 'ia32'].includes(process.arch) ? MAX_THREADS_32_BIT : Number.POSITIVE_INFINITY;
  return threadsWithin(Math.min(availableParallelism(), cpuQuota(), addressable), process.constrainedMemory());
}

/** `memoryBytes` is 0 or undefined if there is no limit. */
export function threadsWithin(cores: number, memoryBytes: number | undefined): number {
  const fitting = memoryBytes ? (memoryBytes - PEAK_BYTES.base) / PEAK_BYTES.thread : Number.POSITIVE_INFINITY;
  return Math.max(1, Math.min(Math.ceil(cores), Math.floor(fitting)));
}

/** This process's CPU quota in Linux's control groups (cgroups), as a number of cores. Infinity if there is none. */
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
    // The quotas of parent groups apply too. A container may see its own group at the root, whatever the path says.
    return path.split('/').map((_, depth, names) => {
      const folder = join('sys/fs/cgroup', isVersion2 ? '' : 'cpu', ...names.slice(0, depth + 1));
      const [quota, period] = isVersion2
        ? read(folder, 'cpu.max').split(' ')
        : [read(folder, 'cpu.cfs_quota_us'), read(folder, 'cpu.cfs_period_us')];
      return Number(quota) / Number(period);
    });
  });
  // "No quota" is written as "max" or -1, and neither passes this filter.
  return Math.min(...quotas.filter((cores) => cores > 0));
}
