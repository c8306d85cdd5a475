import { InputError } from '../../core/errors.ts';
import { isFiniteVec3, type Triple, type Vec3 } from '../../core/vec3.ts';
import { type GridLayer, isGridLayer } from '../../world/world-blocks.ts';
import { editCells } from '../blocks/edit-cells.ts';
import type { Stage } from '../stage.ts';

/** The part of `Game` that is about blocks. It works in the world's first voxel layer, by points of the world. */
export interface BlockGame {
  /** The name of the block at a point: `air` where there is none. */
  blockAt(point: Readonly<Vec3>): string;
  /** Players and props that are built over end up on top. False if nothing changed. */
  setBlock(point: Readonly<Vec3>, block: string): boolean;
}

const NOBODY = { id: 0 };

function cellAt({ offset }: GridLayer, point: Readonly<Vec3>): Triple {
  if (!isFiniteVec3(point)) throw new InputError('Expected { x, y, z }, with finite numbers.');
  return [Math.floor(point.x - offset.x), Math.floor(point.y - offset.y), Math.floor(point.z - offset.z)];
}

export function createBlockGame(stage: Stage): BlockGame {
  return {
    blockAt(point) {
      const placed = stage.world.layers.find(isGridLayer);
      return placed?.layer.grid.get(...cellAt(placed, point)).name ?? 'air';
    },
    setBlock(point, block) {
      const placed = stage.world.layers.find(isGridLayer);
      if (!placed) throw new InputError('This world has no voxel layer. Rules that have `blocks`, even {}, get one.');
      const { name } = placed.layer.grid.type(block);
      return editCells(stage, NOBODY, placed, (set) => set(...cellAt(placed, point), name), true) !== null;
    },
  };
}
