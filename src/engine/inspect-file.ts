import { readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import { isRecord } from '../core/schema.ts';
import { readScript } from '../sim/script.ts';
import { checkWorld } from '../world/load-world.ts';
import { kindForFile, layerKinds } from '../world/registries.ts';
import { isWorldFile } from './open-world.ts';

async function inspectYaml(source: ByteSource): Promise<Record<string, unknown>> {
  const document = await readYaml(source);
  if (isRecord(document.data) && Array.isArray(document.data.steps)) {
    await readScript(source);
    return { type: 'script', version: 1, steps: document.data.steps.length };
  }
  const { definition, layers } = await checkWorld(document);
  return {
    type: 'world',
    version: definition.version,
    layers: layers.map(({ id, name }) => ({ id, kind: name })),
    props: definition.props.length,
  };
}

/** Facts about a file of any kind that Propyard reads, as plain JSON data. Its ending says which kind it is. */
export async function inspectFile(source: ByteSource): Promise<Record<string, unknown>> {
  if (isWorldFile(source.name)) return inspectYaml(source);
  const name = kindForFile(source.name, 'worldFiles') ?? kindForFile(source.name, 'otherFiles');
  const kind = name === undefined ? undefined : await layerKinds.get(name).load();
  if (kind?.inspect) return kind.inspect(source);

  const endings = layerKinds.names().flatMap((known) => {
    const { worldFiles = [], otherFiles = [] } = layerKinds.get(known);
    return [...worldFiles, ...otherFiles];
  });
  const problem = `Propyard does not read this kind of file. It reads: ${[...endings, '.yaml', '.json'].join(', ')}.`;
  throw new InputError(problem, { file: source.name });
}
