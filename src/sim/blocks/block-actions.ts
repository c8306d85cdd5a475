import { InputError } from '../../core/errors.ts';
import { baseName } from '../../core/files.ts';
import { LIMITS } from '../../core/limits.ts';
import { type Triple, toTriple } from '../../core/vec3.ts';
import {
  type BlockCell,
  type BlockType,
  FACINGS,
  joinBlockName,
  MOST_PROP_SIDE,
  splitBlockName,
} from '../../world/block-grid.ts';
import type { GridLayer } from '../../world/world-blocks.ts';
import { holdsPlayer, holdsProp } from '../occupancy.ts';
import { createPropState } from '../props/prop-state.ts';
import { addDefinedProp } from '../props/spawn.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { recordEdit } from '../tools/history.ts';
import { boundsIn, pointIn, spanOf } from './cells.ts';
import { countCells, editCells } from './edit-cells.ts';

// What the blocks tool and the console both do. Each throws `InputError` to refuse, and is one step of undo.

const MOST_NAMED = 8;

export const countBlocks = (count: number) => `${count} ${count === 1 ? 'block' : 'blocks'}`;

/** Air breaks what is there. */
export function setBlock(stage: Stage, player: PlayerState, layer: GridLayer, cell: Triple, block: BlockType): void {
  const before = layer.layer.grid.get(...cell);
  if (before === block) return;
  if (!before.breakable) throw new InputError(`Nothing breaks ${before.family}.`);
  for (const box of block.boxes.map((part) => boundsIn(layer, cell, part))) {
    if (holdsPlayer(stage, box)) throw new InputError('A block cannot go inside a player.');
    if (holdsProp(stage, box)) throw new InputError('A prop is in the way.');
  }
  const blocks = editCells(stage, player, layer, (set) => set(...cell, block.name));
  if (!blocks) throw new InputError('Blocks cannot go so high, so low or so far out.');
  const action = block.shape === 'none' ? 'break' : 'place';
  const { name, material } = action === 'break' ? before : block;
  recordEdit(player, { label: action === 'break' ? 'digging' : 'block', blocks });
  stage.events.push({
    type: 'block',
    action,
    player: player.id,
    position: pointIn(layer, cell),
    block: name,
    material,
  });
}

/** Gives the number of cells that changed. */
export function fillBlocks(stage: Stage, player: PlayerState, corners: readonly Triple[], written: string): number {
  const layer = stage.world.blocks.layer();
  const { name } = layer.layer.grid.type(written);
  const [[minX, minY, minZ], [maxX, maxY, maxZ]] = spanOf(corners);
  const [width, depth] = [maxX - minX + 1, maxZ - minZ + 1];
  if (width * (maxY - minY + 1) * depth > LIMITS.editCells || Math.max(width, depth) > LIMITS.editSide)
    throw new InputError(`A fill covers at most ${LIMITS.editCells} cells, and ${LIMITS.editSide} along a side.`);
  const blocks = editCells(stage, player, layer, (set) => {
    for (let z = minZ; z <= maxZ; z++)
      for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) set(x, y, z, name);
  });
  if (blocks) recordEdit(player, { label: 'fill', blocks });
  return countCells(blocks);
}

/** Takes the slot that has the block, or else puts it in the one in hand. */
export function holdBlock({ builder }: PlayerState, name: string): void {
  if (builder.hotbar.includes(name)) builder.slot = builder.hotbar.indexOf(name);
  else builder.hotbar[builder.slot] = name;
}

export function pickBlock(player: PlayerState, { name }: BlockType): void {
  const { family, words } = splitBlockName(name);
  holdBlock(
    player,
    joinBlockName(
      family,
      words.filter((word) => word !== 'top' && !FACINGS.includes(word)),
    ),
  );
}

/** The file's structure, and a sentence on its unknown blocks if it has any. */
export function structureNamed({ world }: Stage, file: string) {
  const structure = world.blocks.structure(file);
  if (!structure) throw new InputError(`The file ${JSON.stringify(file)} has not been loaded.`);
  if (structure.count === 0) throw new InputError(`${baseName(file)} has no blocks.`);
  if (structure.count > LIMITS.editCells) {
    const advice = 'Open it as a world, or list it under "structures" in a world file.';
    throw new InputError(
      `${baseName(file)} has more than the ${LIMITS.editCells} blocks that can be pasted. ${advice}`,
    );
  }
  const unknown = Object.keys(structure.unknown);
  const more = unknown.length > MOST_NAMED ? ` and ${unknown.length - MOST_NAMED} more` : '';
  const remark =
    unknown.length > 0 ? ` Unknown blocks become grey: ${unknown.slice(0, MOST_NAMED).join(', ')}${more}.` : '';
  return { structure, remark };
}

/** Gives the words for the player. */
export function pasteFile(
  stage: Stage,
  player: PlayerState,
  layer: GridLayer,
  file: string,
  corner: Triple,
  turns: number,
): string {
  const { structure } = structureNamed(stage, file);
  const blocks = editCells(stage, player, layer, (set) =>
    layer.layer.grid.visitStructure(structure, turns, (x, y, z, name) =>
      set(corner[0] + x, corner[1] + y, corner[2] + z, name),
    ),
  );
  if (blocks) recordEdit(player, { label: 'paste', blocks });
  return `Placed ${countBlocks(countCells(blocks))} of ${baseName(file)}.`;
}

/** Lifts the blocks that are joined to a cell out of the layer, as one prop. Gives the words for the player. */
export function makeProp(stage: Stage, player: PlayerState, layer: GridLayer, start: Triple | undefined): string {
  if (stage.rules.allow?.spawn === false) throw new InputError('This game does not allow new props.');
  const { grid } = layer.layer;
  const cells = start ? grid.joined(start) : [];
  if (!cells.some(([, , , name]) => grid.type(name).boxes.length > 0))
    throw new InputError('Aim at a build of blocks.');
  const [least, greatest] = spanOf(cells);
  if (least.some((at, axis) => greatest[axis] - at >= MOST_PROP_SIDE))
    throw new InputError(`A prop is at most ${MOST_PROP_SIDE} blocks along a side.`);
  if (!stage.hasRoomFor(1)) throw new InputError(`A world holds at most ${LIMITS.props} props.`);

  const model = grid.modelName(
    cells.map(([x, y, z, name]): BlockCell => [x - least[0], y - least[1], z - least[2], name]),
  );
  stage.keeper.checkRoom(player, {
    props: [createPropState(stage.world.catalog, '', { model, at: [0, 0, 0], frozen: false })],
  });
  const middle = (axis: number) => (least[axis] + greatest[axis]) / 2;
  const blocks = editCells(stage, player, layer, (set) => {
    for (const [x, y, z] of cells) set(x, y, z, 'air');
  });
  const at = toTriple(pointIn(layer, [middle(0), middle(1), middle(2)]));
  const id = addDefinedProp(stage, { model, at, frozen: false });
  stage.props.find(id)!.owner = player.id;
  recordEdit(player, { label: 'prop', blocks, remove: [id] });
  return `Made a prop of ${countBlocks(cells.length)}.`;
}
