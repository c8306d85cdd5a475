import type { JobRunner } from '../core/jobs.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PlacedLayer } from '../world/world.ts';
import { LayerModels } from './layer-models.ts';
import { findLayerView, type LayerView } from './layer-view.ts';
import type { Stage } from './stage.ts';

/** Keeps `stage.layerViews` in step with the world's layers, which play can add to. */
export class LayerViewList {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #runJob: JobRunner;
  readonly #made = new Map<PlacedLayer, LayerView | undefined>();
  readonly #models = new Map<PlacedLayer, LayerModels>();
  readonly #loading = new Set<Promise<void>>();
  #failure: unknown;

  constructor(stage: Stage, sim: Simulation, runJob: JobRunner) {
    this.#stage = stage;
    this.#sim = sim;
    this.#runJob = runJob;
  }

  get isBusy(): boolean {
    return this.#loading.size > 0 || this.#stage.layerViews.some((view) => view.isBusy);
  }

  /** Resolves when every layer that has a view has got it. */
  async load(): Promise<void> {
    this.#match();
    await Promise.all(this.#loading);
    this.#match();
  }

  follow(eye: Readonly<Vec3>, distance: number): void {
    this.#match();
    let reach = Infinity;
    for (const view of this.#stage.layerViews) {
      view.follow?.(eye, distance);
      reach = Math.min(reach, view.reach ?? Infinity);
    }
    this.#stage.reach = reach;
  }

  async settled(eye: Readonly<Vec3>, distance: number): Promise<void> {
    await this.load();
    this.follow(eye, distance);
    await Promise.all(this.#stage.layerViews.map((view) => view.settled?.()));
  }

  /** After the views have been updated. */
  flush(): void {
    for (const models of this.#models.values()) models.flush();
  }

  dispose(): void {
    for (const placed of this.#made.keys()) this.#remove(placed);
  }

  #match(): void {
    if (this.#failure) throw this.#failure;
    const { layers } = this.#sim.world;
    for (const placed of this.#made.keys()) if (!layers.includes(placed)) this.#remove(placed);
    for (const placed of layers) {
      if (this.#made.has(placed)) continue;
      this.#made.set(placed, undefined);
      if (!findLayerView(placed.kind)) continue;
      const loading: Promise<void> = this.#add(placed)
        .catch((error) => {
          this.#failure = error;
        })
        .finally(() => this.#loading.delete(loading));
      this.#loading.add(loading);
    }
  }

  async #add(placed: PlacedLayer): Promise<void> {
    const kind = await findLayerView(placed.kind)!.load();
    if (!this.#made.has(placed)) return;
    const models = new LayerModels(this.#stage, this.#sim.world, placed);
    this.#models.set(placed, models);
    const view = kind.create({
      createModel: models.create,
      root: models.root,
      stage: this.#stage,
      sim: this.#sim,
      placed,
      runJob: this.#runJob,
    });
    this.#made.set(placed, view);
    this.#stage.layerViews.push(view);
  }

  #remove(placed: PlacedLayer): void {
    const view = this.#made.get(placed);
    this.#made.delete(placed);
    this.#models.get(placed)?.dispose();
    this.#models.delete(placed);
    if (!view) return;
    this.#stage.layerViews.splice(this.#stage.layerViews.indexOf(view), 1);
    view.dispose?.();
  }
}
