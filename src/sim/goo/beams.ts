import { rgbFromHex } from '../../core/color.ts';
import { addScaled, copyVec3, distance, scale, subtract, toTriple, vec3 } from '../../core/vec3.ts';
import { Button } from '../command.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import type { Tool } from '../tools/tool.ts';
import { eyePosition, viewDirection } from '../view.ts';
import { meet } from '../weapons/sight.ts';
import { strike } from '../weapons/strike.ts';
import { removeBlobs } from './blobs.ts';
import { addBeam } from './effects.ts';
import type { Beam } from './goo-state.ts';

/** Metres, and damage each second. */
const HAND_BEAM = { range: 40, damage: 45, color: rgbFromHex(0x4fd8ff) };
const PULSE_SECONDS = 0.2;
/** Newton seconds on a prop, for each point of damage. */
const PUSH = 2;

const _delta = vec3();

/** Its beam is made in the world's step, from the player's buttons. */
export const beamTool: Tool = { use() {} };

export function aimHandBeam(stage: Stage, player: PlayerState): void {
  if (!(player.buttons & Button.fire)) return;
  const { range, damage, color } = HAND_BEAM;
  const at = toTriple(player.position);
  const beam =
    stage.state.goo.beams.find((known) => known.player === player.id) ??
    addBeam(stage, 0, { at, to: at, color, damage, seconds: 0 }, player.id);
  addScaled(beam.to, eyePosition(beam.from, player), viewDirection(_delta, player), range);
  beam.until = stage.state.tick + 1;
}

function shine(stage: Stage, beam: Beam): void {
  const { from, to, player: attacker } = beam;
  const range = distance(from, to);
  if (range === 0) return;
  const direction = scale(vec3(), subtract(_delta, to, from), 1 / range);
  const met = meet(stage, stage.sight, { from, direction, range, passes: [attacker] });
  copyVec3(beam.position, met?.position ?? to);
  beam.touches = met !== undefined;
  const pulse = stage.ticksIn(PULSE_SECONDS);
  if (!met || beam.damage === 0 || stage.state.tick % pulse !== 0) return;
  const damage = beam.damage * pulse * stage.world.tick;
  const { distance: _, ...mark } = met;
  const isThing = mark.victim !== 0 || mark.slime !== 0 || mark.prop !== '';
  if (isThing) strike(stage, { ...mark, attacker, weapon: 'beam', direction, damage, impulse: damage * PUSH });
}

export function stepBeams(stage: Stage): void {
  const { beams } = stage.state.goo;
  removeBlobs(beams, ({ until }) => until <= stage.state.tick);
  for (const beam of [...beams]) shine(stage, beam);
}
