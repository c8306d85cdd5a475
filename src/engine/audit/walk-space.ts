import type { Sighting } from '../../nav/findings.ts';
import type { WalkRequest } from '../../nav/walk-audit.ts';
import type { Simulation } from '../../sim/simulation.ts';

type WalkSpace = Pick<WalkRequest, 'space' | 'destinations' | 'hasMachinery'> & { deadTeleports: Sighting[] };

export function describeWalkSpace({ world }: Simulation): WalkSpace {
  const { bounds, movement } = world;
  return {
    space: { walls: world, floors: world, bounds, movement },
    destinations: [],
    hasMachinery: () => false,
    deadTeleports: [],
  };
}
