import { GlbBuilder } from '../../assets/gltf/glb-builder.ts';
import { rgbFromHex } from '../../core/color.ts';
import { type FileSystem, memoryFiles } from '../../core/files.ts';
import { runJobHere } from '../../core/jobs.ts';
import { DEGREE } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { toTriple } from '../../core/vec3.ts';
import type { Level } from '../../generate/level.ts';
import { listEntities } from './entities.ts';
import { dressLevel, gatherScatters } from './look/geometry.ts';
import { LEVEL_MODELS } from './look/models.ts';
import { createSpace, placeOf } from './space.ts';
import { loadTileModels } from './tile-models.ts';

/**
 * A level as a binary glTF scene, in metres, with its textures and ambient occlusion but no baked light. Each marker
 * is an empty node. `files` holds the tiles' models; a tile whose model is missing has its built-in looks.
 */
export async function levelToGlb(given: Level, files: FileSystem = memoryFiles({})): Promise<Uint8Array> {
  const { level, models } = await loadTileModels(given, files, runJobHere);
  const space = createSpace(level);
  const dressed = dressLevel({ level, bakes: false });
  const builder = new GlbBuilder(level.name);
  builder.place(level.name, builder.mesh(level.name, dressed.meshes), [0, 0, 0]);
  for (const { name, meshes, copies } of gatherScatters(space, dressed, models)) {
    const mesh = builder.mesh(name, meshes);
    for (const { position, rotation, scale } of copies)
      builder.place(name, mesh, toTriple(position), rotation, [scale, scale, scale]);
  }
  const looks = new Map<string, ReturnType<GlbBuilder['mesh']>>();
  for (const entity of listEntities(space, 'level')) {
    if (entity.type !== 'door' && entity.type !== 'pickup') continue;
    const { id = '', model: name = '', color = '#ffffff', at } = entity;
    const model = LEVEL_MODELS[name];
    if (!looks.has(name + color))
      looks.set(name + color, builder.mesh(name, model.meshes(), rgbFromHex(Number.parseInt(color.slice(1), 16))));
    const { size = toTriple(model.size), yaw = 0 } = entity.type === 'door' ? entity : {};
    builder.place(id, looks.get(name + color)!, at, quatFromAngles(quat(), yaw * DEGREE), [
      size[0] / model.size.x,
      size[1] / model.size.y,
      size[2] / model.size.z,
    ]);
  }
  for (const marker of level.markers)
    builder.place(marker.kind, null, placeOf(space, marker.x, marker.y)).setExtras({ ...marker });
  return builder.write();
}
