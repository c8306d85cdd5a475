import { blame, check, type Document, documentOf, parseYaml, readYaml } from '../../core/document.ts';
import { type ByteSource, baseName, type FileSystem, memoryFiles } from '../../core/files.ts';
import { readPng } from '../../core/png.ts';
import type { KeyPath } from '../../core/schema.ts';
import { builtInRules } from '../built-in/index.ts';
import { collapseLayout } from '../layouts/collapse.ts';
import type { LayoutMaker } from '../layouts/layout.ts';
import { checkOpenings, roomsLayout } from '../layouts/rooms.ts';
import { readGraph } from '../layouts/section-graph.ts';
import { sectionsLayout } from '../layouts/sections.ts';
import { modelFromSamples, modelFromSides, plainModel } from '../layouts/tile-model.ts';
import { trackLayout } from '../layouts/track.ts';
import type { LevelArt } from '../level.ts';
import { PAINT_LAYERS, type Paint, paintFromPicture, paintFromRows } from '../paint.ts';
import { readDrawing } from './drawing.ts';
import { type RulesDefinition, type RulesFile, rulesSchema, type TileType } from './rules-schema.ts';
import { favourTerrains, sharePaint } from './terrain-paint.ts';
import type { TileSource } from './tile-sources.ts';
import { findType, findTypes, listTypes } from './tile-types.ts';

/** Rules that have been read and checked, with all that they name. */
export interface LevelRules {
  readonly name: string;
  readonly definition: RulesDefinition;
  readonly types: readonly TileType[];
  /** The layers that can be painted: the usual five, and any that the rules or tiles name. */
  readonly layers: readonly string[];
  /** The paint that the rules bring. */
  readonly paint: Readonly<Record<string, Paint>>;
  readonly art?: LevelArt;
  /** Each type, or the one that it is `like`. */
  readonly baseOf: readonly number[];
  readonly layOut: LayoutMaker;
}

function planLayout(
  document: Document,
  definition: RulesDefinition,
  types: TileType[],
  baseOf: number[],
  source?: TileSource,
): LayoutMaker {
  const at = <Result>(path: KeyPath, action: () => Result) => blame(document, path, action);
  const drawingAt = (path: KeyPath, text: string, spare?: string) => at(path, () => readDrawing(text, types, spare));
  if (definition.generator === 'track') return at(['tiles'], () => trackLayout(definition, types));
  if (definition.generator === 'sections') {
    const drawings = new Map(
      Object.entries(definition.sections).map(([name, { rows }]) => [
        name,
        drawingAt(['sections', name, 'rows'], rows, ' '),
      ]),
    );
    return at(['graph'], () => sectionsLayout(definition, types, readGraph(definition.graph), drawings));
  }
  if (definition.generator === 'rooms') {
    const rooms = Object.entries(definition.rooms).map(([name, room]) => ({
      ...room,
      name,
      drawing: drawingAt(['rooms', name, 'rows'], room.rows, '?'),
    }));
    if (rooms.length === 0) throw document.error(['rooms'], 'Give at least one room.');
    const sizeOf = ({ drawing }: (typeof rooms)[0]) => `${drawing.width} × ${drawing.height}`;
    for (const room of rooms) {
      if (sizeOf(room) !== sizeOf(rooms[0]))
        throw document.error(
          ['rooms', room.name, 'rows'],
          `It is ${sizeOf(room)}, but the first room is ${sizeOf(rooms[0])}.`,
        );
      at(['rooms', room.name, 'open'], () => checkOpenings(room, types));
    }
    return at(['tiles'], () => roomsLayout(definition, types, rooms));
  }

  const { sample, size, border, view } = definition;
  if (sample !== undefined && source) throw document.error(['sample'], 'Give either "sample" or "from".');
  const drawn = sample === undefined ? undefined : drawingAt(['sample'], sample);
  const samples = drawn ? [{ ...drawn, values: drawn.values.map((type) => baseOf[type]) }] : source?.samples;
  if ((size[2] ?? 1) > 1 && (samples || source))
    throw document.error(['size'], 'Only tiles with "sides" can fill several floors.');
  const {
    n = source?.learning?.n ?? 3,
    symmetry = source?.learning?.symmetry ?? (view === 'top' ? 8 : 2),
    periodicInput = source?.learning?.periodicInput ?? false,
  } = definition;
  const model = at([drawn ? 'sample' : 'from'], () => {
    if (source?.rules && n === 1 && !periodicInput) return plainModel(source.rules, types);
    if (samples) return modelFromSamples(samples, types, { n, symmetry, periodicInput });
    return source?.rules ? plainModel(source.rules, types) : modelFromSides(types, (size[2] ?? 1) > 1 ? 6 : 4);
  });
  const places = Object.entries(definition.places).map(([name, { rows, paint }]) => ({
    name,
    paint,
    drawing: drawingAt(['places', name, 'rows'], rows, '?'),
  }));
  const edge = border === undefined ? undefined : at(['border'], () => findTypes(types, border));
  return at(['tiles'], () =>
    collapseLayout({ definition, types, model: favourTerrains(model, types, source), baseOf, border: edge, places }),
  );
}

async function loadRules(document: Document, fileName: string, files: FileSystem): Promise<LevelRules> {
  const definition = check(document, rulesSchema);
  async function open(keys: KeyPath, path: string): Promise<ByteSource> {
    const source = await files.open(path);
    if (!source) throw document.error(keys, `There is no file ${JSON.stringify(path)} beside the rules.`);
    return source;
  }
  let source: TileSource | undefined;
  if (definition.generator === 'wfc' && definition.from !== undefined) {
    const { from: path, subset } = definition;
    const { tileSources } = await import('./tile-sources.ts');
    const reader = blame(document, ['from'], () => tileSources.get(/\.[^.]*$/.exec(path.toLowerCase())?.[0] ?? path));
    source = await reader(await open(['from'], path), { path, files, subset });
  }
  const types = listTypes(document, definition, source).map((type, index) =>
    sharePaint(type, definition, source?.tiles[index]),
  );
  const baseOf = types.map(({ like }, index) => (like === undefined ? index : findType(types, like)));
  definition.pins.forEach(
    ({ tile }, index) => void blame(document, ['pins', index, 'tile'], () => findType(types, tile)),
  );
  const paint = new Map<string, Paint>();
  for (const [layer, { image, rows }] of Object.entries(definition.paint)) {
    if (rows !== undefined)
      paint.set(
        layer,
        blame(document, ['paint', layer, 'rows'], () => paintFromRows(rows)),
      );
    else if (image !== undefined)
      paint.set(layer, paintFromPicture(await readPng(await open(['paint', layer, 'image'], image))));
  }
  const named = [definition.paint, ...types.map((type) => type.paint)].flatMap(Object.keys);
  return {
    name: definition.name ?? baseName(fileName).replace(/(\.rules)?\.\w+$/i, ''),
    definition,
    types,
    layers: [...new Set([...PAINT_LAYERS, ...named])].filter((layer) => layer !== 'progress'),
    paint: Object.fromEntries(paint),
    art: source?.art,
    baseOf,
    layOut: planLayout(document, definition, types, baseOf, source),
  };
}

/**
 * Reads rules: a built-in's name, a YAML file, or the same as data. `files` holds the files that they name.
 * Bad input throws an `InputError` that names the file and the place.
 */
export async function readRules(
  rules: string | ByteSource | RulesFile,
  files: FileSystem = memoryFiles({}),
): Promise<LevelRules> {
  if (typeof rules === 'string') return loadRules(parseYaml(builtInRules.get(rules), rules), rules, files);
  return 'read' in rules
    ? loadRules(await readYaml(rules), rules.name, files)
    : loadRules(documentOf(rules, 'rules'), 'level', files);
}
