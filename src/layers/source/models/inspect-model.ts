import { InputError } from '../../../core/errors.ts';
import { type ByteSource, baseName, type FileSystem, normalizePath } from '../../../core/files.ts';
import { toSourcePoint } from '../../../core/units.ts';
import { toTriple, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { MissingAsset } from '../../../world/layer-assets.ts';
import { type Phy, readPhy } from '../formats/phy.ts';
import type { StripGroup } from '../formats/vtx.ts';
import { hasMeshes, ModelFiles, siblingOf } from './model-files.ts';
import { boundsOf, toPoints } from './model-shapes.ts';

const round = (value: number) => Math.round(value * 1000) / 1000 + 0;

function boundsFacts(points: Vec3[]): number[][] {
  return points.length > 0 ? Object.values(boundsOf(points)).map((corner) => toTriple(corner).map(round)) : [];
}

function phyFacts({ solids, constraints }: Phy) {
  const pieces = solids.flatMap((solid) => solid.pieces);
  const points = pieces.flatMap((piece) => toPoints(piece.points)).map((point) => vec3(...toSourcePoint(point)));
  return {
    solids: solids.length,
    convexPieces: pieces.length,
    mass: round(solids.reduce((sum, { mass }) => sum + mass, 0)),
    surfaceprop: solids[0]?.surface ?? '',
    ragdollConstraints: constraints.length,
    ...(solids.length === 1 && { bounds: boundsFacts(points) }),
  };
}

/** `folder` holds the files beside it. Lengths are in Source's units and on its axes. */
export async function inspectMdl(source: ByteSource, folder: FileSystem): Promise<Record<string, unknown>> {
  const path = normalizePath(baseName(source.name));
  const missing: MissingAsset[] = [];
  const reader = new ModelFiles(
    { ...folder, open: async (name) => (name === path ? source : folder.open(name)) },
    missing,
  );
  const file = await reader.mdl(path);
  if (!file) throw new InputError('There is no such file.', { file: source.name });
  const { mdl } = file;
  const geometry = hasMeshes(mdl) ? await reader.geometry(file) : undefined;
  const phy = await reader.bytes(siblingOf(path, '.phy'));
  const triangles = (groups: StripGroup[] = []) => groups.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  return {
    type: 'model',
    version: mdl.version,
    staticProp: mdl.isStatic,
    bones: mdl.bones.length,
    sequences: mdl.sequences.length,
    sequenceNames: mdl.sequences.map(({ name }) => name),
    animations: mdl.animations.length,
    includeModels: mdl.includes.length,
    bodyParts: mdl.bodyParts.length,
    skins: mdl.skins.length,
    vertices: geometry?.vvd.count ?? 0,
    triangles: triangles(geometry?.groups),
    trianglesDefaultBody: triangles(geometry?.groups.filter(({ model }) => model === 0)),
    vvdFixups: geometry?.vvd.fixups ?? 0,
    textures: mdl.textures,
    textureDirs: mdl.textureFolders,
    vertexBounds: boundsFacts(toPoints(geometry?.vvd.positions ?? [])),
    phy: phy ? phyFacts(readPhy(phy)) : null,
  };
}
