import * as THREE from 'three';
import { runJobHere } from '../core/jobs.ts';
import type { Simulation } from '../sim/simulation.ts';
import { checkRenderer } from './host-scene.ts';
import './built-in-views.ts';
import { GameView } from './game-view.ts';
import { texturesOf } from './material-features.ts';
import { QUALITY_LIMITS } from './quality.ts';
import type { PlacedGeometry } from './scenery.ts';
import { Stage } from './stage.ts';
import { TextureStore } from './textures.ts';
import { changeSettings, DEFAULT_VIEW_SETTINGS } from './view-settings.ts';
import type { View, ViewOptions } from './view-types.ts';

/** Loading lets the page breathe this often, in milliseconds. */
const LONGEST_STALL = 40;

async function prepareTextures(store: TextureStore, layers: PlacedGeometry[], options: ViewOptions): Promise<void> {
  const { runJob = runJobHere, onProgress } = options;
  const meshes = layers.flatMap((layer) =>
    [layer, layer.skyRoom ?? [], layer.scatters ?? []].flat().flatMap((part) => part.meshes),
  );
  const textures = [
    ...new Set([
      ...meshes.flatMap(({ material }) => texturesOf(material)),
      ...layers.flatMap(({ skybox = [] }) => skybox),
    ]),
  ];
  for (const { lightmap } of meshes) if (lightmap) store.getLightmap(lightmap);
  for (const texture of textures) store.expect(texture);
  let rested = performance.now();
  for (const [index, texture] of textures.entries()) {
    await store.prepare(texture, runJob);
    if (performance.now() - rested < LONGEST_STALL) continue;
    onProgress?.({ label: 'Preparing textures', fraction: (index + 1) / textures.length });
    await new Promise((resume) => setTimeout(resume));
    rested = performance.now();
  }
}

function createRenderer(canvas: HTMLCanvasElement, { antialias = true }: ViewOptions): THREE.WebGLRenderer {
  const renderer = new THREE.WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
  renderer.autoClear = false;
  renderer.info.autoReset = false;
  return renderer;
}

/** Loads what the world's layers draw, and gives a view of the simulation: on a canvas, or with a renderer that stays yours. */
export async function createView(
  target: HTMLCanvasElement | THREE.WebGLRenderer,
  sim: Simulation,
  options: ViewOptions = {},
): Promise<View> {
  const settings = changeSettings(DEFAULT_VIEW_SETTINGS, options.settings ?? {});
  const isBorrowed = 'domElement' in target;
  const renderer = isBorrowed ? target : createRenderer(target, options);
  checkRenderer(renderer);
  const textures = new TextureStore(renderer);
  if (settings.quality !== 'auto') textures.setBudget(QUALITY_LIMITS[settings.quality].textureBytes);
  const stage = new Stage(sim.world.environment, textures);
  stage.isSketch = options.sketch ?? false;
  let view: GameView | undefined;
  try {
    const layers: PlacedGeometry[] = [];
    for (const { layer, offset } of sim.world.layers) {
      const sketch = stage.isSketch ? layer.sketch?.(options.onProgress) : undefined;
      layers.push({ ...(await (sketch ?? layer.geometry(options.onProgress))), offset });
    }
    await prepareTextures(textures, layers, options);
    view = new GameView(renderer, stage, sim, layers, { ...options, isBorrowed });
    view.configure(settings);
    await view.warmUp();
    return view;
  } catch (error) {
    view?.dispose();
    stage.dispose();
    textures.dispose();
    if (!isBorrowed) renderer.dispose();
    throw error;
  }
}
