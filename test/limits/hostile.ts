import { isThorough } from '../support/thorough.ts';
import { BOMBS, SLOW_BOMBS } from './bombs.ts';
import { CYCLES } from './cycles.ts';
import { FINDS } from './finds.ts';

const CASES = [...BOMBS, ...(isThorough ? SLOW_BOMBS : []), ...CYCLES, ...FINDS];

export const listCases = () => CASES.map(([name, says]) => ({ name, says: says && [says.source, says.flags] }));

export async function runHostile(index) {
  await CASES[index][2]();
}
