import * as THREE from 'three';
import type { Collision } from '../collision/trace.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { LayerGeometry } from '../world/layer-geometry.ts';
import { MeshGroup } from './mesh-group.ts';
import { createNearestCubes } from './nearest-cubes.ts';
import { BACKDROP_VERTEX, SKY_FRAGMENT } from './shaders/sky.ts';
import { DrawOrder, fillWithQuad, type Stage, type Uniforms } from './stage.ts';
import { waterCellSize } from './water-mesh.ts';

export interface PlacedGeometry extends LayerGeometry {
  offset: Readonly<Vec3>;
}

const SKYBOX_UNIFORMS = ['skyPlusX', 'skyMinusX', 'skyPlusY', 'skyMinusY', 'skyPlusZ', 'skyMinusZ'];
/** Behind a map that is seen from outside. It is not black, so that unlit walls show against it. */
const VOID_COLOR = 0x14171c;

/** Gives the stage the layers' pictures of their surroundings. This must come before the first shader is made. */
export function useSurroundings(stage: Stage, layers: readonly PlacedGeometry[]): void {
  const cubes = layers.flatMap(({ reflections = [], offset }) =>
    reflections.map(({ position, cube }) => ({ position: new THREE.Vector3().copy(position).add(offset), cube })),
  );
  let nearest: Uniforms | undefined;
  if (cubes.length > 0) stage.nearestCubes = () => (nearest ??= createNearestCubes(stage, cubes));

  // A map's fog is of one colour, indoors too, even where a guessed sky has taken that colour for its horizon.
  if (layers.some(({ visibility }) => visibility)) stage.uniforms.fogIsSky.value = false;

  const skybox = layers.find((layer) => layer.skybox)?.skybox;
  if (!skybox) return;
  stage.defines.SKYBOX = true;
  stage.uniforms.fogIsSky.value = false;
  for (const [side, name] of SKYBOX_UNIFORMS.entries()) stage.uniforms[name] = stage.textures.get(skybox[side]);
}

/** The layers' meshes, and the sky behind them. */
export class Scenery {
  readonly #stage: Stage;
  readonly #layers: readonly PlacedGeometry[];
  readonly #groups: MeshGroup[];
  readonly #backdrop: THREE.Mesh;
  /** That of the first layer to have one. */
  readonly #room: { layer: PlacedGeometry; group: MeshGroup } | undefined;
  readonly #roomEye = new THREE.Vector3();
  readonly #roomLens = new THREE.PerspectiveCamera();
  #hidesSky = false;

  constructor(stage: Stage, layers: readonly PlacedGeometry[], world: Collision, castsShadows: boolean) {
    this.#stage = stage;
    this.#layers = stage.sight.layers = layers;
    const layer = layers.find(({ skyRoom }) => skyRoom);
    const roomMeshes = layer?.skyRoom?.meshes ?? [];
    const meshes = layers.flatMap(({ meshes }) => meshes).concat(roomMeshes);
    const waterCell = waterCellSize(meshes.filter(({ material }) => material.shading === 'water'));
    const options = { scene: stage.scene, world, waterCell, castsShadows, isSkyDrawnFirst: layer !== undefined };
    this.#groups = layers.map(({ meshes, offset }) => new MeshGroup(stage, meshes, { ...options, offset }));
    if (layer) {
      const inRoom = { ...options, scene: stage.skyScene, offset: layer.offset, castsShadows: false };
      this.#room = { layer, group: new MeshGroup(stage, roomMeshes, inRoom) };
    }
    const sky = stage.createMaterial({ vertex: BACKDROP_VERTEX, fragment: SKY_FRAGMENT });
    this.#backdrop = stage.createLooseMesh(fillWithQuad(new THREE.BufferGeometry()), sky, DrawOrder.backdrop);
    (layer ? stage.skyScene : stage.scene).add(this.#backdrop);
  }

  /** Follows the stage's settings. */
  configure(): void {
    for (const group of this.#groups) group.configure();
    this.#room?.group.configure();
  }

  /** Works out what can be seen from the eye, for everything on the stage. */
  update(eye: THREE.Vector3): void {
    const { sight, settings } = this.#stage;
    sight.update(eye, !settings.noCull && !settings.noVis);
    this.#hidesSky = settings.noSky || sight.isOutside;
    this.#backdrop.visible = !this.#hidesSky;
    for (const [index, group] of this.#groups.entries()) {
      group.update(eye, sight.rowOf(this.#layers[index].visibility), this.#hidesSky);
    }
    if (!this.#room) return;
    const { skyRoom, visibility, offset } = this.#room.layer;
    // Someone who has flown into the room sees it at its own size.
    const isInRoom = visibility?.isInSky(this.#roomEye.copy(eye).sub(offset));
    if (!isInRoom) this.#roomEye.divideScalar(skyRoom!.scale).add(skyRoom!.origin);
    this.#room.group.update(this.#roomEye.add(offset), undefined, true);
  }

  /** Clears the picture, and draws the sky room into it with a depth buffer and a fog of its own. */
  drawBackground(renderer: THREE.WebGLRenderer, lens: THREE.PerspectiveCamera): void {
    const stage = this.#stage;
    renderer.setClearColor(stage.sight.isOutside ? VOID_COLOR : 0);
    renderer.clear();
    if (!this.#room || this.#hidesSky) return;
    this.#roomLens.copy(lens).position.copy(this.#roomEye).sub(stage.origin);
    stage.withFog(this.#room.layer.skyRoom!.fog, () => renderer.render(stage.skyScene, this.#roomLens));
    renderer.clearDepth();
  }
}
