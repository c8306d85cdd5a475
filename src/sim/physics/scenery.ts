import type { World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat';
import { Contents } from '../../collision/contents.ts';
import { subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import type { PropShape } from '../props/prop-shape.ts';
import type { PropState } from '../state.ts';
import { describeCollider } from './describe-collider.ts';
import type { Rapier } from './rapier.ts';

/** Room, in metres, for a blow that sets a prop moving within the step. */
const SAFETY = 1.5;
/** How much further than needed each look reaches, in metres, so that a moving prop does not look every tick. */
const LOOK_AHEAD = 4;
/** Rapier's own cap on speed, in m/s. */
const MAX_SPEED = 400;
const FRICTION = 0.6;

export interface Visitor {
  readonly prop: PropState;
  readonly shape: PropShape;
  /** How much further it can go, in metres, among colliders that Rapier is known to have. Negative if unknown. */
  leeway: number;
  nearWater: boolean;
}

/** Gives Rapier the layers' colliders where props are, and nowhere else: a large map costs nothing until it is used. */
export class Scenery {
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #world: World;
  readonly #origin: Readonly<Vec3>;
  /** Per layer, the keys of the colliders that Rapier has. */
  readonly #present: Set<number>[];

  constructor(rapier: Rapier, physics: RapierWorld, world: World, origin: Readonly<Vec3>) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#world = world;
    this.#origin = origin;
    this.#present = world.layers.map(() => new Set());
  }

  /** Makes sure of all that the prop could touch in the next step. */
  cover(visitor: Visitor): void {
    const { position, velocity } = visitor.prop;
    const speed = Math.min(MAX_SPEED, Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z));
    const travel = speed * this.#world.tick;
    if (visitor.leeway >= travel) return;
    visitor.leeway = travel + LOOK_AHEAD;
    const reach = visitor.leeway + visitor.shape.radius + SAFETY;
    const { x, y, z } = position;
    const covered = { min: vec3(x - reach, y - reach, z - reach), max: vec3(x + reach, y + reach, z + reach) };
    visitor.nearWater = false;
    for (const { layer, collider } of this.#world.colliders(covered)) {
      const { contents = Contents.Solid } = collider;
      if (contents & Contents.Water) visitor.nearWater = true;
      if (!(contents & Contents.BlocksProps) || this.#present[layer].has(collider.key)) continue;
      this.#present[layer].add(collider.key);
      const offset = subtract(vec3(), this.#world.layers[layer].offset, this.#origin);
      const description = describeCollider(this.#rapier, collider.shape, offset);
      if (description) this.#physics.createCollider(description.setFriction(FRICTION));
    }
  }
}
