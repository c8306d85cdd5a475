import * as THREE from 'three';
import { ORIGIN } from '../../assets/kit.ts';
import { addGrenade, addRocket } from '../../assets/weapons/designs.ts';
import { meshesOf } from '../../assets/weapons/models.ts';
import { DEGREE } from '../../core/math.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { findWeapon } from '../../sim/weapons/armory.ts';
import type { Weapon } from '../../world/weapon-definition.ts';
import { lightAt } from '../light-at.ts';
import { createInstance, ModelBatches } from '../model-batch.ts';
import type { Particles } from '../particles.ts';
import type { Players } from '../players.ts';
import type { Sprites } from '../sprites.ts';
import type { Stage } from '../stage.ts';
import { STYLES } from './looks.ts';

/** It flies from the eye, but is shown leaving the weapon. The gap, in the shooter's own metres, closes at this rate. */
const FROM_HAND = new THREE.Vector3(0.22, -0.2, -0.45);
const MERGE_RATE = 5;
/** The radius of the ball that each model fills, in metres. */
const MODELS = { rocket: 0.08, grenade: 0.06 };
const AHEAD = new THREE.Vector3(0, 0, -1);

interface Flight {
  weapon: Readonly<Weapon>;
  before: THREE.Vector3;
  latest: THREE.Vector3;
  /** Where it is drawn, less where it is. */
  gap: THREE.Vector3;
  /** The way that it points, and radians spun about that. */
  heading: THREE.Vector3;
  roll: number;
  rollRate: number;
}

const _instance = createInstance();
const _spin = new THREE.Quaternion();
const _angles = new THREE.Euler(0, 0, 0, 'YXZ');
const _point = new THREE.Vector3();

/** Rockets, grenades and bolts, between their last two ticks. */
export class Projectiles {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #players: Players;
  readonly #sprites: Sprites;
  readonly #particles: Particles;
  readonly #models: ModelBatches<keyof typeof MODELS>;
  #flights = new Map<number, Flight>();

  constructor(stage: Stage, sim: Simulation, players: Players, sprites: Sprites, particles: Particles) {
    this.#stage = stage;
    this.#sim = sim;
    this.#players = players;
    this.#sprites = sprites;
    this.#particles = particles;
    this.#models = new ModelBatches(stage, (look) =>
      meshesOf((kit) => (look === 'rocket' ? addRocket : addGrenade)(kit, ORIGIN)),
    );
  }

  /** Notes where they are, `ticks` after the last time. */
  record(ticks: number): void {
    const { state, world } = this.#sim;
    if (ticks === 0 && state.projectiles.length === this.#flights.size) return;
    const known = this.#flights;
    if (known.size + state.projectiles.length === 0) return;
    this.#flights = new Map();
    for (const { id, weapon: name, owner, position, velocity, born } of state.projectiles) {
      const weapon = findWeapon(this.#sim, name);
      if (!weapon) continue;
      const flight = known.get(id) ?? this.#start(weapon, state.tick - born < 8 ? owner : 0);
      this.#flights.set(id, flight);
      if (ticks === 0 && known.has(id)) continue;
      flight.before.copy(ticks === 1 && known.has(id) ? flight.latest : position);
      flight.latest.copy(position);
      flight.gap.multiplyScalar(Math.exp(-MERGE_RATE * world.tick));
      const speed = _point.copy(velocity).length();
      if (speed > 0.5) flight.heading.copy(_point).divideScalar(speed);
      flight.rollRate = weapon.spin * DEGREE * world.tick * Math.min(1, speed / 3);
      flight.roll += flight.rollRate;
      if (weapon.look === 'rocket' && known.has(id))
        this.#particles.trail(_point.addVectors(flight.before, flight.gap), (state.tick - 1) * world.tick);
    }
  }

  update(alpha: number, time: number): void {
    const { position, rotation, stretch, probe } = _instance;
    for (const { weapon, before, latest, gap, heading, roll, rollRate } of this.#flights.values()) {
      const { look, radius } = weapon;
      const { color } = STYLES[look];
      position.lerpVectors(before, latest, alpha).add(gap);
      if (look !== 'rocket' && look !== 'grenade') {
        this.#sprites.add('glow', position, Math.max(0.12, radius * 3), color, 1);
        this.#sprites.add('star', position, Math.max(0.08, radius * 1.5), [1, 1, 1], 1, roll);
        continue;
      }
      rotation
        .setFromUnitVectors(AHEAD, heading)
        .multiply(_spin.setFromAxisAngle(AHEAD, roll - (1 - alpha) * rollRate));
      const size = Math.max(0.4, radius / MODELS[look]);
      stretch.setScalar(size);
      lightAt(probe, this.#stage, this.#sim.world, position);
      this.#models.get(look).add(_instance);
      if (look === 'grenade') continue;
      _point.copy(position).addScaledVector(heading, -0.22 * size);
      this.#sprites.add('glow', _point, size * (0.4 + 0.05 * Math.sin(time * 70)), color, 1);
      this.#sprites.add('star', _point, size * 0.16, [1, 0.9, 0.6], 1, time * 20);
    }
    this.#models.flush();
  }

  #start(weapon: Readonly<Weapon>, owner: number): Flight {
    const { yaw, pitch } = this.#players.all.get(owner)?.state ?? {};
    const [before, latest, gap] = [0, 1, 2].map(() => new THREE.Vector3());
    if (yaw !== undefined) gap.copy(FROM_HAND).applyEuler(_angles.set(pitch ?? 0, yaw, 0));
    return { weapon, before, latest, gap, heading: AHEAD.clone(), roll: 0, rollRate: 0 };
  }
}
