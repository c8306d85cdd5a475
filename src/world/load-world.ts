import { blame, check, type Document } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import { fromTriple } from '../core/vec3.ts';
import type { LayerContext } from './layer.ts';
import { LayerStack } from './layer-stack.ts';
import { propSize } from './prop-definition.ts';
import { layerKinds, models } from './registries.ts';
import type { PlacedLayer, World } from './world.ts';
import { type WorldDefinition, worldFileSchema } from './world-file.ts';

function refuseRepeatedIds(document: Document, list: string, ids: readonly (string | undefined)[]): void {
  const seen = new Set<string>();
  ids.forEach((id, index) => {
    if (id === undefined) return;
    if (seen.has(id)) throw document.error([list, index, 'id'], `The id "${id}" is used twice. Give each its own.`);
    seen.add(id);
  });
}

/** Checks everything in a world file that can be checked without opening the files it names. */
export async function checkWorld(document: Document) {
  const definition: WorldDefinition = check(document, worldFileSchema);
  refuseRepeatedIds(
    document,
    'props',
    definition.props.map(({ id }) => id),
  );
  definition.props.forEach((prop, index) => {
    const model = blame(document, ['props', index, 'model'], () => models.get(prop.model));
    blame(document, ['props', index, 'size'], () => propSize(model, prop));
  });

  const layers = [];
  for (const [index, { kind: written, id, at, ...rest }] of definition.layers.entries()) {
    const kind = await blame(document, ['layers', index, 'kind'], () => layerKinds.get(written)).load();
    const name = written.toLowerCase();
    const options = check(document, kind.schema, rest, ['layers', index]);
    layers.push({ id: id ?? `${name}-${index}`, name, kind, options, offset: fromTriple(at ?? [0, 0, 0]) });
  }
  refuseRepeatedIds(
    document,
    'layers',
    layers.map(({ id }) => id),
  );
  return { definition, layers };
}

export async function loadWorld(name: string, document: Document, context: LayerContext): Promise<World> {
  const { definition, layers } = await checkWorld(document);
  const placed: PlacedLayer[] = [];
  for (const [index, { id, name: kindName, kind, options, offset }] of layers.entries()) {
    try {
      const layer = await kind.load(options, {
        ...context,
        onProgress: ({ label, fraction }) =>
          context.onProgress({ label, fraction: (index + fraction) / layers.length }),
      });
      placed.push({ id, kind: kindName, offset, layer });
    } catch (error) {
      for (const { layer } of placed) layer.dispose?.();
      throw error instanceof InputError && !error.file ? document.error(['layers', index], error.problem) : error;
    }
  }
  return new LayerStack(name, definition, placed);
}
