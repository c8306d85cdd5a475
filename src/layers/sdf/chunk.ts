import type { Collider } from '../../collision/collider.ts';
import type { PatchSolid } from '../../collision/patch-solid.ts';
import type { TrianglePatch } from '../../collision/solid-data.ts';
import type { ShapeMesh } from '../../sdf/index.ts';
import type { Stroke } from './strokes.ts';

/** Cells along a chunk's side. The mesher takes one more, in bricks of 8: at 16 it would sample 27 bricks and not 8. */
export const CHUNK = 15;

/** A cube of the lattice. All but `strokes` is derived, when it is first needed. */
export class Chunk {
  readonly i: number;
  readonly j: number;
  readonly k: number;
  /** Those that reach it, in order. */
  strokes: Stroke[] = [];
  /** The least that its middle may be from the shape's surface, in metres. Negative inside. */
  clearance: number | undefined;
  /** The shape's own field. It and `samples` are kept only for the chunks that were last changed. */
  pristine: Float32Array | undefined;
  /** The field with the first `baked` strokes in it, so that a new stroke costs the same however many came before. */
  samples: Float32Array | undefined;
  baked = 0;
  /** Null if no surface passes through it. */
  mesh: ShapeMesh | null | undefined;
  /** The mesh as things collide with it. */
  patch: TrianglePatch | undefined;
  solid: PatchSolid | undefined;
  collider: Collider | undefined;
  /** The last trace that tried it. */
  visit = 0;
  /** Another chunk with the same key. */
  next: Chunk | undefined;

  constructor(i: number, j: number, k: number) {
    this.i = i;
    this.j = j;
    this.k = k;
  }

  forgetMesh(): void {
    this.mesh = this.patch = this.solid = this.collider = undefined;
  }
}

/** Chunks by their place. Its keys are small integers, so that looking one up allocates nothing. */
export class ChunkTable {
  readonly all: Chunk[] = [];
  readonly #byKey = new Map<number, Chunk>();
  #last: Chunk | undefined;

  find(i: number, j: number, k: number): Chunk | undefined {
    const last = this.#last;
    if (last && last.i === i && last.j === j && last.k === k) return last;
    let chunk = this.#byKey.get(keyOf(i, j, k));
    while (chunk && (chunk.i !== i || chunk.j !== j || chunk.k !== k)) chunk = chunk.next;
    this.#last = chunk;
    return chunk;
  }

  obtain(i: number, j: number, k: number): Chunk {
    let chunk = this.find(i, j, k);
    if (!chunk) {
      chunk = new Chunk(i, j, k);
      chunk.next = this.#byKey.get(keyOf(i, j, k));
      this.#byKey.set(keyOf(i, j, k), chunk);
      this.all.push(chunk);
    }
    return chunk;
  }
}

function keyOf(i: number, j: number, k: number): number {
  return (i & 1023) | ((j & 1023) << 10) | ((k & 1023) << 20);
}
