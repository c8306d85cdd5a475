import { normalizePath } from '../../../core/files.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../../core/units.ts';
import { cross, dot, normalize, subtract, type Triple, vec3 } from '../../../core/vec3.ts';
import type { FaceData } from '../face-mesh.ts';
import { type Entity, tripleOf } from '../formats/entities.ts';
import type { Face } from '../formats/face-lumps.ts';
import { TEXINFO_FLOATS } from '../formats/texture-lumps.ts';
import { PLANE_FLOATS } from '../formats/tree-lumps.ts';
import { numberParameter } from '../formats/vmt.ts';
import type { MaterialLibrary } from '../material-library.ts';
import type { Overlay } from './overlays.ts';

/** An `infodecal`, in Source's space. It names no faces, and its size comes from its picture. */
export interface Decal {
  name: string;
  origin: Triple;
  width: number;
  height: number;
}

/** In units: how far from a face a decal may stand, and the width of the cells in which decals are looked up. */
const REACH = 4;
const CELL = 512;
const LARGEST = 2048;
/** All may lie in one cell, and then each is tried on each face there. */
const MOST_DECALS = 8192;
/** Above every overlay. */
const ORDER = 4;

/** Those with a name wait to be triggered, and those with no picture have no size. */
export async function readDecals(entities: readonly Entity[], library: MaterialLibrary): Promise<Decal[]> {
  const decals: Decal[] = [];
  for (const entity of entities) {
    if (decals.length === MOST_DECALS) break;
    const name = entity.classname === 'infodecal' && !entity.values.get('targetname') && entity.values.get('texture');
    const vmt = name ? await library.material(name) : undefined;
    const textureName = vmt?.parameters.get('$basetexture');
    const picture = textureName ? (await library.texture(textureName))?.levels[0] : undefined;
    if (!name || !vmt || !picture) continue;
    const scale = Math.abs(numberParameter(vmt, '$decalscale', 1));
    const [width, height] = [picture.width, picture.height].map((side) => Math.min(side * scale, LARGEST));
    decals.push({ name: normalizePath(name), origin: tripleOf(entity, 'origin'), width, height });
  }
  return decals;
}

/** Gives a function that finds the decals on a face of the world, as overlays. */
export function indexDecals(decals: readonly Decal[], data: FaceData): (face: Face, index: number) => Overlay[] {
  const cellOf = (coordinate: number) => Math.max(-64, Math.min(63, Math.floor(coordinate / CELL))) + 64;
  function cellsIn(low: number[], high: number[]): number[] {
    const cells: number[] = [];
    for (let x = cellOf(low[0]); x <= cellOf(high[0]); x++) {
      for (let y = cellOf(low[1]); y <= cellOf(high[1]); y++) cells.push(x * 128 + y);
    }
    return cells;
  }
  const byCell = new Map<number, Decal[]>();
  for (const decal of decals) {
    const reach = Math.max(decal.width, decal.height);
    for (const cell of cellsIn(
      decal.origin.map((part) => part - reach),
      decal.origin.map((part) => part + reach),
    )) {
      if (!byCell.has(cell)) byCell.set(cell, []);
      byCell.get(cell)!.push(decal);
    }
  }

  const { faces, planes, textures } = data;
  return (face, index) => {
    const corners = [...faces.corners.subarray(face.firstCorner, face.firstCorner + face.cornerCount)];
    const [low, high] = [Math.min, Math.max].map((pick) =>
      [0, 1].map((axis) => pick(...corners.map((corner) => faces.vertices[corner * 3 + axis]))),
    );
    const [x, y, z, distance] = planes.subarray(face.plane * PLANE_FLOATS);
    const near = cellsIn(low, high)
      .flatMap((cell) => byCell.get(cell) ?? [])
      .filter(({ origin }) => Math.abs(origin[0] * x + origin[1] * y + origin[2] * z - distance) < REACH);
    return [...new Set(near)].map(({ name, origin, width, height }) => {
      const normal = normalize(vec3(), vec3(x, z, -y));
      // On a wall it hangs upright. On a floor or a ceiling it lies along the face's own texture.
      const [sx, sy, sz] = textures.axes.subarray(face.texinfo * TEXINFO_FLOATS);
      const right = Math.abs(z) > Math.SQRT1_2 ? vec3(sx, sz, -sy) : cross(vec3(), vec3(0, 1, 0), normal);
      const lean = dot(right, normal);
      normalize(right, subtract(right, right, vec3(normal.x * lean, normal.y * lean, normal.z * lean)));
      return {
        texdata: { name, reflectivity: [0, 0, 0], width, height },
        order: ORDER,
        faces: [index],
        origin: fromSourcePoint(vec3(), ...origin),
        axes: [right, cross(vec3(), right, normal)],
        corners: [
          [0, 0],
          [0, 1],
          [1, 1],
          [1, 0],
        ].map(([u, v]) => [(u - 0.5) * width * SOURCE_UNIT, (v - 0.5) * height * SOURCE_UNIT, u, v]),
      };
    });
  };
}
