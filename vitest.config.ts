import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';

const files = globSync('test/**/*.test.ts', {
  cwd: import.meta.dirname,
  ignore: ['test/integration/**', 'test/wine/**'],
});
const isSlow = (file: string) => file.endsWith('.slow.test.ts');
const replacesGlobals = (file: string) =>
  /\bvi\.(mock|doMock|stubEnv|stubGlobal|useFakeTimers)\(/.test(readFileSync(new URL(file, import.meta.url), 'utf8'));

const project = (name: string, timeout: number, settings: object) => ({
  test: { name, testTimeout: timeout, hookTimeout: timeout, setupFiles: 'test/support/setup.ts', ...settings },
});

/**
 * Test files share a process, so that the source is loaded once and not for each file. A file that replaces a module,
 * the clock or the environment gets a process of its own.
 */
function sharingProcesses(name: string, paths: string[]) {
  // One worker more than there are cores, because tests also wait for disks, sockets and timers.
  const maxWorkers = Math.min(availableParallelism() + 1, 8);
  return [
    project(name, 300_000, { include: paths.filter((file) => !replacesGlobals(file)), maxWorkers, isolate: false }),
    project(`${name}-isolated`, 300_000, { include: paths.filter(replacesGlobals), maxWorkers }),
  ];
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    projects: [
      ...sharingProcesses(
        'unit',
        files.filter((file) => !isSlow(file)),
      ),
      ...sharingProcesses('slow', files.filter(isSlow)),
      project('integration', 900_000, { include: ['test/integration/**/*.test.ts'], fileParallelism: false }),
      project('windows', 900_000, { include: ['test/wine/*.test.ts'] }),
    ],
  },
});
