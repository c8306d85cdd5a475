import { InputError } from '../../../core/errors.ts';
import { SparseGrid } from '../cells/sparse-grid.ts';
import { readNbt, type Tag } from './nbt.ts';
import { MOST_FILE_CELLS, type VoxelFile } from './voxel-file.ts';

const EMPTY = /^(minecraft:)?(air|cave_air|void_air|structure_void)(\[|$)/;
const MOST_STATES = 65_535;

/** Gathers the blocks of a file, with one palette for all of its regions. */
class Builder {
  readonly grid = new SparseGrid();
  readonly #values = new Map<string, number>();
  #cells = 0;

  get palette(): string[] {
    return [...this.#values.keys()];
  }

  /** The grid's value for a block state. */
  valueOf(state: string): number {
    if (EMPTY.test(state)) return 0;
    if (!this.#values.has(state)) this.#values.set(state, this.#values.size + 1);
    if (this.#values.size > MOST_STATES)
      throw new InputError(`It has more than the limit of ${MOST_STATES} block states.`);
    return this.#values.get(state)!;
  }

  /** Asks `next` for each cell of a box in turn: X fastest, then Z, then Y. */
  fill([width, height, length]: number[], [minX, minY, minZ]: number[], next: (index: number) => number): void {
    this.#cells += width * height * length;
    if (this.#cells > MOST_FILE_CELLS) throw new InputError(`It has more than the limit of ${MOST_FILE_CELLS} cells.`);
    for (let y = 0, index = 0; y < height && width * length > 0; y++) {
      for (let z = 0; z < length; z++) {
        for (let x = 0; x < width; x++) {
          const value = next(index++);
          if (value !== 0) this.grid.set(minX + x, minY + y, minZ + z, value);
        }
      }
    }
  }
}

const sizeOf = (root: Tag) => ['Width', 'Height', 'Length'].map((key) => root.get(key).int() & 0xffff);

function stateOf(entry: Tag): string {
  const properties = entry
    .get('Properties')
    .entries()
    .map(([key, value]) => `${key}=${value.word()}`);
  return entry.get('Name').text() + (properties.length > 0 ? `[${properties.sort().join()}]` : '');
}

function lookUp(values: readonly (number | undefined)[], index: number, data: Tag): number {
  const value = values[index];
  if (value === undefined) throw data.wrong(`names block ${index}, which the palette lacks`);
  return value;
}

function readSponge(root: Tag, builder: Builder): void {
  const isNested = root.get('Blocks').isCompound;
  const data = isNested ? root.get('Blocks').get('Data') : root.get('BlockData');
  const values: number[] = [];
  for (const [state, index] of (isNested ? root.get('Blocks') : root).get('Palette').entries())
    values[index.int()] = builder.valueOf(state);
  const bytes = data.bytes();
  let at = 0;
  builder.fill(sizeOf(root), [0, 0, 0], () => {
    let index = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      if (at === bytes.length) throw data.wrong('has fewer blocks than the size says');
      byte = bytes[at++];
      index |= (byte & 127) << shift;
    }
    return lookUp(values, index, data);
  });
}

/** A block is named `id:data`, and then by the file's own name for that id if it has one. */
function readLegacy(root: Tag, builder: Builder): void {
  const [ids, variants] = [root.get('Blocks').bytes(), root.get('Data').bytes()];
  const high = root.get('AddBlocks').isThere ? root.get('AddBlocks').bytes() : new Uint8Array(0);
  const names = new Map(
    root
      .get('SchematicaMapping')
      .entries()
      .map(([name, id]) => [id.int(), name]),
  );
  // Schematica puts the even cell's bits in the high half of a byte, and WorldEdit in the low half.
  const evenShift = names.size > 0 ? 4 : 0;
  const values = new Int32Array(4096 * 16).fill(-1);
  builder.fill(sizeOf(root), [0, 0, 0], (index) => {
    if (index >= ids.length) throw root.get('Blocks').wrong('has fewer blocks than the size says');
    const id = ids[index] | ((((high[index >> 1] ?? 0) >> (index & 1 ? 4 - evenShift : evenShift)) & 15) << 8);
    const pair = (id << 4) | (variants[index] & 15);
    if (values[pair] < 0)
      values[pair] = id === 0 ? 0 : builder.valueOf(`${id}:${pair & 15}${names.has(id) ? ` ${names.get(id)}` : ''}`);
    return values[pair];
  });
}

function readLitematic(root: Tag, builder: Builder): void {
  for (const [, region] of root.get('Regions').entries()) {
    const [position, size] = ['Position', 'Size'].map((key) =>
      ['x', 'y', 'z'].map((axis) => region.get(key).get(axis).int()),
    );
    const values = region
      .get('BlockStatePalette')
      .list()
      .map((entry) => builder.valueOf(stateOf(entry)));
    const bits = Math.max(2, 32 - Math.clz32(Math.max(values.length, 1) - 1));
    const data = region.get('BlockStates');
    // The longs are one run of bits from the lowest up, which is how a little-endian machine keeps them.
    const bytes = data.bytes();
    const extent = size.map(Math.abs);
    if (extent[0] * extent[1] * extent[2] * bits > bytes.length * 8)
      throw data.wrong('has fewer blocks than the size says');
    const corner = position.map((at, axis) => (size[axis] < 0 ? at + size[axis] + 1 : at));
    builder.fill(extent, corner, (index) => {
      const at = Math.floor((index * bits) / 8);
      const word = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
      return lookUp(values, (word >> ((index * bits) & 7)) & ((1 << bits) - 1), data);
    });
  }
}

function readStructure(root: Tag, builder: Builder): void {
  const palette = (root.get('palettes').isThere && root.get('palettes').list()[0]) || root.get('palette');
  const values = palette.list().map((entry) => builder.valueOf(stateOf(entry)));
  for (const block of root.get('blocks').list()) {
    const [x, y, z] = block
      .get('pos')
      .list()
      .map((part) => part.int());
    const value = lookUp(values, block.get('state').int(), block);
    if (value !== 0) builder.grid.set(x, y, z, value);
  }
}

/** Any of Minecraft's formats. They are told apart by their keys, since people mix up the endings. */
export async function readSchematic(bytes: Uint8Array): Promise<VoxelFile> {
  const outer = await readNbt(bytes);
  const root = outer.get('Schematic').isCompound ? outer.get('Schematic') : outer;
  const has = (key: string) => root.get(key).isThere;
  const builder = new Builder();
  const finish = (format: VoxelFile['format'], read?: typeof readSponge): VoxelFile => {
    read?.(root, builder);
    const version = has('Version') ? root.get('Version').int() : format === 'sponge' ? 1 : null;
    return { format, version, grid: builder.grid, palette: builder.palette };
  };
  if (has('Regions')) return finish('litematic', readLitematic);
  if (has('size') && has('blocks')) return finish('structure', readStructure);
  if (has('BlockData') || root.get('Blocks').isCompound) return finish('sponge', readSponge);
  if (has('Blocks')) return finish('schematic', readLegacy);
  if (has('Version') && has('Width')) return finish('sponge');
  throw new InputError('This NBT file holds no schematic or structure.');
}
