import type { JobRunner } from '../../../core/jobs.ts';
import { setVec3, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { CellStore } from '../cells/cell-store.ts';
import { CHUNK, columnKey, columnOfKey } from '../cells/column.ts';
import { traitsOf } from '../cells/traits.ts';
import { finishJob, generateJob } from '../jobs.ts';
import { skyColumn } from '../light/levels.ts';
import type { BlockTable } from '../types/block-table.ts';
import { columnsAt, EditQueue, showEdits } from './edits.ts';
import { blendLight, type LightLevels } from './light-at.ts';
import { around, type ChunkListener, type LoadedColumn, LoadedColumns } from './loaded-columns.ts';

export type { ChunkListener, ChunkPlace } from './loaded-columns.ts';
export type { LightLevels };

/** Metres that the eye moves before the columns are chosen again. As much more than the radius is loaded. */
const SLACK = 8;
/** Meshes stay this much further, so that pacing to and fro loads nothing. */
const LINGER = 16;
/** A column's neighbours are at most this much further off than it is. */
const NEIGHBOUR = 46;
/** Enough to keep a few workers busy, and few enough that an urgent job never waits long. */
const JOBS_AT_ONCE = 8;
/** A runner with no worker does each job on the spot, and must not hold a frame until all are done. */
const JOBS_PER_UPDATE = 64;

/** Keeps the chunks around an eye lit and meshed, and tells a listener of their meshes. It never changes the world. */
export class ChunkStream {
  readonly #store: CellStore;
  readonly #table: BlockTable;
  readonly #runJob: JobRunner;
  readonly #columns: LoadedColumns;
  readonly #edits = new EditQueue();
  readonly #stopListening: () => void;
  /** With no terrain, the columns that blocks or their light can be in. The rest are open sky. */
  readonly #inhabited: Set<number> | undefined;
  readonly #eye = vec3();
  readonly #plannedAt = vec3(Infinity, 0, 0);
  #radius = 0;
  /** Nearest first. */
  #wanted: LoadedColumn[] = [];
  #running = 0;
  #allowance = 0;
  #waiting: { resolve(): void; reject(error: unknown): void }[] = [];
  #failure: { error: unknown } | undefined;
  #isDisposed = false;

  constructor(store: CellStore, table: BlockTable, runJob: JobRunner, listener: ChunkListener) {
    this.#store = store;
    this.#table = table;
    this.#runJob = runJob;
    this.#columns = new LoadedColumns(store, listener);
    this.#stopListening = store.listen((x, y, z) => this.#edits.add(x, y, z));
    if (store.terrain) return;
    const built = [...store.builtColumns()].map(columnOfKey);
    this.#inhabited = new Set(built.flatMap(([cx, cz]) => around({ cx, cz }, columnKey)));
  }

  /** How far from the eye, along the ground, nothing is missing. At most the radius. */
  get loadedRadius(): number {
    let radius = this.#radius;
    for (const column of this.#wanted) if (!column.light) radius = Math.min(radius, this.#distanceTo(column));
    return radius;
  }

  /** Call it each frame, with the eye in the layer's coordinates. Throws what a job threw. */
  update(eye: Readonly<Vec3>, radius: number): void {
    if (this.#isDisposed) return;
    if (this.#failure) throw this.#failure.error;
    setVec3(this.#eye, eye.x, eye.y, eye.z);
    const [dx, dz] = [eye.x - this.#plannedAt.x, eye.z - this.#plannedAt.z];
    if (radius !== this.#radius || dx * dx + dz * dz > SLACK * SLACK) {
      this.#radius = radius;
      this.#plan();
    }
    this.#allowance = JOBS_PER_UPDATE;
    this.#advance();
  }

  /** Resolves when all within the last update's radius is shown as it now is. It needs no more updates. */
  settled(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#advance();
    });
  }

  /** Smooth from place to place. Where nothing is loaded it is open sky. */
  lightAt(x: number, y: number, z: number, out: LightLevels = { sun: 0, lamp: 0 }): LightLevels {
    return blendLight(out, this.#columns, this.#store, traitsOf(this.#table), x, y, z);
  }

  /** Tells the listener that each mesh is gone. */
  dispose(): void {
    this.#isDisposed = true;
    this.#stopListening();
    this.#wanted = [];
    for (const column of this.#columns.all()) this.#columns.forget(column);
    this.#advance();
  }

  #distanceTo({ cx, cz }: { cx: number; cz: number }): number {
    const dx = Math.max(Math.abs((cx + 0.5) * CHUNK - this.#eye.x) - CHUNK / 2, 0);
    const dz = Math.max(Math.abs((cz + 0.5) * CHUNK - this.#eye.z) - CHUNK / 2, 0);
    return Math.sqrt(dx * dx + dz * dz);
  }

  #plan(): void {
    const { x, z } = setVec3(this.#plannedAt, this.#eye.x, 0, this.#eye.z);
    const reach = this.#radius + SLACK;
    for (const column of this.#columns.all()) {
      const beyond = this.#distanceTo(column) - reach - LINGER;
      if (beyond > NEIGHBOUR) this.#columns.forget(column);
      else if (beyond > 0) this.#columns.hide(column);
    }
    this.#wanted = [];
    for (let cz = Math.floor((z - reach) / CHUNK); cz * CHUNK <= z + reach; cz++) {
      for (let cx = Math.floor((x - reach) / CHUNK); cx * CHUNK <= x + reach; cx++) {
        if (this.#distanceTo({ cx, cz }) <= reach && !this.#isSky(cx, cz))
          this.#wanted.push(this.#columns.require(cx, cz));
      }
    }
    this.#wanted.sort((a, b) => this.#distanceTo(a) - this.#distanceTo(b));
  }

  #isSky(cx: number, cz: number): boolean {
    return this.#inhabited !== undefined && !this.#inhabited.has(columnKey(cx, cz));
  }

  #advance(): void {
    const isWorking = !this.#isDisposed && !this.#failure;
    if (isWorking) {
      this.#showEdits();
      this.#startJobs();
    }
    if (this.#waiting.length === 0 || (isWorking && this.#running > 0)) return;
    for (const { resolve, reject } of this.#waiting.splice(0)) {
      if (this.#failure) reject(this.#failure.error);
      else resolve();
    }
  }

  #showEdits(): void {
    if (this.#edits.isEmpty) return;
    const groups = this.#edits.take();
    const columns = this.#columns;
    const fresh = groups.flatMap(columnsAt).filter(([cx, cz]) => this.#isSky(cx, cz));
    for (const [cx, cz] of fresh) {
      this.#inhabited?.add(columnKey(cx, cz));
      // Its light is known without a job, so even the first block of a hut shows at once.
      Object.assign(columns.require(cx, cz), { light: skyColumn(), isStale: false });
    }
    if (fresh.length > 0) this.#plan();
    const isLit = (cx: number, cz: number) => {
      const column = columns.find(cx, cz);
      return column?.light ? !column.isStale && !column.isBusy : this.#isSky(cx, cz);
    };
    showEdits({ columns, store: this.#store, traits: traitsOf(this.#table), eye: this.#eye, isLit }, groups);
  }

  get #hasRoom(): boolean {
    return this.#running < JOBS_AT_ONCE && (this.#allowance > 0 || this.#waiting.length > 0);
  }

  #startJobs(): void {
    for (const column of this.#wanted) {
      if (!this.#hasRoom) return;
      if (!column.isStale || column.isBusy) continue;
      const isReady = !around(column, (cx, cz) => this.#fetchCells(cx, cz)).includes(false);
      if (isReady && this.#hasRoom) this.#finish(column);
    }
  }

  /** True if they are at hand. */
  #fetchCells(cx: number, cz: number): boolean {
    const store = this.#store;
    const column = this.#columns.require(cx, cz);
    if (column.cells !== 'absent') return column.cells === 'held';
    if (!store.terrain || store.has(cx, cz)) {
      store.adopt(cx, cz);
      column.cells = 'held';
      return true;
    }
    if (!this.#hasRoom) return false;
    column.cells = 'coming';
    this.#track(this.#runJob(generateJob, { terrain: store.terrain, cx, cz }), (cells) => {
      if (column.cells !== 'coming') return;
      store.adopt(cx, cz, cells);
      column.cells = 'held';
    });
    return false;
  }

  #finish(column: LoadedColumn): void {
    column.isStale = false;
    column.isBusy = true;
    const columns = around(column, (cx, cz) => this.#store.column(cx, cz));
    this.#track(this.#runJob(finishJob, { columns, traits: traitsOf(this.#table) }), ({ light, meshes }) => {
      // An edit made since the last update may have overtaken this.
      this.#showEdits();
      column.isBusy = false;
      if (column.isStale) return;
      column.light = light;
      for (const [level, mesh] of meshes.entries()) this.#columns.show(column, level, mesh);
    });
  }

  async #track<Output>(job: Promise<Output>, take: (output: Output) => void): Promise<void> {
    this.#running++;
    this.#allowance--;
    try {
      const output = await job;
      if (!this.#isDisposed) take(output);
      this.#running--;
      this.#advance();
    } catch (error) {
      if (!this.#isDisposed) this.#failure ??= { error };
      this.#advance();
    }
  }
}
