import type * as THREE from 'three';
import { runJobHere } from '../core/jobs.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { MissingAsset } from '../world/layer-assets.ts';
import { Actors } from './actors.ts';
import { Camera } from './camera.ts';
import { ChaseCamera } from './chase-camera.ts';
import { CollisionOverlay } from './collision-overlay.ts';
import { Daylight } from './daylight.ts';
import { Display } from './display.ts';
import { GooView } from './goo/goo-view.ts';
import { placeHeads } from './head-places.ts';
import { HitboxOverlay } from './hitbox-overlay.ts';
import { borrow, drawTogether, leadCamera } from './host-scene.ts';
import { findLayerView } from './layer-view.ts';
import { LayerViewList } from './layer-view-list.ts';
import { StyledLight } from './light-styles.ts';
import type { DrawnPlayer } from './players.ts';
import { Scatters } from './scatters.ts';
import { type PlacedGeometry, Scenery, useSurroundings } from './scenery.ts';
import { ScreenOcclusion } from './screen-occlusion.ts';
import type { Stage } from './stage.ts';
import { SunShadows } from './sun-shadows.ts';
import { Thumbnails } from './thumbnails.ts';
import { Underwater } from './underwater.ts';
import { changeSettings, type QualityLevel, VIEW_DISTANCE, type ViewSettings } from './view-settings.ts';
import type { Frame, HeadPlace, View, ViewOptions, ViewStats } from './view-types.ts';
import { Viewmodel } from './viewmodel.ts';

/** Shaders' clocks start again after this many seconds, before 32 bits make them jerky. */
const CLOCK_PERIOD = 10_000;

/** Puts the parts of a view in order, and draws their passes. */
export class GameView implements View {
  readonly #missing: readonly MissingAsset[];
  readonly #renderer: THREE.WebGLRenderer;
  /** The renderer is someone else's: it is not sized, left changed or disposed of. */
  readonly #isBorrowed: boolean;
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #display: Display;
  readonly #camera = new Camera();
  readonly #chase: ChaseCamera;
  readonly #shadows: SunShadows | undefined;
  readonly #occlusion: ScreenOcclusion | undefined;
  readonly #styles: StyledLight;
  readonly #daylight: Daylight;
  readonly #layerViews: LayerViewList;
  readonly #scenery: Scenery;
  readonly #scatters: Scatters;
  readonly #underwater: Underwater;
  readonly #actors: Actors;
  readonly #goo: GooView;
  readonly #viewmodel: Viewmodel;
  readonly #overlay: CollisionOverlay;
  readonly #thumbnails: Thumbnails;
  readonly #lastFrame = { drawCalls: 0, triangles: 0 };
  /** The quality that the textures and shadow maps are sized for. */
  #level: QualityLevel | undefined;
  #hitboxes: HitboxOverlay | undefined;

  constructor(
    renderer: THREE.WebGLRenderer,
    stage: Stage,
    sim: Simulation,
    layers: PlacedGeometry[],
    { pixelRatio, runJob = runJobHere, isBorrowed = false }: ViewOptions & { isBorrowed?: boolean },
  ) {
    this.#renderer = renderer;
    this.#isBorrowed = isBorrowed;
    this.#stage = stage;
    this.#sim = sim;
    this.#display = new Display(renderer, pixelRatio);
    this.#missing = layers.flatMap(({ missing = [] }) => missing);

    useSurroundings(stage, layers);
    const hasLitMeshes = layers.some(({ meshes }) => meshes.some(({ material }) => material.shading === 'lit'));
    const hasBakedMeshes = layers.some(({ meshes }) => meshes.some(({ material }) => material.shading === 'baked'));
    // Baked light has its shadows and its dark corners in it. Only what moves adds to them.
    const layersCast = hasLitMeshes || (!hasBakedMeshes && sim.world.layers.some(({ kind }) => findLayerView(kind)));
    stage.uniforms.onlySunlitCast.value = !layersCast;
    const hasShadows = sim.world.environment.sun && (layersCast || hasBakedMeshes);
    this.#shadows = hasShadows ? new SunShadows(stage, layersCast) : undefined;
    this.#daylight = new Daylight(stage, sim);
    this.#layerViews = new LayerViewList(stage, sim, runJob);
    this.#occlusion = hasLitMeshes ? new ScreenOcclusion(stage) : undefined;
    this.#scenery = new Scenery(stage, layers, sim.world, hasLitMeshes);
    this.#scatters = new Scatters(stage, layers);
    this.#styles = new StyledLight(stage, sim, layers);
    this.#underwater = new Underwater(stage, sim.world, layers);
    this.#actors = new Actors(stage, sim);
    this.#goo = new GooView(stage, sim, this.#actors.players);
    this.#chase = new ChaseCamera(sim, this.#actors.props);
    this.#viewmodel = new Viewmodel(stage, sim.world, this.#actors.handling);
    this.#overlay = new CollisionOverlay(stage, sim, this.#actors.props);
    this.#thumbnails = new Thumbnails(renderer, stage.textures, sim.world);
    renderer.domElement.addEventListener('webglcontextlost', this.#release);
  }

  /** Builds the shaders now, so that the first frames do not stutter. */
  async warmUp(): Promise<void> {
    await Promise.all([this.#actors.props.prepareModels(), this.#layerViews.load()]);
    for (const view of this.#stage.layerViews) view.useQuality?.(this.#display.level);
    const renderer = this.#renderer;
    const { lens } = this.#camera;
    for (const scene of [this.#stage.skyScene, this.#stage.scene, this.#viewmodel.scene]) {
      if (renderer.extensions.has('KHR_parallel_shader_compile')) await renderer.compileAsync(scene, lens);
      else renderer.compile(scene, lens);
    }
  }

  get missing(): readonly MissingAsset[] {
    const all = [...this.#missing, ...this.#sim.world.catalog.missing()];
    return [...new Map(all.map((asset) => [asset.path, asset])).values()];
  }

  get isBusy(): boolean {
    return this.#layerViews.isBusy;
  }

  get settings(): Readonly<ViewSettings> {
    return this.#stage.settings;
  }

  get stats(): ViewStats {
    const { geometries, textures } = this.#renderer.info.memory;
    const textureBytes = this.#stage.textures.bytes;
    return { ...this.#lastFrame, geometries, textures, textureBytes, quality: this.#display.level };
  }

  configure(changes: Partial<ViewSettings>): void {
    this.#stage.configure(changeSettings(this.settings, changes));
    this.#scenery.configure();
    this.#display.quality = this.settings.quality;
    this.#level = undefined;
  }

  thumbnail(name: string): Promise<Blob> {
    return this.#thumbnails.get(name);
  }

  afterStep(): void {
    this.#actors.afterStep();
    this.#goo.record();
    for (const view of this.#stage.layerViews) view.afterStep?.();
  }

  async settled({ player, eye }: Pick<Frame, 'player' | 'eye'>): Promise<void> {
    const { position, eyeHeight } = this.#sim.player(player);
    await this.#viewmodel.prepare(this.#sim.player(player));
    await this.#layerViews.settled(eye ?? { ...position, y: position.y + eyeHeight }, this.#viewDistance);
  }

  draw(frame: Frame): void {
    const { host } = frame;
    // A free camera is a place to load around and see from, like any other.
    const placed = host?.isFree ? { ...frame, eye: host.camera.getWorldPosition(this.#camera.eye.clone()) } : frame;
    if (this.#isBorrowed) borrow(this.#renderer, () => this.#draw(placed));
    else this.#draw(placed);
  }

  #draw(frame: Frame): void {
    const { alpha = 1, viewmodel = true } = frame;
    const sim = this.#sim;
    const actors = this.#actors;
    const { id } = sim.player(frame.player);
    if (this.#renderer.getContext().isContextLost()) return;
    const time = (sim.state.tick - 1 + alpha) * sim.world.tick;
    this.#display.noteFrame(alpha, time);
    this.#followQuality();

    this.#daylight.update(time);
    actors.blend(alpha, time);
    const viewer = actors.players.all.get(id)!;
    const isChase = !frame.eye && (sim.rules.view.camera ?? frame.camera) === 'chase';
    this.#placeCamera(frame, viewer, isChase, time);
    this.#stage.uniforms.time.value = time % CLOCK_PERIOD;
    this.#stage.textures.animate(time);
    this.#styles.update(time);
    this.#layerViews.follow(this.#camera.eye, this.#viewDistance);
    const quality = this.#display.level;
    for (const view of this.#stage.layerViews) {
      view.useQuality?.(quality);
      view.update(this.#camera.lens, frame.eye ? undefined : id, time);
    }
    this.#layerViews.flush();
    this.#scenery.update(this.#camera.eye);
    this.#scatters.update(this.#camera.lens);
    this.#underwater.update(this.#camera.eye);
    actors.updateBodies(viewer, frame.host?.isFree || (isChase && !this.#chase.isTooClose), time);
    const holdsTool = !isChase && !frame.eye && this.#viewmodel.update(this.#camera.lens, viewer, time);
    actors.updateEffects(viewer, time);
    this.#goo.update({ eye: this.#camera.eye, viewer: frame.eye ? undefined : viewer, alpha, time, quality });
    this.#drawPasses(viewmodel && holdsTool, frame);
  }

  heads(): HeadPlace[] {
    return placeHeads(this.#sim, this.#actors.players.all.values(), this.#camera);
  }

  dispose(): void {
    this.#renderer.domElement.removeEventListener('webglcontextlost', this.#release);
    this.#thumbnails.dispose();
    this.#layerViews.dispose();
    this.#stage.dispose();
    this.#stage.textures.dispose();
    if (!this.#isBorrowed) this.#renderer.dispose();
  }

  /** What belonged to a lost context is let go at once. three.js makes it again in the next one. */
  readonly #release = (): void => {
    this.#thumbnails.release();
    this.#stage.release();
    this.#stage.textures.release();
    this.#level = undefined;
  };

  get #viewDistance(): number {
    return Math.max(this.settings.viewDistance || this.#display.limits.viewDistance, VIEW_DISTANCE.least);
  }

  #followQuality(): void {
    const { level, limits } = this.#display;
    if (level === this.#level) return;
    this.#level = level;
    this.#stage.textures.setBudget(limits.textureBytes);
    this.#shadows?.reset(limits.shadowSize);
    if (!limits.ssao) this.#occlusion?.release();
  }

  #placeCamera(
    { yaw, pitch, fov = 100, eye: freeEye, host }: Frame,
    viewer: DrawnPlayer,
    isChase: boolean,
    time: number,
  ): void {
    const { eye, angles } = this.#camera;
    const { pose, state } = viewer;
    // The viewer's own body and tool follow the mouse, not the last two ticks.
    pose.yaw = (yaw ?? state.yaw) - pose.turnAhead;
    pose.pitch = pitch ?? state.pitch;
    eye.copy(pose.eye);
    angles.set(pose.pitch + pose.kickPitch, pose.yaw + pose.kickYaw, 0);
    if (freeEye) {
      eye.copy(freeEye);
      angles.set(pitch ?? pose.pitch, yaw ?? pose.yaw, 0);
    }
    if (isChase) this.#chase.place(eye, angles, viewer, time);
    const { width, height } = this.#renderer.domElement;
    const aspect = this.#isBorrowed ? width / height : this.#display.fit();
    this.#camera.aim(this.#stage.origin, fov, aspect, isChase ? this.#chase.zoom : 1);
    if (!host) return;
    this.#camera.match(host.camera, host.isFree ?? false);
    if (!host.isFree) leadCamera(host.camera, this.#camera);
  }

  #drawPasses(hasViewmodel: boolean, { hitboxes, host }: Frame): void {
    const renderer = this.#renderer;
    const { eye, forward, lens } = this.#camera;
    renderer.info.reset();
    this.#shadows?.draw(renderer, eye, forward);
    if (this.#display.limits.ssao && this.settings.ssao) this.#occlusion?.start(renderer, lens);
    this.#scenery.drawBackground(renderer, lens);
    if (host) drawTogether(renderer, this.#stage.scene, lens, host);
    else renderer.render(this.#stage.scene, lens);
    this.#occlusion?.stop();
    if (this.settings.collision) {
      this.#overlay.update(eye, this.#actors.players.all.values());
      renderer.render(this.#overlay.scene, lens);
    }
    if (hitboxes?.length) {
      this.#hitboxes ??= new HitboxOverlay(this.#stage, this.#sim.world.catalog);
      this.#hitboxes.update(hitboxes);
      renderer.render(this.#hitboxes.scene, lens);
    }
    if (hasViewmodel) {
      renderer.clearDepth();
      renderer.render(this.#viewmodel.scene, this.#viewmodel.camera);
    }
    this.#lastFrame.drawCalls = renderer.info.render.calls;
    this.#lastFrame.triangles = renderer.info.render.triangles;
  }
}
