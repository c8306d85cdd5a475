import * as THREE from 'three';
import { runJobHere } from '../core/jobs.ts';
import type { Simulation } from '../sim/simulation.ts';
import { FirstPersonView } from './first-person-view.ts';
import type { PlacedGeometry } from './scenery.ts';
import { Stage } from './stage.ts';
import { TextureStore } from './textures.ts';
import type { View, ViewOptions } from './view-types.ts';

/** Loading lets the page breathe this often, in milliseconds. */
const LONGEST_STALL = 40;

async function prepareTextures(store: TextureStore, layers: PlacedGeometry[], options: ViewOptions): Promise<void> {
  const { runJob = runJobHere, onProgress } = options;
  const used = layers.flatMap(({ meshes, skybox = [] }) => [
    ...meshes.map(({ material }) => material.texture),
    ...skybox,
  ]);
  const textures = [...new Set(used)].filter((texture) => texture !== undefined);
  let rested = performance.now();
  for (const [index, texture] of textures.entries()) {
    await store.prepare(texture, runJob);
    if (performance.now() - rested < LONGEST_STALL) continue;
    onProgress?.({ label: 'Preparing textures', fraction: (index + 1) / textures.length });
    await new Promise((resume) => setTimeout(resume));
    rested = performance.now();
  }
}

/** Loads what the world's layers draw, and gives a view of the simulation on the canvas. */
export async function createView(canvas: HTMLCanvasElement, sim: Simulation, options: ViewOptions = {}): Promise<View> {
  const renderer = new THREE.WebGLRenderer({
    canvas,
    antialias: options.antialias ?? true,
    powerPreference: 'high-performance',
  });
  renderer.autoClear = false;
  const stage = new Stage(sim.world.environment, new TextureStore(renderer));
  try {
    const layers: PlacedGeometry[] = [];
    for (const { layer, offset } of sim.world.layers)
      layers.push({ ...(await layer.geometry(options.onProgress)), offset });
    await prepareTextures(stage.textures, layers, options);
    const view = new FirstPersonView(renderer, stage, sim, layers, options.pixelRatio);
    view.configure(options.settings ?? {});
    await view.warmUp();
    return view;
  } catch (error) {
    stage.dispose();
    renderer.dispose();
    throw error;
  }
}
