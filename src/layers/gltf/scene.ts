import { GLB_LIMITS } from '../../assets/gltf/limits.ts';
import type { Matrix } from '../../assets/gltf/matrix.ts';
import { type OpenGlb, openGlb } from '../../assets/gltf/open-glb.ts';
import { type Placed, placeNodes, placePrimitives } from '../../assets/gltf/scene.ts';
import { InputError } from '../../core/errors.ts';
import { type Role, roleOf } from './roles.ts';

/** docs/gltf.md lists these for users. */
export const LEVEL_LIMITS = {
  megabytes: 512,
  triangles: 3_000_000,
  vertices: 6_000_000,
  objects: GLB_LIMITS.objects,
  materials: 2000,
  textureSide: 2048,
} as const;

/** A level's files, as they go to a worker. */
export interface SceneFiles {
  file: string;
  bytes: Uint8Array;
  resources: Record<string, Uint8Array<ArrayBuffer>>;
}

/** A node that has a role of its own, with all below it that has none. */
export interface Part {
  role: Role;
  node: number;
  matrix: Matrix;
  primitives: Placed[];
}

export interface Scene {
  glb: OpenGlb;
  /** Of every node, in the world. */
  places: Map<number, Matrix>;
  parts: Part[];
}

async function open({ bytes, resources }: SceneFiles): Promise<Scene> {
  const glb = await openGlb(bytes, resources);
  const { nodes } = glb.description;
  const places = placeNodes(glb);
  const partOf = new Map<number, Part>();
  const inherited = new Map<number, Part>();
  // Parents come before their children.
  for (const [node, matrix] of places) {
    const above = inherited.get(node);
    const role = above?.role.kind === 'ignored' ? undefined : roleOf(nodes[node]);
    const part =
      role || !above ? { role: role ?? { kind: 'solid', id: '', keys: {} }, node, matrix, primitives: [] } : above;
    partOf.set(node, part);
    if (part.role.kind !== 'solid') for (const child of nodes[node].children) inherited.set(child, part);
  }
  const primitives = placePrimitives(glb, LEVEL_LIMITS);
  if (primitives.length === 0) throw new InputError('The scene has no triangles.');
  for (const placed of primitives) partOf.get(placed.node)!.primitives.push(placed);
  return { glb, places, parts: [...new Set(partOf.values())].filter(({ role }) => role.kind !== 'ignored') };
}

/** Names the file in any error about it. */
export async function withScene<Result>(
  files: SceneFiles,
  use: (scene: Scene) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await use(await open(files));
  } catch (error) {
    if (!(error instanceof InputError) || error.file) throw error;
    throw new InputError(error.problem, { file: files.file, place: error.place });
  }
}
