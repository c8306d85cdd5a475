import type * as THREE from 'three';
import type { Rgb } from '../core/color.ts';
import type { JobRunner } from '../core/jobs.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { HitPose } from '../sim/weapons/hitboxes.ts';
import type { Progress } from '../world/layer.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import type { QualityLevel, ViewSettings } from './view-settings.ts';

export interface ViewOptions {
  onProgress?(progress: Progress): void;
  /** Where chunks are made, and textures that the GPU cannot take are decoded. */
  runJob?: JobRunner;
  /** True by default. */
  antialias?: boolean;
  /** Pixels drawn for each CSS pixel. By default the screen's, up to what the quality allows. */
  pixelRatio?: number;
  settings?: Partial<ViewSettings>;
  /** Reads no textures of a map, which is then drawn in its average colours. For play while they download. */
  sketch?: boolean;
}

export interface ShownHitboxes {
  pose: Readonly<HitPose>;
  color: Rgb;
}

/** The top of a player's head, from 0 to 1 across and down the picture. `distance` is in metres. */
export interface HeadPlace {
  player: number;
  x: number;
  y: number;
  distance: number;
}

/** Your own three.js scene, in the world's coordinates, to be drawn with it. */
export interface HostScene {
  scene: THREE.Scene;
  /** Its projection is used as it is. It is moved to the player's eye, unless `isFree`. */
  camera: THREE.PerspectiveCamera;
  /** You place the camera, and the player is seen from outside. */
  isFree?: boolean;
}

export interface Frame {
  host?: HostScene;
  /** A free camera at this point of the world, which looks exactly along `yaw` and `pitch`. */
  eye?: Readonly<Vec3>;
  /** Whose eyes to see through. */
  player: number;
  /** From 0 to 1, between the last two ticks; 1 by default. */
  alpha?: number;
  /** The mouse's latest view, in radians; the player's by default. */
  yaw?: number;
  pitch?: number;
  /** Degrees across a 4:3 picture, as Source measures it; 100 by default. A wider picture shows more. */
  fov?: number;
  /** False hides the tool in hand. */
  viewmodel?: boolean;
  /** `first` by default. The game's rules may overrule it. */
  camera?: 'first' | 'chase';
  /** Drawn as lines over the picture. */
  hitboxes?: readonly ShownHitboxes[];
}

/** Calls and triangles are those of the last frame, shadow maps included. The rest is what the GPU holds. */
export interface ViewStats {
  drawCalls: number;
  triangles: number;
  geometries: number;
  textures: number;
  /** Of textures and lightmaps, with their mips. */
  textureBytes: number;
  quality: QualityLevel;
}

/** Draws a simulation, and never changes it. */
export interface View {
  /** The files that the layers could not find. */
  readonly missing: readonly MissingAsset[];
  readonly settings: Readonly<ViewSettings>;
  readonly stats: ViewStats;
  /** Whether a layer is still loading what is around the eye, so that later frames will show more. */
  readonly isBusy: boolean;
  /** Takes effect in the next frame. */
  configure(changes: Partial<ViewSettings>): void;
  /** A PNG of a model, an assembly or a block (`block:stone`), on a clear background. */
  thumbnail(name: string): Promise<Blob>;
  /** Call after every `step` and `apply`: it keeps poses to blend between, and reads the events. */
  afterStep(): void;
  /** Resolves when that frame would be whole: an endless world loads around the eye. */
  settled(frame: Pick<Frame, 'player' | 'eye'>): Promise<void>;
  /** Draws at the canvas's CSS size or, with a renderer of yours, at that renderer's. */
  draw(frame: Frame): void;
  /** For name tags: the heads that the last frame showed, of the living within 80 m. */
  heads(): HeadPlace[];
  dispose(): void;
}
