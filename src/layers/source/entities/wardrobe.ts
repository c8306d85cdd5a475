import type { Assembly, Model } from '../../../assets/model.ts';
import { slabModel } from '../../../assets/slab-model.ts';
import { Contents } from '../../../collision/contents.ts';
import type { BrushSet } from '../../../collision/solid-data.ts';
import { fromTriple, vec3 } from '../../../core/vec3.ts';
import { brushModelOf, type Entity, hasSpawnFlag, nameOf, numberOf } from '../formats/entities.ts';
import { brushModelMeshes } from '../geometry.ts';
import type { LoadedMap } from '../load-map.ts';
import { type MapContent, withoutTextures } from '../map-content.ts';
import { modelLibraryOf, type SourceModel } from '../models/model-library.ts';
import { isInvisible, tintOf } from '../placements.ts';
import type { Group } from './classes.ts';
import { type Point, toPoint } from './keys.ts';
import { createBrushModel, type Look, NO_MODEL, studioLook } from './looks.ts';

const NO_MODEL_NAME = 'missing model';
const STAND_IN_DOOR = 'stand-in door';
/** The usual door's size, and where its middle is from its hinge. */
const DOOR_SIZE = toPoint([2, -47, 108]);
const DOOR_CENTER = toPoint([0, 23, 0]);
const CRATE_SIZE: Point = [0.5, 0.5, 0.5];
/** A model's origin may be its middle or its foot, so a crate in its place starts between the two. */
const CRATE_CENTER: Point = [0, 0.15, 0];
/** What a breakable's `material` number sounds like. */
const BREAK_MATERIALS = ['glass', 'wood', 'metal', 'flesh', 'concrete', 'tile', 'metal', 'glass', 'rock'];
const Solid = { Not: 0, Hulls: 6 } as const;
const STARTS_PASSABLE = 256;

/** Finds or makes the model of each entity that has one, and keeps them for the layer to hand over. */
export class Wardrobe {
  readonly models: Record<string, Model> = {};
  readonly assemblies: Record<string, Assembly> = {};
  readonly #map: LoadedMap;
  readonly #content: MapContent;
  readonly #loaded = new Map<Entity, SourceModel | undefined>();

  constructor(map: LoadedMap, content: MapContent) {
    this.#map = map;
    this.#content = content;
  }

  async load(entities: readonly Entity[]): Promise<void> {
    const queue = entities.values();
    const work = async () => {
      for (const entity of queue) {
        const path = nameOf(entity, 'model');
        const options = {
          skin: numberOf(entity, 'skin'),
          body: numberOf(entity, 'setbodygroup') || numberOf(entity, 'body'),
        };
        if (path?.endsWith('.mdl')) this.#loaded.set(entity, await modelLibraryOf(this.#content).load(path, options));
      }
    };
    // As many requests as a browser sends to one server at once.
    if (entities.length > 0) await Promise.all(Array.from({ length: 6 }, work));
  }

  /** Undefined for a brush entity that is baked into the map, or that has no brushes. */
  lookOf(entity: Entity, group: Group, name: string, brushes: BrushSet | undefined): Look | undefined {
    if (brushes) return this.#brushLook(entity, group, name, brushes);
    return /prop/.test(entity.classname) && !brushModelOf(entity) ? this.#studioLook(entity, group) : undefined;
  }

  #brushLook(entity: Entity, group: Group, name: string, brushes: BrushSet): Look {
    const { solids, covers } = this.#map.space;
    const texture = solids.materials[brushes.planeMaterials[0]] ?? '';
    const material = group === 'breakable' ? (BREAK_MATERIALS[numberOf(entity, 'material')] ?? texture) : texture;
    // A fade to nothing is kept out of the meshes, as an input may bring the entity back.
    const tint = tintOf(entity);
    const loadMeshes = (isSketch: boolean) =>
      brushModelMeshes(
        this.#map,
        isSketch ? withoutTextures(this.#map, this.#content) : this.#content,
        brushModelOf(entity),
        tint?.[3] ? tint : undefined,
      );
    const { model, look } = createBrushModel(brushes, material, loadMeshes);
    this.models[name] = model;
    return Object.assign(look, { model: name, visible: !isInvisible(entity) && !covers.has(nameOf(entity) ?? '') });
  }

  #studioLook(entity: Entity, group: Group): Look {
    const found = this.#loaded.get(entity);
    if (!found) return this.#standIn(entity, group);
    const { name, model, center, assembly, parts, hasCollision } = found;
    Object.assign(this.models, parts, { [name]: model });
    if (assembly) this.assemblies[name] = assembly;
    if (assembly && group === 'body') return studioLook(entity, name, model);
    const solid = numberOf(entity, 'solid', Solid.Hulls);
    const isPassable =
      group === 'ornament' &&
      (solid === Solid.Not || (solid === Solid.Hulls && !hasCollision) || hasSpawnFlag(entity, STARTS_PASSABLE));
    const look = studioLook(entity, name, model, center);
    return { ...look, visible: !isInvisible(entity), blocks: isPassable ? Contents.Empty : Contents.Solid };
  }

  #standIn(entity: Entity, group: Group): Look {
    const plain = { blocks: Contents.Solid, visible: true };
    if (group === 'body') return { ...plain, model: 'crate', size: CRATE_SIZE, center: CRATE_CENTER };
    if (group === 'door') {
      this.models[STAND_IN_DOOR] ??= slabModel(fromTriple(DOOR_SIZE), 'wood');
      return { ...plain, model: STAND_IN_DOOR, size: DOOR_SIZE, center: DOOR_CENTER };
    }
    this.models[NO_MODEL_NAME] = NO_MODEL;
    return { ...studioLook(entity, NO_MODEL_NAME, NO_MODEL, vec3()), blocks: Contents.Empty, visible: false };
  }
}
