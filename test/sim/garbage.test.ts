import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('movement allocates nothing per tick, on brushes, terrain, props, ladders and in water', () => {
  // The young heap is made too large to be collected during a round, which would hide what was allocated.
  // Compiling on the main thread makes the result the same on a busy machine.
  const flags = [
    '--import',
    'tsx',
    '--expose-gc',
    '--no-concurrent-recompilation',
    '--min-semi-space-size=256',
    '--max-semi-space-size=256',
  ];
  const script = fileURLToPath(new URL('../support/move-garbage.ts', import.meta.url));
  const { bytesPerTick, modes } = JSON.parse(execFileSync(process.execPath, [...flags, script], { encoding: 'utf8' }));
  expect(modes).toEqual(['ladder', 'swim', 'walk']);
  // The smallest object takes 16 bytes.
  expect(bytesPerTick).toBeLessThan(4);
});
