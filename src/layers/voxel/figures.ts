import type { Model } from '../../assets/model.ts';
import { InputError } from '../../core/errors.ts';
import { type BlockCell, MOST_PROP_BLOCKS, MOST_PROP_SIDE } from '../../world/block-grid.ts';
import type { Spawn } from '../../world/layer.ts';
import type { PropFile } from '../../world/prop-definition.ts';
import { blockModel, blockModelName } from './block-model.ts';
import type { CellStore } from './cells/cell-store.ts';
import type { VoxelOptions } from './options.ts';
import { topAt } from './spawn.ts';
import type { BlockTable } from './types/block-table.ts';

/** Kilograms in a figure a metre long. */
const MASS = 12;
const OFFSETS = [
  [0, 0],
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

function modelOf({ name, blocks }: VoxelOptions['figures'][0], table: BlockTable): Model {
  const written = Object.entries(blocks).flatMap(([block, cells]) =>
    cells.map((cell): BlockCell => [...cell, table.type(block).name]),
  );
  const cells = [...new Map(written.map((cell) => [cell.slice(0, 3).join(), cell])).values()];
  const [minX, minY, minZ] = [0, 1, 2].map((axis) => Math.min(...cells.map((cell) => cell[axis] as number)));
  const moved = cells.map(([x, y, z, block]): BlockCell => [x - minX, y - minY, z - minZ, block]);
  if (
    cells.length === 0 ||
    cells.length > MOST_PROP_BLOCKS ||
    moved.some(([x, y, z]) => Math.max(x, y, z) >= MOST_PROP_SIDE)
  ) {
    throw new InputError(
      `The figure "${name}" needs from 1 to ${MOST_PROP_BLOCKS} blocks, within ${MOST_PROP_SIDE} along each side.`,
    );
  }
  return blockModel(blockModelName(moved), table)!;
}

/** Props made of small blocks, standing on whatever is around the spawn. */
export function placeFigures(
  figures: VoxelOptions['figures'],
  spawn: Spawn | undefined,
  store: CellStore,
  table: BlockTable,
) {
  const models = Object.fromEntries(figures.map((figure) => [figure.name, modelOf(figure, table)]));
  const props = figures.flatMap(({ name, length, fromSpawn }) =>
    fromSpawn.map(([dx, dz], index): PropFile => {
      const { size } = models[name];
      const scale = length / size.z;
      const [x, z] = [(spawn?.position.x ?? 0) + dx, (spawn?.position.z ?? 0) + dz];
      const ground = Math.max(
        ...OFFSETS.map(
          ([u, v]) => topAt(store, table, Math.floor(x + (u * length) / 2), Math.floor(z + (v * length) / 2)) ?? 0,
        ),
      );
      const at: [number, number, number] = [x, ground + (size.y * scale) / 2 + 0.02, z];
      return {
        id: `${name}-${index}`,
        model: name,
        size: [size.x * scale, size.y * scale, length],
        at,
        rotate: [0, 150 + index * 67, 0],
        mass: MASS * length * length,
        buoyancy: 2,
      };
    }),
  );
  return { models, props };
}
