import { InputError } from '../core/errors.ts';
import { type ByteSource, baseName, normalizePath } from '../core/files.ts';
import { vec3 } from '../core/vec3.ts';
import type { BlockGrid, BlockStructure } from './block-grid.ts';
import type { Layer, LayerContext } from './layer.ts';
import { layerKinds } from './registries.ts';
import type { PlacedLayer } from './world.ts';

const KIND = 'voxel';

export type GridLayer = PlacedLayer & { readonly layer: { readonly grid: BlockGrid } };

export function isGridLayer(placed: PlacedLayer | undefined): placed is GridLayer {
  return placed?.layer.grid !== undefined;
}

/** What building with blocks needs of any world. A tick never awaits, so a host has it loaded before the command. */
export class WorldBlocks {
  /** The layer that play has added, as a world file would list it. */
  added: { kind: string; id: string } | undefined;
  readonly #layers: readonly PlacedLayer[];
  readonly #addLayer: (placed: PlacedLayer) => void;
  readonly #context: LayerContext;
  readonly #structures = new Map<string, BlockStructure>();
  /** An empty layer, which is no part of the world until a command needs it. */
  #spare: Layer | undefined;

  constructor(layers: readonly PlacedLayer[], addLayer: (placed: PlacedLayer) => void, context: LayerContext) {
    this.#layers = layers;
    this.#addLayer = addLayer;
    this.#context = context;
  }

  /** Knows the blocks' names. Undefined until `prepare`, in a world that has no layer of blocks. */
  get grid(): BlockGrid | undefined {
    return (this.#layers.find(isGridLayer)?.layer ?? this.#spare)?.grid;
  }

  /** Loads the code for blocks. It changes nothing that play can see. */
  async prepare(): Promise<BlockGrid> {
    if (!this.grid) {
      const kind = await layerKinds.get(KIND).load();
      const layer = await kind.load(kind.schema.parse({}), this.#context);
      this.#spare ??= layer;
    }
    return this.grid!;
  }

  /** The layer to build in: the first of blocks, or else a new, empty one. */
  layer(): GridLayer {
    if (!this.#layers.some(isGridLayer)) {
      if (!this.#spare) throw new InputError('Blocks have not been loaded. Await world.blocks.prepare() first.');
      let id = 'built';
      while (this.#layers.some((placed) => placed.id === id)) id += '-2';
      this.added = { kind: KIND, id };
      this.#addLayer({ ...this.added, offset: vec3(), layer: this.#spare });
    }
    return this.#layers.find(isGridLayer)!;
  }

  /** Reads a voxel file from beside the world file or a mount, unless it has. */
  async requireStructure(path: string): Promise<void> {
    if (!this.#structures.has(normalizePath(path))) await this.#read(path, await this.#context.openFile(path));
  }

  /** Reads a voxel file that belongs to no folder, such as a dropped one, and gives the name to `paste` it by. */
  async addStructure(source: ByteSource): Promise<string> {
    const name = baseName(source.name).trim().replace(/[";]/g, '');
    await this.#read(name, source);
    return name;
  }

  /** Undefined until it has been read. */
  structure(name: string): BlockStructure | undefined {
    return this.#structures.get(normalizePath(name));
  }

  async #read(name: string, source: ByteSource): Promise<void> {
    this.#structures.set(normalizePath(name), await (await this.prepare()).readStructure(source));
  }
}
