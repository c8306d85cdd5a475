import { type Affine, transformPoints } from '../../../assets/affine.ts';
import { type BoxTree, buildBoxTree } from '../../../collision/box-tree.ts';
import { gatherItems, type ItemTracer, walkPath } from '../../../collision/box-tree-walk.ts';
import type { Collider } from '../../../collision/collider.ts';
import { Contents } from '../../../collision/contents.ts';
import { isShortSweep, Neighbourhood } from '../../../collision/neighbourhood.ts';
import { type Brush, packBrushes } from '../../../collision/solid-data.ts';
import { createSolids, type Solids } from '../../../collision/solids.ts';
import type { Trace } from '../../../collision/trace.ts';
import { type Bounds, emptyBounds, growBounds, isEmptyBounds } from '../../../core/bounds.ts';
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

/** A map's solids and its static props'. A prop's pieces become brushes when something first comes near it. */
export class SolidsWithProps implements Solids, ItemTracer {
  readonly bounds = emptyBounds();
  readonly #map: Solids;
  readonly #props: readonly SolidProp[];
  readonly #made: (Solids | undefined)[];
  readonly #firstKeys: number[] = [];
  readonly #contents: Uint16Array;
  readonly #tree: BoxTree;
  readonly #near: Neighbourhood;

  constructor(map: Solids, props: readonly SolidProp[]) {
    this.#map = map;
    this.#props = props;
    this.#made = new Array(props.length).fill(undefined);
    const boxes = new Float64Array(props.length * 6);
    let key = FIRST_KEY;
    props.forEach(({ bounds: { min, max }, pieces }, index) => {
      boxes.set([min.x, min.y, min.z, max.x, max.y, max.z], index * 6);
      this.#firstKeys.push(key);
      key += pieces.length;
    });
    for (const { bounds } of [map, ...props]) {
      if (!isEmptyBounds(bounds)) for (const corner of [bounds.min, bounds.max]) growBounds(this.bounds, corner);
    }
    this.#contents = Uint16Array.from(props, ({ material }) =>
      SEE_THROUGH.test(material) ? Contents.BlocksPlayers | Contents.BlocksProps : Contents.Solid,
    );
    this.#tree = buildBoxTree(boxes);
    this.#near = new Neighbourhood(this.#tree, boxes, this.#contents);
  }

  trace(trace: Trace): void {
    this.#map.trace(trace);
    if (isShortSweep(trace)) this.#near.sweep(trace, this);
    else walkPath(this.#tree, trace, this);
  }

  traceItem(trace: Trace, item: number): void {
    if (this.#contents[item] & trace.mask) this.#solids(item).trace(trace);
  }

  contentsAt(point: Readonly<Vec3>, mask = -1): number {
    let contents = this.#map.contentsAt(point, mask);
    if (!(mask & Contents.Solid)) return contents;
    const near = this.#near;
    near.coverPoint(point);
    for (let i = 0; i < near.count; i++) contents |= this.#solids(near.items[i]).contentsAt(point, mask);
    return contents;
  }

  colliders(bounds: Bounds): Collider[] {
    const items = new Int32Array(this.#props.length);
    const found = [...items.subarray(0, gatherItems(items, this.#tree, bounds)).sort()];
    const own = found.flatMap((item) =>
      this.#solids(item)
        .colliders(bounds)
        .map((collider) => ({ ...collider, key: this.#firstKeys[item] + collider.key })),
    );
    return this.#map.colliders(bounds).concat(own);
  }

  #solids(item: number): Solids {
    return this.#made[item] ?? this.#make(item);
  }

  #make(item: number): Solids {
    const { pieces, place, material } = this.#props[item];
    const brushes = packBrushes(pieces.map((piece) => brushOf(piece, place, this.#contents[item])));
    this.#made[item] = createSolids({ brushes, patches: [], materials: [material] });
    return this.#made[item];
  }
}
