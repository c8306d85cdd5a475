import { InputError } from '../../core/errors.ts';
import { baseName, type FileSystem } from '../../core/files.ts';
import type { RulesFile } from '../rules/rules-schema.ts';
import { readMapSource } from './map-source.ts';

/** The odds against bare floor. */
const FURNISHINGS = [
  { marker: 'enemy', layer: 'danger', weight: 0.012 },
  { marker: 'loot', layer: 'reward', weight: 0.008 },
];

/** Rules that learn from the map or tileset at `path`, and add enemies and loot if its tiles have none. */
export async function rulesForMap(path: string, files: FileSystem): Promise<RulesFile> {
  const source = await files.open(path);
  if (!source) throw new InputError('There is no such file.', { file: path });
  const { tiles } = await readMapSource(source, { path, files });
  const missing = FURNISHINGS.filter(({ marker }) => !tiles.some(({ keys }) => keys.marker === marker));
  return {
    version: 1,
    generator: 'wfc',
    name: baseName(path)
      .replace(/\.\w+$/, '')
      .slice(0, 100),
    from: path,
    tiles: Object.fromEntries(
      missing.map(({ marker, layer, weight }) => [marker, { like: 'walkable', marker, weight, paint: { [layer]: 1 } }]),
    ),
  };
}
