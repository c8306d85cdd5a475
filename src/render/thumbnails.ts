import * as THREE from 'three';
import type { Assembly } from '../assets/model.ts';
import type { Mesh } from '../assets/surface.ts';
import { vec3 } from '../core/vec3.ts';
import { type Catalog, catalogName, prepareModel } from '../world/catalog.ts';
import { DEFAULT_ENVIRONMENT } from '../world/default-environment.ts';
import type { Environment } from '../world/environment.ts';
import { modelEnding } from '../world/registries.ts';
import type { World } from '../world/world.ts';
import { layerMeshes } from './layer-view.ts';
import { createInstance, type Instance, ModelBatch } from './model-batch.ts';
import { Stage } from './stage.ts';
import { TextureStore } from './textures.ts';

const SIZE = 192;
/** In degrees. A long lens keeps shapes true. */
const FOV = 22;
/** The share of the picture that the subject spans. */
const FILL = 0.9;
/** After this many, the previewed models and their textures are let go. Their pictures stay. */
const PREVIEWS_KEPT = 48;
/** Models face −Z. */
const TOWARDS_CAMERA = new THREE.Vector3(-0.72, 0.58, -1).normalize();
const UP = new THREE.Vector3(0, 1, 0);

const STUDIO: Environment = {
  ...DEFAULT_ENVIRONMENT,
  sun: { direction: new THREE.Vector3(0.12, 0.8, -0.62).normalize(), color: [1.35, 1.25, 1.08] },
  fog: undefined,
};
/** From +X, −X, +Y, −Y, +Z and −Z: a cool fill on the side that the sun misses. */
const STUDIO_LIGHT = [
  0.4, 0.4, 0.42, 0.5, 0.56, 0.68, 0.5, 0.53, 0.6, 0.3, 0.28, 0.25, 0.4, 0.44, 0.5, 0.44, 0.44, 0.46,
];

interface Part {
  meshes: Mesh[];
  instance: Instance;
}

/** Pictures of models and assemblies. They are drawn off screen and on a stage of their own, so no frame sees them. */
export class Thumbnails {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #world: World;
  readonly #stage: Stage;
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(FOV);
  readonly #target = new THREE.WebGLRenderTarget(SIZE, SIZE, { samples: 4 });
  readonly #made = new Map<string, Promise<Blob>>();
  /** For models that the world has not loaded. */
  #previews?: { catalog: Catalog; left: number };
  #previewStage?: { catalog: Catalog; stage: Stage };
  #queue: Promise<unknown> = Promise.resolve();
  #isDisposed = false;

  constructor(renderer: THREE.WebGLRenderer, textures: TextureStore, world: World) {
    this.#renderer = renderer;
    this.#world = world;
    this.#stage = new Stage(STUDIO, textures);
    this.#stage.own(this.#target);
  }

  async get(name: string): Promise<Blob> {
    const { catalog } = this.#world;
    const isPreview = modelEnding(name) !== undefined && !catalog.hasFile(name);
    const key = catalogName(name);
    let picture = this.#made.get(key);
    if (!picture) {
      picture = this.#take(isPreview ? this.#previewCatalog() : catalog, name).then(encode);
      picture.catch(() => this.#made.delete(key));
      this.#made.set(key, picture);
    }
    return picture;
  }

  release(): void {
    this.#stage.release();
    this.#clearPreviewStage();
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#stage.dispose();
    this.#clearPreviewStage();
  }

  #previewCatalog(): Catalog {
    if (!this.#previews || this.#previews.left-- === 0)
      this.#previews = { catalog: this.#world.catalog.scratch(), left: PREVIEWS_KEPT };
    return this.#previews.catalog;
  }

  /** A preview's textures have a store of their own, or browsing a game would use up the world's budget. */
  #stageFor(catalog: Catalog): Stage {
    if (catalog === this.#world.catalog) return this.#stage;
    if (this.#previewStage?.catalog !== catalog) this.#clearPreviewStage();
    this.#previewStage ??= { catalog, stage: new Stage(STUDIO, new TextureStore(this.#renderer)) };
    return this.#previewStage.stage;
  }

  #clearPreviewStage(): void {
    this.#previewStage?.stage.dispose();
    this.#previewStage?.stage.textures.dispose();
    this.#previewStage = undefined;
  }

  async #take(catalog: Catalog, name: string): Promise<Uint8Array> {
    const meshes = await layerMeshes(name, this.#world);
    const parts = meshes ? [{ meshes, instance: createInstance() }] : await this.#partsOf(catalog, name);
    for (const { instance } of parts) instance.probe.cube.set(STUDIO_LIGHT);
    const drawn = this.#queue.then(() => this.#drawWhenFree(catalog, parts));
    this.#queue = drawn.catch(() => {});
    return drawn;
  }

  async #partsOf(catalog: Catalog, name: string): Promise<Part[]> {
    await prepareModel(catalog, name);
    const assembly = catalog.assembly(name);
    const turn = (assembly ?? catalog.model(name)).listing?.turn ?? 0;
    return (assembly?.parts ?? [{ model: name, at: vec3() }]).map((part) => this.#arrange(catalog, part, turn));
  }

  /** One to a task, so that a menu that asks for all at once does not stall the game. A lost context is waited out. */
  async #drawWhenFree(catalog: Catalog, parts: readonly Part[]): Promise<Uint8Array> {
    for (let wait = 0; ; wait = 200) {
      await new Promise((resume) => setTimeout(resume, wait));
      if (this.#isDisposed) throw new Error('The view was disposed before the thumbnail was drawn.');
      if (this.#renderer.getContext().isContextLost()) continue;
      const pixels = this.#draw(this.#stageFor(catalog), parts);
      if (!this.#renderer.getContext().isContextLost()) return pixels;
    }
  }

  #arrange(catalog: Catalog, { model: name, at, rotation, size }: Assembly['parts'][number], turn: number): Part {
    const model = catalog.model(name);
    const instance = createInstance();
    instance.position.copy(at);
    if (rotation) instance.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
    instance.position.applyAxisAngle(UP, turn);
    instance.rotation.premultiply(new THREE.Quaternion().setFromAxisAngle(UP, turn));
    if (size) instance.stretch.set(size.x / model.size.x, size.y / model.size.y, size.z / model.size.z);
    return { meshes: model.meshes(), instance };
  }

  #draw(stage: Stage, parts: readonly Part[]): Uint8Array {
    const renderer = this.#renderer;
    const batches = parts.map(({ meshes, instance }) => {
      const batch = new ModelBatch(stage, meshes, this.#scene);
      batch.add(instance);
      batch.flush();
      return batch;
    });
    this.#frame(parts);
    const pixels = new Uint8Array(SIZE * SIZE * 4);
    renderer.setRenderTarget(this.#target);
    renderer.setClearAlpha(0);
    renderer.clear();
    renderer.render(this.#scene, this.#camera);
    renderer.readRenderTargetPixels(this.#target, 0, 0, SIZE, SIZE, pixels);
    renderer.setRenderTarget(null);
    renderer.setClearAlpha(1);
    for (const batch of batches) batch.dispose();
    return pixels;
  }

  /** Stands the camera as near as it can be with every vertex in the picture. */
  #frame(parts: readonly Part[]): void {
    const camera = this.#camera;
    camera.position.copy(TOWARDS_CAMERA);
    camera.lookAt(0, 0, 0);
    const intoView = camera.quaternion.clone().invert();
    const point = new THREE.Vector3();
    const visit = (take: () => void) => {
      for (const { meshes, instance } of parts) {
        for (const { positions } of meshes) {
          for (let n = 0; n < positions.length; n += 3) {
            point.fromArray(positions, n).multiply(instance.stretch).applyQuaternion(instance.rotation);
            point.add(instance.position).applyQuaternion(intoView);
            take();
          }
        }
      }
    };
    const bounds = new THREE.Box3();
    visit(() => bounds.expandByPoint(point));
    const middle = bounds.getCenter(new THREE.Vector3());
    const spread = FILL * Math.tan(THREE.MathUtils.degToRad(FOV / 2));
    let distance = 0.001;
    visit(() => {
      point.sub(middle);
      distance = Math.max(distance, point.z + Math.max(Math.abs(point.x), Math.abs(point.y)) / spread);
    });
    camera.position.copy(middle.applyQuaternion(camera.quaternion)).addScaledVector(TOWARDS_CAMERA, distance);
    camera.near = distance / 20;
    camera.far = distance * 3;
    camera.updateProjectionMatrix();
  }
}

/** WebGL's rows run from the bottom, and its colours are multiplied by alpha. */
function encode(pixels: Uint8Array): Promise<Blob> {
  const image = new ImageData(SIZE, SIZE);
  for (let from = 0; from < pixels.length; from += 4) {
    const to = from + 4 * SIZE * (SIZE - 1 - 2 * Math.floor(from / (4 * SIZE)));
    // Additive surfaces leave light but no alpha.
    const alpha = Math.max(pixels[from], pixels[from + 1], pixels[from + 2], pixels[from + 3]);
    for (let channel = 0; channel < 3; channel++) image.data[to + channel] = (pixels[from + channel] * 255) / alpha;
    image.data[to + 3] = alpha;
  }
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(image, 0, 0);
  return canvas.convertToBlob();
}
