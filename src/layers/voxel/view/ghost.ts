import { add, fromTriple, type Triple, vec3 } from '../../../core/vec3.ts';
import { DrawOrder, type Stage, type Uniforms } from '../../../render/stage.ts';
import type { Simulation } from '../../../sim/simulation.ts';
import { turnedBlock } from '../../../world/block-grid.ts';
import { SparseGrid } from '../cells/sparse-grid.ts';
import { meshStructure } from '../mesh/mesh-structure.ts';
import { visitTurned } from '../place-structures.ts';
import type { Structure } from '../structure.ts';
import type { BlockTable } from '../types/block-table.ts';
import { PASSES } from './chunks.ts';
import { QuadBatch } from './quad-batch.ts';
import type { QuadPool, Run } from './quad-pool.ts';
import { QUAD_FRAGMENT, QUAD_VERTEX } from './quad-shaders.ts';

type Ghost = NonNullable<NonNullable<ReturnType<Simulation['blockAim']>>['ghost']>;

const _place = vec3();

/** A see-through copy of the file that is about to be placed. */
export class GhostView {
  readonly #pool: QuadPool;
  readonly #table: BlockTable;
  /** The first writes only depth, so that the second tints the picture once, with the nearest face. */
  readonly #batches: QuadBatch[];
  #shown: Pick<Ghost, 'structure' | 'turns'> | undefined;
  #runs: { run: Run; corner: Triple }[] = [];

  constructor(stage: Stage, pool: QuadPool, table: BlockTable, uniforms: Uniforms) {
    this.#pool = pool;
    this.#table = table;
    this.#batches = [false, true].map((colorWrite, index) => {
      const defines = { GHOST: true, CUTOUT: true, UNFOGGED: true };
      const shader = { vertex: QUAD_VERTEX, fragment: QUAD_FRAGMENT, uniforms, defines, blended: true };
      const material = Object.assign(stage.createMaterial(shader), { colorWrite, depthWrite: true });
      Object.assign(material, { forceSinglePass: true, polygonOffset: true, polygonOffsetFactor: -1 });
      return new QuadBatch(stage, stage.scene, material, DrawOrder.beam + (index + 1) / 4);
    });
  }

  update(ghost: Ghost | undefined): void {
    if (ghost?.structure !== this.#shown?.structure || ghost?.turns !== this.#shown?.turns) this.#mesh(ghost);
    for (const batch of this.#batches) {
      for (const { run, corner } of this.#runs) batch.add(run, add(_place, fromTriple(corner), ghost!.corner), corner);
      batch.flush();
    }
  }

  dispose(): void {
    for (const batch of this.#batches) batch.dispose();
  }

  #mesh(ghost: Ghost | undefined): void {
    for (const { run } of this.#runs.splice(0)) this.#pool.remove(run);
    this.#shown = ghost && { structure: ghost.structure, turns: ghost.turns };
    if (!ghost) return;
    const structure = ghost.structure as Structure;
    const grid = new SparseGrid();
    visitTurned(structure, ghost.turns, (x, y, z, value) => grid.set(x, y, z, value));
    const palette = structure.palette.map((name) => turnedBlock(this.#table.type(name), ghost.turns));
    this.#runs = meshStructure({ grid, palette }, this.#table).flatMap(({ corner, mesh }) =>
      PASSES.map((pass) => ({ run: this.#pool.add(mesh[pass]), corner })),
    );
  }
}
