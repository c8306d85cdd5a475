import { Contents } from '../../collision/contents.ts';
import { type Collision, createTrace, resetTrace } from '../../collision/trace.ts';
import { pow } from '../../core/math.ts';
import { fromSourcePoint, SOURCE_UNIT } from '../../core/units.ts';
import { addScaled, copyVec3, distance, dot, normalize, scale, subtract, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Environment, LightProbe } from '../../world/environment.ts';
import { type Entity, hasSpawnFlag, numberOf } from './formats/entities.ts';
import {
  AMBIENT_SAMPLE_BYTES,
  type AmbientCubes,
  EXPONENT_SCALES,
  LightType,
  type WorldLight,
} from './formats/light-lumps.ts';
import { findLeaf, type Tree } from './formats/tree-lumps.ts';

/** A light other than the sky's. Its falloff still counts distance in Source's units. */
export interface Lamp {
  light: WorldLight;
  position: Vec3;
  direction: Vec3;
  /** Its strongest channel. */
  peak: number;
  startsOn: boolean;
}

export interface MapLight {
  isLit: boolean;
  tree: Tree;
  ambient: AmbientCubes;
  lamps: Lamp[];
  /** 1 for each light style that is on. A view keeps it up to date. */
  styleIsOn?: Uint8Array;
  skyMaterials: Set<string>;
  seeThroughMaterials: Set<string>;
}

const FIRST_SWITCHABLE_STYLE = 32;
const STARTS_DARK = 1;

export function findDarkStyles(entities: readonly Entity[]): Set<number> {
  const dark = entities.filter((entity) => entity.classname.startsWith('light') && hasSpawnFlag(entity, STARTS_DARK));
  return new Set(dark.map((entity) => numberOf(entity, 'style')).filter((style) => style >= FIRST_SWITCHABLE_STYLE));
}

export function placeLamps(lights: readonly WorldLight[], darkStyles: ReadonlySet<number>): Lamp[] {
  return lights
    .filter(({ type, isInAmbientCubes }) => type <= LightType.Spot && !isInAmbientCubes)
    .map((light) => ({
      light,
      position: fromSourcePoint(vec3(), ...light.origin),
      direction: normalize(vec3(), fromSourcePoint(vec3(), ...light.normal)),
      peak: Math.max(...light.intensity),
      startsOn: !darkStyles.has(light.style),
    }));
}

/** Which of Source's sides (+X, −X, +Y, −Y, +Z, −Z) each of ours is. */
const SOURCE_SIDES = [0, 1, 4, 5, 3, 2];
/** Where else to look, in units, when a point is just inside a wall or a floor. */
const NUDGES = [0, 0, 0, 0, 0, 12, 12, 0, 0, -12, 0, 0, 0, 12, 0, 0, -12, 0, 0, 0, -12, 0, 0, 40];

/** Blends the leaf's samples by inverse squared distance. The point is in Source's space. */
function blendAmbient(cube: Float32Array, { tree, ambient }: MapLight, x: number, y: number, z: number): boolean {
  const { runs, samples } = ambient;
  const leaf = findLeaf(tree, x, y, z);
  if (!tree.leafIsOpen[leaf]) return false;
  const box = tree.leafBounds;
  let total = 0;
  cube.fill(0);
  for (let sample = 0; sample < runs[leaf * 2]; sample++) {
    const at = (runs[leaf * 2 + 1] + sample) * AMBIENT_SAMPLE_BYTES;
    let squared = 1;
    for (let axis = 0; axis < 3; axis++) {
      const low = box[leaf * 6 + axis];
      const place = low + ((box[leaf * 6 + 3 + axis] - low) * samples[at + 24 + axis]) / 255;
      const gap = place - (axis === 0 ? x : axis === 1 ? y : z);
      squared += gap * gap;
    }
    total += 1 / squared;
    for (let side = 0; side < 6; side++) {
      const from = at + SOURCE_SIDES[side] * 4;
      const factor = EXPONENT_SCALES[samples[from + 3]] / squared;
      for (let channel = 0; channel < 3; channel++) cube[side * 3 + channel] += samples[from + channel] * factor;
    }
  }
  for (let at = 0; total > 0 && at < cube.length; at++) cube[at] /= total;
  return true;
}

function hasAnyLight({ samples }: AmbientCubes): boolean {
  return samples.some((byte, at) => byte > 0 && at % AMBIENT_SAMPLE_BYTES < 24 && at % 4 < 3);
}

const _toLamp = vec3();

/** The share of a lamp's intensity that would reach a point with nothing in the way. */
function falloff({ light, position, direction }: Lamp, point: Readonly<Vec3>): number {
  const units = Math.max(1, distance(position, point) / SOURCE_UNIT);
  if (light.radius > 0 && units > light.radius) return 0;
  const { attenuation, innerCosine, outerCosine } = light;
  const divisor = attenuation[0] + attenuation[1] * units + attenuation[2] * units * units;
  const share = 1 / (light.type === LightType.Surface || divisor <= 0 ? units * units : divisor);
  if (light.type === LightType.Point) return share;
  const cosine = -dot(subtract(_toLamp, position, point), direction) / (units * SOURCE_UNIT);
  if (cosine <= 0 || (light.type === LightType.Spot && cosine <= outerCosine)) return 0;
  if (light.type === LightType.Surface || cosine >= innerCosine) return share * cosine;
  return share * cosine * pow((cosine - outerCosine) / (innerCosine - outerCosine), light.exponent || 1);
}

/** Each costs a ray. */
const LAMPS_TRIED = 8;
const FAINTEST_LAMP = 0.004;
/** In metres: further than across any map. */
const SUN_DISTANCE = 4000;
/** In metres. Rays stop this short of a lamp, which may lie on a surface, and skip this much of a window. */
const CLEARANCE = 0.1;
const WINDOWS_PASSED = 6;

/** Gives the light at a point as the map's own models would get it, or false outside the map. */
export function createLightSampler(
  map: MapLight,
  solids: Pick<Collision, 'trace'>,
  { sun, ambient }: Environment,
): (out: LightProbe, point: Readonly<Vec3>) => boolean {
  const trace = createTrace();
  trace.mask = Contents.BlocksRays;
  const chosen = new Int32Array(LAMPS_TRIED + 1);
  const strengths = new Float64Array(LAMPS_TRIED + 1);
  const toward = vec3();
  // Some compilers leave every cube black, which would make black props. The sky's light is a fair stand-in.
  const { above, below } = ambient;
  const standInCube = hasAnyLight(map.ambient) ? undefined : [below, below, above, below, below, below].flat();

  /** Whether a ray goes its whole length, or leaves through the sky. */
  function isClear(from: Readonly<Vec3>, direction: Readonly<Vec3>, length: number): boolean {
    copyVec3(trace.from, from);
    for (let passed = 0, left = length; left > 0; passed++) {
      scale(trace.delta, direction, left);
      resetTrace(trace);
      solids.trace(trace);
      if (!trace.hit || map.skyMaterials.has(trace.material)) break;
      if (passed === WINDOWS_PASSED || !map.seeThroughMaterials.has(trace.material)) return false;
      const step = left * trace.fraction + CLEARANCE * (passed + 1);
      addScaled(trace.from, trace.from, direction, step);
      left -= step;
    }
    return true;
  }

  /** Fills `chosen` with the strongest lamps, strongest first, and says how many. */
  function chooseLamps(point: Readonly<Vec3>): number {
    let count = 0;
    for (let index = 0; index < map.lamps.length; index++) {
      const lamp = map.lamps[index];
      if (!(map.styleIsOn?.[lamp.light.style] ?? lamp.startsOn)) continue;
      const strength = lamp.peak * falloff(lamp, point);
      if (!(strength > FAINTEST_LAMP)) continue;
      let at = count;
      for (; at > 0 && strengths[at - 1] < strength; at--) {
        strengths[at] = strengths[at - 1];
        chosen[at] = chosen[at - 1];
      }
      strengths[at] = strength;
      chosen[at] = index;
      count = Math.min(count + 1, LAMPS_TRIED);
    }
    return count;
  }

  function addLamps(cube: Float32Array, point: Readonly<Vec3>): void {
    for (let rank = chooseLamps(point) - 1; rank >= 0; rank--) {
      const { position, light, peak } = map.lamps[chosen[rank]];
      normalize(toward, subtract(toward, position, point));
      if (!isClear(point, toward, distance(position, point) - CLEARANCE)) continue;
      for (let axis = 0; axis < 3; axis++) {
        const part = axis === 0 ? toward.x : axis === 1 ? toward.y : toward.z;
        const side = axis * 2 + (part < 0 ? 1 : 0);
        const share = (Math.abs(part) * strengths[rank]) / peak;
        for (let channel = 0; channel < 3; channel++) cube[side * 3 + channel] += light.intensity[channel] * share;
      }
    }
  }

  return (out, point) => {
    let isInside = false;
    for (let at = 0; at < NUDGES.length && !isInside; at += 3) {
      const x = point.x / SOURCE_UNIT + NUDGES[at];
      const y = -point.z / SOURCE_UNIT + NUDGES[at + 1];
      isInside = blendAmbient(out.cube, map, x, y, point.y / SOURCE_UNIT + NUDGES[at + 2]);
    }
    if (map.isLit && isInside) {
      if (standInCube) out.cube.set(standInCube);
      addLamps(out.cube, point);
      out.sun = sun && isClear(point, sun.direction, SUN_DISTANCE) ? 1 : 0;
    } else if (isInside) {
      out.cube.fill(1);
      out.sun = 0;
    }
    return isInside;
  };
}
