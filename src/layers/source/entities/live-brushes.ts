import { Contents } from '../../../collision/contents.ts';
import type { BrushSet } from '../../../collision/solid-data.ts';
import { brushModelOf, type Entity, nameOf, parentOf } from '../formats/entities.ts';
import { createFrame } from '../frame.ts';
import { type MapBrushes, placeBrushes } from '../map-brushes.ts';
import { fillingOf, frameOf } from '../placements.ts';
import { groupOf } from './classes.ts';
import { changesBrush, nestedOutput } from './inputs.ts';

const OWN_FRAME = createFrame([0, 0, 0], [0, 0, 0]);

export function templateMembers(entity: Entity): string[] {
  if (entity.classname !== 'point_template') return [];
  return [...entity.values.keys()].flatMap((key) => (/^template\d+$/.test(key) ? (nameOf(entity, key) ?? []) : []));
}

/** Tests a name against many, some of which end in `*`, in a time that does not grow with their number. */
export function createNameTest(patterns: Iterable<string>): (name: string | undefined) => boolean {
  const known = new Set(patterns);
  const hasWildcards = [...known].some((pattern) => pattern.endsWith('*'));
  return (name) => {
    if (name === undefined) return false;
    for (let end = 0; hasWildcards && end <= name.length; end++) if (known.has(`${name.slice(0, end)}*`)) return true;
    return known.has(name);
  };
}

/** The brush entities that can move, break or be switched. All others stay baked into the map. */
export function findLiveBrushes(entities: readonly Entity[]): Set<Entity> {
  const targets: string[] = [];
  for (const entity of entities) {
    targets.push(...templateMembers(entity));
    for (const output of entity.outputs) {
      for (const { target, input } of [output, nestedOutput(output) ?? output])
        if (changesBrush(input)) targets.push(target);
    }
  }
  const isTargeted = createNameTest(targets);
  return new Set(
    entities.filter((entity) => {
      const group = groupOf(entity);
      if (!group || group === 'trigger' || !brushModelOf(entity)) return false;
      if (group === 'brush' || group === 'ornament')
        return isTargeted(nameOf(entity)) || parentOf(entity) !== undefined;
      return ['door', 'button', 'rotor', 'train', 'conveyor', 'breakable', 'body'].includes(group);
    }),
  );
}

/** By the entity's index: a trigger's brushes where the map puts them, and a live entity's in its own frame. */
export function cutEntityBrushes(
  map: MapBrushes,
  entities: readonly Entity[],
  live: ReadonlySet<Entity>,
): Map<number, BrushSet> {
  const sets = new Map<number, BrushSet>();
  entities.forEach((entity, index) => {
    const model = brushModelOf(entity);
    const isTrigger = groupOf(entity) === 'trigger';
    if (!model || model >= map.modelBrushes.length || !(isTrigger || live.has(entity))) return;
    const frame = isTrigger ? frameOf(entity) : OWN_FRAME;
    const set = placeBrushes(map, [{ model, frame, filling: isTrigger ? 'volume' : 'anyBrushes', isDrawn: false }]);
    if (!isTrigger && fillingOf(entity, false) === 'nothing') set.contents.fill(Contents.Empty);
    sets.set(index, set);
  });
  return sets;
}
