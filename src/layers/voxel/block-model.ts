import type { Model, ModelShape } from '../../assets/model.ts';
import { InputError } from '../../core/errors.ts';
import { vec3 } from '../../core/vec3.ts';
import { type BlockCell, MOST_PROP_BLOCKS, MOST_PROP_SIDE } from '../../world/block-grid.ts';
import { octantsOf } from './octants.ts';
import { blockMeshes } from './pictures/block-meshes.ts';
import type { BlockTable } from './types/block-table.ts';

// A prop's blocks are spelled out in its model's name, so undo, the duplicator and saves need know nothing of them:
// `blocks:WIDTH.HEIGHT.DEPTH:NAME|NAME:RUN.RUN/build`, where a run is the cells skipped, its length and its block.

const NAME = /^blocks:(\d\d?)\.(\d\d?)\.(\d\d?):([^:]+):(\d+(?:\.\d+)*)\/build$/;
/** Kilograms in a whole block: far less than real ones weigh, so that a player can shift a small build. */
const BLOCK_MASS = 30;
const FLOATING = ['wood', 'leaves', 'ice', 'snow', 'grass'];

const damaged = () => new InputError('This prop made of blocks is damaged.');

/** The cells' least corner is the origin. */
export function blockModelName(cells: readonly BlockCell[]): string {
  const [width, height, depth] = [0, 1, 2].map((axis) => Math.max(...cells.map((cell) => cell[axis] as number)) + 1);
  const sorted = cells
    .map(([x, y, z, name]) => ({ at: (y * depth + z) * width + x, name }))
    .sort((a, b) => a.at - b.at);
  const palette = [...new Set(sorted.map(({ name }) => name))];
  const runs: number[] = [];
  let end = 0;
  for (const { at, name } of sorted) {
    if (at === end && runs.at(-1) === palette.indexOf(name)) runs[runs.length - 2]++;
    else runs.push(at - end, 1, palette.indexOf(name));
    end = at + 1;
  }
  return `blocks:${width}.${height}.${depth}:${palette.join('|')}:${runs.join('.')}/build`;
}

function readCells(size: number[], palette: string[], runs: number[]): BlockCell[] {
  const [width, height, depth] = size;
  const cells: BlockCell[] = [];
  for (let run = 0, at = 0; run < runs.length; run += 3) {
    at += runs[run];
    const [end, name] = [at + runs[run + 1], palette[runs[run + 2]]];
    if (!name || end > width * height * depth || cells.length + end - at > MOST_PROP_BLOCKS) throw damaged();
    for (; at < end; at++)
      cells.push([at % width, Math.floor(at / width / depth), Math.floor(at / width) % depth, name]);
  }
  return cells;
}

/** Few boxes that fill the solid eighths: each grows along X, then Z, then Y for as long as it can. */
function mergeBoxes(cells: readonly BlockCell[], size: number[], table: BlockTable): ModelShape[] {
  const keyOf = ([x, y, z]: number[]) => (y << 16) | (z << 8) | x;
  const left = new Set<number>();
  for (const [x, y, z, name] of cells) {
    const octants = octantsOf(table.type(name));
    for (let n = 0; n < 8; n++)
      if ((octants >> n) & 1) left.add(keyOf([x * 2 + (n & 1), y * 2 + ((n >> 1) & 1), z * 2 + (n >> 2)]));
  }
  const boxes: ModelShape[] = [];
  for (const first of [...left].sort((a, b) => a - b)) {
    if (!left.delete(first)) continue;
    const least = [first & 255, first >> 16, (first >> 8) & 255];
    const sides = [1, 1, 1];
    let taken = [first];
    for (const axis of [0, 2, 1]) {
      const step = keyOf([0, 0, 0].with(axis, 1));
      for (let slice = taken.map((key) => key + step); slice.every((key) => left.has(key)); sides[axis]++) {
        for (const key of slice) left.delete(key);
        taken = taken.concat(slice);
        slice = slice.map((key) => key + step);
      }
    }
    const center = vec3(...least.map((at, axis) => at / 2 + sides[axis] / 4 - size[axis] / 2));
    boxes.push({ type: 'box', center, half: vec3(...sides.map((side) => side / 4)) });
  }
  return boxes;
}

/** Undefined for a name that is not of a prop made of blocks. */
export function blockModel(name: string, table: BlockTable): Model | undefined {
  if (!name.startsWith('blocks:')) return undefined;
  const match = NAME.exec(name);
  if (!match) throw damaged();
  const size = match.slice(1, 4).map(Number);
  if (Math.max(...size) > MOST_PROP_SIDE) throw damaged();
  const cells = readCells(size, match[4].split('|'), match[5].split('.').map(Number));
  const shapes = mergeBoxes(cells, size, table);
  if (shapes.length === 0) throw damaged();

  const counts = new Map<string, number>();
  for (const { material } of cells.map((cell) => table.type(cell[3])))
    counts.set(material, (counts.get(material) ?? 0) + 1);
  const [[material]] = [...counts].sort((a, b) => b[1] - a[1]);
  const volume = shapes.reduce((sum, box) => sum + ('half' in box ? 8 * box.half.x * box.half.y * box.half.z : 0), 0);
  const centred = cells.map(
    ([x, y, z, block]): BlockCell => [x - size[0] / 2, y - size[1] / 2, z - size[2] / 2, block],
  );
  return {
    size: vec3(...size),
    shapes,
    material,
    meshes: () => blockMeshes(centred, table),
    body: { mass: volume * BLOCK_MASS, buoyancy: FLOATING.includes(material) ? 1.8 : 0.4 },
  };
}
