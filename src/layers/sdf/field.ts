import { type Bounds, emptyBounds, growBounds, isEmptyBounds } from '../../core/bounds.ts';
import { clamp, lerp } from '../../core/math.ts';
import { length, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import {
  type CompiledShape,
  compileShape,
  meshChunk,
  type ParameterValues,
  SAMPLE_MARGIN,
  type Shape,
  type ShapeMesh,
  sampleChunk,
  shapeBounds,
  sphere,
} from '../../sdf/index.ts';
import { CHUNK, type Chunk, ChunkTable } from './chunk.ts';
import { blendStroke, reachOf, type Stroke } from './strokes.ts';

/** Samples along a chunk's side. */
const POINTS = CHUNK + 2 * SAMPLE_MARGIN;
/** The furthest place that has a sample on either side. */
const LAST = POINTS - 1.001;
/** In a layer of smaller cells, a ball of clay would be too many of them. */
const LEAST_GROWING_CELL = 0.125;
/** Chunks that keep their samples, at up to 55 kB each. The rest are sampled again when they are next read. */
const MOST_SAMPLED = 512;
/** What a layer without a shape is sampled from. */
const NOTHING = sphere(1).translate(0, 1e5, 0);

const EVERYWHERE = { min: vec3(-Infinity, -Infinity, -Infinity), max: vec3(Infinity, Infinity, Infinity) };

const _box = emptyBounds();

/** A shape with strokes on it, meshed a chunk at a time, and only where something asks. */
export class ClayField {
  readonly cell: number;
  /** Of a chunk, in metres. */
  readonly side: number;
  readonly slope: number;
  readonly grows: boolean;
  /** It holds every mesh. */
  readonly bounds = emptyBounds();
  /** Undefined for free clay. */
  readonly base: CompiledShape | undefined;
  readonly #shape: Shape;
  readonly #parameters: ParameterValues;
  /** The least chunk of the shape's own on each axis, and the greatest. */
  readonly #own = emptyBounds();
  readonly #chunks = new ChunkTable();
  /** Those with samples, the one that was changed longest ago first. */
  readonly #sampled = new Set<Chunk>();
  readonly #listeners = new Set<(changed: Bounds) => void>();

  constructor(shape: Shape | undefined, parameters: ParameterValues, cell: number) {
    this.cell = cell;
    this.side = cell * CHUNK;
    this.grows = cell >= LEAST_GROWING_CELL;
    this.#shape = shape ?? NOTHING;
    this.#parameters = parameters;
    this.base = shape && compileShape(shape, parameters);
    this.slope = Math.max(this.base?.slope ?? 1, 1);
    if (!shape) return;
    const { min, max } = shapeBounds(shape, parameters);
    growBounds(this.bounds, vec3(min.x - cell, min.y - cell, min.z - cell));
    growBounds(this.bounds, vec3(max.x + cell, max.y + cell, max.z + cell));
    growBounds(this.#own, vec3(this.#below(min.x), this.#below(min.y), this.#below(min.z)));
    growBounds(this.#own, vec3(this.#above(max.x), this.#above(max.y), this.#above(max.z)));
  }

  onChange(listener: (changed: Bounds) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Negative inside. It is read from samples, as a large shape's own function is slow. */
  valueAt(x: number, y: number, z: number): number {
    const { side } = this;
    const chunk = this.#chunkAt(Math.floor(x / side), Math.floor(y / side), Math.floor(z / side));
    if (!chunk) return side;
    if (chunk.strokes.length === 0 && !this.meshOf(chunk)) return chunk.clearance! > 0 ? side : -side;
    return this.#read(chunk, this.#bake(chunk), x, y, z);
  }

  /** How far strokes have moved the field at a point of a chunk's mesh. */
  changeAt(chunk: Chunk, x: number, y: number, z: number): number {
    if (chunk.strokes.length === 0) return 0;
    return Math.abs(this.#read(chunk, this.#bake(chunk), x, y, z) - this.#read(chunk, chunk.pristine!, x, y, z));
  }

  /** Writes the chunks whose meshes may reach into the box to the start of `out`, in a fixed order, and gives how many. */
  gather(out: Chunk[], { min, max }: Bounds): number {
    const { bounds } = this;
    if (isEmptyBounds(bounds)) return 0;
    const i0 = this.#below(Math.max(min.x, bounds.min.x));
    const j0 = this.#below(Math.max(min.y, bounds.min.y));
    const k0 = this.#below(Math.max(min.z, bounds.min.z));
    const i1 = this.#above(Math.min(max.x, bounds.max.x));
    const j1 = this.#above(Math.min(max.y, bounds.max.y));
    const k1 = this.#above(Math.min(max.z, bounds.max.z));
    if (i0 > i1 || j0 > j1 || k0 > k1) return 0;
    if ((i1 - i0 + 1) * (j1 - j0 + 1) * (k1 - k0 + 1) > 20_000) return this.#gatherWide(out, [i0, j0, k0, i1, j1, k1]);
    let count = 0;
    for (let k = k0; k <= k1; k++) {
      for (let j = j0; j <= j1; j++) {
        for (let i = i0; i <= i1; i++) {
          const chunk = this.#chunkAt(i, j, k);
          if (chunk) out[count++] = chunk;
        }
      }
    }
    return count;
  }

  /** Null if no surface passes through the chunk. It is the same object until the chunk changes. */
  meshOf(chunk: Chunk): ShapeMesh | null {
    if (chunk.mesh !== undefined) return chunk.mesh;
    const samples = () => (chunk.strokes.length > 0 ? { values: this.#bake(chunk) } : undefined);
    const mesh = this.#isBlank(chunk) ? undefined : meshChunk(this.#shape, this.#lattice(chunk), samples());
    chunk.mesh = mesh && mesh.indices.length > 0 ? mesh : null;
    return chunk.mesh;
  }

  /** Whether there may be anything for a carving stroke to take. */
  isCutBy([, x, y, z, radius]: Stroke): boolean {
    if (this.base && this.base.distance(x, y, z) / this.slope < -radius) return true;
    const chunks: Chunk[] = [];
    this.gather(chunks, this.#boxAround(x, y, z, -radius));
    return chunks.some(({ strokes }) => strokes.some((stroke) => stroke[4] > 0));
  }

  add(stroke: Stroke): void {
    const [id, x, y, z, radius] = stroke;
    if (radius > 0) {
      const { min, max } = this.#boxAround(x, y, z, reachOf(stroke, this.cell));
      growBounds(this.bounds, min);
      growBounds(this.bounds, max);
    }
    for (const chunk of this.#reachedBy(stroke)) {
      const place = chunk.strokes.findLastIndex(([other]) => other < id) + 1;
      if (place < chunk.baked) chunk.samples = undefined;
      chunk.strokes.splice(place, 0, stroke);
      chunk.forgetMesh();
    }
    this.#announce(stroke);
  }

  remove(strokes: readonly Stroke[]): void {
    const gone = new Set(strokes);
    for (const chunk of new Set(strokes.flatMap((stroke) => this.#reachedBy(stroke)))) {
      chunk.strokes = chunk.strokes.filter((stroke) => !gone.has(stroke));
      if (chunk.strokes.length === 0) this.#forgetSamples(chunk);
      chunk.samples = undefined;
      chunk.forgetMesh();
    }
    for (const stroke of strokes) this.#announce(stroke);
  }

  /** The shape's own are made when they are first asked for. Others exist only where strokes reach. */
  #chunkAt(i: number, j: number, k: number): Chunk | undefined {
    const { min, max } = this.#own;
    const isOwn = i >= min.x && i <= max.x && j >= min.y && j <= max.y && k >= min.z && k <= max.z;
    return isOwn ? this.#chunks.obtain(i, j, k) : this.#chunks.find(i, j, k);
  }

  #read(chunk: Chunk, samples: Float32Array, x: number, y: number, z: number): number {
    const u = clamp(x / this.cell - chunk.i * CHUNK + SAMPLE_MARGIN, 0, LAST);
    const v = clamp(y / this.cell - chunk.j * CHUNK + SAMPLE_MARGIN, 0, LAST);
    const w = clamp(z / this.cell - chunk.k * CHUNK + SAMPLE_MARGIN, 0, LAST);
    const near = (u | 0) + POINTS * ((v | 0) + POINTS * (w | 0));
    const far = near + POINTS * POINTS;
    const across = u - (u | 0);
    const up = v - (v | 0);
    const nearLow = lerp(samples[near], samples[near + 1], across);
    const nearHigh = lerp(samples[near + POINTS], samples[near + POINTS + 1], across);
    const farLow = lerp(samples[far], samples[far + 1], across);
    const farHigh = lerp(samples[far + POINTS], samples[far + POINTS + 1], across);
    return lerp(lerp(nearLow, nearHigh, up), lerp(farLow, farHigh, up), w - (w | 0));
  }

  /** The first chunk whose samples or mesh reach a coordinate, and the last. */
  #below(metres: number): number {
    return Math.floor((metres - SAMPLE_MARGIN * this.cell) / this.side);
  }

  #above(metres: number): number {
    return Math.floor((metres + SAMPLE_MARGIN * this.cell) / this.side);
  }

  #boxAround(x: number, y: number, z: number, reach: number): Bounds {
    setVec3(_box.min, x - reach, y - reach, z - reach);
    setVec3(_box.max, x + reach, y + reach, z + reach);
    return _box;
  }

  /** Balls of clay may lie kilometres apart, with nothing worth counting through between. */
  #gatherWide(out: Chunk[], [i0, j0, k0, i1, j1, k1]: number[]): number {
    const { min, max } = this.#own;
    for (let k = min.z; k <= max.z; k++)
      for (let j = min.y; j <= max.y; j++) for (let i = min.x; i <= max.x; i++) this.#chunks.obtain(i, j, k);
    const found = this.#chunks.all.filter(
      ({ i, j, k }) => i >= i0 && i <= i1 && j >= j0 && j <= j1 && k >= k0 && k <= k1,
    );
    found.sort((a, b) => a.k - b.k || a.j - b.j || a.i - b.i);
    for (const [n, chunk] of found.entries()) out[n] = chunk;
    return found.length;
  }

  /** Those with a sample within its reach. A layer that does not grow has no chunks but its shape's. */
  #reachedBy(stroke: Stroke): Chunk[] {
    const [, x, y, z] = stroke;
    const reach = reachOf(stroke, this.cell);
    const gap = (middle: number, index: number) =>
      Math.max(Math.abs(middle - (index + 0.5) * this.side) - (POINTS / 2) * this.cell, 0);
    const own = this.grows ? EVERYWHERE : this.#own;
    const [from, to] = [
      (middle: number, axis: keyof Vec3) => Math.max(this.#below(middle - reach), own.min[axis]),
      (middle: number, axis: keyof Vec3) => Math.min(this.#above(middle + reach), own.max[axis]),
    ];
    const chunks: Chunk[] = [];
    for (let k = from(z, 'z'); k <= to(z, 'z'); k++) {
      for (let j = from(y, 'y'); j <= to(y, 'y'); j++) {
        for (let i = from(x, 'x'); i <= to(x, 'x'); i++) {
          if (length(vec3(gap(x, i), gap(y, j), gap(z, k))) <= reach) chunks.push(this.#chunks.obtain(i, j, k));
        }
      }
    }
    return chunks;
  }

  #announce(stroke: Stroke): void {
    for (const listener of this.#listeners)
      listener(this.#boxAround(stroke[1], stroke[2], stroke[3], reachOf(stroke, this.cell)));
  }

  #lattice({ i, j, k }: Chunk) {
    const min = [i * CHUNK, j * CHUNK, k * CHUNK] as const;
    return { cell: this.cell, min, size: [CHUNK, CHUNK, CHUNK] as const, parameters: this.#parameters };
  }

  /** Whether one look at its middle shows that it is all air, or all solid. */
  #isBlank(chunk: Chunk): boolean {
    const { side, base } = this;
    const { i, j, k, strokes } = chunk;
    chunk.clearance ??= base
      ? base.distance((i + 0.5) * side, (j + 0.5) * side, (k + 0.5) * side) / this.slope
      : Infinity;
    if (Math.abs(chunk.clearance) < 0.87 * POINTS * this.cell) return false;
    for (const stroke of strokes) if (stroke[4] > 0 === chunk.clearance > 0) return false;
    return true;
  }

  #bake(chunk: Chunk): Float32Array {
    if (!chunk.pristine || chunk.baked < chunk.strokes.length) this.#keepSamples(chunk);
    chunk.pristine ??= sampleChunk(this.#shape, this.#lattice(chunk));
    if (chunk.strokes.length === 0) return chunk.pristine;
    if (!chunk.samples) {
      chunk.samples = chunk.pristine.slice();
      chunk.baked = 0;
    }
    while (chunk.baked < chunk.strokes.length) this.#stamp(chunk, chunk.samples, chunk.strokes[chunk.baked++]);
    return chunk.samples;
  }

  #keepSamples(chunk: Chunk): void {
    const sampled = this.#sampled;
    sampled.delete(chunk);
    if (sampled.add(chunk).size > MOST_SAMPLED) this.#forgetSamples(sampled.values().next().value!);
  }

  #forgetSamples(chunk: Chunk): void {
    this.#sampled.delete(chunk);
    chunk.pristine = chunk.samples = undefined;
  }

  /** A point's new value depends on its place alone, so chunks agree on the points that they share. */
  #stamp(chunk: Chunk, samples: Float32Array, stroke: Stroke): void {
    const { cell } = this;
    const [, x, y, z, radius] = stroke;
    const reach = reachOf(stroke, cell);
    const [i0, j0, k0] = [chunk.i, chunk.j, chunk.k].map((index) => index * CHUNK - SAMPLE_MARGIN);
    const first = (middle: number, start: number) => Math.max(Math.floor((middle - reach) / cell) - start, 0);
    const last = (middle: number, start: number) => Math.min(Math.ceil((middle + reach) / cell) - start, POINTS - 1);
    const [iFirst, iLast, jFirst, jLast] = [first(x, i0), last(x, i0), first(y, j0), last(y, j0)];
    for (let k = first(z, k0), kLast = last(z, k0); k <= kLast; k++) {
      for (let j = jFirst; j <= jLast; j++) {
        const dy = (j0 + j) * cell - y;
        const dz = (k0 + k) * cell - z;
        for (let i = iFirst, at = i + POINTS * (j + POINTS * k); i <= iLast; i++, at++) {
          const dx = (i0 + i) * cell - x;
          const apart = Math.sqrt(dx * dx + dy * dy + dz * dz);
          if (apart < reach) samples[at] = blendStroke(samples[at], radius, apart);
        }
      }
    }
  }
}
