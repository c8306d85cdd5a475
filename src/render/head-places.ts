import * as THREE from 'three';
import type { Simulation } from '../sim/simulation.ts';
import type { Camera } from './camera.ts';
import type { DrawnPlayer } from './players.ts';
import type { HeadPlace } from './view-types.ts';

/** In metres: how far above the eyes a head ends, and between what distances one is worth a label. */
const CROWN = 0.3;
const NEAREST = 0.6;
const FURTHEST = 80;

const _point = new THREE.Vector3();
const _direction = new THREE.Vector3();

/** Where in the picture the living players' heads are, leaving out any that a wall or a prop hides. */
export function placeHeads(sim: Simulation, players: Iterable<DrawnPlayer>, { eye, lens }: Camera): HeadPlace[] {
  const places: HeadPlace[] = [];
  for (const { state, pose } of players) {
    const distance = _direction.copy(pose.eye).sub(eye).length();
    if (state.health <= 0 || distance < NEAREST || distance > FURTHEST) continue;
    _point.copy(lens.position).add(_direction).y += CROWN;
    const { x, y, z } = _point.project(lens);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 1) continue;
    const ignoreProp = state.mode === 'seated' ? state.groundProp : undefined;
    if (!sim.castRay({ from: eye, direction: _direction, maxDistance: distance, ignoreProp }))
      places.push({ player: state.id, x: (1 + x) / 2, y: (1 - y) / 2, distance });
  }
  return places;
}
