export { InputError } from '../core/errors.ts';
export { shapeBounds } from './bounds.ts';
export { shapeParameters } from './check.ts';
export { type CompiledShape, compileShape, type RayOptions, type ShapeHit } from './compile.ts';
export { type ReadShapeOptions, readShape, readShapeAt } from './file/read-shape.ts';
export { type ShapeShader, shapeGlsl } from './glsl.ts';
export { heightMapOf } from './height-map.ts';
export type { ShapeMesh } from './mesh/buffers.ts';
export { type ChunkSamples, SAMPLE_MARGIN } from './mesh/edits.ts';
export { type Chunk, type MeshOptions, meshChunk, meshShape, sampleChunk } from './mesh/mesh-shape.ts';
export { MESH_FORMATS, type MeshFormat, writeMesh } from './mesh/write-mesh.ts';
export {
  box,
  boxFrame,
  capsule,
  cone,
  cylinder,
  ellipsoid,
  intersect,
  line,
  link,
  type NoiseOptions,
  octahedron,
  parameter,
  plane,
  prism,
  pyramid,
  roundBox,
  Shape,
  type ShapeColor,
  smoothIntersect,
  smoothSubtract,
  smoothUnion,
  sphere,
  subtract,
  type TextureOptions,
  torus,
  union,
} from './shape.ts';
export { shapeSlope } from './slope.ts';
export {
  type Axis,
  type HeightMap,
  type ParameterValues,
  type Scalar,
  type Scalars,
  SHAPE_LIMITS,
  type ShapeLike,
  type ShapeNode,
  type ShapeParameter,
} from './tree.ts';
