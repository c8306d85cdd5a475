import type * as z from 'zod';
import type { Assembly, Model } from '../assets/model.ts';
import type { Mesh } from '../assets/surface.ts';
import type { ColliderSource } from '../collision/collider.ts';
import type { Collision } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import type { Job, JobRunner } from '../core/jobs.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { BlockGrid } from './block-grid.ts';
import type { Clay } from './clay.ts';
import type { EntityFile } from './entity-definition.ts';
import type { Environment, LightProbe } from './environment.ts';
import type { UsedAsset } from './layer-assets.ts';
import type { LayerGeometry } from './layer-geometry.ts';
import type { MovementChoice } from './movement-profiles.ts';
import type { PropFile } from './prop-definition.ts';

export interface Spawn {
  /** The feet. */
  position: Vec3;
  yaw: number;
  /** In a map made for two sides: `red` or `blue`. */
  team?: string;
}

export interface Progress {
  /** What is being done, in words for the player. */
  label: string;
  /** From 0 to 1. */
  fraction: number;
}

/** The rest of the world, for a layer's `step`, in that layer's coordinates. */
export interface Surroundings {
  /** Ticks so far, and seconds in each. */
  readonly tick: number;
  readonly seconds: number;
  /** Whether another layer lies on the line between two points. */
  isWalled(from: Readonly<Vec3>, to: Readonly<Vec3>): boolean;
  /** Whether a player or a prop reaches into the box. */
  isOccupied(box: Bounds): boolean;
}

/** One change to a layer, as small JSON data that only the layer's own kind reads. */
export type LayerEdit = Record<string, unknown>;

/**
 * Any source of space. It works in its own coordinates; the world applies the `at` offset.
 * Everything that affects play must be deterministic: no clock, no `Math.random`, no `Math.sin`.
 */
export interface Layer extends Collision, ColliderSource {
  /** Encloses all that is solid. Players who fall far below every layer respawn. */
  readonly bounds: Bounds;
  /** Best first. */
  readonly spawns?: readonly Spawn[];
  /** Doors, triggers and the like, for the simulation's one entity system. Their ids share the world's. */
  readonly entities?: readonly EntityFile[];
  /** Loose props that a new game starts with. */
  readonly props?: readonly PropFile[];
  /** The models that its entities and props name, other than the built-in ones. */
  readonly models?: Readonly<Record<string, Model>>;
  readonly assemblies?: Readonly<Record<string, Assembly>>;
  /** What its file asks for that is not simulated, such as unknown entity classes, each with how often. */
  readonly ignored?: Readonly<Record<string, number>>;

  // What the layer would like for the whole world. The world file wins, then the first layer that has a wish.
  readonly environment?: Environment;
  /** A movement profile's name, or numbers as a world file gives them. */
  readonly movement?: string | MovementChoice;
  /** The name of a game, from `registerRules`. Its `models` and `assemblies` are not loaded. */
  readonly rules?: string;
  /** Seconds per tick. */
  readonly tick?: number;

  /** What to draw. Called only by hosts that draw, so textures are loaded here and not in `load`. */
  geometry(onProgress?: (progress: Progress) => void): Promise<LayerGeometry>;
  /** The same from the layer's own file alone, with no textures: something to play in while those download. */
  sketch?(onProgress?: (progress: Progress) => void): Promise<LayerGeometry>;
  /** Its own view draws all that is solid in it, though `geometry` does not. The audit then finds no invisible walls. */
  readonly drawsSolids?: boolean;
  /** For export: what its own view draws within the box, besides `geometry`. */
  meshesIn?(region: Bounds): Mesh[];
  /** The bytes of a file that one of its sound entities names. */
  readSound?(path: string): Promise<Uint8Array | undefined>;
  /** Every file that it needs besides its own, for `auditWorld`. */
  assets?(): Promise<UsedAsset[]>;
  /** Fills `out` and returns true if the layer has its own light at the point. */
  lightAt?(out: LightProbe, point: Readonly<Vec3>): boolean;
  /** For a layer of blocks that players can edit. */
  readonly grid?: BlockGrid;
  /** For a layer that can be carved. */
  readonly clay?: Clay;
  /** Makes a crater. It may give the edit that fills it again, for undo. */
  blast?(center: Readonly<Vec3>, radius: number): LayerEdit | undefined;
  /** Calls back with each change, in a form that `applyEdit` of another copy of the layer takes, and gives the way to stop. */
  watchEdits?(listener: (edit: LayerEdit) => void): () => void;
  /** Makes a change, which its watchers hear of. It may give the edit that reverses it. Throws `InputError` for a bad one. */
  applyEdit?(edit: LayerEdit): LayerEdit | undefined;
  /** For a layer that changes by itself: one tick. */
  step?(surroundings: Surroundings): void;
  /**
   * Calls back with a box around each change to its collision, and gives the way to stop. The box is reused.
   * The colliders of such a layer are at most 8 m along a side.
   */
  onChange?(listener: (changed: Bounds) => void): () => void;
  /** For a layer that can change: its edits as JSON data, which saves keep and the state's hash covers. */
  saveState?(): unknown;
  /** Takes back what `saveState` gave, in this or an earlier release. Throws `InputError` if it cannot. */
  loadState?(state: unknown): void;
  /** For a layer that makes itself: the options that a save holds in place of those written, which give the same again. */
  savedOptions?(): Record<string, unknown>;
  dispose?(): void;
}

export interface LayerContext {
  /** Opens a path written in the world file: beside that file first, then in the mounts. Throws if it is in neither. */
  openFile(path: string): Promise<ByteSource>;
  /** The same for a file that a save will not need, because `savedOptions` holds what came of it. */
  openUnsaved?(path: string): Promise<ByteSource>;
  /** The layer's id in its world, to keep its entities' ids apart from another's. */
  readonly layerId?: string;
  /** Mounted game content. */
  readonly mounts: FileSystem;
  readonly runJob: JobRunner;
  onProgress(progress: Progress): void;
}

/** A kind of layer, named by `kind:` in a world file. */
export interface LayerKind<Options = unknown> {
  /** Checks the layer's keys, apart from `kind`, `id` and `at`. */
  readonly schema: z.ZodType<Options>;
  /** Throws `InputError` for bad input. */
  load(options: Options, context: LayerContext): Promise<Layer>;
  /** The options that open one of the kind's files as a world of its own. */
  optionsForFile?(path: string, source: ByteSource): Record<string, unknown> | Promise<Record<string, unknown>>;
  /** Facts about one of the kind's files, as plain JSON data. `files` is the folder that it is in. */
  inspect?(source: ByteSource, files?: FileSystem): Promise<Record<string, unknown>>;
  /** The jobs that it passes to `runJob`, so that a worker can find them by name. */
  readonly jobs?: Readonly<Record<string, Job<never, unknown>>>;
}
