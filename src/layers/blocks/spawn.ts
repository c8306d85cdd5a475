import { Contents } from '../../collision/contents.ts';
import { type Collision, createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import { clamp } from '../../core/math.ts';
import { setVec3, vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';
import type { Block } from './blocks.ts';

/** Half the size of a box that any player fits in, in metres. */
const ROOM = vec3(0.45, 0.95, 0.45);
const GAP = 0.02;
/** How many of the blocks nearest the origin are tried. */
const TRIES = 64;

/** A free place on top of the block that is nearest the origin. */
export function findSpawns(blocks: readonly Block[], solids: Collision): Spawn[] {
  const inside = (low: number, high: number) => {
    const margin = Math.min(ROOM.x, (high - low) / 2);
    return clamp(0, low + margin, high - margin);
  };
  const places = blocks
    .filter(({ material }) => material !== 'water' && material !== 'ladder' && material !== 'clip')
    .map(({ min, max }) => ({ x: inside(min[0], max[0]), y: max[1], z: inside(min[2], max[2]), bottom: min[1] }))
    .map((place) => ({ ...place, remoteness: place.x * place.x + place.y * place.y + place.z * place.z }))
    .sort((a, b) => a.remoteness - b.remoteness);
  const highest = places.reduce((top, { y }) => Math.max(top, y), -Infinity);
  // From above everything there is always room, so that is the last resort.
  const tries = [...places.slice(0, TRIES), ...places.slice(0, 1).map((place) => ({ ...place, y: highest }))];

  const trace = createTrace();
  setBoxShape(trace, ROOM);
  trace.mask = Contents.BlocksPlayers;
  for (const { x, y, z, bottom } of tries) {
    resetTrace(trace);
    setVec3(trace.from, x, y + GAP + ROOM.y, z);
    setVec3(trace.delta, 0, bottom - y - GAP, 0);
    solids.trace(trace);
    if (trace.depth === 0) return [{ position: vec3(x, y + 2 * GAP + trace.delta.y * trace.fraction, z), yaw: 0 }];
  }
  return places.slice(0, 1).map(({ x, y, z }) => ({ position: vec3(x, y + GAP, z), yaw: 0 }));
}
