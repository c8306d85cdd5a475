import * as THREE from 'three';
import type { HeldPuppet } from '../assets/puppet/own-viewmodel.ts';
import { loopShare } from '../assets/puppet/puppet.ts';
import type { Clip } from '../assets/puppet/puppet-data.ts';
import type { Gesture } from './handling.ts';
import type { Instance } from './model-batch.ts';
import type { DrawnPlayer } from './players.ts';
import { hump } from './weapons/looks.ts';

const ACROSS = new THREE.Vector3(1, 0, 0);

const _offset = new THREE.Vector3();
const _tilt = new THREE.Quaternion();

/** The action in progress, and how far it has gone. A weapon's own timing counts, and a tool's buttons. */
function actionOf(
  { clips }: HeldPuppet,
  { weapon, reload, shotAt }: DrawnPlayer,
  gesture: Gesture | undefined,
  time: number,
): [Clip, number] | undefined {
  if (reload > 0 && clips.reload) return [clips.reload, reload];
  const isDraw = gesture?.action === 'draw' && gesture.start > shotAt;
  const { action, start } = gesture && (isDraw || !weapon) ? gesture : { action: 'fire' as const, start: shotAt };
  const clip = clips[action];
  const share = clip && (time - start) / ((isDraw && weapon?.drawTime) || clip.seconds);
  return share !== undefined && share < 1 ? [clip!, share] : undefined;
}

/**
 * Poses a game's own viewmodel. `eye` is an instance at the eye, which is moved to stand in for any clip
 * that the model lacks.
 */
export function poseViewmodel(
  model: HeldPuppet,
  eye: Instance,
  player: DrawnPlayer,
  gesture: Gesture | undefined,
  time: number,
): void {
  const { idle, fire, draw, reload } = model.clips;
  const [clip, share] = actionOf(model, player, gesture, time) ?? [idle, idle ? loopShare(idle, time) : 0];
  model.pose(clip, share);

  const pressed =
    !player.weapon && gesture?.action === 'fire' ? hump(time - gesture.start, -0.03, 0.03, 0.05, 0.25) : 0;
  const kick = fire ? 0 : Math.max(player.pose.recoil, pressed);
  const lowered = (draw ? 0 : player.pose.lowered) + (reload ? 0 : 0.5 * hump(player.reload, 0, 0.2, 0.8, 1));
  _offset.set(0, -0.1 * lowered, 0.06 * kick).multiply(eye.stretch);
  eye.position.add(_offset.applyQuaternion(eye.rotation));
  eye.rotation.multiply(_tilt.setFromAxisAngle(ACROSS, 0.04 * kick - 0.3 * lowered));
}
