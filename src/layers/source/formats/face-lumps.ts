import { viewOf } from './bytes.ts';
import {
  checkCoordinate,
  checkIndex,
  checkRun,
  countRecords,
  damaged,
  type Lumps,
  readFloats,
  readIndices,
  readRecords,
} from './lump.ts';

export const FACE_BYTES = 56;
export const DISPINFO_BYTES = 176;

export const FACE_LUMPS = ['faces', 'surfedges', 'edges', 'vertices', 'dispinfo', 'dispverts'] as const;

export interface Face {
  plane: number;
  /** Into `Faces.corners`; they run clockwise. */
  firstCorner: number;
  cornerCount: number;
  /** −1 for none. */
  texinfo: number;
  /** −1 for none. */
  displacement: number;
  /** Four light styles, a byte each from the low end; 255 ends the list. */
  styles: number;
  /** Bytes into the lighting lump, or −1. */
  lightOffset: number;
  luxelMinS: number;
  luxelMinT: number;
  luxelsWide: number;
  luxelsHigh: number;
  firstPrimitive: number;
  primitiveCount: number;
}

export const DisplacementFlag = { NoProps: 2, NoPlayers: 4, NoRays: 8 } as const;

export interface Displacement {
  start: readonly [number, number, number];
  firstVertex: number;
  /** Vertices along each side. */
  size: number;
  flags: number;
  contents: number;
}

export const DISPVERT_FLOATS = 5;

export interface Faces {
  count: number;
  /** Read and checked on demand, since collision needs only those under displacements. */
  face(index: number): Face;
  displacementOf(index: number): number;
  /** Per corner of any face, an index into `vertices`. */
  corners: Uint16Array;
  vertices: Float32Array;
  displacements: Displacement[];
  /** `DISPVERT_FLOATS` each: a direction, the distance along it, and alpha. */
  displacementVertices: Float32Array;
}

function readCorners({ surfedges, edges }: Lumps<['surfedges', 'edges']>, vertexCount: number): Uint16Array {
  const edgeCount = countRecords(edges, 4);
  const ends = new Uint16Array(edges.bytes.buffer, 0, edgeCount * 2);
  const signed = new Int32Array(surfedges.bytes.buffer, 0, countRecords(surfedges, 4));
  const corners = new Uint16Array(signed.length);
  for (let at = 0; at < signed.length; at++) {
    // With no branch on the sign, which is a coin toss.
    const sign = signed[at] >> 31;
    const edge = ((signed[at] ^ sign) - sign) >>> 0;
    if (edge >= edgeCount) checkIndex(surfedges, edge, edgeCount, 'edge');
    const vertex = ends[(edge << 1) - sign];
    if (vertex >= vertexCount) checkIndex(edges, vertex, vertexCount, 'vertex');
    corners[at] = vertex;
  }
  return corners;
}

export function readFaces(lumps: Lumps<typeof FACE_LUMPS>, planeCount: number, texinfoCount: number): Faces {
  const { faces, dispinfo } = lumps;
  const vertices = readFloats(lumps.vertices, 3);
  const corners = readCorners(lumps, vertices.length / 3);
  const displacementVertices = readFloats(lumps.dispverts, DISPVERT_FLOATS, 4);
  const displacements = readRecords(dispinfo, DISPINFO_BYTES, (view, at): Displacement => {
    const power = view.getInt32(at + 20, true);
    if (power < 1 || power > 4) throw damaged(dispinfo, `A displacement has power ${power}.`);
    const size = (1 << power) + 1;
    const firstVertex = view.getInt32(at + 12, true);
    checkRun(dispinfo, firstVertex, size * size, displacementVertices.length / DISPVERT_FLOATS, 'vertices');
    const coordinate = (offset: number) => checkCoordinate(dispinfo, view.getFloat32(at + offset, true));
    // Older maps keep a tessellation level here; the top bit says that it holds flags.
    const flags = view.getInt32(at + 24, true);
    return {
      start: [coordinate(0), coordinate(4), coordinate(8)],
      firstVertex,
      size,
      flags: flags < 0 ? flags & 0xff : 0,
      contents: view.getInt32(at + 32, true),
    };
  });

  const view = viewOf(faces.bytes);
  function face(index: number): Face {
    const at = index * FACE_BYTES;
    const read = {
      plane: checkIndex(faces, view.getUint16(at, true), planeCount, 'plane'),
      firstCorner: view.getInt32(at + 4, true),
      cornerCount: view.getInt16(at + 8, true),
      texinfo: view.getInt16(at + 10, true),
      displacement: view.getInt16(at + 12, true),
      styles: view.getInt32(at + 16, true),
      lightOffset: view.getInt32(at + 20, true),
      luxelMinS: view.getInt32(at + 28, true),
      luxelMinT: view.getInt32(at + 32, true),
      luxelsWide: view.getInt32(at + 36, true) + 1,
      luxelsHigh: view.getInt32(at + 40, true) + 1,
      firstPrimitive: view.getUint16(at + 50, true),
      primitiveCount: view.getUint16(at + 48, true) & 0x7fff,
    };
    checkRun(faces, read.firstCorner, read.cornerCount, corners.length, 'edges');
    if (read.texinfo !== -1) checkIndex(faces, read.texinfo, texinfoCount, 'texinfo');
    if (read.displacement !== -1) {
      checkIndex(faces, read.displacement, displacements.length, 'displacement');
      if (read.cornerCount !== 4) throw damaged(faces, `A displacement has ${read.cornerCount} corners.`);
    }
    return read;
  }

  return {
    count: countRecords(faces, FACE_BYTES),
    face,
    displacementOf: (index) => view.getInt16(index * FACE_BYTES + 12, true),
    corners,
    vertices,
    displacements,
    displacementVertices,
  };
}

export const PRIMITIVE_LUMPS = ['primitives', 'primindices'] as const;

/**
 * Gives the compiler's own triangles for a face, clockwise, as numbers of its corners. It makes them where a fan
 * would leave cracks at T-junctions. Undefined where it made none.
 */
export function readPrimitives(
  lumps: Lumps<[...typeof PRIMITIVE_LUMPS, 'faces']>,
): (face: Face) => number[] | undefined {
  const indices = readIndices(lumps.primindices, 0x10000, 'corner');
  const primitives = readRecords(lumps.primitives, 10, (view, at) => {
    const first = view.getUint16(at + 2, true);
    const count = view.getUint16(at + 4, true);
    checkRun(lumps.primitives, first, count, indices.length, 'indices');
    return { first, count, isStrip: view.getUint8(at) === 1, hasOwnVertices: view.getUint16(at + 8, true) > 0 };
  });
  return ({ firstPrimitive, primitiveCount, cornerCount }) => {
    // Only subdivided water has several, strips or vertices of its own, and a fan covers it as well.
    if (primitiveCount !== 1) return undefined;
    const primitive = primitives[checkIndex(lumps.faces, firstPrimitive, primitives.length, 'primitive')];
    const { first, count } = primitive;
    if (primitive.isStrip || primitive.hasOwnVertices || count < 3) return undefined;
    const triangles: number[] = [];
    for (let at = first; at < first + count - (count % 3); at++) {
      triangles.push(checkIndex(lumps.primindices, indices[at], cornerCount, 'corner'));
    }
    return triangles;
  };
}
