import { InputError } from '../../../core/errors.ts';
import { SparseGrid } from '../cells/sparse-grid.ts';
import { type Dict, readVoxChunks, type VoxChunks } from './vox-chunks.ts';
import { MOST_FILE_CELLS, type VoxelFile } from './voxel-file.ts';

const DEEPEST_SCENE = 256;
const MOST_VISITS = 1_000_000;

/** Row `i` of the rotation has `signs[i]` in column `columns[i]`. */
interface Placement {
  columns: number[];
  signs: number[];
  offset: number[];
}

const UNMOVED: Placement = { columns: [0, 1, 2], signs: [1, 1, 1], offset: [0, 0, 0] };

function compose(parent: Placement, frame: Dict): Placement {
  const bits = Number(frame.get('_r') ?? 4);
  const own = [bits & 3, (bits >> 2) & 3, 3 - (bits & 3) - ((bits >> 2) & 3)];
  const shift = (frame.get('_t') ?? '0 0 0').trim().split(/\s+/).map(Number);
  if (own.toSorted().join() !== '0,1,2' || shift.length !== 3 || !shift.every(Number.isFinite)) {
    throw new InputError('An object has a rotation or a place that makes no sense.');
  }
  return {
    columns: parent.columns.map((column) => own[column]),
    signs: parent.columns.map((column, row) => parent.signs[row] * (bits & (16 << column) ? -1 : 1)),
    offset: parent.columns.map((column, row) => parent.signs[row] * shift[column] + parent.offset[row]),
  };
}

function listInstances({
  nodes,
  hiddenLayers,
  models,
}: VoxChunks): { model: VoxChunks['models'][0]; placement: Placement }[] {
  // With no scene, further models are the frames of an animation.
  if (nodes.size === 0) return [{ model: models[0], placement: UNMOVED }];
  const instances: ReturnType<typeof listInstances> = [];
  let visits = 0;
  function visit(id: number, placement: Placement, depth: number): void {
    const node = nodes.get(id);
    if (depth > DEEPEST_SCENE)
      throw new InputError(`Its scene leads round in a circle, or nests more than ${DEEPEST_SCENE} deep.`);
    if (++visits > MOST_VISITS) throw new InputError(`Its scene has more than the limit of ${MOST_VISITS} objects.`);
    if (!node) throw new InputError(`Its scene names node ${id}, which it lacks.`);
    if (node.type === 'group') {
      for (const child of node.children) visit(child, placement, depth + 1);
    } else if (node.type === 'transform') {
      if (!node.isHidden && !hiddenLayers.has(node.layer)) visit(node.child, compose(placement, node.frame), depth + 1);
    } else if (node.model !== undefined) {
      if (!models[node.model]) throw new InputError(`Its scene names model ${node.model}, which it lacks.`);
      instances.push({ model: models[node.model], placement });
    }
  }
  visit(0, UNMOVED, 0);
  return instances;
}

/** The colour at `index` in a file with no palette: a cube of six levels, then ramps of red, green, blue and grey. */
function defaultColor(index: number): number[] {
  const n = index - 1;
  if (n < 215) return [Math.floor(n / 36), Math.floor(n / 6) % 6, n % 6].map((step) => 255 - step * 51);
  const level = [238, 221, 187, 170, 136, 119, 85, 68, 34, 17][(n - 215) % 10];
  const ramp = Math.floor((n - 215) / 10);
  return [0, 1, 2].map((channel) => (ramp === 3 || ramp === channel ? level : 0));
}

function nameOf({ colors, materials }: VoxChunks, index: number): string {
  const rgb = colors ? [...colors.subarray(index * 4 - 4, index * 4 - 1)] : defaultColor(index);
  const material = materials.get(index);
  const has = (...keys: string[]) => keys.some((key) => Number(material?.get(key)) > 0);
  const type = material?.get('_type');
  const finish =
    type === '_emit' && has('_emit', '_weight')
      ? '[lamp]'
      : type === '_glass' && has('_trans', '_alpha', '_weight')
        ? '[glass]'
        : '';
  return `#${rgb.map((part) => part.toString(16).padStart(2, '0')).join('')}${finish}`;
}

/** A MagicaVoxel scene at its first frame. Its cell (x, y, z) becomes our (x, z, −1 − y). */
export function readVox(bytes: Uint8Array, file: string): VoxelFile {
  const vox = readVoxChunks(bytes, file);
  const instances = listInstances(vox);
  if (instances.reduce((sum, { model }) => sum + model.voxels.length / 4, 0) > MOST_FILE_CELLS) {
    throw new InputError(`Its scene has more than the limit of ${MOST_FILE_CELLS} voxels.`);
  }
  const grid = new SparseGrid();
  for (const { model, placement } of instances) {
    const { columns, signs, offset } = placement;
    const { voxels, size } = model;
    // A voxel's middle turns about the model's, which is a corner of a cell.
    const along = (at: number, row: number) =>
      Math.floor(signs[row] * (voxels[at + columns[row]] + 0.5 - (size[columns[row]] >> 1)) + offset[row]);
    for (let at = 0; at < voxels.length; at += 4) {
      if (voxels[at + 3] !== 0) grid.set(along(at, 0), along(at, 2), -1 - along(at, 1), voxels[at + 3]);
    }
  }
  return {
    format: 'vox',
    version: vox.version,
    grid,
    palette: Array.from({ length: 255 }, (_, at) => nameOf(vox, at + 1)),
  };
}
