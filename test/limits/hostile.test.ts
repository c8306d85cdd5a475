import { afterAll, expect, test } from 'vitest';
import { createSandbox } from '../fuzz/sandbox.ts';
import { isThorough } from '../support/thorough.ts';

const sandbox = createSandbox(isThorough ? { seconds: 60, megabytes: 2000 } : { megabytes: 800 });
afterAll(sandbox.close);
const cases = await sandbox.call('../limits/hostile.ts', 'listCases');
if (cases.outcome !== 'result') throw new Error(cases.message);

for (const [index, { name, says }] of cases.value.entries()) {
  test(name, async () => {
    expect(await sandbox.call('../limits/hostile.ts', 'runHostile', index)).toMatchObject(
      says ? { outcome: 'refused', message: expect.stringMatching(new RegExp(...says)) } : { outcome: 'result' },
    );
  });
}
