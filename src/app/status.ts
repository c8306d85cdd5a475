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
  health: number;
  dead: boolean;
  rules: Hud;
}

export function readStatus({ me, simulation }: Game): Status {
  return {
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
