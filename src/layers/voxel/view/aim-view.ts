import type { LayerViewContext } from '../../../render/layer-view.ts';
import type { Uniforms } from '../../../render/stage.ts';
import type { VoxelLayer } from '../layer.ts';
import { Chips } from './chips.ts';
import { GhostView } from './ghost.ts';
import { Outlines } from './outlines.ts';
import type { QuadPool } from './quad-pool.ts';

/** What the blocks tool shows in one layer. */
export class AimView {
  readonly #context: LayerViewContext;
  readonly #outlines: Outlines;
  readonly #chips: Chips;
  readonly #makeGhost: () => GhostView;
  /** Most games never need its shader. */
  #ghost: GhostView | undefined;

  constructor(context: LayerViewContext, pool: QuadPool, uniforms: Uniforms) {
    const { stage, sim, placed } = context;
    const { table } = placed.layer as VoxelLayer;
    this.#context = context;
    this.#outlines = new Outlines(stage);
    this.#chips = new Chips(stage, sim.world, table);
    this.#makeGhost = () => new GhostView(stage, pool, table, uniforms);
  }

  afterStep(): void {
    const { sim, placed } = this.#context;
    for (const event of sim.events) {
      if (event.type === 'block' && event.action === 'break' && sim.blockAim(event.player)?.layer === placed)
        this.#chips.burst(event.block, event.position, (sim.state.tick - 1) * sim.world.tick);
    }
  }

  /** Without a player, no aim is shown. */
  update(player: number | undefined, time: number): void {
    const { sim, placed } = this.#context;
    const anywhere = player === undefined ? undefined : sim.blockAim(player);
    const aim = anywhere?.layer === placed ? anywhere : undefined;
    if (aim?.ghost) this.#ghost ??= this.#makeGhost();
    this.#ghost?.update(aim?.ghost);
    if (aim?.ghost) this.#outlines.add('ghost', aim.ghost.bounds);
    else if (aim?.target) this.#outlines.add('target', aim.target);
    // On another layer's surface there is no block to outline, so the cell that would be filled is shown.
    else this.#outlines.add('ghost', aim?.place);
    this.#outlines.add('selection', aim?.selection);
    this.#outlines.flush();
    this.#chips.update(time);
  }

  dispose(): void {
    for (const part of [this.#outlines, this.#chips, this.#ghost]) part?.dispose();
  }
}
