import type { World as RapierWorld, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { type Bounds, emptyBounds } from '../../core/bounds.ts';
import { copyQuat, quat } from '../../core/quat.ts';
import { add, copyVec3, distance, setVec3, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import type { PropShape } from '../props/prop-shape.ts';
import type { PropState } from '../state.ts';
import { describeCollider } from './describe-collider.ts';
import type { Rapier } from './rapier.ts';
import { Scenery } from './scenery.ts';

interface PropBody {
  readonly prop: PropState;
  readonly body: RigidBody;
  readonly radius: number;
  readonly covered: Bounds;
  /** Whether it is in the list of those that may move in the next step. */
  awake: boolean;
}

interface Obstacle {
  readonly body: RigidBody;
  readonly center: Vec3;
  readonly half: Vec3;
}

/** Origins lie on a grid of this many metres. Rapier is 32-bit, and slow motion goes wrong further out than this. */
const ORIGIN_GRID = 512;
const ZERO = vec3();

const _vector = vec3();
const _rotation = quat();

/** One Rapier world. Props' state is the truth: changes go through here, and each step writes the result back. */
export class Region {
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #origin: Vec3;
  readonly #scenery: Scenery;
  readonly #bodies = new Map<string, PropBody>();
  readonly #byHandle = new Map<number, PropBody>();
  readonly #obstacles = new Map<number, Obstacle>();
  readonly #awake: PropBody[] = [];
  /** The props whose pose the last step may have changed. */
  readonly moved: PropState[] = [];

  constructor(rapier: Rapier, world: World, near: Readonly<Vec3>) {
    const snap = (value: number) => Math.round(value / ORIGIN_GRID) * ORIGIN_GRID;
    this.#rapier = rapier;
    this.#origin = vec3(snap(near.x), snap(near.y), snap(near.z));
    this.#physics = new rapier.World(vec3(0, -world.gravity, 0));
    this.#physics.timestep = world.tick;
    this.#scenery = new Scenery(rapier, this.#physics, world, this.#origin);
  }

  addProp(prop: PropState, shape: PropShape): void {
    const { RigidBodyDesc } = this.#rapier;
    const { x, y, z } = subtract(_vector, prop.position, this.#origin);
    const body = this.#physics.createRigidBody(
      (prop.frozen ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic())
        .setTranslation(x, y, z)
        .setRotation(prop.rotation)
        .setLinvel(prop.velocity.x, prop.velocity.y, prop.velocity.z)
        .setAngvel(prop.spin)
        .setLinearDamping(prop.linearDrag)
        .setAngularDamping(prop.angularDrag),
    );
    const colliders = shape.pieces.flatMap((piece) => {
      const description = describeCollider(this.#rapier, piece, ZERO);
      description?.setFriction(prop.friction).setRestitution(prop.bounce);
      return description ? [this.#physics.createCollider(description, body)] : [];
    });
    const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of colliders) collider.setDensity(prop.mass / volume);
    body.recomputeMassPropertiesFromColliders();

    const entry = { prop, body, radius: shape.radius, covered: emptyBounds(), awake: false };
    this.#bodies.set(prop.id, entry);
    this.#byHandle.set(body.handle, entry);
    this.#markAwake(entry);
  }

  removeProp(id: string): void {
    const entry = this.#entry(id);
    if (entry.awake) this.#awake.splice(this.#awake.indexOf(entry), 1);
    this.#bodies.delete(id);
    this.#byHandle.delete(entry.body.handle);
    this.#physics.removeRigidBody(entry.body);
  }

  setMotion(id: string, velocity: Readonly<Vec3>, spin: Readonly<Vec3>): void {
    const entry = this.#entry(id);
    entry.body.setLinvel(copyVec3(entry.prop.velocity, velocity), true);
    entry.body.setAngvel(copyVec3(entry.prop.spin, spin), true);
    this.#markAwake(entry);
  }

  setFrozen(id: string, frozen: boolean): void {
    const { prop, body } = this.#entry(id);
    const { Fixed, Dynamic } = this.#rapier.RigidBodyType;
    this.setMotion(id, ZERO, ZERO);
    prop.frozen = frozen;
    body.setBodyType(frozen ? Fixed : Dynamic, true);
  }

  /** Puts a player's box where props will bounce off it. It is placed, never driven, so it cannot shove heavy ones. */
  placeObstacle(id: number, center: Readonly<Vec3>, half: Readonly<Vec3>): void {
    let obstacle = this.#obstacles.get(id);
    if (obstacle && distance(obstacle.half, half) > 0) {
      this.removeObstacle(id);
      obstacle = undefined;
    }
    const { x, y, z } = subtract(_vector, center, this.#origin);
    if (!obstacle) {
      const { RigidBodyDesc, ColliderDesc } = this.#rapier;
      const body = this.#physics.createRigidBody(RigidBodyDesc.kinematicPositionBased().setTranslation(x, y, z));
      this.#physics.createCollider(ColliderDesc.cuboid(half.x, half.y, half.z), body);
      this.#obstacles.set(id, { body, center: copyVec3(vec3(), center), half: copyVec3(vec3(), half) });
    } else if (distance(obstacle.center, center) > 0) {
      copyVec3(obstacle.center, center);
      obstacle.body.setTranslation(_vector, true);
    }
  }

  removeObstacle(id: number): void {
    const obstacle = this.#obstacles.get(id);
    if (!obstacle) return;
    this.#physics.removeRigidBody(obstacle.body);
    this.#obstacles.delete(id);
  }

  step(): void {
    this.moved.length = 0;
    if (this.#bodies.size === 0) return;
    for (const { covered, prop, radius } of this.#awake) this.#scenery.cover(covered, prop, radius);

    // `World.step` does this and then walks every body in JavaScript, asleep or not.
    const world = this.#physics;
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
    );

    // Those that have just fallen asleep are read one last time, for their zero velocity.
    const wereAwake = this.#awake.splice(0);
    for (const entry of wereAwake) entry.awake = false;
    world.islands.forEachActiveRigidBodyHandle((handle) => {
      const entry = this.#byHandle.get(handle);
      if (entry) this.#markAwake(entry);
    });
    for (const entry of this.#awake) this.#readBack(entry);
    for (const entry of wereAwake) if (!entry.awake) this.#readBack(entry);
  }

  dispose(): void {
    this.#physics.free();
  }

  #entry(id: string): PropBody {
    return this.#bodies.get(id)!;
  }

  #markAwake(entry: PropBody): void {
    if (!entry.awake) this.#awake.push(entry);
    entry.awake = true;
  }

  #readBack({ prop, body, awake }: PropBody): void {
    if (prop.frozen) return;
    add(prop.position, body.translation(_vector), this.#origin);
    copyQuat(prop.rotation, body.rotation(_rotation));
    if (awake) {
      body.linvel(prop.velocity);
      body.angvel(prop.spin);
    } else {
      setVec3(prop.velocity, 0, 0, 0);
      setVec3(prop.spin, 0, 0, 0);
    }
    this.moved.push(prop);
  }
}
