import { InputError } from '../../core/errors.ts';
import { clamp } from '../../core/math.ts';
import { cloneVec3, vec3 } from '../../core/vec3.ts';
import { Button, type Command } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { Tool } from '../tools/tool.ts';
import { makeProp, pasteFile, pickBlock, setBlock } from './block-actions.ts';
import { aimAtCells, planGhost, planPlacing } from './block-aim.ts';
import { HOTBAR_SLOTS } from './builder-state.ts';
import { cellAt, pointIn } from './cells.ts';

/** Seconds before a held button acts again, and between the repeats after that. */
const REPEAT_DELAY = 0.3;
const REPEAT_INTERVAL = 0.2;
const TRIGGERS = Button.fire | Button.altfire;
const MOST_LIFT = 1024;

/** Gives any words for the player. `acting` has the buttons that have just been pressed, or repeat. */
type Mode = (stage: Stage, player: PlayerState, acting: number) => string | undefined;

const build: Mode = (stage, player, acting) => {
  const aim = aimAtCells(stage, player);
  const { layer, target } = aim;
  const { grid } = layer.layer;
  if (acting & Button.fire) {
    if (target) setBlock(stage, player, layer, target, grid.type('air'));
  } else if (acting & Button.altfire) {
    const plan = planPlacing(player, aim);
    if (plan) setBlock(stage, player, layer, plan.cell, plan.block);
  } else if (target) {
    pickBlock(player, stage.world.blocks.layer().layer.grid.type(grid.get(...target).name));
  }
  return undefined;
};

const select: Mode = (stage, player, acting) => {
  const { builder } = player;
  const { layer, target, beside } = aimAtCells(stage, player);
  const cell = target ?? beside;
  if (!(acting & TRIGGERS)) builder.corners = [];
  else if (cell) {
    const point = pointIn(layer, cell);
    if (builder.corners.length < 2) builder.corners = [point, cloneVec3(point)];
    builder.corners[acting & Button.fire ? 0 : 1] = point;
  }
  return undefined;
};

const prop: Mode = (stage, player, acting) => {
  const { layer, target } = aimAtCells(stage, player);
  return acting & Button.fire ? makeProp(stage, player, layer, target) : undefined;
};

const paste: Mode = (stage, player, acting) => {
  const { builder } = player;
  const { file, turns } = builder.paste!;
  if (acting === Button.altfire) {
    builder.paste!.turns = (turns + 1) & 3;
    return undefined;
  }
  const aim = aimAtCells(stage, player);
  const corner = planGhost(stage, player, aim)?.corner;
  builder.paste = null;
  // Or the button, still down, would start to dig it up.
  player.triggerSpent = true;
  if (!corner || !(acting & Button.fire)) return undefined;
  const cell = cellAt(aim.layer, vec3(corner.x + 0.5, corner.y + 0.5, corner.z + 0.5));
  return pasteFile(stage, player, aim.layer, file, cell, turns);
};

const MODES = { build, select, prop };

function turnWheel({ builder }: PlayerState, { wheel }: Readonly<Command>): void {
  const notches = Math.round(wheel);
  if (builder.paste) builder.paste.lift = clamp(builder.paste.lift + notches, -MOST_LIFT, MOST_LIFT);
  else builder.slot = (((builder.slot - notches) % HOTBAR_SLOTS) + HOTBAR_SLOTS) % HOTBAR_SLOTS;
}

export const blocksTool: Tool = {
  use(stage, player, command, before) {
    const { builder } = player;
    if (builder.repeatIn > 0) builder.repeatIn--;
    const held = command.buttons & TRIGGERS;
    const pressed = command.buttons & ~before & (TRIGGERS | Button.reload);
    turnWheel(player, command);
    if (!held || pressed & TRIGGERS) player.triggerSpent = false;
    const repeats = builder.mode === 'build' && !builder.paste && !player.triggerSpent && builder.repeatIn === 0;
    const acting = pressed || (repeats ? held : 0);
    if (!acting || (!stage.isAuthority && (builder.paste || builder.mode === 'prop'))) return;
    builder.repeatIn = stage.ticksIn(pressed ? REPEAT_DELAY : REPEAT_INTERVAL);

    let text: string | undefined;
    try {
      text = (builder.paste ? paste : MODES[builder.mode])(stage, player, acting);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // A held button keeps trying without a word, which is how a player jumps and builds under their feet.
      if (!pressed) builder.repeatIn = 1;
      else if (builder.mode !== 'build' || player.grounded || acting & Button.fire) text = error.message;
    }
    if (text) stage.events.push({ type: 'notice', player: player.id, text });
  },
  putAway(_stage, player) {
    player.builder.paste = null;
  },
};
