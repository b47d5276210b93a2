import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const files = globSync('test/**/*.test.ts', {
  cwd: import.meta.dirname,
  ignore: ['test/integration/**', 'test/wine/**'],
});
const isSlow = (file: string) => file.endsWith('.slow.test.ts');
const replacesGlobals = (file: string) =>
  /\bvi\.(mock|doMock|stubEnv|stubGlobal|useFakeTimers)\(/.test(readFileSync(new URL(file, import.meta.url), 'utf8'));

/** One worker more than there are cores, because tests also wait for disks, sockets and timers. */
const maxWorkers = Math.min(availableParallelism() + 1, 8);

/** Starts the longest files first, so that none of them runs on alone at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(specifications: TestSpecification[]) {
    const isLong = ({ moduleId }: TestSpecification) => /integration.(spark|package)\.test/.test(moduleId);
    return (await super.sort(specifications)).sort((a, b) => Number(isLong(b)) - Number(isLong(a)));
  }
}

const project = (name: string, timeout: number, settings: object) => ({
  test: { name, testTimeout: timeout, hookTimeout: timeout, setupFiles: 'test/support/setup.ts', ...settings },
});

/**
 * Test files share a process, so that the source is loaded once and not for each file. A file that replaces a module,
 * the clock or the environment gets a process of its own.
 */
function sharingProcesses(name: string, paths: string[]) {
  return [
    project(name, 300_000, { include: paths.filter((file) => !replacesGlobals(file)), maxWorkers, isolate: false }),
    project(`${name}-isolated`, 300_000, { include: paths.filter(replacesGlobals), maxWorkers }),
  ];
}

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.ts',
    sequence: { sequencer: LongestFirst },
    projects: [
      ...sharingProcesses(
        'unit',
        files.filter((file) => !isSlow(file)),
      ),
      ...sharingProcesses('slow', files.filter(isSlow)),
      project('integration', 900_000, { include: ['test/integration/**/*.test.ts'], maxWorkers }),
      project('windows', 900_000, { include: ['test/wine/*.test.ts'] }),
    ],
  },
});
