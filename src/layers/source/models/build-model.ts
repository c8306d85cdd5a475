import type { Assembly, Model } from '../../../assets/model.ts';
import { type Rig, skinningOf, skinVertices } from '../../../assets/rig.ts';
import type { Mesh } from '../../../assets/surface.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { joinModelName, type ModelOptions } from '../../../world/model-name.ts';
import { hitboxesOf } from './hitboxes.ts';
import { listMdl } from './listing.ts';
import { hasMeshes, type ModelFiles } from './model-files.ts';
import { materialNames, meshShapes, usedTextures } from './model-meshes.ts';
import { type Body, bodyOf, FITTED_HULL_POINTS, hullBox, toPoints } from './model-shapes.ts';
import { type OpenedModel, restMeshes } from './open-model.ts';
import { buildRagdoll, isRagdoll, placeSolids, ragdollPose } from './ragdoll.ts';

export interface SourceModel {
  /** Its name in a catalog, with its skin and body. */
  name: string;
  /** In one piece, even if it has a ragdoll. */
  model: Model;
  /** Where the model's centre lies in its entity's frame. */
  center: Vec3;
  sequences: string[];
  /** For each material that it uses, the names that it may have. The first that is found counts. */
  materials: string[][];
  /** Whether its collision comes from a `.phy` file, and is not just fitted around its vertices. */
  hasCollision: boolean;
  /** Its ragdoll, around the entity's origin, and the models of that by name. */
  assembly?: Assembly;
  parts: Record<string, Model>;
}

async function wholeBody(reader: ModelFiles, opened: OpenedModel, options: ModelOptions) {
  const { file, phy, bones, rest } = opened;
  const { mdl } = file;
  const pieces = (phy ? placeSolids(phy, bones, rest).flat() : []).filter(({ length }) => length > 0);
  if (phy && pieces.length > 0) {
    const mass = phy.solids.reduce((sum, solid) => sum + solid.mass, 0);
    return { body: bodyOf(pieces.map(toPoints), phy.solids[0].surface || mdl.surface, mass), hasCollision: true };
  }
  const geometry = hasMeshes(mdl) ? await reader.attempt(file.path, () => reader.geometry(file)) : undefined;
  const skinning = skinningOf(bones, rest);
  const shapes = geometry ? meshShapes(mdl, geometry, options) : [];
  const points = shapes.flatMap((shape) => toPoints(skinVertices(shape, skinning).positions));
  const body = bodyOf([points.length > 0 ? points : hullBox(mdl)], mdl.surface, 0, FITTED_HULL_POINTS);
  return { body, hasCollision: false };
}

/** A model whose looks are read when something first draws it. */
function lazyModel(body: Body, load: () => Promise<Rig | undefined>, isShown = true): Model {
  let rig: Rig | undefined;
  let meshes: Mesh[] | undefined;
  return {
    ...body,
    async prepare() {
      rig = await load();
    },
    rig: () => rig,
    meshes() {
      if (rig && isShown) meshes ??= restMeshes(rig, body.center);
      return meshes ?? [];
    },
  };
}

/** `loadRig` is called once at most, and never rejects. */
export async function buildModel(
  reader: ModelFiles,
  opened: OpenedModel,
  options: ModelOptions,
  loadRig: () => Promise<Rig | undefined>,
): Promise<SourceModel> {
  const { file, phy, bones, rest, sequences } = opened;
  const { body, hasCollision } = await wholeBody(reader, opened, options);
  let loading: Promise<Rig | undefined> | undefined;
  const load = () => (loading ??= loadRig());
  const whole = {
    name: joinModelName(file.path, options),
    model: { ...lazyModel(body, load), skeleton: { bones, rest, hitboxes: hitboxesOf(file.mdl, bones, rest, body) } },
    center: body.center,
    sequences: sequences.map(({ name }) => name),
    materials: usedTextures(file.mdl, options).map((texture) => materialNames(file.mdl, texture)),
    hasCollision,
    parts: {},
  };
  if (options.view || !isRagdoll(phy, bones)) return whole;

  const pose = ragdollPose(phy, bones, rest);
  const { ragdoll, bodies, joints } = buildRagdoll(phy, bones, pose);
  let limp: Promise<Rig | undefined> | undefined;
  const loadLimp = () => (limp ??= load().then((rig) => rig && { ...rig, rest: pose }));
  const names = bodies.map((_, index) => joinModelName(file.path, { ...options, part: index + 1 }));
  // Where parts are drawn one by one, as in a thumbnail, the first shows the whole.
  const parts = bodies.map((part, index) => [
    names[index],
    { ...lazyModel(part, loadLimp, index === 0), limb: { ragdoll, index } },
  ]);
  const listing = listMdl(file.path);
  const assembly = { listing, parts: bodies.map(({ center }, index) => ({ model: names[index], at: center })), joints };
  return { ...whole, assembly, parts: Object.fromEntries(parts) };
}
