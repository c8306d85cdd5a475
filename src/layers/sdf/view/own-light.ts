import type { Vec3 } from '../../../core/vec3.ts';
import { layerLightAt } from '../../../render/light-at.ts';
import { createLightProbe } from '../../../world/environment.ts';
import type { World } from '../../../world/world.ts';

const _probe = createLightProbe();

/** For the shaders' `ownLight`: a map's baked light at a point of the world, if it has any there. */
export function ownLightAt(world: World, point: Readonly<Vec3>): [number, number, number, number] {
  if (!layerLightAt(_probe, world, point)) return [0, 0, 0, -1];
  const { cube, sun } = _probe;
  const mean = (n: number) => (cube[n] + cube[3 + n] + 2 * cube[6 + n] + cube[12 + n] + cube[15 + n]) / 6;
  return [mean(0), mean(1), mean(2), sun];
}
