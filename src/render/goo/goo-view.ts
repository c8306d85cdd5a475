import * as THREE from 'three';
import type { Rgb } from '../../core/color.ts';
import { hashCell } from '../../core/hash.ts';
import { vec3 } from '../../core/vec3.ts';
import { brushRadius, CLAY_RANGE } from '../../sim/goo/clay-tool.ts';
import { type Beam, type Drip, MOST_BLOBS } from '../../sim/goo/goo-state.ts';
import { spreadOf } from '../../sim/goo/measures.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { viewDirection } from '../../sim/view.ts';
import { fieldUniforms } from '../field-uniforms.ts';
import type { DrawnPlayer, Players } from '../players.ts';
import { DRIP_FRAGMENT, SLIME_FRAGMENT } from '../shaders/goo.ts';
import { Sprites } from '../sprites.ts';
import type { Stage } from '../stage.ts';
import type { QualityLevel } from '../view-settings.ts';
import { Clusters } from './clusters.ts';
import { DRIP_EASING, dripMember } from './drips.ts';
import { SLIME_EASING, slimeMember } from './slimes.ts';
import { Tracks } from './tracks.ts';
import { EnergyBeams, Flakes, Smoke } from './vapours.ts';

/** Metres. Every frequency at which the shaders read their noise repeats within it. */
const NOISE_PERIOD = 640;
const SMOKE_STEPS: Record<QualityLevel, number> = { low: 7, medium: 12, high: 18 };
const FIRE: Rgb = [1, 0.16, 0.01];
const SPARKS = 7;
const UP = vec3(0, 1, 0);

const _start = new THREE.Vector3();
const _end = new THREE.Vector3();

export interface GooFrame {
  eye: THREE.Vector3;
  /** Undefined for a free camera. */
  viewer: DrawnPlayer | undefined;
  alpha: number;
  time: number;
  quality: QualityLevel;
}

/** Slimes, drips, smoke, snow and beams. Each part is made when a world first has one, so others compile no shader for it. */
export class GooView {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #players: Players;
  readonly #slimeTracks = new Tracks(SLIME_EASING);
  readonly #dripTracks = new Tracks(DRIP_EASING);
  #slimes: Clusters | undefined;
  #drips: Clusters | undefined;
  #smoke: Smoke | undefined;
  #flakes: Flakes | undefined;
  #beams: EnergyBeams | undefined;
  #sprites: Sprites | undefined;
  #recordedTick: number;

  constructor(stage: Stage, sim: Simulation, players: Players) {
    this.#stage = stage;
    this.#sim = sim;
    this.#players = players;
    this.#recordedTick = sim.state.tick;
    this.record();
  }

  /** After each tick. */
  record(): void {
    const { state, world } = this.#sim;
    this.#slimeTracks.record(state.goo.slimes, state.tick - this.#recordedTick, world.tick);
    this.#dripTracks.record(state.goo.drips, state.tick - this.#recordedTick, world.tick);
    this.#recordedTick = state.tick;
  }

  /** Once the players' muzzles are known. */
  update(frame: GooFrame): void {
    const stage = this.#stage;
    const { state, world } = this.#sim;
    const { eye, alpha, time } = frame;
    this.record();
    if (state.goo.nextId === 1 && !world.layers.some(({ kind }) => kind === 'sdf')) return;
    this.#updateUniforms(frame);

    const slimes = [...this.#slimeTracks.all.values()].map((track) => slimeMember(track, alpha, time));
    if (slimes.length > 0) this.#slimes ??= new Clusters(stage, world, SLIME_FRAGMENT, 2 * MOST_BLOBS.slimes, true);
    this.#slimes?.draw(slimes);

    const drips = [...this.#dripTracks.all.values()].map((track) => dripMember(track, alpha));
    if (drips.length > 0) this.#drips ??= new Clusters(stage, world, DRIP_FRAGMENT, 2 * MOST_BLOBS.drips, false);
    this.#drips?.draw(drips);
    for (const drip of state.goo.drips) if (drip.liquid === 'lava') this.#addFire(drip, time);

    if (state.goo.smoke.length > 0) this.#smoke ??= new Smoke(stage, world);
    if (this.#smoke) this.#smoke.steps.value = SMOKE_STEPS[frame.quality];
    this.#smoke?.draw(state.goo.smoke, eye, time);

    this.#updateFlakes(eye);
    for (const beam of state.goo.beams) this.#addBeam(beam, time);
    this.#beams?.flush();
    this.#sprites?.flush();
  }

  #updateUniforms({ eye, viewer, time }: GooFrame): void {
    const { origin, settings } = this.#stage;
    const { state, world } = this.#sim;
    const { worldShift, showSteps, embers, snowfalls, brush } = fieldUniforms(this.#stage);
    worldShift.value.set(origin.x % NOISE_PERIOD, origin.y % NOISE_PERIOD, origin.z % NOISE_PERIOD);
    showSteps.value = settings.steps;

    const size = (drip: Drip) => spreadOf(drip) / (4 + eye.distanceTo(drip.position));
    const pools = state.goo.drips.filter(({ liquid, phase }) => liquid === 'lava' && phase !== 'drop');
    pools.sort((a, b) => size(b) - size(a));
    embers.value.forEach((ember, n) => {
      const { x, y, z } = _start.copy(pools[n]?.position ?? origin).sub(origin);
      ember.set(x, y, z, pools[n] ? spreadOf(pools[n]) : 0);
    });
    snowfalls.value.forEach((fall, n) => {
      const { position = origin, radius = 0, since = 0 } = state.goo.snow[n] ?? {};
      fall.set(position.x - origin.x, position.z - origin.z, radius, Math.max(time - since * world.tick, 0));
    });

    brush.value.w = 0;
    if (viewer?.state.tool !== 'clay' || viewer.state.health <= 0) return;
    const direction = viewDirection(vec3(), viewer.pose);
    const hit = this.#sim.castRay({ from: viewer.pose.eye, direction, maxDistance: CLAY_RANGE });
    if (hit) brush.value.fromArray([..._start.copy(hit.position).sub(origin), brushRadius(state, viewer.state.id)]);
  }

  #updateFlakes(eye: THREE.Vector3): void {
    const isSnowing = this.#sim.state.goo.snow.some(
      ({ position, radius }) => Math.hypot(position.x - eye.x, position.z - eye.z) < radius + 16,
    );
    if (isSnowing) this.#flakes ??= new Flakes(this.#stage);
    if (!this.#flakes) return;
    this.#flakes.mesh.visible = isSnowing;
    const roof = isSnowing && this.#sim.castRay({ from: eye, direction: UP, maxDistance: 12, props: false });
    this.#flakes.shelter.value = roof ? 5 : 0;
  }

  /** A halo, and sparks that rise from a pool. */
  #addFire(drip: Drip, time: number): void {
    this.#sprites ??= new Sprites(this.#stage);
    const { id, position, phase } = drip;
    const spread = spreadOf(drip);
    if (phase === 'drop') this.#sprites.add('glow', position, spread * 4, FIRE, 0.5);
    for (let spark = 0; spark < Math.min(Math.floor(spread * SPARKS), 40); spark++) {
      const age = time * 0.45 + hashCell(id, spark, 0, 0);
      const [round, spent] = [Math.floor(age), age % 1];
      const [angle, reach] = [
        hashCell(id, spark, round, 1) * 7,
        Math.sqrt(hashCell(id, spark, round, 2)) * spread * 0.8,
      ];
      _start.set(Math.cos(angle) * reach + spent * spent * 0.4, spent * 1.8, Math.sin(angle) * reach).add(position);
      this.#sprites.add('glow', _start, 0.09 * (1 - spent * 0.6), FIRE, Math.min(1, 3 * (1 - spent)));
    }
  }

  #addBeam({ id, player, from, position, color, touches }: Beam, time: number): void {
    this.#beams ??= new EnergyBeams(this.#stage);
    this.#sprites ??= new Sprites(this.#stage);
    const holder = this.#players.all.get(player);
    _start.copy(from);
    _end.copy(position);
    if (holder) {
      // It follows the mouse, not the last tick.
      const range = _start.distanceTo(_end);
      viewDirection(_end, holder.pose);
      _end.multiplyScalar(range).add(holder.pose.eye);
      _start.copy(holder.muzzle).add(this.#stage.origin);
    } else {
      this.#sprites.add('glow', _start, 0.5, color, 1);
    }
    this.#beams.add(_start, _end, color);
    if (!touches) return;
    _end.add(_start.sub(_end).setLength(0.15));
    this.#sprites.add('glow', _end, 0.55 + 0.08 * Math.sin(time * 37), color, 1);
    for (let spark = 0; spark < SPARKS; spark++) {
      const age = time * 3.5 + spark / SPARKS;
      const stray = (channel: number) => (hashCell(id, spark, Math.floor(age), channel) - 0.5) * 1.3 * (age % 1);
      this.#sprites.add('star', _start.set(stray(0), stray(1), stray(2)).add(_end), 0.07, color, 1 - (age % 1));
    }
  }
}
