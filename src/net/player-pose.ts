import { lerp, TWO_PI, wrapAngle } from '../core/math.ts';
import { copyVec3, vec3 } from '../core/vec3.ts';
import type { MoveMode, PlayerState, WaterLevel } from '../sim/state.ts';
import type { HitPose } from '../sim/weapons/hitboxes.ts';
import { METRE_STEPS } from './prop-pose.ts';
import { Tracks } from './wire/tracks.ts';

const SPEED_STEPS = 8;
const ANGLE_STEPS = 8192 / TWO_PI;
const STRIDE_STEPS = 64;
const MODES: readonly MoveMode[] = ['walk', 'ladder', 'swim', 'noclip', 'seated'];

// A pose's channels. Those from `VELOCITY` on change in jumps, so they are not guessed by a line.
const [POSITION, YAW, PITCH, STRIDE, VELOCITY, EYE, FLAGS, WARPS, CHANNELS] = [0, 3, 4, 5, 6, 9, 10, 11, 12];

/** A player in one snapshot. */
export interface PlayerFrame extends Pick<HitPose, 'id' | 'model' | 'tool' | 'health'> {
  steps: Float64Array;
}

export type SeenPose = HitPose & { waterLevel: WaterLevel };

export const createPlayerTracks = () => new Tracks(CHANNELS, VELOCITY);
export const createPlayerSteps = () => new Float64Array(CHANNELS);

/** How many times the player had been teleported or respawned. */
export const warpsOf = ({ steps }: PlayerFrame) => steps[WARPS];

export function framePlayer(player: Readonly<PlayerState>, warps: number): PlayerFrame {
  const { id, model, tool, position, velocity } = player;
  const steps = createPlayerSteps();
  steps[POSITION] = Math.round(position.x * METRE_STEPS);
  steps[POSITION + 1] = Math.round(position.y * METRE_STEPS);
  steps[POSITION + 2] = Math.round(position.z * METRE_STEPS);
  steps[YAW] = Math.round(player.yaw * ANGLE_STEPS);
  steps[PITCH] = Math.round(player.pitch * ANGLE_STEPS);
  steps[STRIDE] = Math.round(player.stride * STRIDE_STEPS);
  steps[VELOCITY] = Math.round(velocity.x * SPEED_STEPS);
  steps[VELOCITY + 1] = Math.round(velocity.y * SPEED_STEPS);
  steps[VELOCITY + 2] = Math.round(velocity.z * SPEED_STEPS);
  steps[EYE] = Math.round(player.eyeHeight * METRE_STEPS);
  steps[FLAGS] =
    +player.grounded | (+player.crouched << 1) | (player.waterLevel << 2) | (MODES.indexOf(player.mode) << 4);
  steps[WARPS] = warps;
  return { id, model, tool, health: Math.ceil(player.health), steps };
}

/** A player between two snapshots. Clients draw this, and the server shoots at it, so the two agree to the bit. */
export function blendPlayer(first: PlayerFrame, second: PlayerFrame | undefined, share: number): SeenPose {
  const { id, model, tool, health, steps: a } = first;
  const b = second && warpsOf(second) === warpsOf(first) ? second.steps : a;
  const at = (channel: number, steps: number) => lerp(a[channel], b[channel], share) / steps;
  const flags = a[FLAGS];
  return {
    id,
    model,
    tool,
    health,
    position: vec3(at(POSITION, METRE_STEPS), at(POSITION + 1, METRE_STEPS), at(POSITION + 2, METRE_STEPS)),
    velocity: vec3(at(VELOCITY, SPEED_STEPS), at(VELOCITY + 1, SPEED_STEPS), at(VELOCITY + 2, SPEED_STEPS)),
    yaw: wrapAngle(a[YAW] / ANGLE_STEPS + wrapAngle((b[YAW] - a[YAW]) / ANGLE_STEPS) * share),
    pitch: at(PITCH, ANGLE_STEPS),
    stride: at(STRIDE, STRIDE_STEPS),
    eyeHeight: at(EYE, METRE_STEPS),
    grounded: (flags & 1) !== 0,
    crouched: (flags & 2) !== 0,
    waterLevel: ((flags >> 2) & 3) as WaterLevel,
    mode: MODES[flags >> 4] ?? 'walk',
  };
}

export function blendPlayers(first: readonly PlayerFrame[], second: readonly PlayerFrame[], share: number): SeenPose[] {
  return first.map((frame, index) => {
    const next = second[index]?.id === frame.id ? second[index] : second.find(({ id }) => id === frame.id);
    return blendPlayer(frame, next, share);
  });
}

export function takePose(player: PlayerState, pose: Readonly<SeenPose>): void {
  copyVec3(player.position, pose.position);
  copyVec3(player.velocity, pose.velocity);
  player.yaw = pose.yaw;
  player.pitch = pose.pitch;
  player.stride = pose.stride;
  player.eyeHeight = pose.eyeHeight;
  player.grounded = pose.grounded;
  player.crouched = pose.crouched;
  player.waterLevel = pose.waterLevel;
  player.mode = pose.mode;
  player.tool = pose.tool;
  player.model = pose.model;
}
