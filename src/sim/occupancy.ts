import { Contents } from '../collision/contents.ts';
import { createTrace, resetTrace, setBoxShape } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import { addScaled, scale, setVec3, subtract, vec3 } from '../core/vec3.ts';
import type { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';

/** A resting prop sinks into what holds it up, so an overlap of less than this, in metres, does not count. */
const PROP_SLOP = 0.02;
const TOUCHING = 1e-6;

const _trace = createTrace();
const _half = vec3();

/** One who is flying through walls is in nobody's way. */
export function overlapsPlayer({ state: { movement } }: Stage, player: PlayerState, { min, max }: Bounds): boolean {
  const { x, y, z } = player.position;
  return (
    player.mode !== 'noclip' &&
    Math.max(min.x - x, x - max.x, min.z - z, z - max.z) < movement.hullWidth / 2 - TOUCHING &&
    y + TOUCHING < max.y &&
    y + (player.crouched ? movement.crouchHeight : movement.standHeight) - TOUCHING > min.y
  );
}

export function holdsPlayer(stage: Stage, box: Bounds): boolean {
  return stage.state.players.some((player) => overlapsPlayer(stage, player, box));
}

export function holdsProp({ props }: Stage, { min, max }: Bounds): boolean {
  scale(_half, subtract(_half, max, min), 0.5);
  addScaled(_trace.from, min, _half, 1);
  setBoxShape(_trace, setVec3(_half, _half.x - PROP_SLOP, _half.y - PROP_SLOP, _half.z - PROP_SLOP));
  resetTrace(_trace);
  _trace.mask = Contents.BlocksProps;
  props.trace(_trace);
  return _trace.depth > 0;
}
