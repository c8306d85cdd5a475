import { Quaternion, Vector3 } from 'three';
import { createRandom, randomBetween } from '../../src/core/random.ts';

export function seeded(seed) {
  const random = createRandom(seed);
  const between = (low, high) => randomBetween(random, low, high);
  const vector = (low, high) => new Vector3(between(low, high), between(low, high), between(low, high));
  return {
    between,
    vector,
    chance: (share) => between(0, 1) < share,
    pick: (list) => list[Math.floor(between(0, list.length))],
    direction: () => vector(-1, 1).normalize(),
    rotation: () => new Quaternion(between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)).normalize(),
  };
}
