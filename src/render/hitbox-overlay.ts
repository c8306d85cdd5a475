import * as THREE from 'three';
import { poseHitboxes } from '../sim/weapons/hitboxes.ts';
import type { Catalog } from '../world/catalog.ts';
import { Lines } from './lines.ts';
import type { Stage } from './stage.ts';
import type { ShownHitboxes } from './view-types.ts';

/** In metres: further than anyone is shot from. */
const REACH = 2000;

/** Players' hitboxes in given poses, as lines over the picture. */
export class HitboxOverlay {
  readonly scene = new THREE.Scene();
  readonly #catalog: Catalog;
  readonly #lines: Lines;

  constructor(stage: Stage, catalog: Catalog) {
    this.#catalog = catalog;
    this.#lines = new Lines(stage, this.scene, REACH);
  }

  update(shown: readonly ShownHitboxes[]): void {
    for (const { pose, color } of shown)
      for (const capsule of poseHitboxes(this.#catalog, pose)) this.#lines.capsule(capsule, color);
    this.#lines.flush();
  }
}
