import type { Job } from '../../core/jobs.ts';
import { createPiece, meshPieces, type Piece, type Shape } from './face-mesh.ts';
import { FACE_LUMPS, PRIMITIVE_LUMPS, readFaces, readPrimitives } from './formats/face-lumps.ts';
import { checkRun, type Lumps } from './formats/lump.ts';
import { readTextures, SurfaceFlag, TEXTURE_LUMPS, type Texdata } from './formats/texture-lumps.ts';
import { PLANE_FLOATS, readModels, readPlanes } from './formats/tree-lumps.ts';
import { buildAtlas, hasLuxels, type Tile } from './lightmap-atlas.ts';
import { checkMapLimit } from './map-limits.ts';
import type { Placement, Tint } from './placements.ts';

export const SURFACE_LUMPS = [
  'planes',
  'models',
  'lighting',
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
}

export interface SurfaceRequest {
  lumps: Lumps<typeof SURFACE_LUMPS>;
  placements: readonly Placement[];
  darkStyles: ReadonlySet<number>;
  /** The longest side of a page of the atlas. */
  pageSize?: number;
}

interface Batch {
  texdata: Texdata;
  flags: number;
  tint?: Tint;
  pieces: Piece[];
}

export const surfacesJob: Job<SurfaceRequest, Surface[]> = {
  name: 'source/surfaces',
  run({ lumps, placements, darkStyles, pageSize }) {
    const planes = readPlanes(lumps.planes);
    const textures = readTextures(lumps);
    const faces = readFaces(lumps, planes.length / PLANE_FLOATS, textures.flags.length);
    const trianglesOf = readPrimitives(lumps);
    const models = readModels(lumps.models);
    const isLit = lumps.lighting.bytes.length > 0;

    const tiles: Tile[] = [];
    const batchesByTint = new Map<string, Map<number, Batch>>();
    const totals = { faces: 0, vertices: 0, indices: 0 };
    for (const { model, frame, tint } of placements.filter(({ isDrawn }) => isDrawn)) {
      const { firstFace, faceCount } = models[model];
      checkRun(lumps.models, firstFace, faceCount, faces.count, 'faces');
      totals.faces += faceCount;
      checkMapLimit(lumps.models, totals.faces, 'faces');
      const batches = batchesByTint.get(String(tint)) ?? new Map<number, Batch>();
      batchesByTint.set(String(tint), batches);

      for (let index = firstFace; index < firstFace + faceCount; index++) {
        const face = faces.face(index);
        if (face.texinfo < 0 || face.cornerCount < 3) continue;
        const flags = textures.flags[face.texinfo];
        const texdata = textures.texdataOf[face.texinfo];
        const isSky = (flags & SurfaceFlag.Sky) !== 0;
        if (texdata < 0 || (flags & SurfaceFlag.Hidden && !isSky)) continue;

        const isBaked = isLit && !isSky && (flags & SurfaceFlag.NoLight) === 0 && hasLuxels(face);
        const tile = isBaked ? { face, isBumped: (flags & SurfaceFlag.Bumped) !== 0, page: 0, x: 0, y: 0 } : undefined;
        if (tile) tiles.push(tile);
        const piece = createPiece(faces, face, frame, tile, trianglesOf(face));
        totals.vertices += piece.vertexCount;
        totals.indices += piece.indexCount;
        checkMapLimit(lumps.faces, totals.indices / 3, 'triangles');
        const key = texdata * 2 + (isSky ? 1 : 0);
        if (!batches.has(key)) batches.set(key, { texdata: textures.texdata[texdata], flags: 0, tint, pieces: [] });
        const batch = batches.get(key)!;
        batch.flags |= flags;
        batch.pieces.push(piece);
      }
    }
    checkMapLimit(lumps.faces, totals.vertices, 'vertices');

    const pages = buildAtlas(tiles, lumps, darkStyles, pageSize);
    const data = { faces, planes, textures };
    const surfaces: Surface[] = [];
    for (const batches of batchesByTint.values()) {
      for (const { pieces, texdata, flags, tint } of batches.values()) {
        // Page −1 is for faces with no lightmap.
        for (let page = -1; page < pages.length; page++) {
          const onPage = pieces.filter(({ tile }) => (tile ? tile.page : -1) === page);
          if (onPage.length === 0) continue;
          const shape = meshPieces(data, onPage, texdata, page < 0 ? undefined : pages[page]);
          surfaces.push({ shape, texdata, flags, tint });
        }
      }
    }
    return surfaces;
  },
};
