import { defineConfig } from 'vitest/config';

const BROWSER_TESTS = 'test/**/*.browser.test.ts';
/** These change globals or the registries, or measure a heap or compiled code that other tests would disturb. */
const LONERS = [
  'test/app/{console,settings}.test.ts',
  'test/sim/garbage.test.ts',
  'test/voxel/{props,stream}.test.ts',
  'test/project/{docs,schemas}.test.ts',
];

// By default one core is left free, which on two is half of them.
const inNode = { maxWorkers: '100%', testTimeout: 180_000, hookTimeout: 180_000 };

// Timeouts only catch hangs. They are long because a software renderer on shared cores is slow.
export default defineConfig({
  test: {
    globalSetup: 'test/support/corpus-notice.ts',
    projects: [
      {
        // The files share a process, which saves each of them loading and warming up the engine.
        test: {
          ...inNode,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [BROWSER_TESTS, ...LONERS],
          isolate: false,
        },
      },
      { test: { ...inNode, name: 'isolated', include: LONERS, sequence: { groupOrder: 1 } } },
      {
        test: {
          name: 'browser',
          include: [BROWSER_TESTS],
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
          testTimeout: 240_000,
          hookTimeout: 240_000,
          expect: { poll: { timeout: 60_000 } },
        },
      },
    ],
  },
});
