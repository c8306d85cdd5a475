import { emptyBounds, growBounds } from '../../core/bounds.ts';
import { add, scale, type Vec3, vec3 } from '../../core/vec3.ts';
import type { World } from '../../world/world.ts';
import type { PropEntry, PropTable } from '../props/prop-table.ts';
import type { ConstraintState, PropState } from '../state.ts';
import { ChangeList } from './change-list.ts';
import { CLUSTER_GAP, findClusters } from './clusters.ts';
import type { Rapier } from './rapier.ts';
import { type ActiveProp, Region } from './region.ts';

/** Origins lie on a grid of this many metres. */
const ORIGIN_GRID = 128;
/** How far props go from their origin along any axis, in metres. Rapier is 32-bit: at twice this, slow sliding is 3% off. */
const REACH = 256;
/** A region takes in newcomers only this near, so that they do not leave again at once. */
const WELCOME = 192;

interface Home {
  readonly region: Region;
  props: number;
  /** No part of any of its props is further from the origin than this. */
  extent: number;
}

function apart(a: Readonly<Vec3>, b: Readonly<Vec3>): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), Math.abs(a.z - b.z));
}

/**
 * The Rapier worlds of a simulation. Each loose prop is in one whose origin is near, along with all that it is near
 * to or joined to. Movers are in all of them, since nothing pushes them back.
 */
export class Regions {
  readonly #rapier: Rapier;
  readonly #world: World;
  readonly #table: PropTable;
  #homes: Home[] = [];
  readonly #props = new Map<string, { entry: PropEntry; home: Home }>();
  readonly #movers = new Map<string, PropEntry>();
  /** One whose ends are in two regions has none until the next step. */
  readonly #constraints = new Map<string, { constraint: ConstraintState; region?: Region }>();
  readonly #changes = new ChangeList();
  readonly #stopListening: () => void;
  #mustRegroup = false;

  constructor(rapier: Rapier, world: World, table: PropTable) {
    this.#rapier = rapier;
    this.#world = world;
    this.#table = table;
    this.#stopListening = world.onChange((changed) => this.#homes.length > 0 && this.#changes.add(changed));
  }

  /** The props that are neither asleep, frozen nor movers. */
  get awake(): readonly ActiveProp[] {
    return this.#homes.length === 1 ? this.#homes[0].region.awake : this.#homes.flatMap(({ region }) => region.awake);
  }

  /** Those of `awake` that need more than Rapier does for them. */
  get tended(): readonly ActiveProp[] {
    return this.#homes.length === 1 ? this.#homes[0].region.tended : this.#homes.flatMap(({ region }) => region.tended);
  }

  addProp(entry: PropEntry): void {
    const { id, role, position } = entry.prop;
    if (role === 'mover') {
      this.#movers.set(id, entry);
      for (const { region } of this.#homes) region.addProp(entry);
    } else {
      const near = this.#homes.find(({ region }) => apart(position, region.origin) <= WELCOME);
      this.#settle(entry, near ?? this.#createHome(position));
    }
  }

  removeProp(id: string): void {
    const home = this.#props.get(id)?.home;
    for (const { region } of this.#homesOf(id)) region.removeProp(id);
    this.#props.delete(id);
    this.#movers.delete(id);
    if (home && --home.props === 0) this.#dropEmptyHomes();
  }

  /** Changes what a prop stops, as `Contents` bits. */
  setBlocks(id: string, blocks: number): void {
    this.#table.find(id)!.blocks = blocks;
    for (const { region } of this.#homesOf(id)) region.setBlocks(id, blocks);
  }

  /** Without `wake` the prop may still fall asleep, as a floating one should. */
  setMotion(id: string, velocity: Readonly<Vec3>, spin: Readonly<Vec3>, wake = true): void {
    this.#props.get(id)?.home.region.setMotion(id, velocity, spin, wake);
  }

  applyImpulse(id: string, impulse: Readonly<Vec3>, point?: Readonly<Vec3>, wake = true): void {
    this.#props.get(id)?.home.region.applyImpulse(id, impulse, point, wake);
  }

  setFrozen(id: string, frozen: boolean): void {
    this.#props.get(id)?.home.region.setFrozen(id, frozen);
  }

  /** Puts the body where its prop's state now says. A mover travels there during the step, pushing what it meets, unless `atOnce`. */
  followState(id: string, atOnce = false): void {
    const mover = this.#movers.get(id);
    if (mover) this.#table.noteMoved(mover);
    for (const { region } of this.#homesOf(id)) region.followState(id, atOnce);
    if (!mover) this.#noteTravel(this.#table.find(id)!);
  }

  addConstraint(constraint: ConstraintState): void {
    const [a, b] = [constraint.a, constraint.b].map((id) => this.#props.get(id)?.home.region);
    const isSplit = a !== undefined && b !== undefined && a !== b;
    const region = isSplit ? undefined : (a ?? b);
    this.#constraints.set(constraint.id, { constraint, region });
    this.#mustRegroup ||= isSplit;
    region?.addConstraint(constraint);
  }

  removeConstraint(id: string): void {
    this.#constraints.get(id)!.region?.removeConstraint(id);
    this.#constraints.delete(id);
  }

  driveMotor(hinge: ConstraintState): void {
    this.#constraints.get(hinge.id)!.region?.driveMotor(hinge);
  }

  /** A player's box, for the props near it to bounce off. */
  placeObstacle(id: number, center: Readonly<Vec3>, half: Readonly<Vec3>): void {
    for (const { region, extent } of this.#homes) {
      if (apart(center, region.origin) <= extent + CLUSTER_GAP) region.obstacles.place(id, center, half);
      else region.obstacles.remove(id);
    }
  }

  removeObstacle(id: number): void {
    for (const { region } of this.#homes) region.obstacles.remove(id);
  }

  /** Catches up with where props have gone, and with what has been built or dug. Call it before anything else of a step. */
  prepare(): void {
    if (this.#mustRegroup) this.#regroup();
    const changes = this.#changes.take();
    if (changes) for (const { region } of this.#homes) region.followChanges(changes);
  }

  step(): void {
    for (const { region } of this.#homes) region.step();
  }

  dispose(): void {
    this.#stopListening();
    for (const { region } of this.#homes) region.dispose();
  }

  #homesOf(id: string): readonly Home[] {
    const home = this.#props.get(id)?.home;
    return home ? [home] : this.#homes;
  }

  #createHome(near: Readonly<Vec3>): Home {
    const snap = (value: number) => Math.round(value / ORIGIN_GRID) * ORIGIN_GRID;
    const origin = vec3(snap(near.x), snap(near.y), snap(near.z));
    const region = new Region(this.#rapier, this.#world, this.#table, origin, (prop) => this.#noteTravel(prop));
    for (const mover of this.#movers.values()) region.addProp(mover);
    const home = { region, props: 0, extent: REACH };
    this.#homes.push(home);
    return home;
  }

  #settle(entry: PropEntry, home: Home): void {
    this.#props.set(entry.prop.id, { entry, home });
    home.props++;
    home.region.addProp(entry);
    this.#noteTravel(entry.prop);
  }

  #dropEmptyHomes(): void {
    for (const { region, props } of this.#homes) if (props === 0) region.dispose();
    this.#homes = this.#homes.filter(({ props }) => props > 0);
  }

  /** Grouping costs a pass over every prop, so it waits for one that strays, or comes near to another region's. */
  #noteTravel({ id, position }: PropState): void {
    const { entry, home } = this.#props.get(id)!;
    const { radius } = entry.shape;
    const out = apart(position, home.region.origin);
    home.extent = Math.max(home.extent, out + radius);
    this.#mustRegroup ||=
      out > REACH ||
      this.#homes.some(
        (other) => other !== home && apart(position, other.region.origin) <= other.extent + radius + CLUSTER_GAP,
      );
  }

  /** The one that has most of the cluster, if that is near enough or no other could be much nearer. */
  #chooseHome(cluster: readonly PropEntry[]): Home {
    const bounds = emptyBounds();
    const counts = new Map<Home, number>();
    for (const { prop } of cluster) {
      const { home } = this.#props.get(prop.id)!;
      counts.set(home, (counts.get(home) ?? 0) + 1);
      growBounds(bounds, prop.position);
    }
    const middle = scale(vec3(), add(vec3(), bounds.min, bounds.max), 0.5);
    const furthest = ({ region: { origin } }: Home) => Math.max(apart(bounds.min, origin), apart(bounds.max, origin));
    const [[most]] = [...counts].sort((a, b) => b[1] - a[1]);
    if (furthest(most) <= REACH || apart(middle, most.region.origin) <= ORIGIN_GRID) return most;
    return this.#homes.find((home) => furthest(home) <= WELCOME) ?? this.#createHome(middle);
  }

  #regroup(): void {
    const entries = [...this.#props.values()].map(({ entry }) => entry);
    const constraints = [...this.#constraints.values()].map(({ constraint }) => constraint);
    const moves = new Map<string, Home>();
    for (const cluster of findClusters(entries, constraints)) {
      const home = this.#chooseHome(cluster);
      for (const { prop } of cluster) if (this.#props.get(prop.id)!.home !== home) moves.set(prop.id, home);
    }
    const loosened = constraints.filter(({ a, b }) => moves.has(a) || moves.has(b));
    for (const { id } of loosened) this.removeConstraint(id);
    for (const [id, to] of moves) {
      const { entry, home } = this.#props.get(id)!;
      home.region.removeProp(id);
      home.props--;
      this.#settle(entry, to);
    }
    for (const constraint of loosened) this.addConstraint(constraint);
    this.#dropEmptyHomes();
    this.#mustRegroup = false;
  }
}
