import * as THREE from 'three';
import { PALETTE } from '../assets/palette.ts';
import { findSurfaceKind } from '../assets/sounds/surface-kinds.ts';
import { type Rgb, rgbFromHex } from '../core/color.ts';
import { mixBits } from '../core/hash.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { SimulationEvent } from '../sim/events.ts';
import { createLightProbe } from '../world/environment.ts';
import type { World } from '../world/world.ts';
import { ageOf } from './age.ts';
import { lightAt } from './light-at.ts';
import type { SpriteName, Sprites } from './sprites.ts';
import type { Stage } from './stage.ts';

/** Some particles of one kind that fly from a point. In metres and seconds. */
interface Spray {
  kind: SpriteName;
  count: number;
  life: number;
  /** Speeds in every direction, and upward, or away from a surface, on top of that. */
  speed: number;
  lift: number;
  gravity: number;
  /** At birth and at death. */
  radius: readonly [number, number];
  opacity: number;
}

const STILL = { count: 1, speed: 0, lift: 0, gravity: 0, opacity: 1 };

const SPRAYS = {
  dust: { kind: 'puff', count: 10, life: 0.9, speed: 1.5, lift: 0.4, gravity: 0, radius: [0.25, 0.6], opacity: 0.6 },
  chips: { kind: 'chip', count: 18, life: 0.8, speed: 3.6, lift: 2.4, gravity: 9, radius: [0.14, 0.07], opacity: 1 },
  drops: { kind: 'puff', count: 26, life: 0.8, speed: 1.7, lift: 4, gravity: 9, radius: [0.1, 0.04], opacity: 0.9 },
  mist: { kind: 'puff', count: 6, life: 0.6, speed: 0.9, lift: 1.3, gravity: 2, radius: [0.2, 0.5], opacity: 0.5 },
  ripple: { ...STILL, kind: 'ripple', life: 1.1, radius: [0.3, 1.6], opacity: 0.7 },
  stars: { kind: 'star', count: 12, life: 0.65, speed: 2.6, lift: 1.2, gravity: 2, radius: [0.22, 0.04], opacity: 1 },
  sparks: { kind: 'star', count: 10, life: 0.35, speed: 3, lift: 0.8, gravity: 6, radius: [0.08, 0.02], opacity: 1 },
  flash: { ...STILL, kind: 'glow', life: 0.25, radius: [0.3, 0.55] },
  grit: { kind: 'chip', count: 6, life: 0.45, speed: 1.5, lift: 2.6, gravity: 12, radius: [0.03, 0.015], opacity: 1 },
  powder: {
    kind: 'puff',
    count: 3,
    life: 0.55,
    speed: 0.4,
    lift: 1,
    gravity: 0.4,
    radius: [0.06, 0.26],
    opacity: 0.65,
  },
  embers: { kind: 'star', count: 7, life: 0.28, speed: 3, lift: 2.5, gravity: 10, radius: [0.07, 0.02], opacity: 1 },
  exhaust: { ...STILL, kind: 'puff', life: 0.8, speed: 0.3, lift: 0.3, radius: [0.1, 0.42], opacity: 0.4 },
  // These are for a blast with a radius of 4 m.
  glare: { ...STILL, kind: 'glow', life: 0.3, radius: [3, 5] },
  flames: { kind: 'puff', count: 22, life: 0.5, speed: 5.5, lift: 1.2, gravity: -3, radius: [0.7, 1.3], opacity: 1 },
  core: { kind: 'puff', count: 10, life: 0.3, speed: 3.5, lift: 1, gravity: -2, radius: [0.6, 1], opacity: 1 },
  soot: { kind: 'puff', count: 14, life: 1.5, speed: 3.6, lift: 1.6, gravity: -1.5, radius: [0.6, 1.5], opacity: 0.6 },
  shards: { kind: 'star', count: 30, life: 0.9, speed: 14, lift: 4, gravity: 12, radius: [0.2, 0.04], opacity: 1 },
} as const satisfies Record<string, Spray>;

/** Per second: how fast the air slows a particle. */
const DRAG = 2.2;
/** The oldest give way to more than this. */
const MOST_BURSTS = 512;
const WHITE = rgbFromHex(PALETTE.white);
const DUST = rgbFromHex(PALETTE.cream);
const GOLD = rgbFromHex(PALETTE.yellow);
const FIRE: Rgb = [1, 0.27, 0.03];
const HOT: Rgb = [1.6, 1.1, 0.35];
const SOOT: Rgb = [0.09, 0.085, 0.08];
const UP = new THREE.Vector3(0, 1, 0);
const CHIP_COLORS = new Map(
  (['wood', 'ice', 'steel'] as const).map((name, n) => [['wood', 'glass', 'metal'][n], rgbFromHex(PALETTE[name])]),
);

export function shotColor(worked: boolean): Rgb {
  return rgbFromHex(worked ? PALETTE.glow : PALETTE.red);
}

interface Burst {
  spray: Spray;
  position: Readonly<Vec3>;
  up: Readonly<Vec3>;
  color: Rgb;
  scale: number;
  born: number;
  seed: number;
}

const _probe = createLightProbe();
const _point = new THREE.Vector3();

/** Puffs for what happens. Each is a function of its age, so it looks the same at any frame rate. */
export class Particles {
  readonly #stage: Stage;
  readonly #world: World;
  readonly #sprites: Sprites;
  readonly #bursts: Burst[] = [];
  #made = 0;

  constructor(stage: Stage, world: World, sprites: Sprites) {
    this.#stage = stage;
    this.#world = world;
    this.#sprites = sprites;
  }

  show(event: SimulationEvent, time: number): void {
    if (!('position' in event)) return;
    const up = 'normal' in event ? event.normal : UP;
    const burst = (spray: Spray, color: Rgb, scale = 1) => this.#start(spray, event.position, up, color, scale, time);
    if (event.type === 'break') {
      burst(SPRAYS.dust, DUST);
      burst(SPRAYS.chips, CHIP_COLORS.get(event.material) ?? rgbFromHex(PALETTE.stone));
    } else if (event.type === 'splash') {
      for (const spray of [SPRAYS.ripple, SPRAYS.mist, SPRAYS.drops])
        burst(spray, WHITE, Math.min(0.5 + event.speed / 12, 1.4));
    } else if (event.type === 'pickup') {
      for (const spray of [SPRAYS.flash, SPRAYS.stars]) burst(spray, GOLD);
    } else if (event.type === 'tool') {
      for (const spray of [SPRAYS.flash, SPRAYS.sparks]) burst(spray, shotColor(event.worked), event.worked ? 1 : 0.6);
    } else if (event.type === 'blast') {
      const colors = { soot: SOOT, glare: FIRE, flames: FIRE, core: HOT, shards: GOLD };
      for (const [name, color] of Object.entries(colors))
        burst(SPRAYS[name as keyof typeof colors], color, event.radius / 4);
    } else if ((event.type === 'strike' || event.type === 'pierce') && !/sky|slime/i.test(event.material)) {
      // The avatars are robots, so they spark.
      const kind = findSurfaceKind(event.material) ?? 'stone';
      if (kind === 'metal' || kind === 'flesh') burst(SPRAYS.embers, GOLD, kind === 'flesh' ? 1.2 : 0.8);
      else
        burst(
          SPRAYS.grit,
          CHIP_COLORS.get(kind) ?? rgbFromHex(PALETTE[kind === 'grass' || kind === 'dirt' ? 'bark' : 'stone']),
        );
      burst(SPRAYS.powder, kind === 'flesh' ? SOOT : DUST);
    }
  }

  /** One puff behind a rocket. */
  trail(position: Readonly<Vec3>, time: number): void {
    this.#start(SPRAYS.exhaust, position, UP, WHITE, 1, time);
  }

  #start(spray: Spray, { x, y, z }: Readonly<Vec3>, up: Readonly<Vec3>, color: Rgb, scale: number, born: number): void {
    const glows = spray.kind === 'star' || spray.kind === 'glow' || color === FIRE || color === HOT;
    // A surface's own light is that of the room beside it.
    const shown = glows ? color : this.#light(color, _point.set(x, y, z).addScaledVector(up as THREE.Vector3, 0.05));
    this.#bursts.push({ spray, position: { x, y, z }, up, color: shown, scale, born, seed: mixBits(++this.#made) });
    if (this.#bursts.length > MOST_BURSTS) this.#bursts.shift();
  }

  update(time: number, eye: Readonly<Vec3>): void {
    let kept = 0;
    for (const burst of this.#bursts) {
      const age = ageOf(burst.born, time);
      if (age >= burst.spray.life) continue;
      this.#bursts[kept++] = burst;
      for (let n = 0; n < burst.spray.count; n++) this.#addParticle(burst, n, age, eye);
    }
    this.#bursts.length = kept;
  }

  #addParticle(
    { spray, position, up, color, scale, seed }: Burst,
    index: number,
    age: number,
    eye: Readonly<Vec3>,
  ): void {
    const random = (channel: number) => mixBits(seed + index * 8 + channel) / 2 ** 32;
    const way = age / (spray.life * (spray.count > 1 ? 0.6 + 0.4 * random(0) : 1));
    if (way >= 1) return;
    _point.setFromSphericalCoords(
      spray.speed * (0.35 + 0.65 * random(1)),
      Math.acos(2 * random(2) - 1),
      2 * Math.PI * random(3),
    );
    _point.addScaledVector(up as THREE.Vector3, spray.lift * (0.5 + random(4)));
    _point.multiplyScalar((1 - Math.exp(-DRAG * age)) / DRAG).y -= (spray.gravity * age * age) / 3;
    _point.multiplyScalar(scale).add(position);
    const radius = THREE.MathUtils.lerp(...spray.radius, way) * scale * (0.7 + 0.6 * random(5));
    const fade = spray.kind === 'chip' || spray.kind === 'star' ? 1 - way ** 4 : 1 - way;
    // What would fill the picture thins out, or a rocket jump would blind.
    const clear = THREE.MathUtils.smoothstep(_point.distanceTo(eye) / radius, 0.4, spray.kind === 'glow' ? 1.5 : 3);
    this.#sprites.add(
      spray.kind,
      _point,
      radius,
      color,
      spray.opacity * fade * clear,
      (random(6) - 0.5) * (6 + 20 * age),
    );
  }

  #light([red, green, blue]: Rgb, position: Readonly<Vec3>): Rgb {
    lightAt(_probe, this.#stage, this.#world, position);
    const sun = this.#stage.uniforms.sunColor.value;
    const light = (channel: number) => _probe.cube[6 + channel] + 0.6 * _probe.sun * sun.getComponent(channel);
    return [red * light(0), green * light(1), blue * light(2)];
  }
}
