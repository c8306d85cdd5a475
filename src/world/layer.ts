import type * as z from 'zod';
import type { Mesh, Texture } from '../assets/surface.ts';
import type { ColliderSource } from '../collision/collider.ts';
import type { Collision } from '../collision/trace.ts';
import type { Bounds } from '../core/bounds.ts';
import type { ByteSource, FileSystem } from '../core/files.ts';
import type { Job, JobRunner } from '../core/jobs.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { EntityFile } from './entity-definition.ts';
import type { Environment, LightProbe } from './environment.ts';

export interface Spawn {
  /** The feet. */
  position: Vec3;
  yaw: number;
}

/** A file that a world uses but that could not be had. It never stops the load. */
export interface MissingAsset {
  kind: 'material' | 'texture' | 'model' | 'sky' | 'sound';
  path: string;
  /** Set if the file is there but unreadable. */
  problem?: string;
}

export interface LayerGeometry {
  meshes: Mesh[];
  /**
   * Pictures to show instead of the sky's gradient, unlit and unfogged: those seen towards +X, −X, +Y, −Y, +Z and −Z,
   * each as from inside the box (not mirrored, unlike a GL cube map). The four sides have +Y at the top. The other two
   * are as seen by facing +X and then looking up or down, so +Z is on their right. Sizes and formats may differ.
   * A side that is less tall than wide keeps its shape and hangs from the top edge, its last row repeated below.
   */
  skybox?: readonly [Texture, Texture, Texture, Texture, Texture, Texture];
  missing?: MissingAsset[];
}

export interface Progress {
  /** What is being done, in words for the player. */
  label: string;
  /** From 0 to 1. */
  fraction: number;
}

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

  // What the layer would like for the whole world. The world file wins, then the first layer that has a wish.
  readonly environment?: Environment;
  /** The name of a movement profile. */
  readonly movement?: string;
  /** Seconds per tick. */
  readonly tick?: number;

  /** What to draw. Called only by hosts that draw, so textures are loaded here and not in `load`. */
  geometry(onProgress?: (progress: Progress) => void): Promise<LayerGeometry>;
  /** Fills `out` and returns true if the layer has its own light at the point. */
  lightAt?(out: LightProbe, point: Readonly<Vec3>): boolean;
  /** For a layer that can change: its edits as JSON data, which saves keep and the state's hash covers. */
  saveState?(): unknown;
  /** Takes back what `saveState` gave, in this or an earlier release. Throws `InputError` if it cannot. */
  loadState?(state: unknown): void;
  dispose?(): void;
}

export interface LayerContext {
  /** Opens a path written in the world file: beside that file first, then in the mounts. Throws if it is in neither. */
  openFile(path: string): Promise<ByteSource>;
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
  optionsForFile?(path: string): Record<string, unknown>;
  /** Facts about one of the kind's files, as plain JSON data. */
  inspect?(source: ByteSource): Promise<Record<string, unknown>>;
  /** The jobs that it passes to `runJob`, so that a worker can find them by name. */
  readonly jobs?: Readonly<Record<string, Job<never, unknown>>>;
}
