import type { Document } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { baseName } from '../../core/files.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { box, readShape, readShapeAt, type Shape, shapeBounds, shapeParameters } from '../../sdf/index.ts';
import type { LayerContext } from '../../world/layer.ts';
import type { SdfOptions } from './options.ts';

const AXES = ['x', 'y', 'z'] as const;

/** The world's loader adds the file and the layer's line to an error that names none. */
const INLINE: Document = { data: undefined, error: (path, problem) => new InputError(`${path.join('.')}: ${problem}`) };

/** A shape with no end, such as a plane, is cut off `extent` metres from the origin. */
export function bounded(shape: Shape, extent: number): Shape {
  const { min, max } = shapeBounds(shape);
  if (AXES.every((axis) => Number.isFinite(max[axis] - min[axis]))) return shape;
  return shape.intersect(box([2 * extent, 2 * extent, 2 * extent]));
}

export async function readLayerShape(options: SdfOptions, { openFile }: LayerContext): Promise<Shape | undefined> {
  const { shape: written, parameters, animate, extent } = options;
  const folder = typeof written === 'string' ? written.slice(0, written.length - baseName(written).length) : '';
  const files = { open: (path: string) => openFile(folder + path) };
  const shape =
    typeof written === 'string'
      ? await readShape(await openFile(written), { files })
      : written && (await readShapeAt(INLINE, ['shape'], written, { files }));
  const known = shape ? shapeParameters(shape).map(({ name }) => name) : [];
  for (const name of [...Object.keys(parameters), ...Object.keys(animate)])
    if (!known.includes(name)) throw new InputError(describeUnknown('parameter', name, known));
  return shape && bounded(shape, extent);
}
