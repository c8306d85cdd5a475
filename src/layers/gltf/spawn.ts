import { Contents } from '../../collision/contents.ts';
import type { Solids } from '../../collision/solids.ts';
import { createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import { isEmptyBounds } from '../../core/bounds.ts';
import { clamp, lerp } from '../../core/math.ts';
import { setVec3, vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';

/** Half the size of a box that any player fits in, in metres. */
const ROOM = vec3(0.45, 0.95, 0.45);
const ACROSS = 9;

/** For a scene that marks none: the lowest level floor with room above it, at the origin or as near to it as may be. */
export function findSpawn(solids: Solids): Spawn[] {
  const { min, max } = solids.bounds;
  if (isEmptyBounds(solids.bounds)) return [];
  const grid = Array.from({ length: ACROSS * ACROSS }, (_, n) => [
    lerp(min.x, max.x, ((n % ACROSS) + 0.5) / ACROSS),
    lerp(min.z, max.z, (Math.floor(n / ACROSS) + 0.5) / ACROSS),
  ]);
  const columns = [[clamp(0, min.x, max.x), clamp(0, min.z, max.z)], ...grid].sort(
    ([a, b], [c, d]) => a * a + b * b - c * c - d * d,
  );
  const trace = createTrace();
  setBoxShape(trace, ROOM);
  trace.mask = Contents.BlocksPlayers;
  const rise = Math.max(0.5, (max.y - min.y) / 200);
  for (const [x, z] of columns) {
    for (let y = min.y + 0.05; y < max.y + rise + 0.1; y += rise) {
      resetTrace(trace);
      setVec3(trace.from, x, y + ROOM.y, z);
      setVec3(trace.delta, 0, -rise - 0.1, 0);
      solids.trace(trace);
      if (trace.hit && trace.depth === 0 && trace.normal.y > 0.8)
        return [{ position: vec3(x, y + trace.delta.y * trace.fraction + 0.02, z), yaw: 0 }];
    }
  }
  return [{ position: vec3(0, max.y + 0.1, 0), yaw: 0 }];
}
