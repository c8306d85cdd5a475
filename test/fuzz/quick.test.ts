import { afterAll, describe, expect, test } from 'vitest';
import { isThorough } from '../support/thorough.ts';
import { createSandbox } from './sandbox.ts';
import { TARGETS } from './targets/index.ts';

/** Those that open a world cost far more for each case. */
const LIGHT = 'vtf archive gameinfo wav picture wfc camera recipe downstream'.split(' ');

const sandbox = createSandbox();
afterAll(sandbox.close);

test.each(Object.keys(TARGETS))('damaged samples of %s give a result or our own error', async (target) => {
  if (isThorough) expect(await sandbox.call('run-case.ts', 'runSamples', target)).toMatchObject({ outcome: 'result' });
  const cases = (LIGHT.includes(target) ? 25 : 4) * (isThorough ? 10 : 1);
  let read = 0;
  // Until one is read, too: samples that were refused even undamaged would test nothing.
  for (let seed = 1; seed <= cases || (read === 0 && seed < 200); seed++) {
    const { outcome, message } = await sandbox.call('run-case.ts', 'runCase', target, seed);
    expect(outcome, `npm run fuzz -- --target ${target} --seed ${seed} --cases 1\n${message}`).not.toBe('fault');
    if (outcome === 'result') read++;
  }
  expect(read).toBeGreaterThan(0);
});

describe('the sandbox', () => {
  const module = (code) => `data:text/javascript,export const run = () => { ${code} }`;

  test.each([
    ['null.x', /TypeError/],
    ['for (;;);', /more than 0.3 s/],
    ['globalThis.kept = new Uint8Array(2e9)', /more than 1000 MB/],
  ])('finds the fault in %s', async (code, says) => {
    const strict = createSandbox({ seconds: 0.3, megabytes: 1000 });
    const reply = await strict.call(module(code), 'run');
    strict.close();
    expect(reply).toMatchObject({ outcome: 'fault', message: expect.stringMatching(says) });
  });
});
