import { mergeMesh } from '../../assets/gltf/merge-mesh.ts';
import { findSurfaceKind } from '../../assets/sounds/surface-kinds.ts';
import { Contents } from '../../collision/contents.ts';
import { type Brush, packBrushes, type SolidData, type TrianglePatch } from '../../collision/solid-data.ts';
import { memberOf } from '../../core/schema.ts';
import { toTriple } from '../../core/vec3.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import type { Environment } from '../../world/environment.ts';
import type { Spawn } from '../../world/layer.ts';
import type { PropFile } from '../../world/prop-definition.ts';
import { readLights } from './lights.ts';
import type { Role } from './roles.ts';
import type { Scene } from './scene.ts';
import { boundsOf, boundsOfEmpty, originOf, yawOf } from './shapes.ts';
import { bodyOf, entityOf, type ModelBody, movingOf, propOf } from './things.ts';

/** All that play needs of a level. No picture is decoded for it. */
export interface Space {
  solids: SolidData;
  spawns: Spawn[];
  props: PropFile[];
  entities: EntityFile[];
  /** By `Moving.key`. */
  models: Record<string, ModelBody>;
  sun: Environment['sun'];
}

const TRIANGLES: Partial<Record<Role['kind'], number>> = {
  solid: Contents.Solid,
  unseen: Contents.Solid,
  clip: Contents.BlocksPlayers,
};
const VOLUMES: Partial<Record<Role['kind'], number>> = {
  water: Contents.Water,
  ladder: Contents.Ladder | Contents.BlocksPlayers,
};
/** Metres of water under a surface that is modelled as a flat sheet, and the least thickness of a ladder. */
const [SHEET_DEPTH, THINNEST] = [4, 0.05];

export const modelName = (layerId: string, key: string) => `${layerId}:${key}`.toLowerCase();

export function readSpace(scene: Scene, layerId: string): Space {
  const { glb } = scene;
  const brushes: Brush[] = [];
  const patches: TrianglePatch[] = [];
  const materials = new Map([
    ['water', 0],
    ['metal', 1],
  ]);
  const space = { spawns: [], props: [], entities: [], models: {} } as Pick<
    Space,
    'spawns' | 'props' | 'entities' | 'models'
  >;
  const copies = new Map<string, number>();
  const freeId = (id: string) => {
    copies.set(id, (copies.get(id) ?? 0) + 1);
    return copies.get(id) === 1 ? id : `${id}#${copies.get(id)}`;
  };

  for (const part of scene.parts) {
    const { role, matrix, primitives } = part;
    const [surface, volume] = [TRIANGLES[role.kind], VOLUMES[role.kind]];
    if (surface !== undefined) {
      for (const placed of primitives) {
        const { positions, indices } = mergeMesh(glb, [placed], undefined);
        const kind = findSurfaceKind(glb.description.materials[placed.primitive.material ?? -1]?.name ?? '') ?? 'stone';
        if (!materials.has(kind)) materials.set(kind, materials.size);
        patches.push({
          positions: Float32Array.from(positions),
          indices: indices as Uint32Array,
          contents: surface,
          material: materials.get(kind)!,
        });
      }
    } else if (volume !== undefined) {
      const { min, max } =
        primitives.length > 0 ? boundsOf([mergeMesh(glb, primitives, undefined)]) : boundsOfEmpty(matrix);
      if (role.kind === 'water' && max.y - min.y < THINNEST) min.y = max.y - SHEET_DEPTH;
      for (const axis of ['x', 'z'] as const) max[axis] = Math.max(max[axis], min[axis] + THINNEST);
      brushes.push({
        min: toTriple(min),
        max: toTriple(max),
        contents: volume,
        material: role.kind === 'water' ? 0 : 1,
      });
    } else if (role.kind === 'spawn') {
      const team = memberOf(role.keys, 'team');
      space.spawns.push({ position: originOf(matrix), yaw: yawOf(matrix), ...(typeof team === 'string' && { team }) });
    } else if (role.kind !== 'scenery') {
      const moving = movingOf(scene, part);
      const model = modelName(layerId, moving?.key ?? '');
      if (moving) space.models[moving.key] ??= bodyOf(scene, moving);
      if (role.kind === 'prop') space.props.push(propOf(part, freeId(role.id), moving, model));
      else space.entities.push(entityOf(scene, part, freeId(role.id), moving, model));
    }
  }
  return {
    ...space,
    solids: { brushes: packBrushes(brushes), patches, materials: [...materials.keys()] },
    sun: readLights(scene).sun,
  };
}
