import { emptyBounds, growBounds } from '../core/bounds.ts';
import { vec3 } from '../core/vec3.ts';
import type { NavGraph } from './nav-graph.ts';

/** What a walk reached, seen from above. Rows run along +Z, and columns along +X. */
export interface FloorPlan {
  /** The corner of the first cell, and a cell's side, in metres. */
  x: number;
  z: number;
  cell: number;
  width: number;
  height: number;
  /** Of the highest place reached in each cell, or −Infinity. */
  levels: Float32Array;
}

const MOST_CELLS = 1024;

export function drawFloorPlan(graph: NavGraph): FloorPlan {
  const point = vec3();
  const bounds = emptyBounds();
  for (let node = 0; node < Math.max(graph.count, 1); node++) growBounds(bounds, graph.position(point, node));
  const { min, max } = bounds;
  const cell = graph.spacing * (Math.floor(Math.max(max.x - min.x, max.z - min.z) / graph.spacing / MOST_CELLS) + 1);
  const [x, z] = [min.x, min.z].map((least) => (Math.round(least / graph.spacing) - 0.5) * graph.spacing);
  const cellOf = (metres: number) => Math.max(0, Math.floor(metres / cell));
  const [width, height] = [cellOf(max.x - x) + 1, cellOf(max.z - z) + 1];
  const levels = new Float32Array(width * height).fill(-Infinity);
  for (let node = 0; node < graph.count; node++) {
    graph.position(point, node);
    const at = cellOf(point.z - z) * width + cellOf(point.x - x);
    levels[at] = Math.max(levels[at], point.y);
  }
  return { x, z, cell, width, height, levels };
}
