import { InputError } from '../../../core/errors.ts';
import type { Triple } from '../../../core/vec3.ts';

export type Dict = Map<string, string>;

export type VoxNode =
  | { type: 'transform'; isHidden: boolean; child: number; layer: number; frame: Dict }
  | { type: 'group'; children: number[] }
  | { type: 'shape'; model: number | undefined };

/** The chunks of a MagicaVoxel file that say where its voxels are and how they look. */
export interface VoxChunks {
  version: number;
  /** Four bytes for each voxel: x, y, z and the colour's index. */
  models: { size: Triple; voxels: Uint8Array }[];
  nodes: Map<number, VoxNode>;
  hiddenLayers: Set<number>;
  /** Four bytes for each colour, from index 1. */
  colors?: Uint8Array;
  /** By the colour's index. */
  materials: Map<number, Dict>;
}

class Cursor {
  at = 0;
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.#bytes.length - this.at;
  }

  bytes(count: number): Uint8Array {
    if (!(count >= 0 && count <= this.left)) throw new InputError('It is cut short or damaged.');
    this.at += count;
    return this.#bytes.subarray(this.at - count, this.at);
  }

  int(): number {
    this.bytes(4);
    return this.#view.getInt32(this.at - 4, true);
  }

  text(length = this.int()): string {
    return new TextDecoder().decode(this.bytes(length));
  }

  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = this.int(); count > 0; count--) items.push(read());
    return items;
  }

  dict(): Dict {
    return new Map(this.list((): [string, string] => [this.text(), this.text()]));
  }
}

/** Of an animation's keyframes, the earliest. */
function firstKey<Key extends { frame: Dict }>(keys: Key[]): Key | undefined {
  return keys.sort((a, b) => Number(a.frame.get('_f') ?? 0) - Number(b.frame.get('_f') ?? 0))[0];
}

function readNode(id: string, body: Cursor): VoxNode {
  const isHidden = body.dict().get('_hidden') === '1';
  if (id === 'nGRP') return { type: 'group', children: body.list(() => body.int()) };
  if (id === 'nSHP')
    return { type: 'shape', model: firstKey(body.list(() => ({ model: body.int(), frame: body.dict() })))?.model };
  const [child, , layer] = [body.int(), body.int(), body.int()];
  return {
    type: 'transform',
    isHidden,
    child,
    layer,
    frame: firstKey(body.list(() => ({ frame: body.dict() })))?.frame ?? new Map(),
  };
}

export function readVoxChunks(bytes: Uint8Array, file: string): VoxChunks {
  const cursor = new Cursor(bytes);
  if (bytes.length < 8 || cursor.text(4) !== 'VOX ') {
    throw new InputError(
      bytes.length === 0
        ? 'This file is empty.'
        : 'This is not a MagicaVoxel file. Slab6 uses the same ending, and is not read.',
      { file },
    );
  }
  const vox: VoxChunks = {
    version: cursor.int(),
    models: [],
    nodes: new Map(),
    hiddenLayers: new Set(),
    materials: new Map(),
  };
  let size: Triple | undefined;
  // The children of MAIN follow it, so chunks can be read as one flat run.
  for (let end = bytes.length; cursor.at < end; ) {
    const place = `byte ${cursor.at}`;
    try {
      const [id, length, children] = [cursor.text(4), cursor.int(), cursor.int()];
      const body = new Cursor(cursor.bytes(length));
      if (id === 'MAIN') end = children > 0 ? cursor.at + children : end;
      else if (id === 'SIZE') size = [body.int(), body.int(), body.int()];
      else if (id === 'XYZI' && !size) throw new InputError('A model has no size.');
      else if (id === 'XYZI' && size) vox.models.push({ size, voxels: body.bytes(body.int() * 4) });
      else if (id === 'RGBA') vox.colors = body.bytes(255 * 4);
      else if (id === 'MATL') vox.materials.set(body.int(), body.dict());
      else if (id === 'nTRN' || id === 'nGRP' || id === 'nSHP') vox.nodes.set(body.int(), readNode(id, body));
      else if (id === 'LAYR') {
        const layer = body.int();
        if (body.dict().get('_hidden') === '1') vox.hiddenLayers.add(layer);
      }
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.problem, { file, place }) : error;
    }
  }
  if (vox.models.length === 0) throw new InputError('It holds no model.', { file });
  return vox;
}
