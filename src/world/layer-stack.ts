import type { Collider, ColliderShape } from '../collision/collider.ts';
import { Contents } from '../collision/contents.ts';
import type { Trace } from '../collision/trace.ts';
import { type Bounds, emptyBounds, growBounds, isEmptyBounds } from '../core/bounds.ts';
import type { ByteSource } from '../core/files.ts';
import { DEGREE, wrapAngle } from '../core/math.ts';
import { add, copyVec3, fromTriple, isZero, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { WorldCatalog } from './catalog.ts';
import { DEFAULT_ENVIRONMENT } from './default-environment.ts';
import type { EntityDefinition } from './entity-definition.ts';
import type { Environment, LightProbe } from './environment.ts';
import { resolveEnvironment } from './environment-definition.ts';
import type { Layer, LayerContext, Spawn } from './layer.ts';
import { resolveMovement } from './movement-profiles.ts';
import type { MovementSettings } from './movement-settings.ts';
import type { PropDefinition } from './prop-definition.ts';
import type { UsedFile, UsedFiles } from './used-files.ts';
import type { PlacedLayer, World } from './world.ts';
import { WorldBlocks } from './world-blocks.ts';
import { WorldClay } from './world-clay.ts';
import type { WorldDefinition } from './world-file.ts';

const DEFAULT_TICK = 1 / 60;

const _point = vec3();
const _from = vec3();

function spawnsOf({ spawn }: WorldDefinition, layers: readonly PlacedLayer[]): Spawn[] {
  if (spawn) return [{ position: fromTriple(spawn.at), yaw: wrapAngle(spawn.yaw * DEGREE) }];
  // A plain layer offers one fallback spawn; a map's own, which come with its own sky, are the better choice.
  const ranked = layers.toSorted((a, b) => Number(!a.layer.environment) - Number(!b.layer.environment));
  const { layer, offset } = ranked.find((placed) => placed.layer.spawns?.length) ?? {};
  if (!layer?.spawns || !offset) return [{ position: vec3(), yaw: 0 }];
  return layer.spawns.map((spawn) => ({ ...spawn, position: add(vec3(), spawn.position, offset) }));
}

export interface WorldParts {
  layers: readonly PlacedLayer[];
  entities: readonly EntityDefinition[];
  catalog: WorldCatalog;
  files: UsedFiles;
  /** For the layers and files that play adds. */
  context: LayerContext;
  /** The layers' own, after those of the world file. */
  props?: readonly PropDefinition[];
  readSound?: World['readSound'];
}

/** Answers for all layers at once, moving each question into the layer's own coordinates. */
export class LayerStack implements World {
  readonly name: string;
  readonly layers: PlacedLayer[] = [];
  readonly bounds = emptyBounds();
  readonly spawns: readonly Spawn[];
  readonly environment: Environment;
  readonly tick: number;
  readonly gravity: number;
  readonly movement: MovementSettings;
  readonly tool: string;
  readonly props: readonly PropDefinition[];
  readonly entities: readonly EntityDefinition[];
  readonly catalog: WorldCatalog;
  readonly blocks: WorldBlocks;
  readonly clay: WorldClay;
  readonly #files: UsedFiles;
  readonly #readSound: WorldParts['readSound'];
  readonly #isShifted: boolean[] = [];
  readonly #listeners = new Set<(changed: Bounds) => void>();
  readonly #layerListeners = new Set<(placed: PlacedLayer) => void>();

  constructor(name: string, definition: WorldDefinition, parts: WorldParts) {
    const { layers, entities, catalog, files, context, props = [], readSound } = parts;
    const wish = <Key extends keyof Layer>(key: Key) => layers.find(({ layer }) => layer[key])?.layer[key];
    this.name = definition.name ?? name;
    this.spawns = spawnsOf(definition, layers);
    this.environment = resolveEnvironment(wish('environment') ?? DEFAULT_ENVIRONMENT, definition.environment);
    this.tick = definition.tick ?? wish('tick') ?? DEFAULT_TICK;
    this.gravity = definition.gravity;
    this.movement = resolveMovement(definition.movement, wish('movement'));
    this.tool = definition.tool;
    this.props = [...definition.props, ...props];
    this.entities = entities;
    this.catalog = catalog;
    this.#files = files;
    this.#readSound = readSound;
    this.blocks = new WorldBlocks(this.layers, (placed) => this.#addLayer(placed), context);
    this.clay = new WorldClay(this.layers, (placed) => this.#addLayer(placed), context);
    for (const placed of layers) this.#addLayer(placed);
    for (const { position } of this.spawns) growBounds(this.bounds, position);
  }

  #addLayer(placed: PlacedLayer): void {
    const { layer, offset } = placed;
    const changed = emptyBounds();
    const enclose = ({ min, max }: Bounds) => {
      growBounds(this.bounds, add(changed.min, min, offset));
      growBounds(this.bounds, add(changed.max, max, offset));
    };
    this.layers.push(placed);
    this.#isShifted.push(!isZero(offset));
    if (!isEmptyBounds(layer.bounds)) enclose(layer.bounds);
    if (layer.grid) this.catalog.addMaker(layer.grid.model);
    layer.onChange?.((bounds) => {
      enclose(bounds);
      for (const listener of this.#listeners) listener(changed);
    });
    for (const listener of this.#layerListeners) listener(placed);
  }

  onLayer(listener: (placed: PlacedLayer) => void): () => void {
    this.#layerListeners.add(listener);
    return () => this.#layerListeners.delete(listener);
  }

  onChange(listener: (changed: Bounds) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  trace(trace: Trace): void {
    for (let index = 0; index < this.layers.length; index++) {
      const { layer, offset } = this.layers[index];
      if (this.#isShifted[index]) {
        subtract(trace.from, copyVec3(_from, trace.from), offset);
        layer.trace(trace);
        copyVec3(trace.from, _from);
      } else {
        layer.trace(trace);
      }
      if (trace.hit && trace.layer < 0 && trace.prop === '') trace.layer = index;
    }
  }

  contentsAt(point: Readonly<Vec3>, mask?: number): number {
    let contents = 0;
    for (let index = 0; index < this.layers.length; index++) {
      const { layer, offset } = this.layers[index];
      contents |= layer.contentsAt(subtract(_point, point, offset), mask);
    }
    return contents;
  }

  colliders({ min, max }: Bounds): { layer: number; collider: Collider }[] {
    return this.layers.flatMap(({ layer, offset }, index) =>
      layer
        .colliders({ min: subtract(vec3(), min, offset), max: subtract(vec3(), max, offset) })
        .map((collider) => ({ layer: index, collider })),
    );
  }

  debugShapes(bounds: Bounds): { layer: number; shape: ColliderShape; contents: number }[] {
    return this.colliders(bounds).map(({ layer, collider: { shape, contents = Contents.Solid } }) => ({
      layer,
      shape,
      contents,
    }));
  }

  addModel(source: ByteSource, companions: readonly ByteSource[] = []): Promise<string> {
    return this.catalog.addFile(source, companions);
  }

  async readSound(path: string): Promise<Uint8Array | undefined> {
    return this.#readSound?.(path);
  }

  async usedFiles(): Promise<UsedFile[]> {
    const files = [...(await this.catalog.usedFiles()), ...(await this.#files.list())];
    return [...new Map(files.map((file) => [file.name, file])).values()];
  }

  lightAt(out: LightProbe, point: Readonly<Vec3>): void {
    for (const { layer, offset } of this.layers) {
      if (layer.lightAt?.(out, subtract(_point, point, offset))) return;
    }
    const { above, below } = this.environment.ambient;
    for (let channel = 0; channel < 3; channel++) {
      for (let side = 0; side < 6; side++) out.cube[side * 3 + channel] = (above[channel] + below[channel]) / 2;
      out.cube[6 + channel] = above[channel];
      out.cube[9 + channel] = below[channel];
    }
    out.sun = 1;
  }

  dispose(): void {
    for (const { layer } of this.layers) layer.dispose?.();
  }
}
