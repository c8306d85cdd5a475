import { resample } from '../../../assets/resample.ts';
import type { Material, Mesh, Texture, TextureLevel } from '../../../assets/surface.ts';
import type { Block, BlockTable } from '../types/block-table.ts';
import { pictureNamed, picturesOf } from './block-pictures.ts';

/** A block's least corner, and its name. */
export type BlockCell = readonly [x: number, y: number, z: number, name: string];

/** Ordinary textures are filtered smoothly, so small pictures are enlarged to keep their texels square. */
const CRISP_SIDE = 128;
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
/** For +X, −X, +Y, −Y, +Z and −Z: the axes that run right and up as seen from outside, each with its sign. */
const FACES = [
  [2, -1, 1, 1],
  [2, 1, 1, 1],
  [0, 1, 2, -1],
  [0, 1, 2, 1],
  [0, 1, 1, 1],
  [0, -1, 1, 1],
];
const WHOLE = [[0, 0, 0, 1, 1, 1]];

const textures = new WeakMap<TextureLevel, Texture>();

function materialOf(picture: TextureLevel, name: string, { look, light, shape }: Block): Material {
  if (!textures.has(picture)) {
    const side = Math.max(picture.width, CRISP_SIDE);
    const levels = [{ width: side, height: side, data: resample(picture, side, side) }];
    textures.set(picture, { format: 'rgba8', levels, clampU: true, clampV: true });
  }
  return {
    name,
    shading: light > 0 ? 'unlit' : 'lit',
    color: [1, 1, 1],
    texture: textures.get(picture),
    blend: look !== 'opaque' ? look : shape === 'plant' ? 'cutout' : undefined,
  };
}

/** Ordinary meshes of a few blocks, one for each picture. The cells may all be off the grid by the same amount. `beyond` gives the blocks around them. */
export function blockMeshes(
  cells: readonly BlockCell[],
  table: BlockTable,
  beyond?: (cell: number[]) => Block,
): Mesh[] {
  const keyOf = (at: readonly number[]) => at.map((part, axis) => Math.round(part - (cells[0][axis] as number))).join();
  const blocks = new Map(cells.map(([x, y, z, name]) => [keyOf([x, y, z]), table.type(name)]));
  type Part = { material: Material; isScenery: boolean } & Record<
    'positions' | 'normals' | 'uvs' | 'colors' | 'indices',
    number[]
  >;
  const parts = new Map<string, Part>();

  for (const [x, y, z, name] of cells) {
    const block = table.type(name);
    const [top, side, bottom] = picturesOf(block);
    const addQuad = (picture: string, normal: number[], corners: number[][]) => {
      const key = [picture, block.look, block.light > 0, block.shape === 'plant', block.boxes.length === 0].join();
      if (!parts.has(key)) {
        const material = materialOf(pictureNamed(picture, table), picture, block);
        parts.set(key, {
          material,
          isScenery: block.boxes.length === 0,
          positions: [],
          normals: [],
          uvs: [],
          colors: [],
          indices: [],
        });
      }
      const { positions, normals, uvs, colors, indices } = parts.get(key)!;
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      for (const [dx, dy, dz, u, v] of corners) {
        positions.push(x + dx, y + dy, z + dz);
        normals.push(...normal);
        uvs.push(u, 1 - v);
        colors.push(...block.color);
      }
    };
    if (block.shape === 'plant') {
      for (const isRising of [true, false]) {
        const corners = SQUARE.map(([u, v]) => [0.15 + 0.7 * u, v, 0.15 + 0.7 * (isRising ? u : 1 - u), u, v]);
        for (const facing of [corners, corners.toReversed()]) addQuad(side, [0, 1, 0], facing);
      }
    }
    for (const box of block.shape === 'liquid' ? WHOLE : block.boxes) {
      for (const [face, [right, rightSign, up, upSign]] of FACES.entries()) {
        const [axis, sign] = [face >> 1, face & 1 ? -1 : 1];
        const depth = box[axis + (sign > 0 ? 3 : 0)];
        const beside = [x, y, z].with(axis, [x, y, z][axis] + sign);
        const next = depth % 1 === 0 && (blocks.get(keyOf(beside)) ?? beyond?.(beside));
        if (next && block.shape === 'liquid' && next.shape === 'liquid') continue;
        if (next && next.shape === 'cube' && (next.look === 'opaque' || next === block)) continue;
        const corners = SQUARE.map(([u, v]) => {
          const point = [depth, depth, depth];
          point[right] = box[right + 3 * (rightSign > 0 ? u : 1 - u)];
          point[up] = box[up + 3 * (upSign > 0 ? v : 1 - v)];
          return [...point, rightSign > 0 ? point[right] : 1 - point[right], upSign > 0 ? point[up] : 1 - point[up]];
        });
        addQuad(axis !== 1 ? side : sign > 0 ? top : bottom, [0, 0, 0].with(axis, sign), corners);
      }
    }
  }
  return [...parts.values()].map(({ material, isScenery, positions, normals, uvs, colors, indices }) => ({
    material,
    isScenery,
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    uvs: Float32Array.from(uvs),
    colors: Float32Array.from(colors),
    indices: Uint32Array.from(indices),
  }));
}
