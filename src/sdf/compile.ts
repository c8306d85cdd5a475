import type { Bounds } from '../core/bounds.ts';
import type { Rgb } from '../core/color.ts';
import { addScaled, normalize, setVec3, type Vec3, vec3 } from '../core/vec3.ts';
import { shapeBounds } from './bounds.ts';
import { checkNames, checkTree } from './check.ts';
import { gatherMaps } from './code/emit.ts';
import { type Dialect, printProgram, recordShape } from './code/print.ts';
import { shapeSlope } from './slope.ts';
import { AXES, nodeOf, type ParameterValues, type ShapeLike, type ShapeParameter, settingOf } from './tree.ts';

export interface RayOptions {
  maxDistance?: number;
  /** Casts a ball. It stops early where the field is less than the true distance. */
  radius?: number;
  /** How near counts as touching, in metres. */
  tolerance?: number;
  maxSteps?: number;
}

export interface ShapeHit {
  /** 0 if the ray starts inside. */
  distance: number;
  point: Vec3;
  normal: Vec3;
  steps: number;
  /** The ray grazed the shape until it ran out of steps. It is clear as far as `distance`. */
  exhausted: boolean;
}

export interface CompiledShape {
  /** Negative inside. Divided by `slope`, it is never more than the true distance. */
  distance(x: number, y: number, z: number): number;
  /** Points outwards; not normalised. */
  gradient(x: number, y: number, z: number, out?: Vec3): Vec3;
  color(x: number, y: number, z: number): Rgb;
  /** Undefined for a miss. */
  castRay(origin: Readonly<Vec3>, direction: Readonly<Vec3>, options?: RayOptions): ShapeHit | undefined;
  readonly bounds: Bounds;
  readonly slope: number;
  readonly parameters: readonly ShapeParameter[];
  /** The settings, in the order of `parameters` and of the shader's uniform. */
  readonly values: Readonly<Float64Array>;
  /** Changes those named, keeping each within its range. */
  set(values: ParameterValues): void;
}

/** For central differences, in metres. */
const NUDGE = 1e-6;

const JAVASCRIPT: Omit<Dialect, 'output'> = {
  math: 'Math.',
  declare: 'let',
  number: String,
  input: (axis) => AXES[axis],
  uniform: (index) => `values[${index}]`,
  texel: (at) => `texels[${at}]`,
};

/** The stretch of a ray that lies in a box grown by `margin`. */
function clip({ min, max }: Bounds, margin: number, from: Vec3, along: Vec3, far: number): [number, number] {
  let [enter, leave] = [0, far];
  for (const axis of AXES) {
    const [low, high] = [min[axis] - margin - from[axis], max[axis] + margin - from[axis]];
    if (along[axis] !== 0) {
      enter = Math.max(enter, Math.min(low / along[axis], high / along[axis]));
      leave = Math.min(leave, Math.max(low / along[axis], high / along[axis]));
    } else if (low > 0 || high < 0) leave = -1;
  }
  return [enter, leave];
}

export function compileShape(shape: ShapeLike, settings: ParameterValues = {}): CompiledShape {
  const root = nodeOf(shape);
  const [parameters, slope, bounds] = [checkTree(root), shapeSlope(root), shapeBounds(root)];
  const values = Float64Array.from(parameters, ({ value }) => value);
  const { texels } = gatherMaps(root);
  const build = (body: string) => new Function('values', 'texels', `return (x, y, z) => {\n${body}}`)(values, texels);
  const distance: CompiledShape['distance'] = build(
    printProgram(recordShape(root, 'distance'), { ...JAVASCRIPT, output: (_, value) => `return ${value};` }),
  );
  let color: CompiledShape['color'] | undefined;

  function buildColor(): CompiledShape['color'] {
    const output = (index: number, value: string) => `const c${index} = ${value};`;
    return build(`${printProgram(recordShape(root, 'color'), { ...JAVASCRIPT, output })}return [c0, c1, c2];`);
  }

  const gradient = (x: number, y: number, z: number, out = vec3()) =>
    setVec3(
      out,
      (distance(x + NUDGE, y, z) - distance(x - NUDGE, y, z)) / (2 * NUDGE),
      (distance(x, y + NUDGE, z) - distance(x, y - NUDGE, z)) / (2 * NUDGE),
      (distance(x, y, z + NUDGE) - distance(x, y, z - NUDGE)) / (2 * NUDGE),
    );

  function castRay(origin: Readonly<Vec3>, direction: Readonly<Vec3>, options: RayOptions = {}) {
    const { maxDistance = 1e6, radius = 0, tolerance = 1e-4, maxSteps = Math.ceil(256 * slope) } = options;
    const along = normalize(vec3(), direction);
    const [enter, leave] = clip(bounds, radius + tolerance, origin, along, maxDistance);
    const point = vec3();
    for (let travelled = enter, steps = 1; travelled <= leave; steps++) {
      const { x, y, z } = addScaled(point, origin, along, travelled);
      const gap = distance(x, y, z) - radius;
      if (gap < tolerance || steps >= maxSteps) {
        const normal = gradient(x, y, z);
        return { distance: travelled, point, normal: normalize(normal, normal), steps, exhausted: gap >= tolerance };
      }
      travelled += gap / slope;
    }
    return undefined;
  }

  function set(changes: ParameterValues): void {
    checkNames(parameters, changes);
    for (const [index, parameter] of parameters.entries()) {
      if (Object.hasOwn(changes, parameter.name)) values[index] = settingOf(parameter, changes);
    }
  }

  set(settings);
  return {
    distance,
    gradient,
    color(x, y, z) {
      color ??= buildColor();
      return color(x, y, z);
    },
    castRay,
    bounds,
    slope,
    parameters,
    values,
    set,
  };
}
