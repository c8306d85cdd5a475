import { isRecord } from '../../core/schema.ts';
import { addScaled, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Stage } from '../../sim/stage.ts';
import type { ConstraintState, EntityState } from '../../sim/state.ts';
import type { Tree } from '../protocol.ts';
import { copyData, type Data } from '../wire/values.ts';

interface Thing {
  id: number;
  position: Vec3;
}

/** The tree's keys that are no part of the state, or are shown by other code. */
const APART = new Set(['players', 'room', 'members']);

const isThing = (item: unknown): item is Thing => isRecord(item) && 'id' in item && isRecord(item.position);

/** Between two versions of some data. Things with an id and a position move; all else is as in the first. */
function blend(a: unknown, b: unknown, share: number): unknown {
  if (a === b || share === 0) return a;
  if (isRecord(a) && isRecord(b))
    return Object.fromEntries(Object.entries(a).map(([key, member]) => [key, blend(member, b[key], share)]));
  if (!Array.isArray(a) || !Array.isArray(b) || !isThing(a[0])) return a;
  const later = new Map(b.map((thing: Thing) => [thing.id, thing]));
  return a.map((thing: Thing) => {
    const next = later.get(thing.id);
    return next
      ? {
          ...thing,
          position: addScaled(vec3(), thing.position, subtract(vec3(), next.position, thing.position), share),
        }
      : thing;
  });
}

/** Views and rules hold on to the state's lists and records, so they are filled, never replaced. */
function fill(state: Data, key: string, value: unknown): void {
  const held = state[key];
  if (Array.isArray(held) && Array.isArray(value)) {
    held.length = 0;
    for (const item of value) held.push(item);
  } else if (key !== 'game' && isRecord(held) && isRecord(value)) {
    for (const inner of Object.keys(value)) {
      if (Array.isArray(value[inner])) fill(held, inner, value[inner]);
      else held[inner] = value[inner];
    }
  } else {
    state[key] = Array.isArray(value) ? [...value] : value;
  }
}

function showEntities({ entities }: Stage, now: readonly EntityState[], before: readonly EntityState[] = []): void {
  for (const entity of entities.all) {
    const state = now[entity.index];
    if (!state || state === before[entity.index]) continue;
    entities.rename(entity, state.name);
    Object.assign(entity.state, copyData(state));
  }
}

/** Brings the state from one tree to another. A recording from an earlier release lacks newer keys, which keep their defaults. */
export function showTree(stage: Stage, tree: Tree, before: Tree | undefined): void {
  const { state, links } = stage;
  for (const [key, value] of Object.entries(tree)) {
    if (value === before?.[key] || APART.has(key) || !(key in state)) continue;
    if (key === 'entities') showEntities(stage, value as EntityState[], before?.entities as EntityState[]);
    else {
      if (key === 'constraints') for (const constraint of state.constraints) links.remove(constraint);
      fill(state as unknown as Data, key, value);
      if (key === 'constraints') for (const constraint of value as ConstraintState[]) links.add(constraint);
    }
  }
}

/** Moves projectiles, slimes and the like part of the way to the next tree. */
export function showThings({ state }: Stage, tree: Tree, next: Tree, share: number): void {
  for (const key of ['projectiles', 'goo'])
    if (tree[key] !== next[key]) fill(state as unknown as Data, key, blend(tree[key], next[key], share));
}
