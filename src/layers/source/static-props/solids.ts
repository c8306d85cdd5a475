import { type Affine, transformPoints } from '../../../assets/affine.ts';
import { Contents } from '../../../collision/contents.ts';
import { type Brush, packBrushes } from '../../../collision/solid-data.ts';
import { createSolids, type SolidPart } from '../../../collision/solids.ts';
import type { Bounds } from '../../../core/bounds.ts';
import { cross, dot, length, normalize, scale, subtract, toTriple, type Vec3, vec3 } from '../../../core/vec3.ts';
import type { PhyPiece } from '../formats/phy.ts';
import { boundsOf, toPoints } from '../models/model-shapes.ts';

export interface SolidProp {
  /** In the model's frame. A piece with no triangles is the upright box around its placed points. */
  pieces: readonly PhyPiece[];
  place: Affine;
  /** Holds all of it, once placed. */
  bounds: Bounds;
  material: string;
}

/** Above the key of any brush or displacement. */
const FIRST_KEY = 1 << 26;
/** Triangles whose normals agree this well are one face: their corners were stored in 32 bits. */
const SAME_FACE = 1 - 1e-7;
/** Cutting a hull costs the cube of its faces. Past this many only the largest count, which makes it a little fuller. */
const MOST_FACES = 96;
/** Surfaces that stop bodies and let bullets through. */
const SEE_THROUGH = /grate|chainlink/;

function brushOf({ points: local, triangles }: PhyPiece, place: Affine, contents: number): Brush {
  const points = toPoints(transformPoints(place, local));
  const faces: { normal: Vec3; area: number }[] = [];
  const middle = scale(
    vec3(),
    points.reduce((sum, { x, y, z }) => vec3(sum.x + x, sum.y + y, sum.z + z)),
    1 / points.length,
  );
  for (let at = 0; at < triangles.length; at += 3) {
    const a = points[triangles[at]];
    const normal = cross(
      vec3(),
      subtract(vec3(), points[triangles[at + 1]], a),
      subtract(vec3(), points[triangles[at + 2]], a),
    );
    const area = length(normal);
    if (dot(normal, subtract(vec3(), a, middle)) < 0) scale(normal, normal, -1);
    if (area > 1e-10) faces.push({ normal: normalize(normal, normal), area });
  }
  const normals: Vec3[] = [];
  for (const { normal } of faces.sort((a, b) => b.area - a.area)) {
    if (normals.length < MOST_FACES && normals.every((known) => dot(known, normal) < SAME_FACE)) normals.push(normal);
  }
  const { min, max } = boundsOf(points);
  const cuts = normals.map((normal) => {
    return [
      ...toTriple(normal),
      points.reduce((most, point) => Math.max(most, dot(normal, point)), -Infinity),
    ] as const;
  });
  return { min: toTriple(min), max: toTriple(max), cuts, contents, material: 0 };
}

/** A prop's pieces become brushes when something first comes near it. */
export function partsOf(props: readonly SolidProp[]): SolidPart[] {
  let key = FIRST_KEY;
  return props.map(({ pieces, place, bounds, material }) => {
    const contents = SEE_THROUGH.test(material) ? Contents.BlocksPlayers | Contents.BlocksProps : Contents.Solid;
    key += pieces.length;
    return {
      bounds,
      contents,
      firstKey: key - pieces.length,
      make() {
        const brushes = packBrushes(pieces.map((piece) => brushOf(piece, place, contents)));
        return createSolids({ brushes, patches: [], materials: [material] });
      },
    };
  });
}
