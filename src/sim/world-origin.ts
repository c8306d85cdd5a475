import { type Look, NO_LOOK } from '../world/look.ts';
import type { Weapon } from '../world/weapon-definition.ts';
import type { World } from '../world/world.ts';
import type { CombatSettings } from '../world/world-file.ts';
import type { Rules } from './rules/rules.ts';
import type { SimulationState } from './state.ts';

/** What the engine knows of a world that the `world` folder, which lies below the simulation, cannot. */
export interface WorldOrigin {
  /** The world file as written, without its props and models: what a save embeds. */
  file: Record<string, unknown>;
  /** Those two keys, as written. */
  omitted: Record<string, unknown>;
  rules: Rules;
  look: Look;
  /** By name: the built-in ones, the rules' and the world file's. */
  weapons: ReadonlyMap<string, Weapon>;
  /** What players start with, and how a new game is set. */
  loadout: readonly string[];
  combat: CombatSettings;
  /** The state to start from, if the world came from a save. */
  saved?: SimulationState;
  /** The save was made under other rules, so the game starts anew in its scene. */
  hasNewRules?: boolean;
}

export const worldOrigins = new WeakMap<World, WorldOrigin>();

export function lookOf(world: World): Look {
  return worldOrigins.get(world)?.look ?? NO_LOOK;
}

/** The edits of the layers that have any, by id. */
export function layerStates({ layers }: World): Record<string, unknown> {
  return Object.fromEntries(layers.flatMap(({ id, layer }) => (layer.saveState ? [[id, layer.saveState()]] : [])));
}
