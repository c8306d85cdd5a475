import { type FileSystem, normalizePath } from '../../core/files.ts';
import type { AssetKind, UsedAsset } from '../../world/layer-assets.ts';
import { type AssetUse, findAssetUses } from './asset-uses.ts';
import type { LoadedMap } from './load-map.ts';
import type { MapContent } from './map-content.ts';
import { materialFiles } from './materials.ts';
import { modelFiles, once } from './models/model-files.ts';
import { modelLibraryOf } from './models/model-library.ts';

/** Every file that a map leads to, through its materials and models, and where each comes from. */
export async function listUsedAssets(map: LoadedMap, content: MapContent): Promise<UsedAsset[]> {
  const users = new Map<string, { kind: AssetKind; usedBy: Set<string> }>();
  const note = (kind: AssetKind, path: string, usedBy: string) =>
    once(users, path, () => ({ kind, usedBy: new Set<string>() })).usedBy.add(usedBy);
  const has = async (files: FileSystem | undefined, path: string) =>
    !path.startsWith('../') && (await files?.open(path)) !== undefined;
  const followed = new Set<string>();
  const isNew = (key: string) => followed.size < followed.add(key).size;
  const materialPath = (name: string) => normalizePath(`materials/${name.replace(/\.vmt$/i, '')}.vmt`);

  async function useMaterial(kind: AssetKind, name: string, usedBy: string): Promise<void> {
    const path = materialPath(name);
    note(kind, path, usedBy);
    if (!isNew(path)) return;
    const { materials, textures } = await materialFiles(name, content.files);
    for (const other of materials) if (other !== path) note('material', other, path);
    for (const texture of textures) note('texture', texture, path);
    // Reading it brings any damage to light.
    await content.materials.material(name);
  }

  async function useModel({ name: path, skin, usedBy }: AssetUse): Promise<void> {
    note('model', path, usedBy);
    if (!isNew(`${skin} ${path}`)) return;
    for (const part of await modelFiles(path, content.files)) if (part !== path) note('model', part, path);
    for (const candidates of (await modelLibraryOf(content).load(path, { skin }))?.materials ?? []) {
      const found = await Promise.all(candidates.map((name) => has(content.files, materialPath(name))));
      if (candidates.length > 0) await useMaterial('material', candidates[Math.max(found.indexOf(true), 0)], path);
    }
  }

  for (const use of await findAssetUses(map)) {
    if (use.kind === 'model') await useModel(use);
    else if (use.kind === 'sound') note('sound', use.name, use.usedBy);
    else await useMaterial(use.kind, use.name, use.usedBy);
  }

  const problems = new Map(
    [...content.missing, ...content.materials.missing()].map(({ path, problem }) => [path, problem]),
  );
  // A loose file that replaces a stock one does no harm: players have the stock one.
  const places = [
    ['packed', content.packed],
    ['stock', map.mounts.stock],
    ['local', map.mounts],
  ] as const;
  const assets: UsedAsset[] = [];
  for (const [path, { kind, usedBy }] of users) {
    const problem = problems.get(path);
    let origin: UsedAsset['origin'] = 'missing';
    for (const [place, files] of places)
      if (origin === 'missing' && !problem && (await has(files, path))) origin = place;
    assets.push({ kind, path, origin, usedBy: [...usedBy], ...(problem && { problem }) });
  }
  return assets;
}
