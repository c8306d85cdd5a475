import { Contents } from '../collision/contents.ts';
import { createTrace, setBoxShape } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import { atan2 } from '../core/math.ts';
import { SOURCE_UNIT } from '../core/units.ts';
import { cloneVec3, copyVec3, setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import type { Spawn } from '../world/layer.ts';
import { findDeadEnds } from './dead-ends.ts';
import { describeSightings, type Finding, groupSightings, type Sighting } from './findings.ts';
import { drawFloorPlan, type FloorPlan } from './floor-plan.ts';
import { DIRECTIONS, Lead, LINKS, NavGraph } from './nav-graph.ts';
import { type NavSpace, Walker } from './walker.ts';

export interface WalkRequest {
  space: NavSpace;
  spawns: readonly Spawn[];
  /** Where teleports lead. */
  destinations: readonly Spawn[];
  /** Metres, level, from the nearest spawn or destination. */
  radius: number;
  /** Whether any drawn surface reaches into the box. */
  isDrawn(box: Bounds): boolean;
  /** Whether a lift, a trigger or the like reaches into the box, which may be a way out. */
  hasMachinery(box: Bounds): boolean;
  /** Called now and then with the number of places so far. The walk waits for it. */
  onProgress?(reached: number): void | Promise<void>;
}

export interface WalkFindings {
  /** Places to stand, half a hull apart. */
  reached: number;
  /** False if the radius or the limit on places stopped the flood. */
  complete: boolean;
  blockedSpawns: Finding[];
  /** Blocked spawns too. */
  stuck: Finding[];
  fellOut: Finding[];
  invisibleWalls: Finding[];
}

/** About 0.5 km² for a Source player. */
export const MOST_PLACES = 3_000_000;
const PLACES_PER_REPORT = 2000;
/** A wall counts as seen if something is drawn this near, in metres. */
const SEEN_WITHIN = 0.5;
/** Mappers put spawns flush with floors and walls. */
const FORGIVEN_DEPTH = SOURCE_UNIT / 2;
/** A place with no way back that is larger than this, in m², is taken to be the next part of the map. */
const LARGEST_TRAP = 50;

const yawOf = (link: number) => atan2(-DIRECTIONS[link % 4][0], -DIRECTIONS[link % 4][1]);

class WalkAudit {
  readonly graph: NavGraph;
  readonly #request: WalkRequest;
  readonly #walker: Walker;
  readonly #starts: readonly Spawn[];
  readonly #blockedSpawns: Sighting[] = [];
  readonly #stuck: Finding[] = [];
  readonly #falls: Sighting[] = [];
  readonly #walls: Sighting[] = [];
  /** Nodes from which something other than a link leads on, or where players are meant to be. */
  readonly #open = new Set<number>();
  /** Nodes past the radius or the limit. */
  readonly #unvisited = new Set<number>();
  readonly #point = vec3();
  readonly #box: Bounds = { min: vec3(), max: vec3() };

  constructor(request: WalkRequest) {
    this.#request = request;
    this.graph = new NavGraph(request.space);
    this.#walker = new Walker(request.space);
    this.#starts = [...request.spawns, ...request.destinations];
    for (const spawn of request.spawns) this.#startAt(spawn, true);
    for (const destination of request.destinations) this.#startAt(destination, false);
  }

  visit(node: number): void {
    const { graph } = this;
    const feet = graph.position(this.#point, node);
    if (node >= MOST_PLACES || !this.#isInRadius(feet)) return void this.#unvisited.add(node);
    for (let link = 0; link < DIRECTIONS.length; link++) {
      const lead = graph.follow(node, link);
      if (lead === Lead.Blocked) this.#lookAtWall(feet, link);
      if (lead === Lead.Fall || lead === Lead.TakenAway) this.#open.add(node);
      if (lead === Lead.Fall)
        this.#falls.push({ position: cloneVec3(feet), yaw: yawOf(link), cause: 'a bottomless drop' });
    }
  }

  finish(): WalkFindings {
    this.#findTraps();
    const blockedSpawns = this.#blockedSpawns.map((sighting) => describeSightings([sighting]));
    return {
      reached: this.graph.count - this.#unvisited.size,
      complete: this.#unvisited.size === 0,
      blockedSpawns,
      stuck: [...blockedSpawns, ...this.#stuck],
      fellOut: groupSightings(this.#falls),
      invisibleWalls: groupSightings(this.#walls),
    };
  }

  #startAt({ position, yaw }: Spawn, isSpawn: boolean): void {
    const what = isSpawn ? 'a spawn' : 'a teleport destination';
    const { hullWidth, standHeight, crouchHeight } = this.#request.space.movement;
    // A teleport may be meant for a player who is crouching.
    const height = isSpawn ? standHeight : crouchHeight;
    const trace = createTrace();
    setBoxShape(trace, vec3(hullWidth / 2, height / 2, hullWidth / 2));
    setVec3(trace.from, position.x, position.y + height / 2, position.z);
    trace.mask = Contents.BlocksPlayers;
    trace.stopInside = true;
    this.#request.space.walls.trace(trace);
    if (trace.depth > FORGIVEN_DEPTH) {
      const sighting = {
        position,
        yaw,
        cause: `${what} ${Math.ceil(trace.depth / SOURCE_UNIT)} units inside ${trace.prop || trace.material || 'a solid'}`,
      };
      if (isSpawn) this.#blockedSpawns.push(sighting);
      else this.#stuck.push(describeSightings([sighting]));
      // A player is eased out of a shallow overlap, so the rest of the map is still worth walking.
      if (trace.depth > hullWidth) return;
    }
    const way = trace.depth > 0 ? trace.depth + FORGIVEN_DEPTH : 0;
    const { x, y, z } = trace.escape;
    const node = this.graph.nodeBelow(vec3(position.x + x * way, position.y + y * way, position.z + z * way));
    if (node === Lead.Fall) this.#falls.push({ position, yaw, cause: `${what} with no floor below it` });
    else if (node >= 0 && !this.graph.isWedged(node)) this.#open.add(node);
  }

  #isInRadius({ x, z }: Readonly<Vec3>): boolean {
    const { radius } = this.#request;
    return this.#starts.some(
      ({ position }) => (position.x - x) * (position.x - x) + (position.z - z) * (position.z - z) <= radius * radius,
    );
  }

  #around({ x, y, z }: Readonly<Vec3>, side: number, below: number, above: number): Bounds {
    setVec3(this.#box.min, x - side, y - below, z - side);
    setVec3(this.#box.max, x + side, y + above, z + side);
    return this.#box;
  }

  /** The floor is always near a wall's foot, so only what is drawn above a step's height counts. */
  #lookAtWall(feet: Readonly<Vec3>, link: number): void {
    const walker = this.#walker;
    const { stepHeight, crouchHeight, hullWidth } = this.#request.space.movement;
    const [x, z] = DIRECTIONS[link];
    copyVec3(walker.at, feet);
    walker.sweep(0, stepHeight, 0);
    if (walker.sweep(x * walker.stride * 1.5, 0, z * walker.stride * 1.5) || walker.trace.prop !== '') return;
    const { at, trace } = walker;
    const touch = setVec3(at, at.x + (x * hullWidth) / 2, at.y, at.z + (z * hullWidth) / 2);
    if (this.#request.isDrawn(this.#around(touch, Math.max(SEEN_WITHIN, hullWidth * 0.55), 0.1, crouchHeight + 0.1)))
      return;
    this.#walls.push({ position: cloneVec3(feet), yaw: yawOf(link), cause: trace.material || 'a clip' });
  }

  #findTraps(): void {
    const { graph } = this;
    const { isDrawn, hasMachinery, space } = this.#request;
    const { hullWidth, standHeight } = space.movement;
    const follow = (node: number, link: number) =>
      this.#unvisited.has(node) ? Lead.Nowhere : graph.follow(node, link);
    const feetOf = (node: number) => graph.position(vec3(), node);
    /** The nodes of the floors that lie under a map, such as the bottom of its sky box. */
    const isUnderworld = new Uint8Array(graph.count);
    for (const group of findDeadEnds(graph.count, LINKS, follow)) {
      if (group.some((node) => this.#open.has(node) || this.#unvisited.has(node))) continue;
      if (group.some((node) => hasMachinery(this.#around(feetOf(node), hullWidth, SEEN_WITHIN, standHeight)))) continue;
      const floored = group.filter((node) => isDrawn(this.#around(feetOf(node), hullWidth / 2, SEEN_WITHIN, 0.1)));
      const isWedged = group.every((node) => graph.isWedged(node));
      if (!isWedged && floored.length < group.length / 10) {
        for (const node of group) isUnderworld[node] = 1;
      } else if (group.length * graph.spacing * graph.spacing < LARGEST_TRAP && group.length < graph.count / 2) {
        const cause = isWedged ? 'wedged between steep surfaces' : 'a pit with no way out';
        this.#stuck.push(describeSightings([...group].map((node) => ({ position: feetOf(node), yaw: 0, cause }))));
      }
    }
    for (let node = 0; node < graph.count; node++) {
      for (let link = 0; link < DIRECTIONS.length && !isUnderworld[node]; link++) {
        const lead = follow(node, link);
        if (lead < 0 || !isUnderworld[lead]) continue;
        this.#falls.push({
          position: feetOf(node),
          yaw: yawOf(link),
          cause: 'a drop onto an unseen floor with no way back',
        });
      }
    }
  }
}

/** Floods a world with the player's hull, and notes where a player would come to grief. */
export async function auditWalk(request: WalkRequest): Promise<{ findings: WalkFindings; plan: FloorPlan }> {
  const audit = new WalkAudit(request);
  for (let node = 0; node < audit.graph.count; node++) {
    if (node % PLACES_PER_REPORT === 0) await request.onProgress?.(node);
    audit.visit(node);
  }
  return { findings: audit.finish(), plan: drawFloorPlan(audit.graph) };
}
