import type { ByteSource, FileSystem } from '../../core/files.ts';
import { readRules } from '../../generate/rules/read-rules.ts';

export async function inspectRules(source: ByteSource, files: FileSystem): Promise<Record<string, unknown>> {
  const { name, definition, types, layers, paint } = await readRules(source, files);
  const { version, generator, view, cell } = definition;
  return {
    type: 'rules',
    version,
    name,
    generator,
    view,
    cell,
    size: 'size' in definition ? definition.size : undefined,
    tiles: types.length,
    paintLayers: layers,
    painted: Object.keys(paint),
  };
}
