import { InputError } from '../../core/errors.ts';
import type { Affine } from '../affine.ts';
import { type Clip, LOCAL_SIZE, type PuppetData, ROTATION, SCALE, TRANSLATION } from '../puppet/puppet-data.ts';
import { MOST_BONES } from '../rig.ts';
import type { Mesh } from '../surface.ts';
import { DEFAULT_MATERIAL, type Description, type MaterialDescription } from './description.ts';
import { GLB_LIMITS } from './limits.ts';
import { baseColorOf, createMaterialReader, readTextures } from './materials.ts';
import { IDENTITY, type Matrix, mirrors } from './matrix.ts';
import { mergeMesh } from './merge-mesh.ts';
import { damaged, type OpenGlb, openGlb, pick } from './open-glb.ts';
import { overLimit, type Placed, placeNodes, placePrimitives } from './scene.ts';

/** Every one is posed for each shot that comes near. */
const MOST_NODES = 2048;
/** Numbers in all clips' keys together. Channels may share one long sampler. */
const MOST_KEY_NUMBERS = 16_000_000;
const STILL = 1e-6;
const PARTS = new Map([
  ['translation', TRANSLATION],
  ['rotation', ROTATION],
  ['scale', SCALE],
]);
/** Its own inverse. A mirrored part is stored mirrored, so that its faces point outwards once it is posed. */
const MIRROR: Matrix = IDENTITY.with(0, -1);

const affineOf = (m: Matrix): Affine => Float64Array.from({ length: 12 }, (_, n) => m[(n & 3) * 4 + (n >> 2)]);

/** The quaternion of three square, unit columns, by way of its largest part. */
function turnOf([x, y, z]: number[][]): number[] {
  const choices = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  return choices[choices.reduce((best, choice, n) => (choice[n] > choices[best][best] ? n : best), 0)];
}

function localOf({ matrix, translation, rotation, scale }: Description['nodes'][number]): number[] {
  if (!matrix) return [...(translation ?? [0, 0, 0]), ...(rotation ?? [0, 0, 0, 1]), ...(scale ?? [1, 1, 1])];
  const columns = [0, 4, 8].map((at) => matrix.slice(at, at + 3));
  const sizes = columns.map(([x, y, z]) => Math.sqrt(x * x + y * y + z * z));
  if (mirrors(matrix)) sizes[0] *= -1;
  const turn = turnOf(columns.map((column, axis) => column.map((value) => value / (sizes[axis] || 1))));
  return [...matrix.slice(12, 15), ...turn, ...sizes];
}

function readClips(
  { description, accessors }: OpenGlb,
  order: ReadonlyMap<number, number>,
  rest: Float64Array,
): Clip[] {
  let numbers = 0;
  return description.animations.map(({ name, channels, samplers }, index): Clip => {
    const tracks = channels.flatMap(({ sampler, target }) => {
      const [node, part] = [order.get(target.node ?? -1), PARTS.get(target.path)];
      if (node === undefined || part === undefined) return [];
      const { input, output, interpolation } = pick(samplers, sampler, 'sampler');
      const [keys, source] = [pick(accessors, input, 'accessor'), pick(accessors, output, 'accessor')];
      const [count, size] = [keys.getCount(), part === ROTATION ? 4 : 3];
      // A spline's keys are joined by lines, and its tangents are left out.
      const [stride, middle] = interpolation === 'CUBICSPLINE' ? [3, 1] : [1, 0];
      if (count === 0) return [];
      if (source.getElementSize() !== size || source.getCount() < count * stride)
        throw damaged('it has not one value for each key', `animations.${index}`);
      numbers += count * (size + 1);
      if (numbers > MOST_KEY_NUMBERS)
        throw new InputError(`The clips hold more than the limit of ${MOST_KEY_NUMBERS / 1e6} million numbers.`);
      const times = Float32Array.from({ length: count }, (_, key) => keys.getScalar(key));
      const values = new Float32Array(count * size);
      for (let key = 0; key < count; key++) values.set(source.getElement(key * stride + middle, []), key * size);
      if (!times.every(Number.isFinite) || !values.every(Number.isFinite))
        throw damaged('a key is not a number', `animations.${index}`);
      return [{ node, part, times, values, isStepped: interpolation === 'STEP' }];
    });
    const start = tracks.reduce((least, { times }) => Math.min(least, times[0]), Infinity);
    const end = tracks.reduce((most, { times }) => Math.max(most, times[times.length - 1]), start);
    const span = tracks.length > 0 ? { start, seconds: end - start } : { start: 0, seconds: 0 };
    // Exporters key every bone in every way, and most of those keys only repeat the rest pose.
    const moving = tracks.filter(({ node, part, times, values }) =>
      values.some(
        (value, n) => Math.abs(value - rest[node * LOCAL_SIZE + part + (n % (values.length / times.length))]) > STILL,
      ),
    );
    return { name: name || `${index}`, ...span, tracks: moving };
  });
}

/** Gives out bones as vertices come to need them: rigs have many joints that bend nothing. */
class Bones {
  readonly all: PuppetData['bones'] = [];
  readonly #known = new Map<string, number>();
  readonly #glb: OpenGlb;
  readonly #order: ReadonlyMap<number, number>;

  constructor(glb: OpenGlb, order: ReadonlyMap<number, number>) {
    this.#glb = glb;
    this.#order = order;
  }

  ofNode({ node, matrix }: Placed): number {
    return this.#find(`${node}`, () => ({ node, inverseBind: matrix, isRigid: true }));
  }

  ofJoint(skin: number, joint: number): number {
    return this.#find(`${skin} ${joint}`, () => {
      const { description, accessors } = this.#glb;
      const { joints, inverseBindMatrices: binds } = description.skins[skin];
      const inverseBind = binds === undefined ? IDENTITY : accessors[binds].getElement(joint, []);
      if (inverseBind.length !== 16 || !inverseBind.every(Number.isFinite))
        throw damaged('it has not one matrix for each joint', `skins.${skin}`);
      return { node: pick(joints, joint, 'joint'), inverseBind, isRigid: false };
    });
  }

  #find(key: string, make: () => { node: number; inverseBind: Matrix; isRigid: boolean }): number {
    if (this.#known.has(key)) return this.#known.get(key)!;
    const { node, inverseBind, isRigid } = make();
    if (!this.#order.has(node)) throw damaged('a joint is not in the scene', `nodes.${node}`);
    const bone = { node: this.#order.get(node)!, inverseBind: affineOf(inverseBind), isRigid };
    // Exporters often give each mesh a skin of its own, over the same joints.
    let index = this.all.findIndex(
      (other) => other.node === bone.node && other.inverseBind.every((value, n) => value === bone.inverseBind[n]),
    );
    if (index < 0) index = this.all.push(bone) - 1;
    if (index >= MOST_BONES) throw new InputError(`The model has more than the limit of ${MOST_BONES} moving parts.`);
    this.#known.set(key, index);
    return index;
  }
}

function readMesh(glb: OpenGlb, group: Placed[], material: MaterialDescription, bones: Bones): Omit<Mesh, 'material'> {
  const { description, accessors } = glb;
  const joints: number[] = [];
  const weights: number[] = [];
  const unposed = group.map((placed) => ({
    ...placed,
    joints: undefined,
    matrix: !placed.joints && mirrors(placed.matrix) ? MIRROR : IDENTITY,
  }));
  const mesh = mergeMesh(glb, unposed, baseColorOf(material).use, undefined, (placed, vertex) => {
    const { skin } = description.nodes[placed.node];
    const { JOINTS_0: which, WEIGHTS_0: howMuch } = placed.primitive.attributes;
    const isSkinned = skin !== undefined && which !== undefined && howMuch !== undefined;
    const shares = isSkinned ? accessors[howMuch].getElement(vertex, []).map((share) => Math.max(share, 0)) : [];
    const total = shares.reduce((sum: number, share) => sum + share, 0);
    if (isSkinned && total > 0 && total < Infinity) {
      const named: number[] = accessors[which].getElement(vertex, []);
      joints.push(...named.map((joint, n) => (shares[n] > 0 ? bones.ofJoint(skin, joint) : 0)));
      weights.push(...shares.map((share) => share / total));
    } else {
      joints.push(bones.ofNode(placed), 0, 0, 0);
      weights.push(1, 0, 0, 0);
    }
  });
  const positions = Float32Array.from(mesh.positions);
  return { ...mesh, positions, joints: Uint8Array.from(joints), weights: Float32Array.from(weights) };
}

async function buildPuppet(glb: OpenGlb): Promise<PuppetData> {
  const { nodes: written, materials } = glb.description;
  // Parents come before their children.
  const used = [...placeNodes(glb).keys()];
  if (used.length > MOST_NODES) throw new InputError(`The model has more than the limit of ${MOST_NODES} nodes.`);
  const order = new Map(used.map((node, index) => [node, index]));
  const nodes = used.map((node) => ({ name: written[node].name, parent: -1 }));
  const rest = new Float64Array(used.length * LOCAL_SIZE);
  used.forEach((node, index) => {
    rest.set(localOf(written[node]), index * LOCAL_SIZE);
    for (const child of written[node].children) nodes[order.get(child)!].parent = index;
  });

  const groups = new Map<MaterialDescription, Placed[]>();
  for (const placed of placePrimitives(glb)) {
    const { material: index } = placed.primitive;
    const material = index === undefined ? DEFAULT_MATERIAL : pick(materials, index, 'material');
    if (!groups.has(material)) groups.set(material, []);
    groups.get(material)!.push(placed);
  }
  if (groups.size === 0) throw new InputError('The model has no triangles.');
  if (groups.size > GLB_LIMITS.materials) throw overLimit('materials');
  const uses = [...groups.keys()].map((material) => baseColorOf(material).use);
  const readMaterial = createMaterialReader(await readTextures(glb, uses));
  const bones = new Bones(glb, order);
  const meshes = [...groups].map(([material, group]) => ({
    ...readMesh(glb, group, material, bones),
    material: readMaterial(material),
  }));
  return { nodes, rest, bones: bones.all, clips: readClips(glb, order, rest), meshes };
}

/** Reads a model with its bones and clips. One without a skin moves by whole nodes. */
export async function readPuppet(file: string, bytes: Uint8Array): Promise<PuppetData> {
  try {
    return await buildPuppet(await openGlb(bytes));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file, place: error.place }) : error;
  }
}
