import * as THREE from 'three';
import type { Mesh } from '../assets/surface.ts';
import { type Vec3, vec3 } from '../core/vec3.ts';
import type { Visibility } from '../world/layer-geometry.ts';
import type { Scatter, ScatterCopy } from '../world/scatter.ts';
import { type BatchOptions, createInstance, type Instance, ModelBatch } from './model-batch.ts';
import type { PlacedGeometry } from './scenery.ts';
import { DATA_WIDTH, VERTEX_LIGHT } from './shaders/models.ts';
import type { Stage } from './stage.ts';

/** Texels of baked light for one model. Every GPU takes a texture of this size; copies past it use their probes. */
const MOST_VERTEX_LIGHT = DATA_WIDTH * 4096;

interface Copy {
  instance: Instance;
  /** In the world. */
  box: THREE.Box3;
  center: THREE.Vector3;
  range: number;
  firstLight: number;
  clusters: number[];
  isSeen: boolean;
}

interface Group {
  batch: ModelBatch;
  copies: Copy[];
  visibility?: Visibility;
  isInSky: boolean;
}

const _frustum = new THREE.Frustum();
const _matrix = new THREE.Matrix4();
const _box = new THREE.Box3();
const _back = new THREE.Vector3();
const _eye = new THREE.Vector3();

/** Puts the copies' baked light in one texture, and gives where each one's starts. */
function packVertexLight(stage: Stage, meshes: readonly Mesh[], copies: readonly ScatterCopy[]) {
  let texels = 0;
  const starts = copies.map(({ vertexLight }) => {
    if (!vertexLight || texels + vertexLight.length / 4 > MOST_VERTEX_LIGHT) return -1;
    texels += vertexLight.length / 4;
    return texels - vertexLight.length / 4;
  });
  if (texels === 0) return { starts, options: {} };
  const rows = Math.ceil(texels / DATA_WIDTH);
  const data = new Uint8Array(rows * DATA_WIDTH * 4);
  for (const [index, start] of starts.entries()) if (start >= 0) data.set(copies[index].vertexLight!, start * 4);
  const texture = stage.own(new THREE.DataTexture(data, DATA_WIDTH, rows));
  texture.needsUpdate = true;
  const options: BatchOptions = {
    extra: 'firstLight',
    extend(index) {
      const firstVertex = meshes.slice(0, index).reduce((sum, { positions }) => sum + positions.length / 3, 0);
      return { ...VERTEX_LIGHT, uniforms: { vertexLight: { value: texture }, firstVertex: { value: firstVertex } } };
    },
  };
  return { starts, options };
}

function placeCopy(copy: ScatterCopy, offset: Readonly<Vec3>, firstLight: number, clusters: number[]): Copy {
  const { position, rotation, scale, tint, probe, bounds, range } = copy;
  const instance = { ...createInstance(), tint, probe };
  instance.position.copy(position).add(offset);
  instance.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
  instance.stretch.setScalar(scale);
  const box = new THREE.Box3(
    new THREE.Vector3().copy(bounds.min).add(offset),
    new THREE.Vector3().copy(bounds.max).add(offset),
  );
  return { instance, box, center: box.getCenter(new THREE.Vector3()), range, firstLight, clusters, isSeen: true };
}

/** The layers' models that never move. Their shadows are baked, so they cast none. */
export class Scatters {
  readonly #stage: Stage;
  readonly #groups: Group[] = [];
  #sightChanges = -1;

  constructor(stage: Stage, layers: readonly PlacedGeometry[]) {
    this.#stage = stage;
    for (const layer of layers) for (const scatter of layer.scatters ?? []) this.#add(scatter, layer);
  }

  /** Call once the camera is placed and the stage's `sight` is up to date. */
  update(lens: THREE.Camera): void {
    const { sight, origin } = this.#stage;
    const isNewSight = sight.changes !== this.#sightChanges;
    this.#sightChanges = sight.changes;
    _frustum.setFromProjectionMatrix(_matrix.multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse));
    _back.copy(origin).negate();
    _eye.copy(lens.position).add(origin);
    for (const { batch, copies, visibility, isInSky } of this.#groups) {
      for (const copy of copies) {
        if (!isInSky) {
          if (isNewSight) copy.isSeen = sight.seesClusters(visibility, copy.clusters);
          if (!copy.isSeen || copy.center.distanceTo(_eye) > copy.range) continue;
          if (!_frustum.intersectsBox(_box.copy(copy.box).translate(_back))) continue;
        }
        batch.add(copy.instance, copy.firstLight);
      }
      batch.flush();
    }
  }

  #add({ meshes, copies }: Scatter, { visibility, offset }: PlacedGeometry): void {
    const stage = this.#stage;
    const inSky = ({ position, bounds: { min, max } }: ScatterCopy) =>
      visibility !== undefined &&
      (visibility.isInSky(position) || visibility.isInSky(vec3((min.x + max.x) / 2, max.y, (min.z + max.z) / 2)));
    for (const isInSky of [false, true]) {
      const members = copies.filter((copy) => inSky(copy) === isInSky);
      if (members.length === 0) continue;
      const { starts, options } = packVertexLight(stage, meshes, members);
      this.#groups.push({
        batch: new ModelBatch(stage, meshes, isInSky ? stage.skyScene : stage.scene, {
          ...options,
          castsShadows: false,
        }),
        copies: members.map((copy, index) =>
          placeCopy(copy, offset, starts[index], visibility?.clustersIn(copy.bounds) ?? []),
        ),
        visibility,
        isInSky,
      });
    }
  }
}
