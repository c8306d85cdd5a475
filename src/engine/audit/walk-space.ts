import type { Collision } from '../../collision/trace.ts';
import type { Bounds } from '../../core/bounds.ts';
import { toTriple, vec3 } from '../../core/vec3.ts';
import type { Sighting } from '../../nav/findings.ts';
import { indexTriggers } from '../../nav/trigger-test.ts';
import type { WalkRequest } from '../../nav/walk-audit.ts';
import { createPropShape } from '../../sim/props/prop-shape.ts';
import { PropTable } from '../../sim/props/prop-table.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { PropState } from '../../sim/state.ts';
import { givesWay, isSolidEntity } from '../../world/entity-definition.ts';
import { type TriggerVolume, triggerVolumes } from '../../world/trigger-volumes.ts';
import type { World } from '../../world/world.ts';

type WalkSpace = Pick<WalkRequest, 'space' | 'destinations' | 'hasMachinery'> & { deadTeleports: Sighting[] };

function withProps(world: World, props: readonly PropState[]): Collision {
  const table = new PropTable();
  for (const prop of props) table.add(prop, createPropShape(world.catalog.model(prop.model), prop.size));
  return {
    contentsAt: (point, mask) => world.contentsAt(point, mask),
    trace(trace) {
      world.trace(trace);
      table.trace(trace);
    },
  };
}

function reaches({ position, size }: PropState, { min, max }: Bounds): boolean {
  const radius = Math.max(size.x, size.y, size.z) / 2;
  return (['x', 'y', 'z'] as const).every(
    (axis) => position[axis] + radius >= min[axis] && position[axis] - radius <= max[axis],
  );
}

/** A new game as a walk sees it: loose props are not there, and what can open or break is no wall, but bears weight. */
export function describeWalkSpace({ world, state }: Simulation): WalkSpace {
  const { bounds, movement, entities } = world;
  const yielding = new Set(entities.filter((entity) => isSolidEntity(entity) && givesWay(entity)).map(({ id }) => id));
  const fixed = state.props.filter(({ role, frozen }) => role === 'mover' || frozen);
  const machines = fixed.filter(({ id }) => yielding.has(id));
  const triggers = triggerVolumes(world);
  const anyTrigger = indexTriggers(triggers);
  const endsWalk = ({ kind, isCertain, missingTarget }: TriggerVolume) =>
    kind === 'teleport' && isCertain && missingTarget === undefined;
  const endsFall = ({ kind, missingTarget }: TriggerVolume) => kind !== 'other' && missingTarget === undefined;
  const destinations = new Map(
    triggers.flatMap(({ destination }) => (destination ? [[toTriple(destination).join(), destination] as const] : [])),
  );
  return {
    space: {
      walls: withProps(
        world,
        fixed.filter(({ id }) => !yielding.has(id)),
      ),
      floors: withProps(world, fixed),
      bounds,
      movement,
      takesAway: (box, isFalling) => anyTrigger(box, isFalling ? endsFall : endsWalk),
    },
    destinations: [...destinations.values()].map((position) => ({ position, yaw: 0 })),
    hasMachinery: (box) =>
      anyTrigger(box, ({ missingTarget }) => missingTarget === undefined) ||
      machines.some((prop) => reaches(prop, box)),
    deadTeleports: triggers.flatMap(({ bounds: { min, max }, name, missingTarget }) => {
      if (missingTarget === undefined) return [];
      const cause = `a teleport${name ? ` "${name}"` : ''} to "${missingTarget}", which nothing is called`;
      return { position: vec3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2), yaw: 0, cause };
    }),
  };
}
