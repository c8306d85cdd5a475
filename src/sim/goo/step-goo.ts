import { toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import { damagePlayer } from '../health.ts';
import type { Stage } from '../stage.ts';
import type { Activator } from '../state.ts';
import { aimHandBeam, stepBeams } from './beams.ts';
import { canBeTouched, nearestOfPlayer, removeBlobs } from './blobs.ts';
import { stepClayTool } from './clay-tool.ts';
import { stepDrips, touchesDrip } from './drips.ts';
import { addSmoke } from './effects.ts';
import type { Blob } from './goo-state.ts';
import { blastSlimes, strikeSlime } from './slimes.ts';
import { stepSlimes } from './step-slimes.ts';

/** Each second, in pulses. */
const LAVA_DAMAGE = 40;
const PULSE_SECONDS = 0.25;
const SOOT = [0.05, 0.045, 0.04] as const;
const UP = vec3(0, 1, 0);

function burn(stage: Stage): void {
  const { players, goo, tick } = stage.state;
  const pulse = stage.ticksIn(PULSE_SECONDS);
  if (tick % pulse !== 0) return;
  const damage = LAVA_DAMAGE * pulse * stage.world.tick;
  const lava = goo.drips.filter(({ liquid }) => liquid === 'lava');
  for (const player of players) {
    const burns = lava.some((drip) => touchesDrip(drip, nearestOfPlayer(stage, player, drip.position), 0.02));
    if (burns && canBeTouched(player)) damagePlayer(stage, player, damage, { attacker: 0, weapon: 'lava', zone: '' });
  }
  for (const slime of [...goo.slimes]) {
    const drip = lava.find((drip) => touchesDrip(drip, slime.position, slime.radius * 0.8));
    if (drip) strikeSlime(stage, slime, { point: drip.position, direction: UP, damage });
  }
}

/** What an entity keeps up ends when that is switched off or removed. */
function dropOrphans({ state: { goo }, entities }: Stage): void {
  const isOrphan = ({ origin }: Blob) => {
    const state = origin < 0 ? entities.all[-origin - 1]?.state : undefined;
    return state !== undefined && (state.removed || !state.enabled);
  };
  removeBlobs(goo.drips, (drip) => drip.phase === 'pool' && isOrphan(drip));
  removeBlobs(goo.snow, isOrphan);
  removeBlobs(goo.beams, isOrphan);
}

/** One tick of slimes, drips, smoke, beams and the clay tool. */
export function stepGoo(stage: Stage): void {
  const { goo, players, tick } = stage.state;
  for (const player of players) {
    if (player.respawnIn > 0 || player.mode === 'seated') continue;
    if (player.tool === 'clay') stepClayTool(stage, player);
    else if (player.tool === 'beam') aimHandBeam(stage, player);
  }
  if (goo.nextId === 1) return;
  dropOrphans(stage);
  stepBeams(stage);
  stepSlimes(stage);
  stepDrips(stage);
  if (goo.drips.length > 0) burn(stage);
  removeBlobs(goo.smoke, ({ until }) => until <= tick);
}

export interface GooBlast {
  center: Readonly<Vec3>;
  radius: number;
  damage: number;
  by?: Activator;
}

/** A blast strikes slimes and leaves smoke. Craters are the layers' own affair: see `Layer.blast`. */
export function blastGoo(stage: Stage, { center, radius, damage, by }: GooBlast): void {
  blastSlimes(stage, center, radius, damage, by);
  const size = Math.min(20, Math.max(0.1, radius * 0.3));
  addSmoke(stage, 0, { at: toTriple(center), radius: size, color: SOOT, seconds: 2.5, rise: 0.8 });
}
