import type { Lightmap } from '../../../assets/surface.ts';
import { fromSourcePoint } from '../../../core/units.ts';
import { addScaled, cross, dot, isZero, normalize, readVec3, scale, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { Shape } from '../face-mesh.ts';
import { type Lump, readRecords } from '../formats/lump.ts';
import type { Texdata, Textures } from '../formats/texture-lumps.ts';

const OVERLAY_BYTES = 352;
const MOST_FACES = 64;

/** A picture laid on some faces, in our space. */
export interface Overlay {
  texdata: Texdata;
  /** Higher goes on top. */
  order: number;
  faces: number[];
  origin: Vec3;
  /** Unit vectors, along which `corners` are measured from the origin. */
  axes: [Vec3, Vec3];
  /** Four, each with its two distances and then its u and v. */
  corners: number[][];
}

/** One that is damaged is left out: the map can do without it. */
export function readOverlays(lump: Lump, { texdata, texdataOf }: Textures): Overlay[] {
  if (lump.bytes.length % OVERLAY_BYTES !== 0) return [];
  return readRecords(lump, OVERLAY_BYTES, (view, at): Overlay[] => {
    const float = (offset: number) => view.getFloat32(at + offset, true);
    const point = (offset: number, step = 4) =>
      fromSourcePoint(vec3(), float(offset), float(offset + step), float(offset + 2 * step));
    const material = texdata[texdataOf[view.getInt16(at + 4, true)]];
    const countAndOrder = view.getUint16(at + 6, true);
    // The first axis hides in the corners' third numbers, and the last of those says whether the second is flipped.
    const along = point(288, 12);
    const across = cross(vec3(), point(340), along);
    if (!material || isZero(across)) return [];
    scale(across, normalize(across, across), float(324) === 1 ? -1 : 1);
    const corners = [0, 1, 2, 3].map((corner) => {
      const { x, y } = fromSourcePoint(vec3(), float(280 + corner * 12), 0, float(284 + corner * 12));
      return [x, y, float(corner < 2 ? 264 : 268), float(corner % 3 === 0 ? 272 : 276)];
    });
    const origin = point(328);
    if (![...corners.flat(), dot(origin, across)].every(Number.isFinite)) return [];
    const faces = Array.from({ length: Math.min(countAndOrder & 0x3fff, MOST_FACES) }, (_, n) =>
      view.getInt32(at + 8 + n * 4, true),
    );
    return [
      {
        texdata: material,
        order: countAndOrder >> 14,
        faces,
        origin,
        axes: [normalize(along, along), across],
        corners,
      },
    ];
  }).flat();
}

/** Where each value of a vertex lies, while it is being clipped. */
const Slot = { position: 0, normal: 3, lightmapUv: 6, step: 8, shares: 9 } as const;
const _point = vec3();

function valuesOf(
  { positions, normals, lightmapUvs, lightmapSteps }: Shape,
  vertex: number,
  shares: number[],
): number[] {
  const values: number[] = [];
  for (let at = vertex * 3; at < vertex * 3 + 3; at++) values.push(positions[at]);
  for (let at = vertex * 3; at < vertex * 3 + 3; at++) values.push(normals[at]);
  values.push(
    lightmapUvs?.[vertex * 2] ?? 0,
    lightmapUvs?.[vertex * 2 + 1] ?? 0,
    lightmapSteps?.[vertex] ?? 0,
    ...shares,
  );
  return values;
}

/** Keeps the part of a polygon where the value at `slot` is not negative. */
function clip(polygon: number[][], slot: number): number[][] {
  if (polygon.every((vertex) => vertex[slot] >= 0)) return polygon;
  return polygon.flatMap((here, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const kept = here[slot] >= 0 ? [here] : [];
    if (here[slot] * next[slot] >= 0) return kept;
    const way = here[slot] / (here[slot] - next[slot]);
    return [...kept, here.map((value, at) => value + (next[at] - value) * way)];
  });
}

/** Gathers the overlays of one material. They take their place and their light from the triangles under them. */
export class OverlayMesh {
  /** One for each face that was covered. */
  readonly runs: { vertexCount: number; indexCount: number }[] = [];
  readonly #values = { positions: [], normals: [], uvs: [], lightmapUvs: [], steps: [], indices: [] } as Record<
    'positions' | 'normals' | 'uvs' | 'lightmapUvs' | 'steps' | 'indices',
    number[]
  >;

  add({ origin, axes, corners }: Overlay, face: Shape): void {
    const { steps, indices } = this.#values;
    const [vertexCount, indexCount] = [steps.length, indices.length];
    const flat = Array.from({ length: face.positions.length / 3 }, (_, vertex) => {
      addScaled(_point, readVec3(_point, face.positions, vertex * 3), origin, -1);
      return axes.map((axis) => dot(_point, axis));
    });
    // Each half of the quad is a triangle, inside which all three barycentric shares are positive.
    for (const half of [corners.slice(0, 3), [corners[0], corners[2], corners[3]]]) {
      const area = (p: number[], q: number[], r: number[]) =>
        (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
      const whole = area(half[0], half[1], half[2]);
      if (Math.abs(whole) < 1e-9) continue;
      const shares = flat.map((point) =>
        [0, 1, 2].map((n) => area(point, half[(n + 1) % 3], half[(n + 2) % 3]) / whole),
      );
      for (let at = 0; at < face.indices.length; at += 3) {
        const vertices = [face.indices[at], face.indices[at + 1], face.indices[at + 2]];
        if ([0, 1, 2].some((n) => vertices.every((vertex) => shares[vertex][n] <= 0))) continue;
        const triangle = vertices.map((vertex) => valuesOf(face, vertex, shares[vertex]));
        this.#addPolygon(
          [0, 1, 2].reduce((polygon, n) => clip(polygon, Slot.shares + n), triangle),
          half,
        );
      }
    }
    if (steps.length > vertexCount) {
      this.runs.push({ vertexCount: steps.length - vertexCount, indexCount: indices.length - indexCount });
    }
  }

  finish(lightmap: Lightmap | undefined): Shape {
    const { positions, normals, uvs, lightmapUvs, steps, indices } = this.#values;
    return {
      positions: Float32Array.from(positions),
      normals: Float32Array.from(normals),
      uvs: Float32Array.from(uvs),
      lightmapUvs: lightmap && Float32Array.from(lightmapUvs),
      lightmapSteps: steps.some(Boolean) ? Uint16Array.from(steps) : undefined,
      lightmap,
      indices: Uint32Array.from(indices),
    };
  }

  #addPolygon(polygon: number[][], half: number[][]): void {
    if (polygon.length < 3) return;
    const { positions, normals, uvs, lightmapUvs, steps, indices } = this.#values;
    const first = steps.length;
    for (const vertex of polygon) {
      positions.push(...vertex.slice(Slot.position, Slot.normal));
      normals.push(...vertex.slice(Slot.normal, Slot.lightmapUv));
      lightmapUvs.push(...vertex.slice(Slot.lightmapUv, Slot.step));
      steps.push(vertex[Slot.step]);
      for (const axis of [2, 3])
        uvs.push(half.reduce((sum, corner, n) => sum + corner[axis] * vertex[Slot.shares + n], 0));
    }
    for (let corner = 2; corner < polygon.length; corner++) indices.push(first, first + corner - 1, first + corner);
  }
}
