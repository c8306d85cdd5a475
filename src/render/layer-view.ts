import type * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import type { JobRunner } from '../core/jobs.ts';
import { Registry } from '../core/registry.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { LightProbe } from '../world/environment.ts';
import { layerKinds } from '../world/registries.ts';
import type { PlacedLayer, World } from '../world/world.ts';
import type { DrawModel } from './layer-models.ts';
import type { Stage } from './stage.ts';
import type { QualityLevel } from './view-settings.ts';

/** Draws what a layer cannot give as fixed `geometry`. Points are in the world's coordinates. */
export interface LayerView {
  /** For an endless layer: the metres around the eye in which all is drawn. Fog ends there. */
  readonly reach?: number;
  /** Whether later frames would show more, though nothing moves. */
  readonly isBusy?: boolean;
  /** Before shaders are built, and before each frame: what the view is drawing at. */
  useQuality?(level: QualityLevel): void;
  /** Before each frame, and before `settled`: loads and unloads, out to `distance` metres. */
  follow?(eye: Readonly<Vec3>, distance: number): void;
  /** Resolves when all that `follow` asked for can be drawn. */
  settled?(): Promise<void>;
  /** In each frame, once the stage's origin is set. `time` is in seconds of simulation. A free camera has no `player`. */
  update(lens: THREE.PerspectiveCamera, player: number | undefined, time: number): void;
  /** Before the stage's `casters` are drawn through a camera. */
  beforeCasters?(camera: THREE.Camera): void;
  /** After each tick, while its events can be read. */
  afterStep?(): void;
  /** Changes the light on something that stands at the point. */
  shade?(probe: LightProbe, point: Readonly<Vec3>): void;
  /** What it gave to `stage.own` is freed for it. */
  dispose?(): void;
}

export interface LayerViewContext {
  /** Makes a model to draw copies of in `update`, in the world's light, fog and shadows. It is freed with the view. */
  createModel(meshes: readonly Mesh[]): DrawModel;
  /** For three.js objects of your own, in the layer's coordinates. They stay yours to dispose of. */
  root: THREE.Group;
  /** What the built-in views draw with. It may change in any release. */
  stage: Stage;
  sim: Simulation;
  placed: PlacedLayer;
  runJob: JobRunner;
}

export interface LayerViewKind {
  create(context: LayerViewContext): LayerView;
  /** The meshes of a thing whose name began with the entry's `prefix`. */
  meshesOf?(name: string, world: World): Mesh[];
}

export interface LayerViewEntry {
  /** Called when a layer of the kind is first drawn, so its code can be a dynamic import. */
  load(): LayerViewKind | Promise<LayerViewKind>;
  /** How the names of its things begin, for thumbnails and the hand. */
  prefix?: string;
}

/** By layer kind. */
export const layerViews = new Registry<LayerViewEntry>('layer view');

/** Gives layers of that kind a view of their own, besides their `geometry`. */
export function registerLayerView(kind: string, entry: LayerViewEntry): void {
  layerViews.add(kind, entry);
}

/** The one that was registered, or else the one that came with the kind. */
export function findLayerView(kind: string): LayerViewEntry | undefined {
  const own = layerKinds.find(kind)?.view as LayerViewEntry['load'] | undefined;
  return layerViews.find(kind) ?? (own && { load: own });
}

/** The meshes of such a thing as `block:stone`. Undefined if no view has the name's prefix. */
export function layerMeshes(name: string, world: World): Promise<Mesh[]> | undefined {
  for (const kind of layerViews.names()) {
    const { prefix, load } = layerViews.get(kind);
    if (prefix && name.toLowerCase().startsWith(prefix))
      return Promise.resolve(load()).then((view) => view.meshesOf?.(name.slice(prefix.length), world) ?? []);
  }
  return undefined;
}
