import { MeshBuilder } from '../../../assets/mesh-builder.ts';
import type { Model } from '../../../assets/model.ts';
import type { Mesh } from '../../../assets/surface.ts';
import { type Bounds, emptyBounds, growBounds } from '../../../core/bounds.ts';
import type { Job } from '../../../core/jobs.ts';
import { cos, sin } from '../../../core/math.ts';
import { quat, quatFromAngles, rotate } from '../../../core/quat.ts';
import { addScaled, fromTriple, readVec3, setVec3, type Triple, vec3 } from '../../../core/vec3.ts';
import type { Level } from '../../../generate/level.ts';
import { DEFAULT_ENVIRONMENT } from '../../../world/default-environment.ts';
import type { Scatter } from '../../../world/scatter.ts';
import { createSpace, type Space } from '../space.ts';
import { FACINGS, faceOf } from './faces.ts';
import { furnish } from './furnish.ts';
import { placeLamps } from './lamps.ts';
import { addFace, meshLiquids } from './liquids.ts';
import { meshSpace } from './mesher.ts';
import { buildPiece, type Placement } from './pieces.ts';
import { finishOf, paintSurface } from './surfaces.ts';

/** Metres from which a piece is still drawn. Indoors the fog has hidden it by then. */
const RANGE = { roofed: 62, open: 220 };
/** Where a piece takes its light, up from its origin and out from its back, if not from just above that. */
const PROBES: Partial<Record<Placement['piece'], readonly [up: number, out: number]>> = {
  torch: [-1.5, 1.5],
  chandelier: [-2.2, 0],
  crystals: [0, 0.5],
  pillar: [1.8, 0],
  pilaster: [1.8, 0.3],
  banner: [2, 0.2],
  beam: [2.4, 0],
  frame: [1.5, 0],
  stalactites: [-0.6, 0],
  lintel: [-0.5, 0],
  boulders: [0.1, 0],
  deck: [0.3, 2],
};

export interface Dressed {
  meshes: Mesh[];
  placements: Placement[];
  /** The 18 numbers of a light probe for each placement. Without a roof there are none. */
  cubes?: Float32Array;
}

/** What a roofed level looks like from the rest of the world. */
function meshShell({ edges }: Space): Mesh {
  const builder = new MeshBuilder();
  const [min, max] = [0, -1].map((end): Triple => [edges[0].at(end)!, edges[1].at(end)!, edges[2].at(end)!]);
  for (const facing of FACINGS) addFace(builder, faceOf(facing, min, max), finishOf('stone').repeat);
  return builder.build(paintSurface('stone', false).material);
}

/** With `bakes` off there is no baked light, and no shell to hide the inside. */
export function dressLevel({ level, roof, bakes }: { level: Level; roof?: boolean; bakes: boolean }): Dressed {
  const space = createSpace(level, roof);
  const { lighting, lamps = [] } = space.isRoofed ? placeLamps(space) : {};
  const placements = furnish(space, lamps);
  const meshes = [...meshSpace(space, bakes ? lighting : undefined), ...meshLiquids(space)];
  if (!bakes || !lighting) return { meshes, placements };
  const cubes = new Float32Array(placements.length * 18);
  placements.forEach(({ piece, at: [x, y, z], yaw }, index) => {
    const [up, out] = PROBES[piece] ?? [Math.min(0.9, space.height / 2), typeof piece === 'number' ? 0 : 0.2];
    // What is sunk into the back or the front takes the light just inside it.
    const inward = level.view === 'side' ? Math.sign(z) * 0.3 : 0;
    lighting.fillCube(
      cubes.subarray(index * 18, index * 18 + 18),
      x + sin(yaw) * out,
      y + up,
      z + cos(yaw) * out - inward,
    );
  });
  return { meshes: [...meshes, meshShell(space)], placements, cubes };
}

export const dressJob: Job<Parameters<typeof dressLevel>[0], Dressed> = { name: 'level/dress', run: dressLevel };

function boundsOf(meshes: readonly Mesh[]): Bounds {
  const [bounds, point] = [emptyBounds(), vec3()];
  for (const { positions } of meshes)
    for (let at = 0; at < positions.length; at += 3) growBounds(bounds, readVec3(point, positions, at));
  return bounds;
}

function skyCube(): Float32Array {
  const { above, below } = DEFAULT_ENVIRONMENT.ambient;
  return new Float32Array(18).map((_, n) =>
    n < 6 || n >= 12 ? (above[n % 3] + below[n % 3]) / 2 : (n < 9 ? above : below)[n % 3],
  );
}

/** The copies of each piece. A tile's model stands on its floor: as wide as the cell if it is solid, and else no wider. */
export function gatherScatters(
  space: Space,
  { placements, cubes }: Dressed,
  models: ReadonlyMap<string, Model>,
): (Scatter & { name: string })[] {
  const { level, isRoofed } = space;
  const scatters = new Map<string, Scatter & { name: string; own: Bounds }>();
  const [sky, corner] = [{ cube: skyCube(), sun: 1 }, vec3()];
  placements.forEach(({ piece, at, yaw, scale: given = 1 }, index) => {
    const type = typeof piece === 'number' ? level.types[piece] : undefined;
    const model = type && models.get(type.model!);
    const name = typeof piece === 'number' ? type!.model! : piece;
    if (!scatters.has(name)) {
      const meshes = typeof piece === 'number' ? model!.meshes() : buildPiece(piece, space);
      scatters.set(name, { name, meshes, copies: [], own: boundsOf(meshes) });
    }
    const { copies, own } = scatters.get(name)!;
    const fit = model ? level.cell / Math.max(model.size.x, model.size.z) : given;
    const scale = type?.walkable ? Math.min(fit, 1) : fit;
    // A flat piece is lifted clear of the floor that it covers.
    const position = fromTriple([at[0], at[1] + (model ? 0.005 - own.min.y * scale : 0), at[2]]);
    const [rotation, bounds] = [quatFromAngles(quat(), yaw), emptyBounds()];
    for (let n = 0; n < 8; n++) {
      setVec3(corner, (n & 1 ? own.max : own.min).x, (n & 2 ? own.max : own.min).y, (n & 4 ? own.max : own.min).z);
      growBounds(bounds, addScaled(corner, position, rotate(corner, corner, rotation), scale));
    }
    const probe = cubes ? { cube: cubes.subarray(index * 18, index * 18 + 18), sun: 0 } : sky;
    copies.push({
      position,
      rotation,
      scale,
      tint: [1, 1, 1],
      bounds,
      range: RANGE[isRoofed ? 'roofed' : 'open'],
      probe,
    });
  });
  return [...scatters.values()].map(({ name, meshes, copies }) => ({ name, meshes, copies }));
}
