import { vec3 } from '../core/vec3.ts';
import type { Hud } from '../sim/rules/rules.ts';
import { TOOL_RANGE, USE_RANGE } from '../sim/tools/aim.ts';
import { eyePosition, viewDirection } from '../sim/view.ts';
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
  use?: 'Sit' | 'Open or shut' | 'Press';
  health: number;
  dead: boolean;
  rules: Hud;
}

function readAim({ me, simulation }: Game): Pick<Status, 'grabbable' | 'use'> {
  const hit = simulation.castRay({
    from: eyePosition(vec3(), me),
    direction: viewDirection(vec3(), me),
    maxDistance: TOOL_RANGE,
  });
  const prop = hit?.prop === undefined ? undefined : simulation.prop(hit.prop);
  if (!hit || !prop) return { grabbable: false };
  const grabbable = prop.role === 'prop' && prop.id !== me.groundProp;
  if (hit.distance > USE_RANGE) return { grabbable };
  const entity = prop.role === 'mover' ? simulation.world.entities.find(({ id }) => id === prop.id) : undefined;
  if (entity)
    return {
      grabbable,
      use: entity.type === 'button' ? 'Press' : entity.type === 'door' && entity.usable ? 'Open or shut' : undefined,
    };
  return { grabbable, use: simulation.model(prop.model).seat && 'Sit' };
}

export function readStatus(game: Game): Status {
  const { me, simulation } = game;
  return {
    ...readAim(game),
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
