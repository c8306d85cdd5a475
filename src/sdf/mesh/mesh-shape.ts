import { InputError } from '../../core/errors.ts';
import type { Triple } from '../../core/vec3.ts';
import { shapeBounds } from '../bounds.ts';
import { AXES, nodeOf, type ParameterValues, SHAPE_LIMITS, type ShapeLike } from '../tree.ts';
import { enlarged, MeshBuffers, type ShapeMesh, withoutUnusedVertices } from './buffers.ts';
import { sharpenVertices } from './creases.ts';
import { applyEdits, type ChunkSamples, placeEdited, SAMPLE_MARGIN } from './edits.ts';
import { Faces } from './faces.ts';
import { Field, type Lattice } from './field.ts';
import { LAYOUT } from './layout.ts';
import { Brick, findSheets, placeVertices } from './vertices.ts';

const { BRICK, SIDE, VALUES } = LAYOUT;

export interface MeshOptions {
  /** Cells along the longest side of the shape's bounds. */
  resolution?: number;
  parameters?: ParameterValues;
}

/** A box of the lattice whose point `i` is at `i × cell`: `size` cells, from cell `min` on. */
export interface Chunk {
  cell: number;
  min: Triple;
  size: Triple;
  parameters?: ParameterValues;
}

const DEFAULT_RESOLUTION = 128;

const CELLS = BRICK * BRICK * BRICK;
/** In metres. A shape scaled to 0 is smaller. */
const SMALLEST = 1e-4;
const LARGEST_CHUNK = 256;
/** Buffers up to this many vertices are kept for the next mesh: fresh memory costs more than filling it. */
const KEPT_VERTICES = 600_000;

const brick = new Brick();
let kept: MeshBuffers | undefined;

function contour(field: Field, samples?: ChunkSamples): ShapeMesh {
  const { start, count } = field.lattice;
  const mesh = kept ?? new MeshBuffers();
  [kept, mesh.vertexCount, mesh.indexCount] = [undefined, 0, 0];
  const faces = new Faces(mesh, field.lattice);
  // With a spare layer below, so that every brick has lower neighbours.
  const [wide, high, deep] = count.map((cells) => Math.ceil(cells / BRICK) + 1);
  const bases = new Int32Array(wide * high * deep);
  let base = 0;
  field.forEachBrick(samples ? 'all' : 'near', (x, y, z) => {
    if (samples) applyEdits(field, x, y, z, samples);
    brick.x = start[0] + x;
    brick.y = start[1] + y;
    brick.z = start[2] + z;
    brick.first = mesh.vertexCount;
    if (base === mesh.cells.length) mesh.cells = enlarged(mesh.cells, base + CELLS);
    findSheets(
      field,
      brick,
      mesh.cells,
      base,
      Math.min(count[0] - x, BRICK),
      Math.min(count[1] - y, BRICK),
      Math.min(count[2] - z, BRICK),
    );
    if (brick.count === 0) return;

    // A vertex starts up to three quads, and each side of one may be parted.
    mesh.reserve(13 * brick.count, 54 * brick.count);
    mesh.vertexCount += brick.count;
    placeVertices(field, brick, mesh);
    if (samples) placeEdited(field, brick, mesh, samples);
    if (brick.roughCount > 0) sharpenVertices(field, brick, mesh);

    const place = x / BRICK + 1 + wide * (y / BRICK + 1 + high * (z / BRICK + 1));
    bases[place] = base;
    base += CELLS;
    for (let lower = 0; lower < 8; lower++)
      faces.bases[lower] = bases[place - (lower & 1) - wide * (((lower >> 1) & 1) + high * (lower >> 2))];
    faces.add(brick);
  });
  if (mesh.vertexCount <= KEPT_VERTICES) kept = mesh;
  return mesh.take();
}

/** A closed, outward-facing manifold, with the same bits in every engine. It is empty if the shape is. */
export function meshShape(
  shape: ShapeLike,
  { resolution = DEFAULT_RESOLUTION, parameters = {} }: MeshOptions = {},
): ShapeMesh {
  if (!(Number.isInteger(resolution) && resolution >= 2 && resolution <= SHAPE_LIMITS.resolution))
    throw new InputError(`The resolution should be a whole number from 2 to ${SHAPE_LIMITS.resolution}.`);
  const { min, max } = shapeBounds(shape, parameters);
  const extents = AXES.map((axis) => max[axis] - min[axis]);
  if (!extents.every(Number.isFinite))
    throw new InputError('This shape has no end, so it cannot be meshed. Intersect it with a box.');
  if (Math.min(...extents) <= 0 || Math.max(...extents) < SMALLEST) return new MeshBuffers().take();
  const cell = Math.max(...extents) / resolution;
  // The longest side's ends fall in the middle of cells, where flat faces are found best.
  const count = extents.map((extent) => Math.ceil(extent / cell - 1e-6) + 3);
  const origin = AXES.map((axis, at) => (min[axis] + max[axis] - count[at] * cell) / 2);
  if (origin.some((place) => Math.abs(place) > cell * 2e5))
    throw new InputError('This shape is too small for how far it is from the origin. Move it nearer.');
  return contour(new Field(nodeOf(shape), parameters, { origin, cell, start: [0, 0, 0], count }));
}

/** With `before` more cells below the chunk on each axis, and `after` more above it. */
function openChunk(
  shape: ShapeLike,
  { cell, min, size, parameters = {} }: Chunk,
  before: number,
  after: number,
): Field {
  const isWhole = [...min, ...size].every(Number.isInteger);
  if (!(cell > 0 && isWhole && size.every((cells) => cells >= 1 && cells <= LARGEST_CHUNK)))
    throw new InputError(`A chunk has a positive cell, and from 1 to ${LARGEST_CHUNK} whole cells on each side.`);
  const start = min.map((first) => first - before);
  const lattice: Lattice = { origin: [0, 0, 0], cell, start, count: size.map((cells) => cells + before + after) };
  return new Field(nodeOf(shape), parameters, lattice);
}

/** The shape's values in and around a chunk, to be changed and given to `meshChunk`. See `ChunkSamples`. */
export function sampleChunk(shape: ShapeLike, chunk: Chunk): Float32Array {
  const field = openChunk(shape, chunk, SAMPLE_MARGIN, SAMPLE_MARGIN);
  const [nx, ny, nz] = field.lattice.count;
  const values = new Float32Array(nx * ny * nz);
  field.forEachBrick('all', (x, y, z) => {
    for (let k = 0; k < BRICK && z + k < nz; k++) {
      for (let j = 0; j < BRICK && y + j < ny; j++) {
        const [from, to] = [VALUES + SIDE * (j + SIDE * k), x + nx * (y + j + ny * (z + k))];
        for (let i = 0; i < BRICK && x + i < nx; i++) values[to + i] = field.floats[from + i];
      }
    }
  });
  return values;
}

/**
 * The part of the surface that belongs to one chunk; neighbours meet it bit for bit. It reaches up to two cells
 * beyond the chunk. With `samples`, the surface follows them wherever they differ from what `sampleChunk` gave.
 */
export function meshChunk(shape: ShapeLike, chunk: Chunk, samples?: ChunkSamples): ShapeMesh {
  const points = chunk.size.reduce((product, cells) => product * (cells + 2 * SAMPLE_MARGIN), 1);
  if (samples && samples.values.length !== points) throw new InputError(`This chunk takes ${points} samples.`);
  return withoutUnusedVertices(contour(openChunk(shape, chunk, 1, 0), samples));
}
