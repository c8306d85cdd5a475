import * as THREE from 'three';
import { PALETTE } from '../assets/palette.ts';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import { viewDirection } from '../sim/view.ts';
import { Beam, isBeamOn } from './beam.ts';
import { Cords, createCord } from './cords.ts';
import { shotColor } from './particles.ts';
import type { DrawnPlayer } from './players.ts';
import type { Props } from './props.ts';
import type { Sprites } from './sprites.ts';
import type { Stage } from './stage.ts';

const TRACER_SECONDS = 0.2;
const MARKER_COLOR = rgbFromHex(PALETTE.yellow);

const _tracer = createCord(0);
const _forward = new THREE.Vector3();
const _point = new THREE.Vector3();

/** What comes out of players' tools: beams, tracers, and the mark of a first click. */
export class ToolEffects {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #props: Props;
  readonly #sprites: Sprites;
  readonly #tracers: Cords;
  /** As many as have been on at once. */
  readonly #beams: Beam[];
  readonly #lastShots = new WeakMap<DrawnPlayer, { position: Vec3; color: Rgb; time: number }>();

  constructor(stage: Stage, sim: Simulation, props: Props, sprites: Sprites) {
    this.#stage = stage;
    this.#sim = sim;
    this.#props = props;
    this.#sprites = sprites;
    this.#tracers = new Cords(stage, 'tracer');
    this.#beams = [new Beam(stage)];
  }

  shoot(player: DrawnPlayer, position: Readonly<Vec3>, worked: boolean, time: number): void {
    player.head.kick();
    this.#lastShots.set(player, { position: { ...position }, color: shotColor(worked), time });
  }

  update(players: Iterable<DrawnPlayer>, viewer: DrawnPlayer, time: number): void {
    let beams = 0;
    for (const player of players) {
      if (isBeamOn(player.state)) this.#aimBeam(beams++, player);
      this.#addTracer(player, time);
    }
    for (let n = 0; n < this.#beams.length; n++) this.#beams[n].group.visible = n < beams;
    this.#tracers.flush();

    const { tool, toolgun } = viewer.state;
    if (tool !== 'toolgun' || !toolgun.pick) return;
    const distance = this.#props.toWorld(_point, toolgun.pick.prop, toolgun.pick.point).distanceTo(viewer.pose.eye);
    this.#sprites.add('marker', _point, (0.05 + 0.022 * distance) * (1 + 0.1 * Math.sin(time * 7)), MARKER_COLOR, 1);
  }

  #aimBeam(index: number, { state: { grip }, pose, muzzle }: DrawnPlayer): void {
    this.#beams[index] ??= new Beam(this.#stage);
    const beam = this.#beams[index];
    beam.start.copy(muzzle);
    viewDirection(_forward, pose);
    const held = grip && this.#props.find(grip.prop);
    if (held) beam.hold(pose.eye, _forward, held, this.#sim.prop(grip.prop)!.size, grip.anchor);
    else beam.search(pose.eye, _forward, this.#sim.world);
  }

  #addTracer(player: DrawnPlayer, time: number): void {
    const shot = this.#lastShots.get(player);
    if (!shot || time - shot.time > TRACER_SECONDS) return;
    const strength = Math.min(1, 1 - (time - shot.time) / TRACER_SECONDS);
    _tracer.start.copy(player.muzzle).add(this.#stage.origin);
    _tracer.end.copy(shot.position);
    _tracer.radius = 0.012;
    this.#tracers.add(_tracer, shot.color, strength);
  }
}
