import { noise, smoothstep } from '../../../assets/noise.ts';
import type { Material, Mesh } from '../../../assets/surface.ts';
import type { Rgb } from '../../../core/color.ts';
import { hashCell } from '../../../core/hash.ts';
import { Fill, type Space } from '../space.ts';
import { packArt } from './art-atlas.ts';
import { bakeLight } from './bake.ts';
import { CORNERS, dot3, listFaces, pointOn } from './faces.ts';
import type { Lighting } from './lighting.ts';
import { cutCorner } from './roads.ts';
import { finishOf, paintSurface, type SurfaceName, surfaceOf, tileColor } from './surfaces.ts';

/** Ambient occlusion, by how many boxes shut a corner in. */
const OPENNESS = [1, 0.78, 0.62, 0.48];
/** A ceiling is sooty. */
const CEILING = 0.6;
const WHITE: Rgb = [1, 1, 1];

type Lists = Record<'positions' | 'normals' | 'uvs' | 'colors' | 'lightmapUvs' | 'blends' | 'indices', number[]>;

/** Smooth over some metres, from −1 to 1. */
function drift([x, y, z]: readonly number[], metres: number, channel: number): number {
  return noise(1 + (x + y * 0.37) / metres / 256, 1 + (z + y * 0.61) / metres / 256, 256, 256, channel);
}

/** The walls, floors and ceilings: one mesh for each surface. With `lighting`, they have a lightmap. */
export function meshSpace(space: Space, lighting?: Lighting): Mesh[] {
  const { level, fills, tiles, isRoofed } = space;
  const faces = listFaces(space);
  const baked = lighting && bakeLight(faces, lighting);
  const art = packArt(level);
  const colors = level.types.map((_, tile) => tileColor(level, tile, isRoofed));
  const groups = new Map<string, Lists & { material: Material; mean: Rgb }>();

  function groupFor(name: SurfaceName | 'art') {
    if (!groups.has(name)) {
      const look =
        name !== 'art'
          ? paintSurface(name, baked !== undefined)
          : {
              material: { name, shading: baked ? 'baked' : 'lit', color: WHITE, ...art?.looks } as const,
              mean: WHITE,
            };
      groups.set(name, {
        ...look,
        positions: [],
        normals: [],
        uvs: [],
        colors: [],
        lightmapUvs: [],
        blends: [],
        indices: [],
      });
    }
    return groups.get(name)!;
  }

  function addPolygon(index: number, tile: number, corners: readonly number[]): void {
    const face = faces[index];
    const { facing, box, shut } = face;
    const name =
      fills[box] !== Fill.Roof && art?.uvOf(tile, 0, 0)
        ? 'art'
        : surfaceOf(space, fills[box], tile, facing.normal[1] > 0);
    const group = groupFor(name);
    const repeat = name === 'art' ? 1 : finishOf(name).repeat;
    // Each cell of flagstones shows another part of the texture.
    const shift = (channel: number) =>
      name === 'flagstone' && Number.isInteger(level.cell) ? Math.floor(hashCell(box, 0, 0, channel) * 4) / 4 : 0;
    const tint = name === 'art' ? WHITE : (colors[tile]?.map((part, channel) => part / group.mean[channel]) ?? WHITE);
    const first = group.positions.length / 3;
    for (const corner of corners) {
      const [across, down] = CORNERS[corner];
      const point = pointOn(face, across, down);
      const stain = drift(point, 3, 83) * (name === 'art' ? 0.5 : 1);
      const shade = OPENNESS[shut[corner]] * (1 + stain * 0.16) * (fills[box] === Fill.Roof ? CEILING : 1);
      const isLow = facing.normal[1] > 0 || (facing.normal[1] === 0 && down === 1 && shut[corner] > 0);
      group.positions.push(...point);
      group.normals.push(...facing.normal);
      group.colors.push(tint[0] * shade, tint[1] * shade, tint[2] * shade * (1 - stain * 0.08));
      group.uvs.push(
        ...(name === 'art'
          ? art!.uvOf(tile, across, down)!
          : [dot3(point, facing.u) / repeat + shift(3), dot3(point, facing.v) / repeat + shift(4)]),
      );
      group.blends.push(255 * smoothstep(0, 0.9, drift(point, 7, 84)) * (isLow ? 0.5 + 0.13 * shut[corner] : 0.35));
      if (baked) group.lightmapUvs.push(...baked.uvOf(index, across, down));
    }
    // The diagonal joins the more open corners, so that shade stays in its own.
    const turn = corners.length === 4 && shut[0] + shut[2] > shut[1] + shut[3] ? 1 : 0;
    for (let n = 2; n < corners.length; n++)
      group.indices.push(...[0, n - 1, n].map((at) => first + ((at + turn) % corners.length)));
  }

  faces.forEach(({ facing, box }, index) => {
    const isGround = facing.normal[1] > 0 && fills[box] === Fill.Ground && Math.floor(box / space.strides[1]) === 2;
    const cut =
      isGround &&
      cutCorner(level, (box % space.strides[2]) - 1, Math.floor((box % space.strides[1]) / space.strides[2]) - 1);
    const around = (corner: number) => [3, 0, 1].map((step) => (corner + step) % 4);
    if (cut) addPolygon(index, cut.tile, around(cut.corner));
    addPolygon(index, tiles[box], cut ? around(cut.corner + 2) : [0, 1, 2, 3]);
  });

  return [...groups.values()].map(
    ({ material, positions, normals, uvs, colors: shades, lightmapUvs, blends, indices }) => ({
      material,
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals),
      uvs: Float32Array.from(uvs),
      colors: Float32Array.from(shades),
      indices: Uint32Array.from(indices),
      ...(baked && {
        lightmap: baked.lightmap,
        lightmapUvs: Float32Array.from(lightmapUvs),
        lightmapSteps: new Uint16Array(blends.length).fill(baked.across),
        blends: Uint8Array.from(blends),
      }),
    }),
  );
}
