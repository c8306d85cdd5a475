import { addScaled, type Triple, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import { type BlockType, FACINGS, joinBlockName, splitBlockName } from '../../world/block-grid.ts';
import { type GridLayer, isGridLayer } from '../../world/world-blocks.ts';
import type { Hit } from '../cast-types.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { aimOf } from '../tools/aim.ts';
import { eyePosition, viewDirection } from '../view.ts';
import { type BlockAim, blockInHand, type Ghost } from './block-aim-types.ts';
import { boundsIn, cellAt, pointIn, spanOf } from './cells.ts';

/** In metres: to break and place, and to select or paste. */
const ARM_REACH = 8;
const LONG_REACH = 96;
/** A block on another layer's surface sinks into it, or stands off it by less than this many metres. */
const WIDEST_GAP = 0.1;
const PLANT_STEP = 0.05;
const PLANT_BOX = [0.15, 0, 0.15, 0.85, 0.85, 0.85];

/** The cells that a player is looking at. */
export interface CellAim {
  layer: GridLayer;
  target?: Triple;
  /** The open cell before the surface. */
  beside?: Triple;
  hit?: Hit;
}

/** Casts pass through plants, so they are looked for along the way. */
function findPlant(layer: GridLayer, player: PlayerState, distance: number): Triple | undefined {
  const [eye, direction, point] = [eyePosition(vec3(), player), viewDirection(vec3(), player), vec3()];
  for (let along = 0; along < distance; along += PLANT_STEP) {
    const cell = cellAt(layer, addScaled(point, eye, direction, along));
    if (layer.layer.grid.get(...cell).shape !== 'plant') continue;
    const { min, max } = boundsIn(layer, cell, PLANT_BOX);
    if (point.x > min.x && point.x < max.x && point.z > min.z && point.z < max.z && point.y < max.y) return cell;
  }
  return undefined;
}

export function aimAtCells(stage: Stage, player: PlayerState): CellAim {
  const { mode, paste } = player.builder;
  const isNear = mode === 'build' && !paste;
  const { hit, prop } = aimOf(stage, player, isNear ? ARM_REACH : LONG_REACH) ?? {};
  const struck = stage.world.layers.find(({ id }) => id === hit?.layer);
  const layer = isGridLayer(struck) ? struck : stage.world.blocks.layer();
  const plant = isNear && findPlant(layer, player, hit?.distance ?? ARM_REACH);
  if (plant) return { layer, target: plant, beside: plant };
  if (!hit || prop?.role === 'prop' || (hit.startedInside && struck !== layer)) return { layer };
  const cellOff = (distance: number) => cellAt(layer, addScaled(vec3(), hit.position, hit.normal, distance));
  if (hit.startedInside) return { layer, target: cellOff(0) };
  if (struck !== layer) return { layer, hit, beside: cellOff(WIDEST_GAP) };
  const [x, y, z] = cellOff(-1e-3);
  const [dx, dy, dz] = toTriple(hit.normal).map(Math.round);
  return { layer, hit, target: [x, y, z], beside: [x + dx, y + dy, z + dz] };
}

/** Stairs rise away from the player. Both they and slabs take the upper half under a ceiling or high on a wall. */
function orient({ name, shape }: BlockType, player: PlayerState, { layer, hit }: CellAim): string {
  if (shape !== 'slab' && shape !== 'stairs') return name;
  const { family, words } = splitBlockName(name);
  if (words.some((word) => word === 'top' || FACINGS.includes(word))) return name;
  const height = hit ? hit.position.y - layer.offset.y : 0;
  if (hit && (Math.abs(hit.normal.y) > 0.7 ? hit.normal.y < 0 : height - Math.floor(height) > 0.5)) words.push('top');
  if (shape === 'stairs') words.push(FACINGS[Math.round(player.yaw / (Math.PI / 2)) & 3]);
  return joinBlockName(family, words);
}

/** Where the block in hand would go, and which way round. */
export function planPlacing(player: PlayerState, aim: CellAim): { cell: Triple; block: BlockType } | undefined {
  const { target, beside, hit } = aim;
  const { grid } = aim.layer.layer;
  const held = grid.type(blockInHand(player));
  const under = target && grid.get(...target);
  if (target && hit && held.shape === 'slab' && under?.shape === 'slab' && under.family === held.family) {
    // A slab laid on the open side of its like makes the whole block.
    const whole = held.family.replace(/_slab$/, '');
    const isOpenSide = hit.normal.y * (under.boxes[0][1] === 0 ? 1 : -1) > 0.7;
    if (isOpenSide && (whole.startsWith('#') || (whole !== held.family && grid.families.includes(whole))))
      return { cell: target, block: grid.type(whole) };
  }
  if (!beside || grid.get(...beside).boxes.length > 0) return undefined;
  return { cell: beside, block: grid.type(orient(held, player, aim)) };
}

/** It stands on the aimed place, and reaches away from the player, so that they are not inside it. */
export function planGhost(stage: Stage, player: PlayerState, { layer, beside }: CellAim): Ghost | undefined {
  const { paste } = player.builder;
  const structure = paste && stage.world.blocks.structure(paste.file);
  if (!structure) return undefined;
  const [width, height, depth] = paste.turns & 1 ? structure.size.toReversed() : structure.size;
  const inAir = () => addScaled(vec3(), eyePosition(vec3(), player), viewDirection(vec3(), player), ARM_REACH);
  const [x, y, z] = beside ?? cellAt(layer, inAir());
  const facing = FACINGS[Math.round(player.yaw / (Math.PI / 2)) & 3];
  const cell: Triple = [
    x - (facing === 'east' ? 0 : facing === 'west' ? width - 1 : width >> 1),
    y + paste.lift,
    z - (facing === 'south' ? 0 : facing === 'north' ? depth - 1 : depth >> 1),
  ];
  const bounds = boundsIn(layer, cell, [0, 0, 0, width, height, depth]);
  return { structure, corner: bounds.min, turns: paste.turns, bounds };
}

function selectionBounds(layer: GridLayer, corners: readonly Vec3[]): BlockAim['selection'] {
  if (corners.length === 0) return undefined;
  const [least, greatest] = spanOf(corners.map((corner) => cellAt(layer, corner)));
  return { min: pointIn(layer, least, 0), max: pointIn(layer, greatest, 1) };
}

function outlineOf({ shape, boxes }: BlockType): readonly number[] | undefined {
  return shape === 'plant' ? PLANT_BOX : shape === 'slab' ? boxes[0] : undefined;
}

export function describeBlockAim(stage: Stage, player: PlayerState): BlockAim | undefined {
  if (player.tool !== 'blocks' || player.mode === 'seated' || player.respawnIn > 0) return undefined;
  const aim = aimAtCells(stage, player);
  const { layer, target } = aim;
  const { mode, corners } = player.builder;
  const block = blockInHand(player);
  const ghost = planGhost(stage, player, aim);
  if (ghost) return { layer, block, ghost };
  const canPlace = mode === 'build' && layer === stage.world.blocks.layer();
  const place = canPlace ? planPlacing(player, aim)?.cell : undefined;
  return {
    layer,
    block,
    target: target && boundsIn(layer, target, outlineOf(layer.layer.grid.get(...target))),
    place: place && boundsIn(layer, place),
    selection: mode === 'select' ? selectionBounds(layer, corners) : undefined,
  };
}
