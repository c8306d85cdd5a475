import type { Lightmap, Mesh } from '../../assets/surface.ts';
import { createFlatGrid, gridTriangles, placeDisplacement, writeGridNormals } from './displacement.ts';
import { DISPVERT_FLOATS, type Face, type Faces } from './formats/face-lumps.ts';
import { TEXINFO_FLOATS, type Texdata, type Textures } from './formats/texture-lumps.ts';
import { PLANE_FLOATS } from './formats/tree-lumps.ts';
import { type Frame, placePlane, placePoint } from './frame.ts';
import type { Tile } from './lightmap-atlas.ts';

export type Shape = Omit<Mesh, 'material'>;

/** A face in its place. */
export interface Piece {
  face: Face;
  frame: Frame;
  tile: Tile | undefined;
  /** The compiler's triangles, if it made any. */
  triangles: number[] | undefined;
  vertexCount: number;
  indexCount: number;
}

export interface FaceData {
  faces: Faces;
  planes: Float32Array;
  textures: Textures;
}

export function createPiece(faces: Faces, face: Face, frame: Frame, tile?: Tile, triangles?: number[]): Piece {
  const size = face.displacement < 0 ? 0 : faces.displacements[face.displacement].size;
  const vertexCount = size > 0 ? size * size : face.cornerCount;
  const indexCount = size > 0 ? gridTriangles(size).length : (triangles?.length ?? (face.cornerCount - 2) * 3);
  return { face, frame, tile, triangles, vertexCount, indexCount };
}

const LIGHTMAP_AXES = 8;
const _plane = new Float64Array(4);
const _flat = createFlatGrid();

function project(axes: Float32Array, at: number, x: number, y: number, z: number): number {
  // Maps do hold texture axes that are not numbers, on faces too thin to see.
  return axes[at] * x + axes[(at + 1) | 0] * y + axes[(at + 2) | 0] * z + axes[(at + 3) | 0] || 0;
}

const within = (value: number, most: number): number => (value < 0 ? 0 : value > most ? most : value);

function writePolygon(
  shape: Shape,
  first: number,
  firstIndex: number,
  data: FaceData,
  piece: Piece,
  texdata: Texdata,
): void {
  const { positions, normals, uvs, lightmapUvs, lightmap, indices } = shape;
  const { face, frame, tile, triangles } = piece;
  const { corners, vertices } = data.faces;
  const { axes } = data.textures;
  const at = face.texinfo * TEXINFO_FLOATS;
  if (!placePlane(_plane, 0, frame, data.planes, face.plane * PLANE_FLOATS)) _plane.set([0, 1, 0]);
  const { firstCorner, cornerCount, luxelMinS, luxelMinT } = face;
  const lastS = face.luxelsWide - 1;
  const lastT = face.luxelsHigh - 1;
  const { width, height } = texdata;

  for (let corner = 0, vertex = first; corner < cornerCount; corner++, vertex++) {
    const from = corners[firstCorner + corner] * 3;
    const x = vertices[from];
    const y = vertices[from + 1];
    const z = vertices[from + 2];
    const two = vertex << 1;
    const three = Math.imul(vertex, 3);
    placePoint(positions, three, frame, x, y, z);
    normals[three] = _plane[0];
    normals[(three + 1) | 0] = _plane[1];
    normals[(three + 2) | 0] = _plane[2];
    uvs[two] = project(axes, at, x, y, z) / width;
    uvs[two | 1] = project(axes, at + 4, x, y, z) / height;
    if (!tile || !lightmapUvs || !lightmap) continue;
    const s = within(project(axes, at + LIGHTMAP_AXES, x, y, z) - luxelMinS, lastS);
    const t = within(project(axes, at + LIGHTMAP_AXES + 4, x, y, z) - luxelMinT, lastT);
    lightmapUvs[two] = (tile.x + s + 0.5) / lightmap.width;
    lightmapUvs[two | 1] = (tile.y + t + 0.5) / lightmap.height;
  }

  // Source's triangles are clockwise, so the last two corners of each swap.
  for (let index = 0, corner = 1; index < piece.indexCount; index += 3, corner++) {
    indices[firstIndex + index] = first + (triangles ? triangles[index] : 0);
    indices[firstIndex + index + 1] = first + (triangles ? triangles[index + 2] : corner + 1);
    indices[firstIndex + index + 2] = first + (triangles ? triangles[index + 1] : corner);
  }
}

function writeGrid(
  shape: Shape,
  first: number,
  firstIndex: number,
  data: FaceData,
  piece: Piece,
  texdata: Texdata,
): void {
  const { positions, normals, uvs, lightmapUvs, lightmap, indices } = shape;
  const { face, frame, tile } = piece;
  const { axes } = data.textures;
  const at = face.texinfo * TEXINFO_FLOATS;
  const { size, firstVertex } = data.faces.displacements[face.displacement];
  placeDisplacement(positions, first * 3, _flat, data.faces, face, frame);
  writeGridNormals(normals, positions, first * 3, size);

  for (let row = 0, from = 0, vertex = first; row < size; row++) {
    for (let column = 0; column < size; column++, from += 3, vertex++) {
      uvs[vertex * 2] = project(axes, at, _flat[from], _flat[from + 1], _flat[from + 2]) / texdata.width;
      uvs[vertex * 2 + 1] = project(axes, at + 4, _flat[from], _flat[from + 1], _flat[from + 2]) / texdata.height;
      const alpha = data.faces.displacementVertices[(firstVertex + vertex - first) * DISPVERT_FLOATS + 4];
      if (shape.blends) shape.blends[vertex] = within(alpha, 255) + 0.5;
      if (!tile || !lightmapUvs || !lightmap) continue;
      // Its luxels are spread over the grid, whatever the texinfo says.
      lightmapUvs[vertex * 2] = (tile.x + (column * (face.luxelsWide - 1)) / (size - 1) + 0.5) / lightmap.width;
      lightmapUvs[vertex * 2 + 1] = (tile.y + (row * (face.luxelsHigh - 1)) / (size - 1) + 0.5) / lightmap.height;
    }
  }
  const triangles = gridTriangles(size);
  for (let index = 0; index < triangles.length; index++) indices[firstIndex + index] = first + triangles[index];
}

/** Room for the corners of any face; a displacement needs less. */
let _positions: Float32Array | undefined;

/** Where a piece's vertices lie. The next call overwrites them. */
export function placePiece({ faces }: FaceData, { face, frame }: Piece): Float32Array {
  _positions ??= new Float32Array(0x8000 * 3);
  if (face.displacement >= 0) placeDisplacement(_positions, 0, _flat, faces, face, frame);
  for (let corner = 0; face.displacement < 0 && corner < face.cornerCount; corner++) {
    const from = faces.corners[face.firstCorner + corner] * 3;
    placePoint(_positions, corner * 3, frame, faces.vertices[from], faces.vertices[from + 1], faces.vertices[from + 2]);
  }
  return _positions;
}

/** Joins pieces that share a material and a page of the atlas. */
export function meshPieces(data: FaceData, pieces: readonly Piece[], texdata: Texdata, lightmap?: Lightmap): Shape {
  let vertexCount = 0;
  let indexCount = 0;
  let isBumped = false;
  let isBlended = false;
  for (const piece of pieces) {
    vertexCount += piece.vertexCount;
    indexCount += piece.indexCount;
    isBumped ||= piece.tile?.isBumped === true;
    isBlended ||= piece.face.displacement >= 0;
  }
  // One buffer for all, widest first: making and freeing buffers took longer than filling them.
  // The greatest 16-bit index would end a strip, in WebGL.
  const Indices = vertexCount < 0x10000 ? Uint16Array : Uint32Array;
  const indicesAt = vertexCount * (lightmap ? 40 : 32);
  const stepsAt = indicesAt + indexCount * Indices.BYTES_PER_ELEMENT;
  const blendsAt = stepsAt + (isBumped ? vertexCount * 2 : 0);
  const buffer = new ArrayBuffer(blendsAt + (isBlended ? vertexCount : 0));
  const shape: Shape = {
    positions: new Float32Array(buffer, 0, vertexCount * 3),
    normals: new Float32Array(buffer, vertexCount * 12, vertexCount * 3),
    uvs: new Float32Array(buffer, vertexCount * 24, vertexCount * 2),
    lightmapUvs: lightmap && new Float32Array(buffer, vertexCount * 32, vertexCount * 2),
    lightmap,
    lightmapSteps: isBumped ? new Uint16Array(buffer, stepsAt, vertexCount) : undefined,
    blends: isBlended ? new Uint8Array(buffer, blendsAt, vertexCount) : undefined,
    indices: new Indices(buffer, indicesAt, indexCount),
  };
  let first = 0;
  let firstIndex = 0;
  for (const piece of pieces) {
    if (piece.face.displacement < 0) writePolygon(shape, first, firstIndex, data, piece, texdata);
    else writeGrid(shape, first, firstIndex, data, piece, texdata);
    if (piece.tile?.isBumped) shape.lightmapSteps!.fill(piece.face.luxelsWide, first, first + piece.vertexCount);
    first += piece.vertexCount;
    firstIndex += piece.indexCount;
  }
  return shape;
}
