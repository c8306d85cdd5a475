import type { Collider, ColliderShape } from '../collision/collider.ts';
import type { Collision } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import type { ByteSource } from '../core/files.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Catalog } from './catalog.ts';
import type { EntityDefinition } from './entity-definition.ts';
import type { Environment, LightProbe } from './environment.ts';
import type { Layer, Spawn } from './layer.ts';
import type { MovementSettings } from './movement-settings.ts';
import type { PropDefinition } from './prop-definition.ts';
import type { UsedFile } from './used-files.ts';
import type { WorldBlocks } from './world-blocks.ts';
import type { WorldClay } from './world-clay.ts';

/** A layer in its place in a world. */
export interface PlacedLayer {
  /** Stable: the `id` in the world file, or else the kind and its position in the list. */
  readonly id: string;
  readonly kind: string;
  readonly offset: Readonly<Vec3>;
  readonly layer: Layer;
}

/** A stack of layers, loaded and ready to simulate. */
export interface World extends Collision {
  readonly name: string;
  /** It grows when a player builds with blocks or clay in a world that has none. */
  readonly layers: readonly PlacedLayer[];
  /** It grows with what is built. */
  readonly bounds: Bounds;
  /** Never empty. */
  readonly spawns: readonly Spawn[];
  readonly environment: Environment;
  /** Seconds per tick. */
  readonly tick: number;
  /** How fast props fall, in m/s². Players have their own, in `movement`. */
  readonly gravity: number;
  readonly movement: Readonly<MovementSettings>;
  /** What players start with in hand. */
  readonly tool: string;
  /** The props that a new simulation starts with. */
  readonly props: readonly PropDefinition[];
  /** The world file's, then each layer's, in the world's coordinates. */
  readonly entities: readonly EntityDefinition[];
  readonly catalog: Catalog;
  readonly blocks: WorldBlocks;
  readonly clay: WorldClay;

  /** Reads a model's file, and gives the name by which it can now be spawned. Its other files are found by name. */
  addModel(source: ByteSource, companions?: readonly ByteSource[]): Promise<string>;
  /** The bytes of a sound entity's file. */
  readSound(path: string): Promise<Uint8Array | undefined>;
  /** The files that it was made from, apart from mounted content. */
  usedFiles(): Promise<UsedFile[]>;

  /** Each layer's pieces that may touch `bounds`, in order. Shapes are in their layer's coordinates. */
  colliders(bounds: Bounds): { layer: number; collider: Collider }[];
  /** The same, clips, ladders and water among them, for drawing. */
  debugShapes(bounds: Bounds): { layer: number; shape: ColliderShape; contents: number }[];
  /** Calls back with a box around each change to any layer, and gives the way to stop. The box is reused. */
  onChange(listener: (changed: Bounds) => void): () => void;
  /** Calls back with each layer that play adds, before anything is built in it, and gives the way to stop. */
  onLayer(listener: (placed: PlacedLayer) => void): () => void;
  /** The light from the first layer that has its own there, or else the environment's. */
  lightAt(out: LightProbe, point: Readonly<Vec3>): void;
  dispose(): void;
}
