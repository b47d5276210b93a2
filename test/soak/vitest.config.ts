import { defineConfig } from 'vitest/config';

// The soak has its own watchdog, because Vitest's timeout cannot end a loop that never yields.
export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: 'test/support/setup.ts',
    testNamePattern: /\(seeded\)/,
    testTimeout: 0,
    hookTimeout: 0,
    bail: 1,
  },
});
