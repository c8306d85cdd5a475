import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/math.ts';
import { addScaled, distance, type Vec3, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, SimulationState } from '../state.ts';
import { aimOf } from '../tools/aim.ts';
import { recordEdit } from '../tools/history.ts';
import type { Tool } from '../tools/tool.ts';
import { canBeTouched, nearestOfPlayer } from './blobs.ts';
import type { Brush } from './goo-state.ts';
import { sculpt } from './sculpt.ts';
import { gooEdit } from './undo.ts';

/** Metres. */
export const CLAY_RANGE = 30;
export const BRUSH = { usual: 0.9, least: 0.3, most: 4 };
/** What `reload` goes round. */
const SIZES = [0.45, 0.9, 1.5, 2.5];
const REPEAT_SECONDS = 0.12;
/** Dabs of one stroke that one undo takes back. */
const MOST_DABS = 500;
/** Added clay is sunk by this share of its radius, so that a held button raises a mound and not a row of balls. */
const SINK = 0.45;

export function brushRadius({ goo }: Readonly<SimulationState>, player: number): number {
  return goo.brushes.find(({ id }) => id === player)?.radius ?? BRUSH.usual;
}

export function brushOf({ state: { goo } }: Stage, { id }: PlayerState): Brush {
  if (!goo.brushes.some((brush) => brush.id === id)) goo.brushes.push({ id, radius: BRUSH.usual, repeatAt: 0 });
  return goo.brushes.find((brush) => brush.id === id)!;
}

function buriesPlayer(stage: Stage, center: Readonly<Vec3>, radius: number): boolean {
  return stage.state.players.some(
    (player) => canBeTouched(player) && distance(nearestOfPlayer(stage, player, center), center) < radius + 0.2,
  );
}

function dab(stage: Stage, player: PlayerState, radius: number, adds: boolean, continues: boolean): boolean {
  const hit = aimOf(stage, player, CLAY_RANGE)?.hit;
  if (!hit || hit.prop !== undefined) return false;
  const center = addScaled(vec3(), hit.position, hit.normal, adds ? -SINK * radius : 0);
  if (adds && buriesPlayer(stage, center, radius)) return false;
  const layers = sculpt(stage, { center, radius, adds }, player.id);
  if (layers.length === 0) return false;
  const last = player.undo.at(-1);
  const stroke = continues && last?.label === 'stroke' ? last.goo?.layers : undefined;
  if (stroke && stroke.length < MOST_DABS) stroke.push(...layers);
  else recordEdit(player, { label: 'stroke', goo: gooEdit({ layers }) });
  return true;
}

/** It acts in the world's step and not in the command, so that a client which predicts its player carves nothing. */
export function stepClayTool(stage: Stage, player: PlayerState): void {
  const brush = brushOf(stage, player);
  const { tick } = stage.state;
  if (!(player.buttons & (Button.fire | Button.altfire)) || player.triggerSpent) brush.repeatAt = 0;
  else if (tick >= brush.repeatAt) {
    try {
      if (dab(stage, player, brush.radius, !(player.buttons & Button.fire), brush.repeatAt > 0))
        brush.repeatAt = tick + stage.ticksIn(REPEAT_SECONDS);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      stage.events.push({ type: 'notice', player: player.id, text: error.message });
      player.triggerSpent = true;
    }
  }
}

export const clayTool: Tool = {
  use(stage, player, { buttons }, before) {
    if (!(buttons & (Button.fire | Button.altfire))) player.triggerSpent = false;
    if (!(buttons & ~before & Button.reload)) return;
    const brush = brushOf(stage, player);
    brush.radius = clamp(SIZES.find((size) => size > brush.radius) ?? SIZES[0], BRUSH.least, BRUSH.most);
  },
};
