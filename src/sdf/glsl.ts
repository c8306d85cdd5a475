import type { Bounds } from '../core/bounds.ts';
import { InputError } from '../core/errors.ts';
import { shapeBounds } from './bounds.ts';
import { checkTree } from './check.ts';
import { gatherMaps } from './code/emit.ts';
import { type Dialect, printProgram, recordShape } from './code/print.ts';
import { shapeSlope } from './slope.ts';
import { AXES, nodeOf, SHAPE_LIMITS, type ShapeLike, type ShapeParameter } from './tree.ts';

export interface ShapeShader {
  /** GLSL ES 3.00 that defines `float PREFIXDistance(vec3 p)` and `vec3 PREFIXColor(vec3 p)`, in linear light. */
  code: string;
  /** In the order of `uniform float PREFIXParameters[]`, which is declared only if there are any. */
  parameters: readonly ShapeParameter[];
  /** For `uniform sampler2D PREFIXTexels`, if the shape has textures: one float channel, unfiltered. */
  texels?: { width: number; height: number; data: Float32Array };
  bounds: Bounds;
  /** Divide the distance by this for a safe step. */
  slope: number;
}

export function shapeGlsl(shape: ShapeLike, { prefix = 'shape' }: { prefix?: string } = {}): ShapeShader {
  if (!/^[a-z][a-z0-9_]*$/i.test(prefix)) throw new InputError('A prefix is a letter, then letters and digits.');
  const root = nodeOf(shape);
  const [parameters, slope] = [checkTree(root), shapeSlope(root)];
  const { texels: data } = gatherMaps(root);
  const width = SHAPE_LIMITS.textureSide;
  const dialect: Dialect = {
    math: '',
    declare: 'float',
    number: (value) => (Math.abs(value) < 1e-30 ? 0 : value).toExponential(8).replace(/\.?0*e/, 'e'),
    input: (axis) => `p.${AXES[axis]}`,
    uniform: (index) => `${prefix}Parameters[${index}]`,
    texel: (at) => `texelFetch(${prefix}Texels, ivec2(int(${at}) % ${width}, int(${at}) / ${width}), 0).r`,
    output: (index, value) => `result[${index}] = ${value};`,
  };
  const body = (result: 'distance' | 'color') => `  vec3 result;\n${printProgram(recordShape(root, result), dialect)}`;
  const code = [
    parameters.length > 0 ? `uniform float ${prefix}Parameters[${parameters.length}];\n` : '',
    data.length > 0 ? `uniform highp sampler2D ${prefix}Texels;\n` : '',
    `float ${prefix}Distance(vec3 p) {\n${body('distance')}  return result[0];\n}\n`,
    `vec3 ${prefix}Color(vec3 p) {\n${body('color')}  return result;\n}\n`,
  ].join('');
  const texels = data.length > 0 ? { width, height: data.length / width, data } : undefined;
  return { code, parameters, texels, bounds: shapeBounds(root), slope };
}
