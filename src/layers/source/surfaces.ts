import type { Lightmap } from '../../assets/surface.ts';
import type { Job } from '../../core/jobs.ts';
import { createPiece, type FaceData, meshPieces, type Piece, placePiece, type Shape } from './face-mesh.ts';
import { FACE_LUMPS, PRIMITIVE_LUMPS, readFaces, readPrimitives } from './formats/face-lumps.ts';
import { checkRun, type Lumps } from './formats/lump.ts';
import { readTextures, SurfaceFlag, TEXTURE_LUMPS, type Texdata } from './formats/texture-lumps.ts';
import { PLANE_FLOATS, readModels, readPlanes, type Tree } from './formats/tree-lumps.ts';
import { createFrame } from './frame.ts';
import { buildAtlas, hasLuxels, type Tile } from './lightmap-atlas.ts';
import { checkMapLimit } from './map-limits.ts';
import { type Decal, indexDecals } from './picture/decals.ts';
import { boxOf, findParts, touchesSkyRoom } from './picture/mesh-parts.ts';
import { type Overlay, OverlayMesh, readOverlays } from './picture/overlays.ts';
import type { Placement, Tint } from './placements.ts';

export const SURFACE_LUMPS = [
  'planes',
  'models',
  'lighting',
  'overlays',
  ...TEXTURE_LUMPS,
  ...FACE_LUMPS,
  ...PRIMITIVE_LUMPS,
] as const;

/** The triangles of one material, before that material has been looked for. */
export interface Surface {
  shape: Shape;
  texdata: Texdata;
  /** The `SurfaceFlag` bits of its faces. */
  flags: number;
  tint?: Tint;
  /** Set for a brush model that something else places. The shape is then in that model's own frame. */
  model?: number;
  isInSky?: boolean;
  /** Set for overlays: which goes on top. */
  decal?: number;
}

export interface SurfaceRequest {
  lumps: Lumps<typeof SURFACE_LUMPS>;
  placements: readonly Placement[];
  darkStyles: ReadonlySet<number>;
  /** Without it, nothing can be culled. */
  tree?: Tree;
  /** 1 for each leaf of the sky room. */
  skyLeafs?: Uint8Array;
  decals?: readonly Decal[];
  /** The longest side of a page of the atlas. */
  pageSize?: number;
}

interface Batch extends Omit<Surface, 'shape'> {
  pieces: Piece[];
}

/** A piece of the world with an overlay on it. */
interface Covered {
  overlay: Overlay;
  piece: Piece;
  isInSky: boolean;
}

/** What is drawn where it stands, then each other model once, at the origin. */
function listModels(placements: readonly Placement[], count: number) {
  const fixed = placements.filter(({ isDrawn }) => isDrawn);
  const loose = new Set(Array.from({ length: count }, (_, model) => model));
  for (const { model } of fixed) loose.delete(model);
  for (const { model, isDrawn } of placements) if (!isDrawn) loose.add(model);
  const frame = createFrame([0, 0, 0], [0, 0, 0]);
  return [
    ...fixed.map((placement) => ({ ...placement, isLoose: false })),
    ...[...loose].map((model) => ({ model, frame, tint: undefined, isLoose: true })),
  ];
}

function sortFaces({ lumps, placements, tree, skyLeafs, decals = [] }: SurfaceRequest, data: FaceData) {
  const { faces, textures } = data;
  const trianglesOf = readPrimitives(lumps);
  const models = readModels(lumps.models);
  const isLit = lumps.lighting.bytes.length > 0;
  const decalsOn = decals.length > 0 ? indexDecals(decals, data) : undefined;
  const overlaysOn = new Map<number, Overlay[]>();
  for (const overlay of readOverlays(lumps.overlays, textures)) {
    for (const face of overlay.faces)
      overlaysOn
        .set(face, overlaysOn.get(face) ?? [])
        .get(face)!
        .push(overlay);
  }

  const covered: Covered[] = [];
  const groups = new Map<string, Map<number, Batch>>();
  const totals = { faces: 0, vertices: 0, indices: 0 };
  for (const { model, frame, tint, isLoose } of listModels(placements, models.length)) {
    const { firstFace, faceCount } = models[model];
    checkRun(lumps.models, firstFace, faceCount, faces.count, 'faces');
    totals.faces += faceCount;
    checkMapLimit(lumps.models, totals.faces, 'faces');
    const group = isLoose ? `*${model}` : String(tint);
    const batches = groups.get(group) ?? new Map<number, Batch>();
    groups.set(group, batches);

    for (let index = firstFace; index < firstFace + faceCount; index++) {
      const face = faces.face(index);
      if (face.texinfo < 0 || face.cornerCount < 3) continue;
      const flags = textures.flags[face.texinfo];
      const texdata = textures.texdataOf[face.texinfo];
      const isSky = (flags & SurfaceFlag.Sky) !== 0;
      if (texdata < 0 || (flags & SurfaceFlag.Hidden && !isSky)) continue;

      const isBaked = isLit && !isSky && (flags & SurfaceFlag.NoLight) === 0 && hasLuxels(face);
      const tile = isBaked ? { face, isBumped: (flags & SurfaceFlag.Bumped) !== 0, page: 0, x: 0, y: 0 } : undefined;
      const piece = createPiece(faces, face, frame, tile, trianglesOf(face));
      totals.vertices += piece.vertexCount;
      totals.indices += piece.indexCount;
      checkMapLimit(lumps.faces, totals.indices / 3, 'triangles');
      const isInSky =
        !!tree &&
        !!skyLeafs &&
        !isLoose &&
        touchesSkyRoom(tree, skyLeafs, boxOf(placePiece(data, piece), 0, piece.vertexCount));
      // The room's own walls would only show the sky that is behind it anyway.
      if (isSky && isInSky) continue;
      const key = texdata * 3 + (isSky ? 1 : isInSky ? 2 : 0);
      if (!batches.has(key)) {
        batches.set(key, {
          texdata: textures.texdata[texdata],
          flags: 0,
          tint,
          isInSky,
          model: isLoose ? model : undefined,
          pieces: [],
        });
      }
      const batch = batches.get(key)!;
      batch.flags |= flags;
      batch.pieces.push(piece);
      if (model !== 0 || isSky) continue;
      if (overlaysOn.has(index))
        for (const overlay of overlaysOn.get(index)!) covered.push({ overlay, piece, isInSky });
      if (decalsOn && !(flags & (SurfaceFlag.NoDecals | SurfaceFlag.Water))) {
        for (const overlay of decalsOn(face, index)) covered.push({ overlay, piece, isInSky });
      }
      checkMapLimit(lumps.overlays, covered.length, 'faces');
    }
  }
  checkMapLimit(lumps.faces, totals.vertices, 'vertices');
  return { batches: [...groups.values()].flatMap((batches) => [...batches.values()]), covered };
}

function meshOverlays(
  covered: readonly Covered[],
  data: FaceData,
  pages: readonly Lightmap[],
  { tree, lumps }: SurfaceRequest,
): Surface[] {
  const groups = new Map<string, Covered & { mesh: OverlayMesh }>();
  let triangles = 0;
  for (const { piece } of covered) triangles += piece.indexCount / 3;
  checkMapLimit(lumps.overlays, triangles, 'triangles under overlays');
  for (const { overlay, piece, isInSky } of covered) {
    const key = `${overlay.order} ${piece.tile?.page} ${isInSky} ${overlay.texdata.name}`;
    if (!groups.has(key)) groups.set(key, { overlay, piece, isInSky, mesh: new OverlayMesh() });
    groups
      .get(key)!
      .mesh.add(overlay, meshPieces(data, [piece], overlay.texdata, piece.tile && pages[piece.tile.page]));
  }
  return [...groups.values()]
    .filter(({ mesh }) => mesh.runs.length > 0)
    .map(({ overlay, piece, isInSky, mesh }) => {
      const shape = mesh.finish(piece.tile && pages[piece.tile.page]);
      if (tree) shape.parts = findParts(tree, shape.positions, mesh.runs);
      return { shape, texdata: overlay.texdata, flags: 0, isInSky, decal: overlay.order };
    });
}

export const surfacesJob: Job<SurfaceRequest, Surface[]> = {
  name: 'source/surfaces',
  run(request) {
    const { lumps, darkStyles, tree, pageSize } = request;
    const planes = readPlanes(lumps.planes);
    const textures = readTextures(lumps);
    const data = { faces: readFaces(lumps, planes.length / PLANE_FLOATS, textures.flags.length), planes, textures };
    const { batches, covered } = sortFaces(request, data);
    const tiles: Tile[] = [];
    for (const { pieces } of batches) for (const { tile } of pieces) if (tile) tiles.push(tile);
    const pages = buildAtlas(tiles, lumps, darkStyles, pageSize);

    const surfaces: Surface[] = [];
    for (const { pieces, ...batch } of batches) {
      // Page −1 is for faces with no lightmap.
      for (let page = -1; page < pages.length; page++) {
        const onPage = pieces.filter(({ tile }) => (tile ? tile.page : -1) === page);
        if (onPage.length === 0) continue;
        const shape = meshPieces(data, onPage, batch.texdata, page < 0 ? undefined : pages[page]);
        if (tree && batch.model === undefined) shape.parts = findParts(tree, shape.positions, onPage);
        surfaces.push({ ...batch, shape });
      }
    }
    return surfaces.concat(meshOverlays(covered, data, pages, request));
  },
};
