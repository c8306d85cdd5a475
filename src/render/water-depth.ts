import type { Mesh } from '../assets/surface.ts';
import { Contents } from '../collision/contents.ts';
import { type Collision, createTrace, resetTrace } from '../collision/trace.ts';
import { setVec3, type Vec3 } from '../core/vec3.ts';

/** In metres. Deeper water all looks the same. */
const DEEPEST = 40;
/** Each vertex is sounded this share of the way into one of its triangles, clear of the wall that it may lie on. */
const INSET = 0.1;

/** In metres. A roof that is higher up does not shade the water. */
const HIGHEST_ROOF = 60;

/** Two numbers for each vertex: the metres of water under it, and 1 if it lies open to the sky or 0 if under a roof. */
export function soundWater(
  { positions, normals, indices }: Mesh,
  world: Collision,
  offset: Readonly<Vec3>,
  skyMaterials: ReadonlySet<string>,
): Float32Array {
  const soundings = new Float32Array((positions.length / 3) * 2).fill(-1);
  const trace = createTrace();
  trace.mask = Contents.BlocksRays;
  trace.stopInside = true;
  for (let at = 0; at < indices.length; at++) {
    const vertex = indices[at];
    if (soundings[vertex * 2] >= 0) continue;
    const first = at - (at % 3);
    const inset = (axis: number) => {
      const sum =
        positions[indices[first] * 3 + axis] +
        positions[indices[first + 1] * 3 + axis] +
        positions[indices[first + 2] * 3 + axis];
      return positions[vertex * 3 + axis] * (1 - INSET) + (sum / 3) * INSET;
    };
    setVec3(trace.from, inset(0) + offset.x, inset(1) + offset.y, inset(2) + offset.z);
    setVec3(
      trace.delta,
      -normals[vertex * 3] * DEEPEST,
      -normals[vertex * 3 + 1] * DEEPEST,
      -normals[vertex * 3 + 2] * DEEPEST,
    );
    resetTrace(trace);
    world.trace(trace);
    soundings[vertex * 2] = trace.fraction * DEEPEST;
    setVec3(trace.delta, 0, HIGHEST_ROOF, 0);
    resetTrace(trace);
    world.trace(trace);
    soundings[vertex * 2 + 1] = !trace.hit || trace.fraction === 0 || skyMaterials.has(trace.material) ? 1 : 0;
  }
  return soundings;
}
