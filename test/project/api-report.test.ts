import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { apiReport } from '../../scripts/api-report.js';

const report = apiReport();

test('api-report.md is up to date; "npm run api" rewrites it', () => {
  expect(readFileSync(new URL('../../api-report.md', import.meta.url), 'utf8').replaceAll('\r', '')).toBe(report);
});

test("it has all that an entry point gives at run time, and none of the engine's insides", async () => {
  for (const name of Object.keys(await import('../../src/engine/index.ts'))) expect(report).toContain(`\n- ${name}\n`);
  expect(report).toContain('\ninterface Simulation extends Casts {');
  expect(report).not.toMatch(/@dimforge|RAPIER|class Referee|class Regions/);
});
