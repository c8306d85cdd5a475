import type * as THREE from 'three';
import type { Mesh, MeshParts } from '../assets/surface.ts';
import { hasBit } from './sight.ts';

/** The parts that a row of visibility bits shows. With no row, all of them. */
export function visibleParts({ clusterEnds, clusters }: MeshParts, row: Uint8Array | undefined): number[] {
  const seen: number[] = [];
  for (let part = 0, first = 0; part < clusterEnds.length; first = clusterEnds[part++]) {
    let isSeen = !row || first === clusterEnds[part];
    for (let at = first; !isSeen && at < clusterEnds[part]; at++) isSeen = hasBit(row!, clusters[at]);
    if (isSeen) seen.push(part);
  }
  return seen;
}

/** Draws any choice of a mesh's parts, in any order, with one call, by rewriting its indices. */
export class PartedMesh {
  readonly parts: MeshParts;
  readonly mesh: Mesh;
  readonly object: THREE.Mesh;
  #shown: readonly number[] | undefined;

  constructor(mesh: Mesh, object: THREE.Mesh) {
    this.mesh = mesh;
    this.object = object;
    this.parts = mesh.parts ?? {
      ends: Uint32Array.of(mesh.indices.length),
      clusterEnds: Uint32Array.of(0),
      clusters: new Uint16Array(0),
    };
  }

  startOf(part: number): number {
    return part === 0 ? 0 : this.parts.ends[part - 1];
  }

  show(parts: readonly number[]): void {
    const shown = this.#shown;
    this.object.visible = parts.length > 0;
    if (parts.length === 0) return;
    // Until something is hidden or moved, the mesh's own indices do.
    const before = shown?.length ?? this.parts.ends.length;
    if (before === parts.length && parts.every((part, at) => part === (shown?.[at] ?? at))) return;
    const { indices } = this.mesh;
    const { geometry } = this.object;
    const index = geometry.index!;
    if (!shown) index.array = indices.slice();
    let count = 0;
    for (const part of parts) {
      for (let at = this.startOf(part); at < this.parts.ends[part]; at++) index.array[count++] = indices[at];
    }
    geometry.setDrawRange(0, count);
    index.clearUpdateRanges();
    index.addUpdateRange(0, count);
    index.needsUpdate = true;
    this.#shown = parts;
  }
}
