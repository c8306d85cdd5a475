import type { World as RapierWorld, RigidBody } from '@dimforge/rapier3d-deterministic-compat';
import { Contents } from '../../collision/contents.ts';
import type { Bounds } from '../../core/bounds.ts';
import { copyVec3, isZero, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import type { PropShape } from '../props/prop-shape.ts';
import type { PropEntry, PropTable } from '../props/prop-table.ts';
import type { ConstraintState, PropState } from '../state.ts';
import { createBody } from './create-body.ts';
import { Joints } from './joints.ts';
import { MOTION_SIZE, readMotions } from './motions.ts';
import { Obstacles } from './obstacles.ts';
import type { Rapier } from './rapier.ts';
import { Scenery, type Visitor } from './scenery.ts';

/** A prop that may move in the next step, or did in the last. */
export interface ActiveProp {
  readonly prop: PropState;
  readonly shape: PropShape;
  /** How much the last step changed its velocity, squared. */
  readonly jolt: number;
  /** Whether there is water anywhere near it. */
  readonly nearWater: boolean;
}

interface PropBody extends ActiveProp, Visitor {
  readonly body: RigidBody;
  readonly handle: number;
  readonly inTable: PropEntry;
  jolt: number;
  nearWater: boolean;
  /** The number of the last step for which it was listed as awake. */
  listed: number;
}

/** Steps between sweeps for colliders that no prop is near. */
const SWEEP_STEPS = 256;
/** How far from a change, in metres, a collider that it alters may reach. */
const PIECE_REACH = 10;
/** A prop this near to a change, in metres, may have rested on what was there. */
const WAKE_REACH = 0.5;
/** On top of Rapier's four. With fewer, a heavy frame sags on light wheels and a ragdoll's joints part. */
const JOINT_ITERATIONS = 8;
const ZERO = vec3();

const _vector = vec3();
const liveWorlds = new Set<RapierWorld>();

/** Rigid bodies in all simulations that have not been disposed, for finding leaks. */
export function liveBodyCount(): number {
  return [...liveWorlds].reduce((count, { bodies }) => count + bodies.len(), 0);
}

/** The same for their colliders, the scenery's among them. */
export function liveColliderCount(): number {
  return [...liveWorlds].reduce((count, { colliders }) => count + colliders.len(), 0);
}

function isWithin({ x, y, z }: Readonly<Vec3>, { min, max }: Bounds, reach: number): boolean {
  return Math.max(min.x - x, x - max.x, min.y - y, y - max.y, min.z - z, z - max.z) <= reach;
}

/** One Rapier world. Props' state is the truth: changes go through here, and each step writes the result back. */
export class Region {
  readonly obstacles: Obstacles;
  readonly origin: Readonly<Vec3>;
  readonly #onTravel: (prop: PropState) => void;
  readonly #rapier: Rapier;
  readonly #physics: RapierWorld;
  readonly #scenery: Scenery;
  readonly #joints: Joints;
  readonly #bodies = new Map<string, PropBody>();
  /** Movers get no body until there is a prop for them to push. */
  readonly #waiting = new Map<string, PropEntry>();
  readonly #table: PropTable;
  #awake: PropBody[] = [];
  #tended: PropBody[] = [];
  #steps = 0;

  /** `onTravel` hears of a loose prop whenever it has gone a few metres. */
  constructor(rapier: Rapier, world: World, table: PropTable, origin: Vec3, onTravel: (prop: PropState) => void) {
    this.#onTravel = onTravel;
    this.#rapier = rapier;
    this.#table = table;
    this.origin = origin;
    this.#physics = new rapier.World(vec3(0, -world.gravity, 0));
    this.#physics.timestep = world.tick;
    this.#scenery = new Scenery(rapier, this.#physics, world, this.origin);
    this.#joints = new Joints(rapier, this.#physics, this.origin);
    this.obstacles = new Obstacles(rapier, this.#physics, this.origin);
    liveWorlds.add(this.#physics);
  }

  /** The props that are neither asleep, frozen nor movers. */
  get awake(): readonly ActiveProp[] {
    return this.#awake;
  }

  /** Those of `awake` that need more than Rapier does for them: water, level drag or continuous collision. */
  get tended(): readonly ActiveProp[] {
    return this.#tended;
  }

  addProp(inTable: PropEntry): void {
    const { prop } = inTable;
    if (prop.role === 'mover' && (this.#bodies.size === 0 || !(prop.blocks & Contents.BlocksProps))) {
      this.#waiting.set(prop.id, inTable);
      return;
    }
    const isFirst = this.#bodies.size === 0;
    this.#embody(inTable);
    if (!isFirst) return;
    for (const mover of this.#waiting.values()) if (mover.prop.blocks & Contents.BlocksProps) this.#embody(mover);
  }

  /** Changes what a prop stops, as `Contents` bits. */
  setBlocks(id: string, blocks: number): void {
    const waiting = this.#waiting.get(id);
    const { prop } = waiting ?? this.#entry(id);
    prop.blocks = blocks;
    if (waiting) this.addProp(waiting);
    else if (prop.role === 'mover') this.#entry(id).body.setEnabled((blocks & Contents.BlocksProps) !== 0);
  }

  #embody(inTable: PropEntry): void {
    const { prop, shape } = inTable;
    this.#waiting.delete(prop.id);
    const body = createBody(this.#rapier, this.#physics, prop, shape, this.origin);
    const entry = {
      prop,
      shape,
      body,
      handle: body.handle,
      inTable,
      leeway: -1,
      pieces: [],
      reach: 0,
      jolt: 0,
      nearWater: false,
      listed: -1,
    };
    this.#bodies.set(prop.id, entry);
    body.userData = entry;
    this.#listAwake(entry);
  }

  removeProp(id: string): void {
    if (this.#waiting.delete(id)) return;
    const entry = this.#entry(id);
    this.#unlist(entry);
    this.#bodies.delete(id);
    this.#physics.removeRigidBody(entry.body);
    this.#scenery.release(entry);
  }

  /** Brings the colliders up to date with changes to the layers, and wakes the props that those may affect. */
  followChanges(changes: readonly Bounds[]): void {
    for (const entry of this.#bodies.values()) {
      const { prop, shape, reach } = entry;
      if (reach === 0 || !changes.some((box) => isWithin(prop.position, box, reach + PIECE_REACH))) continue;
      entry.leeway = -1;
      if (prop.frozen) {
        this.#scenery.release(entry);
        continue;
      }
      const wasDry = !entry.nearWater;
      this.#scenery.cover(entry);
      if (wasDry && entry.nearWater && entry.listed === this.#steps && !this.#tended.includes(entry))
        this.#tended.push(entry);
      if (!changes.some((box) => isWithin(prop.position, box, shape.radius + WAKE_REACH))) continue;
      entry.body.wakeUp();
      this.#listAwake(entry);
    }
  }

  /** Without `wake` the prop may still fall asleep, as a floating one should. */
  setMotion(id: string, velocity: Readonly<Vec3>, spin: Readonly<Vec3>, wake = true): void {
    const entry = this.#entry(id);
    const { prop, body } = entry;
    copyVec3(prop.velocity, velocity);
    copyVec3(prop.spin, spin);
    for (const lock of prop.lock) (lock.length === 1 ? prop.velocity : prop.spin)[lock.at(-1) as keyof Vec3] = 0;
    body.setLinvel(prop.velocity, wake);
    body.setAngvel(prop.spin, wake);
    this.#listAwake(entry);
  }

  applyImpulse(id: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>, wake = true): void {
    const entry = this.#entry(id);
    const { prop, body } = entry;
    if (point) body.applyImpulseAtPoint(impulse, subtract(_vector, point, this.origin), wake);
    else body.applyImpulse(impulse, wake);
    body.linvel(prop.velocity);
    body.angvel(prop.spin);
    this.#listAwake(entry);
  }

  /** Puts the body where its prop's state now says. A mover travels there during the step, pushing what it meets, unless `atOnce`. */
  followState(id: string, atOnce = false): void {
    const waiting = this.#waiting.get(id);
    if (waiting) {
      this.#table.noteMoved(waiting);
      return;
    }
    const entry = this.#entry(id);
    const { prop, body } = entry;
    this.#table.noteMoved(entry.inTable);
    subtract(_vector, prop.position, this.origin);
    if (prop.role === 'mover' && !atOnce) {
      body.setNextKinematicTranslation(_vector);
      body.setNextKinematicRotation(prop.rotation);
    } else {
      entry.leeway = -1;
      body.setTranslation(_vector, true);
      body.setRotation(prop.rotation, true);
      this.#listAwake(entry);
    }
  }

  setFrozen(id: string, frozen: boolean): void {
    const entry = this.#entry(id);
    const { Fixed, Dynamic } = this.#rapier.RigidBodyType;
    entry.prop.frozen = frozen;
    entry.body.setBodyType(frozen ? Fixed : Dynamic, true);
    this.setMotion(id, ZERO, ZERO);
    if (frozen) this.#unlist(entry);
  }

  addConstraint(constraint: ConstraintState): void {
    for (const id of [constraint.a, constraint.b]) {
      const waiting = this.#waiting.get(id);
      if (waiting) this.#embody(waiting);
    }
    const [a, b] = [this.#entry(constraint.a), this.#bodies.get(constraint.b)];
    this.#joints.add(constraint, a.body, b?.body);
    for (const end of b ? [a, b] : [a]) {
      end.body.setAdditionalSolverIterations(JOINT_ITERATIONS);
      this.#listAwake(end);
    }
  }

  removeConstraint(id: string): void {
    this.#joints.remove(id);
  }

  driveMotor(hinge: ConstraintState): void {
    this.#joints.drive(hinge);
    this.#entry(hinge.a).body.wakeUp();
  }

  step(): void {
    if (this.#bodies.size === 0) return;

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

    this.#readAwake();
    if (this.#steps % SWEEP_STEPS === 0) this.#scenery.sweep();
  }

  dispose(): void {
    liveWorlds.delete(this.#physics);
    this.#physics.free();
  }

  #entry(id: string): PropBody {
    return this.#bodies.get(id)!;
  }

  /** Called on every change to a prop's motion, while its data is in the cache: a pass of its own costs more than the work. */
  #listAwake(entry: PropBody): void {
    const { prop } = entry;
    if (prop.frozen || prop.role !== 'prop') return;
    if (this.#scenery.cover(entry)) this.#onTravel(prop);
    if (entry.listed === this.#steps) return;
    entry.listed = this.#steps;
    this.#awake.push(entry);
    if (entry.nearWater || prop.levelDrag > 0 || prop.collision !== 'discrete') this.#tended.push(entry);
  }

  #unlist(entry: PropBody): void {
    if (entry.listed !== this.#steps) return;
    entry.listed = -1;
    this.#awake = this.#awake.filter((other) => other !== entry);
    this.#tended = this.#tended.filter((other) => other !== entry);
  }

  #readAwake(): void {
    const wereAwake = this.#awake;
    this.#awake = [];
    this.#tended = [];
    this.#steps++;
    this.#readBack(wereAwake);
    for (const entry of wereAwake) if (!isZero(entry.prop.velocity) || !entry.body.isSleeping()) this.#listAwake(entry);
    if (this.#awake.length === this.#bodies.size) return;

    const noteWoken = (entry: PropBody | undefined): void => {
      if (!entry || entry.listed === this.#steps || entry.prop.frozen || entry.prop.role !== 'prop') return;
      this.#readBack([entry]);
      this.#listAwake(entry);
    };
    // Rapier calls back for each awake body, at several times the cost of our asking it about a sleeping one.
    const { islands, bodies } = this.#physics;
    if (this.#bodies.size > this.#awake.length * 4) {
      islands.forEachActiveRigidBodyHandle((handle) => noteWoken(bodies.get(handle)?.userData as PropBody | undefined));
    } else {
      for (const entry of this.#bodies.values())
        if (entry.listed !== this.#steps && !entry.body.isSleeping()) noteWoken(entry);
    }
  }

  #readBack(entries: readonly PropBody[]): void {
    const motions = readMotions(this.#physics.bodies, entries);
    const { origin } = this;
    for (let index = 0, at = 0; index < entries.length; index++, at += MOTION_SIZE) {
      const entry = entries[index];
      const { position, rotation, velocity, spin } = entry.prop;
      const x = motions[at] + origin.x;
      const y = motions[at + 1] + origin.y;
      const z = motions[at + 2] + origin.z;
      entry.leeway -= Math.abs(x - position.x) + Math.abs(y - position.y) + Math.abs(z - position.z);
      position.x = x;
      position.y = y;
      position.z = z;
      rotation.x = motions[at + 3];
      rotation.y = motions[at + 4];
      rotation.z = motions[at + 5];
      rotation.w = motions[at + 6];
      const gainX = motions[at + 7] - velocity.x;
      const gainY = motions[at + 8] - velocity.y;
      const gainZ = motions[at + 9] - velocity.z;
      entry.jolt = gainX * gainX + gainY * gainY + gainZ * gainZ;
      velocity.x = motions[at + 7];
      velocity.y = motions[at + 8];
      velocity.z = motions[at + 9];
      spin.x = motions[at + 10];
      spin.y = motions[at + 11];
      spin.z = motions[at + 12];
    }
    for (const { inTable } of entries) this.#table.noteMoved(inTable);
  }
}
