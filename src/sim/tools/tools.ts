import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { heldName } from '../../world/model-name.ts';
import { blocksTool } from '../blocks/blocks-tool.ts';
import type { Command } from '../command.ts';
import { beamTool } from '../goo/beams.ts';
import { clayTool } from '../goo/clay-tool.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { findWeapon, weaponNames } from '../weapons/armory.ts';
import { useWeapon } from '../weapons/fire.ts';
import { addWeapon, drawWeapon, weaponBeside } from '../weapons/inventory.ts';
import { physgun } from './physgun.ts';
import type { Tool } from './tool.ts';
import { toolgun } from './toolgun.ts';

const BUILT_IN_TOOLS = new Map<string, Tool>([
  ['physgun', physgun],
  ['toolgun', toolgun],
  ['hands', { use() {} }],
  ['blocks', blocksTool],
  ['clay', clayTool],
  ['beam', beamTool],
]);

export function toolNames(stage: Pick<Stage, 'rules' | 'world'>): string[] {
  return [...BUILT_IN_TOOLS.keys(), ...new Set([...Object.keys(stage.rules.tools ?? {}), ...weaponNames(stage)])];
}

export function giveTool(stage: Stage, player: PlayerState, written: string): void {
  const name = toolNames(stage).find((known) => known.toLowerCase() === written.toLowerCase());
  if (name === undefined) throw new InputError(describeUnknown('tool', written, toolNames(stage)));
  if (name === 'blocks') stage.world.blocks.layer();
  if (name === 'clay') stage.world.clay.layer();
  const weapon = findWeapon(stage, name);
  if (weapon) addWeapon(stage, player, weapon);
  takeInHand(stage, player, name);
}

export function takeInHand(stage: Stage, player: PlayerState, name: string): void {
  if (name === player.tool) return;
  BUILT_IN_TOOLS.get(player.tool)?.putAway?.(stage, player);
  // A trigger that is still down from another tool must not start to dig.
  if (name === 'blocks' || name === 'clay') player.triggerSpent = true;
  player.arms.last = player.tool;
  player.tool = name;
  drawWeapon(stage, player);
}

/** The model is then the player's `tool`, one that does nothing but show. */
export function holdModel(stage: Stage, player: PlayerState, written: string): void {
  const name = heldName(written);
  stage.world.catalog.model(name);
  takeInHand(stage, player, name);
}

export function useTool(stage: Stage, player: PlayerState, command: Readonly<Command>, before: number): void {
  const builtIn = BUILT_IN_TOOLS.get(player.tool);
  const { tools } = stage.rules;
  if (builtIn) builtIn.use(stage, player, command, before);
  else if (!tools || !Object.hasOwn(tools, player.tool)) useArms(stage, player, command, before);
  else if (stage.isAuthority) tools[player.tool](stage.game, player, command, command.buttons & ~before);
}

/** The wheel chooses among the weapons that the player owns. */
function useArms(stage: Stage, player: PlayerState, command: Readonly<Command>, before: number): void {
  const weapon = findWeapon(stage, player.tool);
  if (!weapon) return;
  const notches = Math.trunc(command.wheel);
  const chosen = (notches && weaponBeside(player, -notches)) || player.tool;
  if (chosen === player.tool) useWeapon(stage, player, weapon, command, before);
  else takeInHand(stage, player, chosen);
}
