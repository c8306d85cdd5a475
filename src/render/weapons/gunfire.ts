import * as THREE from 'three';
import type { Rgb } from '../../core/color.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { findWeapon } from '../../sim/weapons/armory.ts';
import { ageOf } from '../age.ts';
import { Cords, createCord } from '../cords.ts';
import type { DrawnPlayer, Players } from '../players.ts';
import type { Props } from '../props.ts';
import type { Sprites } from '../sprites.ts';
import type { Stage } from '../stage.ts';
import { FLASH_SECONDS, STYLES } from './looks.ts';
import { Marks } from './marks.ts';

/** A bullet is drawn as a streak of this many metres that flies at this many a second, for this long at most. */
const STREAK = { length: 7, speed: 220, life: 0.6 };
/** Seconds that a railgun's line hangs in the air. */
const RAIL_SECONDS = 0.55;
const MOST_TRACERS = 256;
const WHITE_HOT: Rgb = [1, 0.92, 0.7];

interface Tracer {
  /** Whose muzzle it starts at, until it is first drawn. */
  player: number;
  points: THREE.Vector3[];
  color: Rgb;
  isRail: boolean;
  born: number;
}

const _cord = createCord(0);
const _point = new THREE.Vector3();

/** Muzzle flashes, tracers, and the marks that shots leave. */
export class Gunfire {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #players: Players;
  readonly #sprites: Sprites;
  readonly #marks: Marks;
  #cords: Cords | undefined;
  #tracers: Tracer[] = [];

  constructor(stage: Stage, sim: Simulation, players: Players, props: Props, sprites: Sprites) {
    this.#stage = stage;
    this.#sim = sim;
    this.#players = players;
    this.#sprites = sprites;
    this.#marks = new Marks(stage, sim, props);
  }

  show(event: SimulationEvent, time: number): void {
    if (event.type === 'blast') this.#marks.scorch(event.position, event.radius, time);
    if (event.type === 'pierce') this.#marks.add(event.position, event.normal, event.prop, 0.06, time);
    if (event.type !== 'shot' && event.type !== 'strike') return;
    const { look = 'rifle', blastRadius = 0 } = findWeapon(this.#sim, event.weapon) ?? {};
    if (event.type === 'strike') {
      if (!event.victim && !event.slime && blastRadius === 0 && !/sky/i.test(event.material))
        this.#marks.add(event.position, event.normal, event.prop, look === 'railgun' ? 0.11 : 0.05, time);
      return;
    }
    const shooter = this.#players.all.get(event.player);
    shooter?.head.kick();
    if (shooter) shooter.shotAt = time;
    const { player, position } = event;
    for (const path of event.paths) {
      const points = [position, ...path].map((point) => new THREE.Vector3().copy(point));
      this.#tracers.push({ player, points, color: STYLES[look].color, isRail: look === 'railgun', born: time });
    }
    this.#tracers = this.#tracers.slice(-MOST_TRACERS);
  }

  update(viewer: DrawnPlayer, time: number): void {
    this.#marks.update(time);
    for (const player of this.#players.all.values()) this.#addFlash(player, viewer.pose.eye, time);
    if (this.#tracers.length > 0) this.#tracers = this.#tracers.filter((tracer) => this.#addTracer(tracer, time));
    this.#cords?.flush();
  }

  #addFlash({ weapon, shotAt, muzzle }: DrawnPlayer, eye: Readonly<Vec3>, time: number): void {
    const way = Math.max(0, time - shotAt) / FLASH_SECONDS;
    if (!weapon || way >= 1) return;
    const { flash, color } = STYLES[weapon.look];
    if (flash === 0) return;
    // The viewer's own gun is drawn small and close, and so is its flash.
    const radius =
      flash * Math.min(1.5, 0.8 * _point.copy(muzzle).add(this.#stage.origin).distanceTo(eye)) * (1 - 0.35 * way);
    const roll = shotAt * 97;
    this.#sprites.add('glow', _point, radius * 1.5, color, 1 - way);
    this.#sprites.add('star', _point, radius, color, 1, roll);
    this.#sprites.add('star', _point, radius * 0.6, WHITE_HOT, 1, roll + Math.PI / 4);
  }

  /** False once it is over. */
  #addTracer(tracer: Tracer, time: number): boolean {
    const { points, color, isRail, born } = tracer;
    const age = ageOf(born, time);
    if (age >= (isRail ? RAIL_SECONDS : STREAK.life)) return false;
    const muzzle = this.#players.all.get(tracer.player)?.muzzle;
    if (muzzle) points[0].copy(muzzle).add(this.#stage.origin);
    tracer.player = 0;
    this.#cords ??= new Cords(this.#stage, 'tracer');
    const fade = 1 - age / RAIL_SECONDS;
    let head = isRail ? Infinity : 1 + age * STREAK.speed;
    let tail = isRail ? 0 : head - STREAK.length;
    for (let n = 1; n < points.length; n++) {
      const span = points[n - 1].distanceTo(points[n]);
      if (head > 0 && tail < span && span > 0) {
        _cord.start.lerpVectors(points[n - 1], points[n], Math.max(0, tail / span));
        _cord.end.lerpVectors(points[n - 1], points[n], Math.min(1, head / span));
        _cord.radius = isRail ? 0.012 + 0.02 * (1 - fade) : 0.004;
        _cord.floor = Math.min(_cord.start.y, _cord.end.y);
        this.#cords.add(_cord, color, isRail ? fade * fade : 0.8);
      }
      head -= span;
      tail -= span;
    }
    return isRail || tail < 0;
  }
}
