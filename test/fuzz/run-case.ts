import { seeded } from '../support/seeded.ts';
import { TARGETS } from './targets/index.ts';

const prepared = new Map();

/**
 * A target gives `{ mutate(dice), use(input) }` for each of its samples. A seed picks one and damages it.
 * `mutate` gives the sample as it is for no dice.
 */
function samplesOf(target) {
  if (!prepared.has(target)) prepared.set(target, TARGETS[target]());
  return prepared.get(target);
}

/** Undamaged samples must be read, or their mutations would test nothing. */
export async function runSamples(target) {
  for (const { mutate, use } of await samplesOf(target)) await use(await mutate());
}

export async function runCase(target, seed, onInput) {
  const dice = seeded(seed);
  const { mutate, use } = dice.pick(await samplesOf(target));
  const input = await mutate(dice);
  onInput?.(input);
  await use(input);
}
