import type { Bounds } from '../../core/bounds.ts';
import type { BlockGrid } from '../../world/block-grid.ts';
import type { PlacedLayer, World } from '../../world/world.ts';
import type { Change } from '../protocol.ts';

/** Gathers the edits of a world's layers, in a form that another copy of the world can follow. */
export class LayerChanges {
  readonly #stops: (() => void)[] = [];
  #changes: Change[] = [];
  /** The cells of the newest change, while more can join it. */
  #open: { layer: string; palette: Map<string, number>; names: string[]; runs: number[] } | undefined;

  constructor(world: World) {
    for (const placed of world.layers) this.#watch(placed);
    const add = (placed: PlacedLayer) => {
      this.#changes.push({ layer: placed.id, kind: placed.kind });
      this.#watch(placed);
    };
    this.#stops.push(world.onLayer(add));
  }

  take(): Change[] {
    const changes = this.#changes;
    this.#changes = [];
    this.#open = undefined;
    return changes;
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
  }

  #watch({ id, layer }: PlacedLayer): void {
    const { grid } = layer;
    const stop = grid
      ? layer.onChange?.((cell) => this.#noteCell(id, grid, cell))
      : layer.watchEdits?.((edit) => this.#changes.push({ layer: id, edit }));
    if (stop) this.#stops.push(stop);
  }

  #noteCell(layer: string, grid: BlockGrid, { min: { x, y, z } }: Bounds): void {
    if (this.#open?.layer !== layer) {
      this.#open = { layer, palette: new Map(), names: [], runs: [] };
      this.#changes.push({ cells: { layer, palette: this.#open.names, runs: this.#open.runs } });
    }
    const { palette, names, runs } = this.#open;
    const { name } = grid.get(x, y, z);
    if (!palette.has(name)) palette.set(name, names.push(name) - 1);
    const [at, block] = [runs.length - 5, palette.get(name)!];
    if (at >= 0 && runs[at] + runs[at + 3] === x && runs[at + 1] === y && runs[at + 2] === z && runs[at + 4] === block)
      runs[at + 3]++;
    else runs.push(x, y, z, 1, block);
  }
}
