import { InputError } from '../core/errors.ts';
import { vec3 } from '../core/vec3.ts';
import type { Layer, LayerContext } from './layer.ts';
import { layerKinds } from './registries.ts';
import type { PlacedLayer } from './world.ts';

const KIND = 'sdf';

/** What adding clay needs of any world. A tick never awaits, so a host has it loaded before the command. */
export class WorldClay {
  readonly #layers: readonly PlacedLayer[];
  readonly #addLayer: (placed: PlacedLayer) => void;
  readonly #context: LayerContext;
  /** An empty layer, which is no part of the world until a command needs it. */
  #spare: Layer | undefined;

  constructor(layers: readonly PlacedLayer[], addLayer: (placed: PlacedLayer) => void, context: LayerContext) {
    this.#layers = layers;
    this.#addLayer = addLayer;
    this.#context = context;
  }

  /** Whether `layer` can be called. */
  get isReady(): boolean {
    return (this.#spare ?? this.#free()) !== undefined;
  }

  /** Loads the code for clay. It changes nothing that play can see. */
  async prepare(): Promise<void> {
    if (this.isReady) return;
    const kind = await layerKinds.get(KIND).load();
    const layer = await kind.load(kind.schema.parse({}), this.#context);
    this.#spare ??= layer;
  }

  /** The layer for clay that is stuck to anything else: the first without a shape, or else a new one. */
  layer(): PlacedLayer {
    if (!this.#free()) {
      if (!this.#spare) throw new InputError('Clay has not been loaded. Await world.clay.prepare() first.');
      let id = 'clay';
      while (this.#layers.some((placed) => placed.id === id)) id += '-2';
      this.#addLayer({ kind: KIND, id, offset: vec3(), layer: this.#spare });
    }
    return this.#free()!;
  }

  #free(): PlacedLayer | undefined {
    return this.#layers.find(({ layer }) => layer.clay?.isFree);
  }
}
