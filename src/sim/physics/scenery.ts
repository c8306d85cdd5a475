import type { Collider as RapierCollider, World as RapierWorld } from '@dimforge/rapier3d-deterministic-compat';
import type { Collider } from '../../collision/collider.ts';
import { Contents } from '../../collision/contents.ts';
import { subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import type { PropShape } from '../props/prop-shape.ts';
import type { PropState } from '../state.ts';
import { addCollider, describeCollider } from './describe-collider.ts';
import type { Rapier } from './rapier.ts';

/** Room, in metres, for a blow that sets a prop moving within the step. */
const SAFETY = 1.5;
/** How much further than needed each look reaches, in metres, so that a moving prop does not look every tick. */
const LOOK_AHEAD = 4;
/** Rapier's own cap on speed, in m/s. */
const MAX_SPEED = 400;
const FRICTION = 0.6;

interface Piece {
  readonly layer: number;
  readonly key: number;
  /** Undefined if Rapier could not build it. */
  readonly collider: RapierCollider | undefined;
  /** How many props are near it. */
  holders: number;
}

export interface Visitor {
  readonly prop: PropState;
  readonly shape: PropShape;
  /** How much further it can go, in metres, among colliders that Rapier is known to have. Negative if unknown. */
  leeway: number;
  nearWater: boolean;
  /** What its last look found, and how far from the prop, in metres, that can now be. */
  pieces: readonly Piece[];
  reach: number;
}

/** Gives Rapier the layers' colliders where props are, and nowhere else: a large map costs nothing until it is used. */
export class Scenery {
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #world: World;
  readonly #origin: Readonly<Vec3>;
  /** Per layer, the colliders that Rapier has, by key. */
  readonly #present: Map<number, Piece>[] = [];
  /** Those of layers that never change are kept until the next `sweep`, as a prop often comes back. */
  readonly #idle = new Set<Piece>();

  constructor(rapier: Rapier, physics: RapierWorld, world: World, origin: Readonly<Vec3>) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#world = world;
    this.#origin = origin;
  }

  /** Makes sure of all that the prop could touch in the next step. True if it had to look again. */
  cover(visitor: Visitor): boolean {
    const { position, velocity } = visitor.prop;
    const speed = Math.min(MAX_SPEED, Math.abs(velocity.x) + Math.abs(velocity.y) + Math.abs(velocity.z));
    const travel = speed * this.#world.tick;
    if (visitor.leeway >= travel) return false;
    visitor.leeway = travel + LOOK_AHEAD;
    const reach = visitor.leeway + visitor.shape.radius + SAFETY;
    const { x, y, z } = position;
    const covered = { min: vec3(x - reach, y - reach, z - reach), max: vec3(x + reach, y + reach, z + reach) };
    const pieces: Piece[] = [];
    visitor.nearWater = false;
    for (const { layer, collider } of this.#world.colliders(covered)) {
      const { contents = Contents.Solid } = collider;
      if (contents & Contents.Water) visitor.nearWater = true;
      if (contents & Contents.BlocksProps) pieces.push(this.#hold(layer, collider));
    }
    this.release(visitor);
    visitor.pieces = pieces;
    visitor.reach = reach + visitor.leeway;
    return true;
  }

  release(visitor: Visitor): void {
    for (const piece of visitor.pieces) {
      if (--piece.holders > 0) continue;
      if (this.#world.layers[piece.layer].layer.onChange) this.#drop(piece);
      else this.#idle.add(piece);
    }
    visitor.pieces = [];
  }

  /** Drops the colliders that no prop is near. */
  sweep(): void {
    for (const piece of this.#idle) if (piece.holders === 0) this.#drop(piece);
    this.#idle.clear();
  }

  #hold(layer: number, { key, shape }: Collider): Piece {
    this.#present[layer] ??= new Map();
    let piece = this.#present[layer].get(key);
    if (!piece) {
      const offset = subtract(vec3(), this.#world.layers[layer].offset, this.#origin);
      const description = describeCollider(this.#rapier, shape, offset)?.setFriction(FRICTION);
      piece = { layer, key, collider: addCollider(this.#physics, description), holders: 0 };
      this.#present[layer].set(key, piece);
    }
    piece.holders++;
    return piece;
  }

  #drop({ layer, key, collider }: Piece): void {
    this.#present[layer].delete(key);
    if (collider) this.#physics.removeCollider(collider, false);
  }
}
