import { fromSourcePoint, SOURCE_UNIT } from '../../../core/units.ts';
import { type Vec3, vec3 } from '../../../core/vec3.ts';
import type { SkyRoom } from '../../../world/layer-geometry.ts';
import { readFog } from '../environment.ts';
import { type Entity, numberOf, tripleOf } from '../formats/entities.ts';
import type { Tree } from '../formats/tree-lumps.ts';
import { leafAt, readVisibleRow } from './visibility.ts';

const USUAL_SCALE = 16;

export interface SkyPlan extends Omit<SkyRoom, 'meshes'> {
  /** 1 for each leaf of the room. */
  leafs: Uint8Array;
}

/** The room around `sky_camera`: its area, or if a spawn shares that, what can be seen from the camera. */
export function findSkyRoom(
  entities: readonly Entity[],
  tree: Tree,
  visibilityLump: Uint8Array,
  spawns: readonly Readonly<Vec3>[],
): SkyPlan | undefined {
  const camera = entities.find(({ classname }) => classname === 'sky_camera');
  if (!camera) return undefined;
  const { leafAreas, leafClusters, leafIsOpen } = tree;
  const origin = fromSourcePoint(vec3(), ...tripleOf(camera, 'origin'));
  const home = leafAt(tree, origin);
  if (!leafIsOpen[home]) return undefined;
  const spawnLeafs = spawns.map(({ x, y, z }) => leafAt(tree, vec3(x, y + SOURCE_UNIT, z)));
  const row = readVisibleRow(visibilityLump, leafClusters[home]);
  const leafs = [
    (leaf: number) => leafAreas[leaf] === leafAreas[home],
    (leaf: number) => !row || (row[leafClusters[leaf] >> 3] & (1 << (leafClusters[leaf] & 7))) !== 0,
  ]
    .map((holds) => leafIsOpen.map((isOpen, leaf) => (isOpen && holds(leaf) ? 1 : 0)))
    .find((room) => !spawnLeafs.some((leaf) => room[leaf]));
  if (!leafs) return undefined;
  const scale = numberOf(camera, 'scale') >= 1 ? numberOf(camera, 'scale') : USUAL_SCALE;
  const fog = readFog(camera);
  return { leafs, origin, scale, fog: fog && { ...fog, start: fog.start / scale, end: fog.end / scale } };
}
