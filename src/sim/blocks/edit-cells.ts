import { Contents } from '../../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import { type Bounds, boundsOverlap, emptyBounds, growBounds } from '../../core/bounds.ts';
import { LIMITS } from '../../core/limits.ts';
import { copyVec3, scale, vec3 } from '../../core/vec3.ts';
import type { BlockCell } from '../../world/block-grid.ts';
import { type GridLayer, isGridLayer } from '../../world/world-blocks.ts';
import { overlapsPlayer } from '../occupancy.ts';
import { liftPlayer } from '../players.ts';
import { boundsOfProps } from '../props/blueprint.ts';
import type { Stage } from '../stage.ts';
import type { BlockRuns, PlayerState } from '../state.ts';

export type CellSetter = (...cell: BlockCell) => void;

/** The share of a prop's box that must be in blocks for it to count as buried. */
const CORE = 0.25;

const _trace = createTrace();

/** Props meet only the faces of blocks, so one that was built over would fall through the inside. */
function liftBuriedProps(stage: Stage, { layer, offset }: GridLayer, changed: Bounds): void {
  _trace.mask = Contents.BlocksProps;
  for (const prop of stage.state.props) {
    if (prop.role !== 'prop' || prop.frozen || !boundsOverlap(boundsOfProps([prop]), changed)) continue;
    const isInside = (share: number) => {
      setBoxShape(_trace, scale(vec3(), prop.size, share / 2), prop.rotation);
      resetTrace(_trace);
      copyVec3(_trace.from, prop.position);
      for (const axis of ['x', 'y', 'z'] as const) _trace.from[axis] -= offset[axis];
      layer.trace(_trace);
      return _trace.depth > 0;
    };
    if (!isInside(CORE)) continue;
    while (isInside(1)) prop.position.y += 0.25;
    stage.region.followState(prop.id);
    stage.events.push({ type: 'move', prop: prop.id });
  }
}

/**
 * Sets the cells that `visit` names, none of them twice, and gives what they held, or null if nothing changed.
 * Unbreakable blocks stay, unless `isUndoing`. Players and props that are built over end up on top.
 */
export function editCells(
  stage: Stage,
  player: Pick<PlayerState, 'id'>,
  placed: GridLayer,
  visit: (set: CellSetter) => void,
  isUndoing = false,
): BlockRuns | null {
  const { grid } = placed.layer;
  const palette = new Map<string, number>();
  const runs: number[] = [];
  const changed = emptyBounds();
  const stop = stage.world.onChange(({ min, max }) => {
    growBounds(changed, min);
    growBounds(changed, max);
  });
  let cells = 0;
  try {
    visit((x, y, z, name) => {
      const before = grid.get(x, y, z);
      if (before.name === name || !(before.breakable || isUndoing) || !grid.set(x, y, z, name)) return;
      if (!palette.has(before.name)) palette.set(before.name, palette.size);
      const [at, block] = [runs.length - 5, palette.get(before.name)!];
      if (
        at >= 0 &&
        runs[at] + runs[at + 3] === x &&
        runs[at + 1] === y &&
        runs[at + 2] === z &&
        runs[at + 4] === block
      )
        runs[at + 3]++;
      else runs.push(x, y, z, 1, block);
      cells++;
    });
  } finally {
    stop();
  }
  if (cells === 0) return null;
  for (const each of stage.state.players)
    if (each.mode !== 'seated' && overlapsPlayer(stage, each, changed)) liftPlayer(stage, each);
  liftBuriedProps(stage, placed, changed);
  stage.events.push({ type: 'edit', player: player.id, cells });
  return { layer: placed.id, palette: [...palette.keys()], runs };
}

export function countCells(blocks: BlockRuns | null): number {
  return blocks?.runs.reduce((sum, value, index) => (index % 5 === 3 ? sum + value : sum), 0) ?? 0;
}

/** Whether runs from a save can be set. */
export function areRunsSound({ palette, runs }: BlockRuns, mostCells: number = LIMITS.editCells): boolean {
  const fits = (value: number, index: number) =>
    index % 5 === 3 ? value > 0 : index % 5 !== 4 || palette[value] !== undefined;
  return runs.length % 5 === 0 && runs.every(fits) && countCells({ layer: '', palette, runs }) <= mostCells;
}

/** Puts cells back as they were, and gives what they held. */
export function restoreCells(stage: Stage, player: PlayerState, { layer, palette, runs }: BlockRuns): BlockRuns | null {
  const placed = stage.world.layers.find(({ id }) => id === layer);
  if (!isGridLayer(placed)) return null;
  const visit = (set: CellSetter) => {
    for (let at = 0; at < runs.length; at += 5)
      for (let n = 0; n < runs[at + 3]; n++) set(runs[at] + n, runs[at + 1], runs[at + 2], palette[runs[at + 4]]);
  };
  return editCells(stage, player, placed, visit, true);
}
