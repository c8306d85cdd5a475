import { subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { LightProbe } from '../world/environment.ts';
import type { World } from '../world/world.ts';
import type { Stage } from './stage.ts';

const _point = vec3();

/** The light of the first layer that has its own at the point, as it was baked. False if none has. */
export function layerLightAt(out: LightProbe, world: World, point: Readonly<Vec3>): boolean {
  for (const { layer, offset } of world.layers) if (layer.lightAt?.(out, subtract(_point, point, offset))) return true;
  return false;
}

/** `world.lightAt`, at the stage's hour and with what the layers' own views add: caves and lamps. */
export function lightAt(out: LightProbe, stage: Stage, world: World, point: Readonly<Vec3>): void {
  const { ambientAbove, ambientBelow, dayTint } = stage.uniforms;
  if (layerLightAt(out, world, point)) {
    for (let n = 0; n < out.cube.length; n++) out.cube[n] *= dayTint.value.getComponent(n % 3);
  } else {
    for (let n = 0; n < out.cube.length; n++) {
      const [above, below] = [ambientAbove.value.getComponent(n % 3), ambientBelow.value.getComponent(n % 3)];
      out.cube[n] = n < 6 || n >= 12 ? (above + below) / 2 : n < 9 ? above : below;
    }
    out.sun = 1;
  }
  for (const view of stage.layerViews) view.shade?.(out, point);
}
