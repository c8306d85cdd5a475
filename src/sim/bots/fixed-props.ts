import type { Collision, Trace } from '../../collision/trace.ts';
import type { Bounds } from '../../core/bounds.ts';
import { cloneVec3, distance, type Vec3, vec3 } from '../../core/vec3.ts';
import { PropTable } from '../props/prop-table.ts';
import type { Stage } from '../stage.ts';
import type { PropState } from '../state.ts';

interface Kept {
  /** As it was when last looked at. */
  prop: PropState;
  box: Bounds;
}

/** A shut door is no wall, unless it is locked or lies flat. What keeps moving is left to the bots' feet. */
function isFixed({ entities }: Stage, { id, role, frozen, size }: PropState): boolean {
  if (role !== 'mover') return role === 'prop' && frozen;
  const entity = entities.get(id);
  if (!entity || entity.carrier) return false;
  if (entity.definition.type !== 'door') return entity.definition.type === 'fixture';
  const { open, goal, locked } = entity.state.data;
  return open === goal && (open === 1 || locked === 1 || size.y < Math.min(size.x, size.z));
}

function isSame(a: PropState, b: PropState): boolean {
  const [p, q] = [a.rotation, b.rotation];
  const isTurned = p.x !== q.x || p.y !== q.y || p.z !== q.z || p.w !== q.w;
  return !isTurned && a.blocks === b.blocks && distance(a.position, b.position) + distance(a.size, b.size) === 0;
}

/** What bots plan around: the layers, and the props that are staying where they are. */
export class FixedProps implements Collision {
  readonly #stage: Stage;
  #kept = new Map<string, Kept>();
  #table = new PropTable();

  constructor(stage: Stage) {
    this.#stage = stage;
    this.update();
  }

  trace(trace: Trace): void {
    this.#stage.world.trace(trace);
    this.#table.trace(trace);
  }

  contentsAt(point: Readonly<Vec3>, mask?: number): number {
    return this.#stage.world.contentsAt(point, mask);
  }

  /** Catches up with the state, and gives a box around each change. */
  update(): Bounds[] {
    const stage = this.#stage;
    const old = this.#kept;
    const fixed = stage.state.props.filter((prop) => isFixed(stage, prop));
    const isKept = (prop: PropState) => old.has(prop.id) && isSame(old.get(prop.id)!.prop, prop);
    if (fixed.length === old.size && fixed.every(isKept)) return [];

    const kept = new Map(fixed.map((prop) => [prop.id, isKept(prop) ? old.get(prop.id)! : this.#keep(prop)]));
    this.#kept = kept;
    this.#table = new PropTable();
    for (const [id, { prop }] of kept) this.#table.add(prop, stage.props.shapeOf(id));
    return [...old, ...kept].flatMap(([id, { box }]) => (old.get(id) === kept.get(id) ? [] : box));
  }

  #keep(prop: PropState): Kept {
    const { radius } = this.#stage.props.shapeOf(prop.id);
    const { x, y, z } = prop.position;
    return {
      prop: { ...prop, position: vec3(x, y, z), rotation: { ...prop.rotation }, size: cloneVec3(prop.size) },
      box: { min: vec3(x - radius, y - radius, z - radius), max: vec3(x + radius, y + radius, z + radius) },
    };
  }
}
