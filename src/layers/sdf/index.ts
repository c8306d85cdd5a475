import { type ByteSource, type FileSystem, memoryFiles } from '../../core/files.ts';
import { isFiniteVec3, toTriple } from '../../core/vec3.ts';
import { readShape, shapeBounds, shapeParameters, shapeSlope } from '../../sdf/index.ts';
import type { LayerKind } from '../../world/layer.ts';
import { SdfLayer } from './layer.ts';
import { fitJob } from './model.ts';
import { type SdfOptions, sdfLayerSchema } from './options.ts';
import { readLayerShape } from './read.ts';

export { createShapeReader } from './model.ts';
export type { SdfInput } from './options.ts';

export async function inspectShape(source: ByteSource, files: FileSystem = memoryFiles({})) {
  const shape = await readShape(source, { files });
  const { min, max } = shapeBounds(shape, {});
  const bounds = isFiniteVec3(min) && isFiniteVec3(max) ? { min: toTriple(min), max: toTriple(max) } : null;
  return { type: 'shape', version: 1, bounds, slope: shapeSlope(shape), parameters: shapeParameters(shape) };
}

/** The `sdf` layer: a distance-field shape to see, stand on and carve. See docs/clay.md. */
export const sdfKind: LayerKind<SdfOptions> = {
  schema: sdfLayerSchema,
  jobs: { fit: fitJob },
  load: async (options, context) => new SdfLayer(await readLayerShape(options, context), options),
  optionsForFile: (path) => ({ shape: path, floor: true }),
  inspect: inspectShape,
};
