import { InputError } from '../../core/errors.ts';
import type { PrimitiveDescription } from './description.ts';
import { GLB_LIMITS } from './limits.ts';
import { IDENTITY, localMatrix, type Matrix, multiplyMatrix } from './matrix.ts';
import { damaged, type OpenGlb, pick } from './open-glb.ts';

export const Mode = { triangles: 4, strip: 5, fan: 6 } as const;

type Limits = Readonly<Record<'triangles' | 'vertices' | 'objects' | 'materials', number>>;

/** One copy of a primitive in the scene. */
export interface Placed {
  primitive: PrimitiveDescription;
  node: number;
  matrix: Matrix;
  /** For a skinned mesh, which follows these and not `matrix`. */
  joints?: Matrix[];
  vertices: number;
  triangles: number;
}

/** The place of each node of the scene that the file shows first. With no scene, that is every node. */
export function placeNodes({ description: { scene = 0, scenes, nodes } }: OpenGlb): Map<number, Matrix> {
  const children = new Set(nodes.flatMap((node) => node.children));
  const roots =
    scenes.length > 0 ? pick(scenes, scene, 'scene').nodes : [...nodes.keys()].filter((n) => !children.has(n));
  const placed = new Map(roots.map((root) => [root, localMatrix(pick(nodes, root, 'node'))]));
  // A map visits what is added to it during the loop.
  for (const [parent, matrix] of placed) {
    for (const child of nodes[parent].children) {
      if (placed.has(child)) throw damaged('it has two parents, or is inside itself', `nodes.${child}`);
      placed.set(child, multiplyMatrix(matrix, localMatrix(pick(nodes, child, 'node'))));
    }
  }
  return placed;
}

function poseSkin({ description, accessors }: OpenGlb, skin: number, places: Map<number, Matrix>): Matrix[] {
  const { joints, inverseBindMatrices } = pick(description.skins, skin, 'skin');
  const binds = inverseBindMatrices === undefined ? undefined : pick(accessors, inverseBindMatrices, 'accessor');
  return joints.map((joint, n) => multiplyMatrix(places.get(joint) ?? IDENTITY, binds?.getElement(n, []) ?? IDENTITY));
}

/** Everything that has triangles. Points and lines are left out. */
export function placePrimitives(glb: OpenGlb, limits: Limits = GLB_LIMITS): Placed[] {
  const { description, accessors } = glb;
  const places = placeNodes(glb);
  const skins = new Map<number, Matrix[]>();
  const placed: Placed[] = [];
  const totals = { triangles: 0, vertices: 0, objects: 0 };
  for (const [node, matrix] of places) {
    const { mesh, skin } = description.nodes[node];
    if (mesh === undefined) continue;
    if (skin !== undefined && !skins.has(skin)) skins.set(skin, poseSkin(glb, skin, places));
    for (const primitive of pick(description.meshes, mesh, 'mesh').primitives) {
      const { attributes, indices, mode } = primitive;
      if (++totals.objects > GLB_LIMITS.objects) throw overLimit('objects');
      if (mode < Mode.triangles || attributes.POSITION === undefined) continue;
      const vertices = pick(accessors, attributes.POSITION, 'accessor').getCount();
      const corners = indices === undefined ? vertices : pick(accessors, indices, 'accessor').getCount();
      if (corners < 3) continue;
      const triangles = mode === Mode.triangles ? Math.floor(corners / 3) : corners - 2;
      totals.triangles += triangles;
      // Primitives may share one long list of vertices, and only those that they use are kept.
      totals.vertices += Math.min(vertices, corners);
      for (const kind of ['triangles', 'vertices'] as const)
        if (totals[kind] > limits[kind]) throw overLimit(kind, limits);
      placed.push({
        primitive,
        node,
        matrix,
        joints: skin === undefined ? undefined : skins.get(skin),
        vertices,
        triangles,
      });
    }
  }
  return placed;
}

export function overLimit(kind: keyof Limits, limits: Limits = GLB_LIMITS): InputError {
  return new InputError(
    `The model has more than the limit of ${limits[kind].toLocaleString('en')} ${kind}. Simplify it first.`,
  );
}
