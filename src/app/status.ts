import { SOURCE_UNIT } from '../core/units.ts';
import { showsSpeed } from '../sim/console/practice-commands.ts';
import type { UseAction } from '../sim/entities/entity.ts';
import type { Hud } from '../sim/rules/rules.ts';
import type { Game } from './game.ts';

/** What the HUD shows of the player. It is plain data, so that an unchanged one need not be drawn again. */
export interface Status {
  tool: string;
  mode: string;
  toolSettings: Record<string, number | string>;
  /** The tool gun has had the first of two clicks. */
  picked: boolean;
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

export function readStatus(game: Game): Status {
  const { me, simulation } = game;
  const { grabbable, use } = simulation.aim(me.id);
  return {
    grabbable,
    use: use && USE_LABELS[use],
    run: readRun(game),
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
