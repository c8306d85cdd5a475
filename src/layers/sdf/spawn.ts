import { Contents } from '../../collision/contents.ts';
import { type Collision, createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import type { Bounds } from '../../core/bounds.ts';
import { setVec3, vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';

/** A shape this many metres wide and deep is a place, and a smaller one a thing to look at. */
const PLACE = 12;
const HALF = vec3(0.45, 0.5, 0.45);
const GAP = 0.05;
/** Shares of the way from the middle to the edge, on X and Z, nearest first. */
const TRIES = [0, 0.25, 0.5, 0.75].flatMap((out) => [
  [0, out],
  [out, 0],
  [-out, 0],
  [0, -out],
]);

function findTop(collision: Collision, { min, max }: Bounds): Spawn | undefined {
  const trace = createTrace();
  trace.mask = Contents.BlocksPlayers;
  setBoxShape(trace, HALF);
  for (const [right, back] of TRIES) {
    const x = (min.x + max.x + right * (max.x - min.x)) / 2;
    const z = (min.z + max.z + back * (max.z - min.z)) / 2;
    resetTrace(trace);
    setVec3(trace.from, x, max.y + 1 + HALF.y, z);
    setVec3(trace.delta, 0, min.y - max.y - 1 + GAP, 0);
    collision.trace(trace);
    const y = max.y + 1 + trace.delta.y * trace.fraction + GAP;
    if (trace.hit && trace.normal.y > 0.8) return { position: vec3(x, y, z), yaw: 0 };
  }
  return undefined;
}

/** On top of the shape or, if it has a floor and is no place, in front of it. */
export function findSpawns(collision: Collision, bounds: Bounds, hasFloor: boolean): Spawn[] {
  const { min, max } = bounds;
  const isPlace = Math.min(max.x - min.x, max.z - min.z) >= PLACE;
  const top = isPlace || !hasFloor ? findTop(collision, bounds) : undefined;
  if (top || !hasFloor) return top ? [top] : [];
  const away = 2 + Math.max(max.x - min.x, max.y - min.y) * 0.8;
  return [{ position: vec3((min.x + max.x) / 2, min.y + GAP, max.z + away), yaw: 0 }];
}
