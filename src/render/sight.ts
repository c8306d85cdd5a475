import { type Vec3, vec3 } from '../core/vec3.ts';
import type { Visibility } from '../world/layer-geometry.ts';

interface Watched {
  visibility?: Visibility;
  offset: Readonly<Vec3>;
}

const _bounds = { min: vec3(), max: vec3() };

export function hasBit(row: Uint8Array, cluster: number): boolean {
  return (row[cluster >> 3] & (1 << (cluster & 7))) !== 0;
}

/** What the layers' visibility data says can be seen from the eye. */
export class Sight {
  layers: readonly Watched[] = [];
  /** Goes up whenever the answers may have changed. */
  changes = 0;
  /** Every layer is a closed map, and the eye is in none of them. */
  isOutside = false;
  readonly #seen = new Map<Visibility, { cluster: number; row?: Uint8Array; offset: Readonly<Vec3> }>();

  isInSky({ x, y, z }: Readonly<Vec3>): boolean {
    return this.layers.some(({ visibility, offset }) =>
      visibility?.isInSky(vec3(x - offset.x, y - offset.y, z - offset.z)),
    );
  }

  update(eye: Readonly<Vec3>, culls: boolean): void {
    const { layers } = this;
    this.isOutside = layers.length > 0;
    for (const { visibility, offset } of layers) {
      const found = visibility?.clusterAt(vec3(eye.x - offset.x, eye.y - offset.y, eye.z - offset.z));
      if (found !== -1) this.isOutside = false;
      if (!visibility) continue;
      const cluster = culls ? found! : -1;
      if (this.#seen.get(visibility)?.cluster === cluster) continue;
      this.#seen.set(visibility, { cluster, row: visibility.visibleFrom(cluster), offset });
      this.changes++;
    }
  }

  /** A bit for each of a layer's clusters, or undefined if all are to be drawn. */
  rowOf(visibility: Visibility | undefined): Uint8Array | undefined {
    return visibility && this.#seen.get(visibility)?.row;
  }

  /** Whether a thing that lies in these clusters may be seen. One that lies in none may. */
  seesClusters(visibility: Visibility | undefined, clusters: ArrayLike<number>): boolean {
    const row = this.rowOf(visibility);
    if (!row || clusters.length === 0) return true;
    for (let at = 0; at < clusters.length; at++) if (hasBit(row, clusters[at])) return true;
    return false;
  }

  /** The same for a ball in the world. It walks a tree, so keep the answer until the ball moves or `changes` does. */
  sees(center: Readonly<Vec3>, radius: number): boolean {
    for (const [visibility, { row, offset }] of this.#seen) {
      if (!row) continue;
      for (const axis of ['x', 'y', 'z'] as const) {
        _bounds.min[axis] = center[axis] - offset[axis] - radius;
        _bounds.max[axis] = center[axis] - offset[axis] + radius;
      }
      if (!this.seesClusters(visibility, visibility.clustersIn(_bounds))) return false;
    }
    return true;
  }
}
