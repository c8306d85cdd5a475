import { Button, type ButtonName } from '../../sim/command.ts';
import { BUILDER_MODES } from '../../sim/state.ts';
import { TOOLGUN_MODES } from '../../sim/tools/toolgun-modes.ts';
import type { Session } from '../session.ts';
import { ACTION_GROUPS, type Action } from './bindings.ts';

export const TOOLS = ['physgun', 'toolgun', 'hands'] as const;

/** They are offered only in a world that has clay, or once the beam is in hand. */
export function clayTools({ game, status }: Session): readonly ('clay' | 'beam')[] {
  const tool = status.value?.tool;
  const hasClay = game.value?.simulation.world.layers.some(({ layer }) => layer.clay);
  return hasClay ? ['clay', 'beam'] : tool === 'beam' ? [tool] : [];
}

/** Each is the console command of its name. */
const RUN_ACTIONS: readonly string[] = Object.keys(ACTION_GROUPS['Surf and bunny-hop']);

/** The actions of the number keys, from 1. */
const NUMBER_KEYS = [
  ...TOOLS,
  ...Object.keys(ACTION_GROUPS.Blocks).filter((name) => name.startsWith('slot')),
] as Action[];

/** The key for a weapon's slot. Where there are tools they keep the first three, and blocks in hand keep the rest. */
export function weaponKey({ allowed: { tools }, status }: Session, slot: number): Action | undefined {
  if (!tools) return NUMBER_KEYS[slot - 1];
  return status.value?.tool === 'blocks' ? undefined : NUMBER_KEYS[TOOLS.length + slot - 1];
}

export function buttonOf(action: Action): number | undefined {
  return Button[action as ButtonName];
}

function after<Item>(items: readonly Item[], item: Item): Item {
  return items[(items.indexOf(item) + 1) % items.length];
}

/** Does what a press of the action means, whichever device it came from. What the game forbids is passed over. */
export function perform(session: Session, action: Action | 'nextTool'): void {
  const { controls, settings, status } = session;
  if (action === 'console') session.showConsole(!session.consoleOpen.value);
  if (action === 'hints') settings.hints.value = !settings.hints.value;
  if (action === 'debug') settings.debug.value = !settings.debug.value;
  if (action === 'editor' && session.worlds.isFromEditor) session.editors.openLevel();

  const rules = session.game.value?.simulation.rules;
  if (!rules || !status.value) return;
  const { tool, mode, blocks, arms } = status.value;
  const { spawn, tools, noclip } = session.allowed;
  // The first weapon shares its key with blocks, which a second press gives.
  const passed = tools && action === 'slot1' ? tool : undefined;
  const chosen = arms.owned.find(({ slot, name }) => weaponKey(session, slot) === action && name !== passed);
  if (action === 'chat') session.openChat();
  else if (action === 'camera' && !rules.view.camera)
    settings.camera.value = after(['first', 'chase'], settings.camera.value);
  else if (action === 'spawnMenu' && (spawn || tools)) session.show('spawn');
  else if (action === 'spawnMenu' && status.value.rules.tunesWeapons && !session.game.value!.replay)
    session.show('weapon');
  else if (action === 'noclip' && noclip) controls.run('noclip');
  else if ((action === 'undo' || action === 'redo') && (spawn || tools)) controls.run(action);
  else if (RUN_ACTIONS.includes(action)) {
    // A stray key must not throw a builder back to the spawn.
    if (rules.allow.console !== false && (status.value.run || action === 'speedometer')) controls.run(action);
  } else if (chosen) controls.run(`equip ${chosen.slot}`);
  else if (
    action === 'nextTool' &&
    arms.owned.length > 0 &&
    (!tools || tool === 'hands' || (arms.held && tool !== arms.owned.at(-1)!.name))
  )
    controls.run('equip next');
  else if (!tools) return;
  else if (action === 'nextTool')
    session.runSoon(`give ${after<string>([...TOOLS, ...clayTools(session), 'blocks'], tool)}`);
  else if (action.startsWith('slot')) session.runSoon(`hotbar ${action.slice(4)}`);
  else if (action === 'pickBlock' && session.game.value!.simulation.world.blocks.grid) controls.run('pickblock');
  else if (action === 'blockMode' && tool === 'blocks') controls.run(`blocks ${after(BUILDER_MODES, blocks.mode)}`);
  else if (action === 'toolgun' && tool === 'toolgun') controls.run(`tool ${after(Object.keys(TOOLGUN_MODES), mode)}`);
  else if (TOOLS.some((name) => name === action)) controls.run(`give ${action}`);
  else if (clayTools(session).some((name) => name === action)) session.runSoon(`give ${action}`);
}
