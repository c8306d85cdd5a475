import type { BlockRuns } from '../../sim/state.ts';
import type { World } from '../../world/world.ts';
import type { Change } from '../protocol.ts';
import { damaged } from '../wire/bytes.ts';

function layerOf({ layers }: World, id: string) {
  const placed = layers.find((known) => known.id === id);
  if (!placed) throw damaged('an edit is for a layer that the world has not got');
  return placed.layer;
}

export function setCells(world: World, { layer, palette, runs }: BlockRuns): void {
  const { grid } = layerOf(world, layer);
  for (let at = 0; at < runs.length; at += 5)
    for (let n = 0; n < runs[at + 3]; n++) grid?.set(runs[at] + n, runs[at + 1], runs[at + 2], palette[runs[at + 4]]);
}

const sourceOf = (world: World, kind: string) => (kind === 'voxel' ? world.blocks : world.clay);

/** Loads the code of any layers that the changes add. Undefined if they add none. */
export function prepareLayers(world: World, changes: readonly Change[]): Promise<unknown> | undefined {
  const loads = changes.flatMap((change) => ('kind' in change ? sourceOf(world, change.kind).prepare() : []));
  return loads.length > 0 ? Promise.all(loads) : undefined;
}

function cellsAsTheyAre(world: World, { layer, runs }: BlockRuns): BlockRuns {
  const { grid } = layerOf(world, layer);
  const palette = new Map<string, number>();
  const before: number[] = [];
  for (let at = 0; grid && at < runs.length; at += 5) {
    for (let n = 0; n < runs[at + 3]; n++) {
      const { name } = grid.get(runs[at] + n, runs[at + 1], runs[at + 2]);
      if (!palette.has(name)) palette.set(name, palette.size);
      if (n > 0 && before[before.length - 1] === palette.get(name)) before[before.length - 2]++;
      else before.push(runs[at] + n, runs[at + 1], runs[at + 2], 1, palette.get(name)!);
    }
  }
  return { layer, palette: [...palette.keys()], runs: before };
}

/** Makes those of the changes that are to layers. Those that would take them back, last first, are added to `undo`. */
export function editLayers(world: World, changes: readonly Change[], undo?: Change[]): void {
  for (const change of changes) {
    if ('cells' in change) {
      undo?.push({ cells: cellsAsTheyAre(world, change.cells) });
      setCells(world, change.cells);
    } else if ('edit' in change) {
      const edit = layerOf(world, change.layer).applyEdit?.(change.edit);
      if (edit) undo?.push({ layer: change.layer, edit });
    } else if ('kind' in change) {
      sourceOf(world, change.kind).layer();
    }
  }
}
