import type { Model } from '../../assets/model.ts';
import { InputError } from '../../core/errors.ts';
import type { FileSystem } from '../../core/files.ts';
import type { JobRunner } from '../../core/jobs.ts';
import type { Level } from '../../generate/level.ts';
import type { UsedAsset } from '../../world/layer-assets.ts';
import { findSurface } from './look/surfaces.ts';

/** Reads the tiles' models. In the level that this gives, a tile whose model could not be had has its built-in looks. */
export async function loadTileModels(given: Level, files: FileSystem, runJob: JobRunner) {
  const models = new Map<string, Model>();
  const assets = new Map<string, UsedAsset>();
  for (const path of given.art?.missing ?? [])
    assets.set(path, { kind: 'texture', path, origin: 'missing', usedBy: ['a tileset'] });
  for (const { name, model: path, material } of given.types) {
    if (material !== undefined && !findSurface(material))
      assets.set(material, { kind: 'material', path: material, origin: 'missing', usedBy: [`the tile "${name}"`] });
    if (path === undefined) continue;
    if (!assets.has(path)) {
      let problem: string | undefined;
      try {
        const source = await files.open(path);
        if (source) models.set(path, await (await import('../../assets/gltf-model.ts')).readGlbModel(source, runJob));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problem = error.problem;
      }
      assets.set(path, { kind: 'model', path, origin: models.has(path) ? 'packed' : 'missing', usedBy: [], problem });
    }
    assets.get(path)!.usedBy.push(`the tile "${name}"`);
  }
  const byName = new Map(given.types.map((type) => [type.name.toLowerCase(), type]));
  // A tile that is like another, such as floor with an enemy on it, looks like it unless it says otherwise.
  const types = given.types.map((type) => {
    const base = byName.get(type.like?.toLowerCase() ?? '');
    const { model, turn } = type.model === undefined && base ? base : type;
    return { ...type, color: type.color ?? base?.color, model: models.has(model ?? '') ? model : undefined, turn };
  });
  return { level: { ...given, types }, models, assets: [...assets.values()] };
}
