import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { heldName } from '../../world/model-name.ts';
import { blocksTool } from '../blocks/blocks-tool.ts';
import type { Command } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { physgun } from './physgun.ts';
import type { Tool } from './tool.ts';
import { toolgun } from './toolgun.ts';

const BUILT_IN_TOOLS = new Map<string, Tool>([
  ['physgun', physgun],
  ['toolgun', toolgun],
  ['hands', { use() {} }],
  ['blocks', blocksTool],
]);

export function toolNames({ rules }: Pick<Stage, 'rules'>): string[] {
  return [...BUILT_IN_TOOLS.keys(), ...Object.keys(rules.tools ?? {})];
}

export function giveTool(stage: Stage, player: PlayerState, written: string): void {
  const name = toolNames(stage).find((known) => known.toLowerCase() === written.toLowerCase());
  if (name === undefined) throw new InputError(describeUnknown('tool', written, toolNames(stage)));
  if (name === 'blocks') stage.world.blocks.layer();
  takeInHand(stage, player, name);
}

function takeInHand(stage: Stage, player: PlayerState, name: string): void {
  if (name !== player.tool) BUILT_IN_TOOLS.get(player.tool)?.putAway?.(stage, player);
  // A trigger that is still down from another tool must not start to dig.
  if (name === 'blocks' && name !== player.tool) player.triggerSpent = true;
  player.tool = name;
}

/** The model is then the player's `tool`, one that does nothing but show. */
export function holdModel(stage: Stage, player: PlayerState, written: string): void {
  const name = heldName(written);
  stage.world.catalog.model(name);
  takeInHand(stage, player, name);
}

export function useTool(stage: Stage, player: PlayerState, command: Readonly<Command>, before: number): void {
  const builtIn = BUILT_IN_TOOLS.get(player.tool);
  if (builtIn) builtIn.use(stage, player, command, before);
  else stage.rules.tools?.[player.tool]?.(stage.game, player, command, command.buttons & ~before);
}
