import { SOURCE_UNIT } from '../core/units.ts';
import { showsSpeed } from '../sim/console/practice-commands.ts';
import type { UseAction } from '../sim/entities/entity.ts';
import type { Hud } from '../sim/rules/rules.ts';
import type { BuilderState } from '../sim/state.ts';
import { findWeapon } from '../sim/weapons/armory.ts';
import { ownedBy } from '../sim/weapons/inventory.ts';
import { spreadOf } from '../sim/weapons/spread.ts';
import type { Game } from './game.ts';

export interface BlocksStatus extends Pick<BuilderState, 'mode' | 'hotbar' | 'slot'> {
  /** The selection's width, height and depth. */
  selected?: number[];
  pasting?: { file: string; size: readonly number[]; unknown: string[] };
}

export interface ArmsStatus {
  owned: { name: string; label: string; slot: number; isEmpty: boolean }[];
  /** `spread` is half the cone's angle, in radians. `reload` goes from 0 to 1 while that lasts. */
  held?: { label: string; magazine: number; loaded: number; reserve: number; spread: number; reload?: number };
}

/** What the HUD shows of the player. It is plain data, so that an unchanged one need not be drawn again. */
export interface Status {
  tool: string;
  mode: string;
  toolSettings: Record<string, number | string>;
  /** The tool gun has had the first of two clicks. */
  picked: boolean;
  blocks: BlocksStatus;
  arms: ArmsStatus;
  gripping: boolean;
  seated: boolean;
  /** Of what is under the crosshair: whether the physgun can take it, and what `use` would do. */
  grabbable: boolean;
  use?: string;
  /** While the speedometer is on: level speed in Source's units a second, and the saved positions' slots. */
  run?: { speed: number; slot: number; saved: number[] };
  health: number;
  dead: boolean;
  rules: Hud;
}

const USE_LABELS: Record<UseAction, string> = {
  open: 'Open',
  shut: 'Shut',
  press: 'Press',
  locked: 'Locked',
  strike: 'Strike',
  use: 'Use',
  sit: 'Sit',
  stand: 'Get out',
};

function readRun({ me, simulation }: Game): Status['run'] {
  if (!showsSpeed(simulation.state, me)) return undefined;
  const { velocity, drift, slot, places } = me;
  const speed = Math.round(Math.hypot(velocity.x + drift.x, velocity.z + drift.z) / SOURCE_UNIT);
  return { speed, slot, saved: places.map((place) => place.slot) };
}

function readBlocks({ me, simulation }: Game): BlocksStatus {
  const { mode, hotbar, slot, corners, paste } = me.builder;
  const [a, b = a] = corners;
  const structure = paste ? simulation.world.blocks.structure(paste.file) : undefined;
  return {
    mode,
    hotbar: [...hotbar],
    slot,
    selected: a && [a.x - b.x, a.y - b.y, a.z - b.z].map((side) => Math.round(Math.abs(side)) + 1),
    pasting: structure && { file: paste!.file, size: structure.size, unknown: Object.keys(structure.unknown) },
  };
}

function readArms({ me, simulation }: Game): ArmsStatus {
  const owned = me.arms.owned.flatMap(({ name, loaded, reserve }) => {
    const weapon = findWeapon(simulation, name);
    return weapon
      ? { name, label: weapon.label, slot: weapon.slot, isEmpty: weapon.magazine > 0 && loaded + reserve === 0 }
      : [];
  });
  const weapon = me.mode === 'seated' ? undefined : findWeapon(simulation, me.tool);
  if (!weapon) return { owned };
  const { label, magazine, reloadTime } = weapon;
  const { loaded = 0, reserve = 0 } = ownedBy(me, me.tool) ?? {};
  const spread = Number(spreadOf(weapon, me, simulation.state.movement).toFixed(4));
  const reload = me.arms.reloading > 0 ? Math.max(0, 1 - me.arms.reloading / reloadTime) : undefined;
  return { owned, held: { label, magazine, loaded, reserve, spread, reload } };
}

export function readStatus(game: Game): Status {
  const { me, simulation } = game;
  const { grabbable, use } = simulation.aim(me.id);
  return {
    grabbable,
    use: use && USE_LABELS[use],
    run: readRun(game),
    blocks: readBlocks(game),
    arms: readArms(game),
    tool: me.tool,
    mode: me.toolgun.mode,
    toolSettings: { ...me.toolgun.settings },
    picked: me.toolgun.pick !== null,
    gripping: me.grip !== null,
    seated: me.mode === 'seated',
    health: Math.max(0, Math.ceil(me.health)),
    dead: me.respawnIn > 0,
    rules: structuredClone(simulation.hud(me.id)),
  };
}
