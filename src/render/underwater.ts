import * as THREE from 'three';
import { PALETTE } from '../assets/palette.ts';
import type { Material } from '../assets/surface.ts';
import { Contents } from '../collision/contents.ts';
import { rgbFromHex } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import { createLightProbe } from '../world/environment.ts';
import type { World } from '../world/world.ts';
import { lightAt } from './light-at.ts';
import type { PlacedGeometry } from './scenery.ts';
import type { Stage } from './stage.ts';

/** Deeper than this, in metres, nothing above the surface can be seen anyway. */
const DEEPEST = 32;
const DEFAULT_COLOR = rgbFromHex(PALETTE.water);

const _probe = createLightProbe();
const _point = new THREE.Vector3();

/** Tints everything while the eye is in water, with the colour of the nearest water surface. */
export class Underwater {
  readonly #stage: Stage;
  readonly #world: World;
  readonly #surfaces: { bounds: THREE.Box3; material: Material }[];

  constructor(stage: Stage, world: World, layers: readonly PlacedGeometry[]) {
    this.#stage = stage;
    this.#world = world;
    this.#surfaces = layers.flatMap(({ meshes, offset }) =>
      meshes
        .filter(({ material }) => material.shading === 'water')
        .map(({ positions, material }) => ({
          bounds: new THREE.Box3().setFromArray(positions).translate(_point.copy(offset)),
          material,
        })),
    );
  }

  update(eye: Readonly<Vec3>): void {
    const { waterAbove, waterColor, waterLaw, ambientAbove, sunColor } = this.#stage.uniforms;
    waterAbove.value = 0;
    if (!this.#isWater(eye, 0)) return;
    let depth = 0;
    for (let step = DEEPEST / 2; step > 0.005; step /= 2) if (this.#isWater(eye, depth + step)) depth += step;
    waterAbove.value = depth + 0.005;

    let material: Material | undefined;
    let nearest = Infinity;
    for (const surface of this.#surfaces) {
      const distance = surface.bounds.distanceToPoint(_point.copy(eye));
      if (distance >= nearest) continue;
      nearest = distance;
      material = surface.material;
    }
    _point.copy(ambientAbove.value).addScaledVector(sunColor.value, 0.3);
    if (!material) {
      // Water that a layer's own view draws may lie in a cave.
      lightAt(_probe, this.#stage, this.#world, eye);
      _point.fromArray(_probe.cube, 6).addScaledVector(sunColor.value, 0.3 * _probe.sun);
    }
    const water = material?.water;
    waterColor.value.fromArray(material?.color ?? DEFAULT_COLOR);
    const hasOwnFog = water && !water.isLit;
    if (hasOwnFog) waterLaw.value.set(water.fogStart, 1 / (water.fogEnd - water.fogStart));
    else waterLaw.value.set(0, 0);
    if (!hasOwnFog) waterColor.value.multiply(_point);
  }

  #isWater(eye: Readonly<Vec3>, above: number): boolean {
    _point.copy(eye).y += above;
    return (this.#world.contentsAt(_point) & Contents.Water) !== 0;
  }
}
