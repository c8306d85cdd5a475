import * as THREE from 'three';
import { DEGREE } from '../core/math.ts';
import { setVec3 } from '../core/vec3.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PlayerState } from '../sim/state.ts';
import type { MissingAsset } from '../world/layer.ts';
import { Beam, isBeamOn } from './beam.ts';
import { Display } from './display.ts';
import { createHeadPose, Head } from './head.ts';
import { Props } from './props.ts';
import { type PlacedGeometry, Scenery, useSkybox } from './scenery.ts';
import { ScreenOcclusion } from './screen-occlusion.ts';
import type { Stage } from './stage.ts';
import { SunShadows } from './sun-shadows.ts';
import { Underwater } from './underwater.ts';
import type { QualityLevel } from './view-settings.ts';
import { changeSettings, DEFAULT_VIEW_SETTINGS, type ViewSettings } from './view-settings.ts';
import type { Frame, View, ViewStats } from './view-types.ts';
import { Viewmodel } from './viewmodel.ts';

/** In metres. The near plane's corners must stay inside the player's hull. */
const NEAR = 0.08;
const FAR = 30_000;
/** The render origin moves in steps of this many metres, which 32 bits hold exactly. */
const ORIGIN_STEP = 16;
/** Shaders' clocks start again after this many seconds, before 32 bits make them jerky. */
const CLOCK_PERIOD = 10_000;

/** Radians. A spawn faces along an axis, and SwiftShader garbles triangles with a vertex exactly in the eye's plane. */
const NUDGE = 1e-4;

const _forward = new THREE.Vector3();
const _head = createHeadPose();

export class GameView implements View {
  readonly missing: readonly MissingAsset[];
  settings = DEFAULT_VIEW_SETTINGS;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #stage: Stage;
  readonly #sim: Simulation;
  readonly #display: Display;
  readonly #occlusion: ScreenOcclusion;
  #level: QualityLevel | undefined;
  readonly #camera = new THREE.PerspectiveCamera(50, 1, NEAR, FAR);
  readonly #heads = new Map<number, Head>();
  readonly #shadows: SunShadows | undefined;
  readonly #scenery: Scenery;
  readonly #underwater: Underwater;
  readonly #props: Props;
  readonly #viewmodel: Viewmodel;
  readonly #beam: Beam;
  #recordedTick: number;

  constructor(
    renderer: THREE.WebGLRenderer,
    stage: Stage,
    sim: Simulation,
    layers: PlacedGeometry[],
    pixelRatio?: number,
  ) {
    this.#renderer = renderer;
    this.#stage = stage;
    this.#sim = sim;
    this.#display = new Display(renderer, pixelRatio);
    this.#occlusion = new ScreenOcclusion(stage);
    renderer.domElement.addEventListener('webglcontextlost', this.#release);
    this.#camera.rotation.order = 'YXZ';
    this.missing = layers.flatMap(({ missing = [] }) => missing);

    const skybox = layers.find((layer) => layer.skybox)?.skybox;
    if (skybox) useSkybox(stage, skybox);
    // Baked light has its shadows in it, and props there take theirs from the light probe.
    const hasLitMeshes = layers.some(({ meshes }) => meshes.some(({ material }) => material.shading === 'lit'));
    this.#shadows = sim.world.environment.sun && hasLitMeshes ? new SunShadows(stage) : undefined;
    this.#scenery = new Scenery(stage, layers);
    this.#underwater = new Underwater(stage, sim.world, layers);
    this.#props = new Props(stage, sim);
    this.#viewmodel = new Viewmodel(stage, sim.world);
    this.#beam = new Beam(stage);
    this.#recordedTick = sim.state.tick;
    this.#record();
  }

  /** Builds the shaders now, so that the first frames do not stutter. */
  async warmUp(): Promise<void> {
    this.#props.prepareModels();
    const renderer = this.#renderer;
    for (const scene of [this.#stage.scene, this.#viewmodel.scene]) {
      if (renderer.extensions.has('KHR_parallel_shader_compile')) await renderer.compileAsync(scene, this.#camera);
      else renderer.compile(scene, this.#camera);
    }
  }

  get stats(): ViewStats {
    const { render, memory } = this.#renderer.info;
    return {
      drawCalls: render.calls,
      triangles: render.triangles,
      ...memory,
      textureBytes: this.#stage.textures.bytes,
      quality: this.#display.level,
    };
  }

  configure(changes: Partial<ViewSettings>): void {
    this.settings = changeSettings(this.settings, changes);
    this.#stage.configure(this.settings);
    this.#scenery.configure();
    this.#display.quality = this.settings.quality;
    this.#level = undefined;
  }

  thumbnail(): Promise<Blob> {
    const canvas = new OffscreenCanvas(1, 1);
    canvas.getContext('2d');
    return canvas.convertToBlob();
  }

  afterStep(): void {
    const sim = this.#sim;
    this.#record();
    for (const event of sim.events) {
      if (event.type === 'teleport') this.#heads.delete(event.player);
      if (event.type === 'freeze') this.#props.flash(event.prop, sim.state.tick * sim.world.tick);
    }
  }

  draw({ player: id, alpha = 1, yaw, pitch, fov = 100, viewmodel = true }: Frame): void {
    const renderer = this.#renderer;
    const stage = this.#stage;
    const camera = this.#camera;
    const sim = this.#sim;
    const player = sim.player(id);
    const time = (sim.state.tick - 1 + alpha) * sim.world.tick;
    this.#record();
    this.#headOf(player).blend(_head, alpha);
    if (renderer.getContext().isContextLost()) return;
    this.#display.noteFrame(alpha, time);
    this.#followQuality();
    renderer.info.reset();
    camera.aspect = this.#display.fit();
    this.#placeCamera(yaw ?? player.yaw, pitch ?? player.pitch, fov);

    stage.uniforms.time.value = time % CLOCK_PERIOD;
    this.#scenery.followOrigin();
    this.#underwater.update(_head.eye);
    this.#props.update(alpha, time);
    this.#viewmodel.update(camera, _head, time);
    this.#aimBeam(player);

    this.#shadows?.draw(renderer, _head.eye, _forward);
    if (this.#display.limits.ssao && this.settings.ssao) this.#occlusion.start(renderer, camera);
    renderer.clear();
    renderer.render(stage.scene, camera);
    this.#occlusion.stop();
    if (viewmodel && player.tool === 'physgun') {
      renderer.clearDepth();
      renderer.render(this.#viewmodel.scene, this.#viewmodel.camera);
    }
  }

  dispose(): void {
    this.#renderer.domElement.removeEventListener('webglcontextlost', this.#release);
    this.#stage.dispose();
    this.#stage.textures.dispose();
    this.#renderer.dispose();
  }

  /** What belonged to a lost context is let go at once. three.js makes it again in the next one. */
  readonly #release = (): void => {
    this.#stage.release();
    this.#stage.textures.release();
    this.#level = undefined;
  };

  #followQuality(): void {
    const { level, limits } = this.#display;
    if (level === this.#level) return;
    this.#level = level;
    this.#stage.textures.setBudget(limits.textureBytes);
    this.#shadows?.reset(limits.shadowSize);
    if (!limits.ssao) this.#occlusion.release();
  }

  /** Catches up with the state. If ticks went by unseen, there is nothing to blend from. */
  #record(): void {
    const { state, world } = this.#sim;
    const ticks = state.tick - this.#recordedTick;
    this.#recordedTick = state.tick;
    this.#props.record(ticks);
    if (ticks === 0) return;
    if (ticks !== 1 || this.#heads.size > state.players.length) this.#heads.clear();
    for (const player of state.players) {
      if (this.#heads.has(player.id)) this.#headOf(player).advance(player, world.tick, isBeamOn(player));
      else this.#headOf(player);
    }
  }

  #headOf(player: Readonly<PlayerState>): Head {
    let head = this.#heads.get(player.id);
    if (!head) {
      head = new Head(player);
      this.#heads.set(player.id, head);
    }
    return head;
  }

  #placeCamera(yaw: number, pitch: number, fov: number): void {
    const camera = this.#camera;
    const { eye } = _head;
    const { origin } = this.#stage;
    setVec3(origin, snapToOrigin(eye.x), snapToOrigin(eye.y), snapToOrigin(eye.z));
    camera.position.copy(eye).sub(origin);
    camera.rotation.set(pitch + NUDGE / 3, yaw + NUDGE, 0);
    camera.fov = (2 * Math.atan(0.75 * Math.tan((fov * DEGREE) / 2))) / DEGREE;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    camera.getWorldDirection(_forward);
  }

  #aimBeam(player: Readonly<PlayerState>): void {
    const beam = this.#beam;
    beam.group.visible = isBeamOn(player);
    if (!beam.group.visible) return;
    this.#viewmodel.findMuzzle(beam.start, this.#camera);
    const { grip } = player;
    const held = grip && this.#props.find(grip.prop);
    if (held) beam.hold(_head.eye, _forward, held, this.#sim.prop(grip.prop)!.size, grip.anchor);
    else beam.search(_head.eye, _forward, this.#sim.world);
  }
}

function snapToOrigin(coordinate: number): number {
  return Math.round(coordinate / ORIGIN_STEP) * ORIGIN_STEP;
}
