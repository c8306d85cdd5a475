import type { SolidPart } from '../../../collision/solids.ts';
import { InputError } from '../../../core/errors.ts';
import type { Layer } from '../../../world/layer.ts';
import type { Scatter } from '../../../world/scatter.ts';
import { readGameLump, readStaticProps, STATIC_PROPS_ID, type StaticPropRecord } from '../formats/game-lump.ts';
import type { PhyPiece } from '../formats/phy.ts';
import type { LoadedMap } from '../load-map.ts';
import type { MapContent } from '../map-content.ts';
import { once } from '../models/model-files.ts';
import { modelLibraryOf } from '../models/model-library.ts';
import { boundsOf, hullBox, toPoints } from '../models/model-shapes.ts';
import type { OpenedModel } from '../models/open-model.ts';
import { placeSolids } from '../models/ragdoll.ts';
import { boxPoints, placedBounds, placementOf } from './placement.ts';
import { loadScatter } from './scatters.ts';
import { partsOf, type SolidProp } from './solids.ts';

export interface StaticProps {
  /** Every static prop, its model found or not. */
  readonly records: readonly StaticPropRecord[];
  /** The paths of their models. */
  readonly models: readonly string[];
  /** Those that are solid, for the map's collision. */
  solidify(): SolidPart[];
  /** `lightAt` must not see the props, or each would stand in its own shadow. */
  draw(lightAt: NonNullable<Layer['lightAt']>, content: MapContent): Promise<Scatter[]>;
}

/** As many requests as a browser sends to one server at once. */
const LOADS_AT_ONCE = 6;

async function mapInTurns<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  const queue = items.entries();
  const workThroughQueue = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: LOADS_AT_ONCE }, workThroughQueue));
  return results;
}

async function readRecords({ bsp, runJob }: LoadedMap, content: MapContent): Promise<StaticPropRecord[]> {
  try {
    const { game } = await bsp.readLumps(['game']);
    return readStaticProps(await readGameLump(bsp.source, game, STATIC_PROPS_ID, runJob));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    content.missing.push({ kind: 'model', path: `${bsp.source.name}#static-props`, problem: error.problem });
    return [];
  }
}

/** A model's collision in its own frame. With no `.phy` file, a prop that asks for one is not solid, as in the games. */
function collisionOf({ file, phy, bones, rest }: OpenedModel, solid: StaticPropRecord['solid']) {
  let pieces: PhyPiece[] = [];
  if (solid === 'box') pieces = [{ points: boxPoints(boundsOf(hullBox(file.mdl))), triangles: new Uint16Array(0) }];
  else if (solid === 'hulls' && phy) {
    pieces = placeSolids(phy, bones, rest)
      .flatMap((placed, index) => placed.map((points, piece) => ({ ...phy.solids[index].pieces[piece], points })))
      .filter(({ points }) => points.length > 0);
  }
  if (pieces.length === 0) return undefined;
  const box = boxPoints(boundsOf(pieces.flatMap(({ points }) => toPoints(points))));
  return { pieces, box, material: phy?.solids[0]?.surface || file.mdl.surface };
}

export async function loadStaticProps(map: LoadedMap, content: MapContent): Promise<StaticProps> {
  const records = await readRecords(map, content);
  const models = [...new Set(records.map(({ model }) => model))];
  const library = modelLibraryOf(content);
  const { reader } = library;
  const found = await mapInTurns(
    models,
    async (path) => (await reader.attempt(path, () => library.open(path))) ?? reader.note(path),
  );
  const opened = new Map(models.map((path, index) => [path, found[index]]));
  const present = records.filter(({ model }) => opened.get(model));

  function solidify(): SolidPart[] {
    const collisions = new Map<string, ReturnType<typeof collisionOf>>();
    const props = present.flatMap((record): SolidProp[] => {
      const { model, solid } = record;
      const collision = once(collisions, `${solid} ${model}`, () => collisionOf(opened.get(model)!, solid));
      if (!collision) return [];
      const { place } = placementOf(record);
      return [
        { pieces: collision.pieces, material: collision.material, place, bounds: placedBounds(place, collision.box) },
      ];
    });
    return partsOf(props);
  }

  async function draw(lightAt: NonNullable<Layer['lightAt']>, content: MapContent): Promise<Scatter[]> {
    const groups = new Map<string, { opened: OpenedModel; skin: number; records: StaticPropRecord[] }>();
    for (const record of present) {
      const model = opened.get(record.model)!;
      const skin = model.file.mdl.skins[record.skin] ? record.skin : 0;
      once(groups, `${skin} ${record.model}`, () => ({ opened: model, skin, records: [] })).records.push(record);
    }
    const lightFiles = map.bsp.hasLdr ? ['sp_', 'sp_hdr_'] : ['sp_hdr_', 'sp_'];
    const scatters = await mapInTurns([...groups.values()], (group) =>
      loadScatter({ ...group, content, lightAt, lightFiles }),
    );
    return scatters.filter((scatter) => scatter !== undefined);
  }

  return { records, models, solidify, draw };
}
