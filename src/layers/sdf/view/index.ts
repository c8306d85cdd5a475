import type { LayerView, LayerViewContext, LayerViewKind } from '../../../render/layer-view.ts';
import type { QualityLevel } from '../../../render/view-settings.ts';
import type { SdfLayer } from '../layer.ts';
import { MeshedShape } from './meshed.ts';
import { TracedShape } from './traced.ts';

/** Traces a shape, or draws its mesh: at low quality, once it has been carved, or if the layer says so. */
class SdfView implements LayerView {
  readonly #context: LayerViewContext;
  readonly #layer: SdfLayer;
  #traced: TracedShape | undefined;
  #meshed: MeshedShape | undefined;
  #shown: TracedShape | MeshedShape | undefined;

  constructor(context: LayerViewContext) {
    this.#context = context;
    this.#layer = context.placed.layer as SdfLayer;
  }

  get isBusy(): boolean {
    return this.#shown === this.#meshed && (this.#meshed?.isBusy ?? false);
  }

  useQuality(level: QualityLevel): void {
    const wanted = this.#wanted(level);
    if (wanted === this.#shown) return;
    if (this.#shown) this.#shown.visible = false;
    wanted.visible = true;
    this.#shown = wanted;
    this.#context.stage.casterChanges++;
  }

  async settled(): Promise<void> {
    this.#meshed?.catchUp(Infinity);
  }

  update(_lens: unknown, _player: unknown, time: number): void {
    this.#shown?.update(time);
  }

  dispose(): void {
    this.#traced?.dispose();
    this.#meshed?.dispose();
  }

  #wanted(level: QualityLevel): TracedShape | MeshedShape {
    const { shape, options, sculptor, field } = this.#layer;
    if (shape && options.draw === 'trace' && sculptor.isUntouched && level !== 'low') {
      this.#traced ??= new TracedShape(this.#context, shape, field.base!.values, options);
      return this.#traced;
    }
    this.#meshed ??= new MeshedShape(this.#context, this.#layer);
    return this.#meshed;
  }
}

export const sdfView: LayerViewKind = { create: (context) => new SdfView(context) };
