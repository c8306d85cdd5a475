import type { TextureLevel } from '../../../assets/surface.ts';
import { Contents } from '../../../collision/contents.ts';
import { rgbFromHex } from '../../../core/color.ts';
import { InputError } from '../../../core/errors.ts';
import { describeUnknown } from '../../../core/suggest.ts';
import { type BlockType, joinBlockName, splitBlockName } from '../../../world/block-grid.ts';
import { type BlockDefinition, type BlockFile, blockSchema } from './block-definition.ts';
import { BUILT_IN_BLOCKS } from './built-in-blocks.ts';

/** Ids fit 12 bits. */
export const MOST_TYPES = 4096;

export const AIR = 0;
/** Flowing water of level 1 to 7 has that id. */
export const WATER = 8;
/** Water that is fed from above. It fills its cell, but is no source. */
export const FALLING_WATER = 9;

export const isWater = (id: number): boolean => id > AIR && id <= FALLING_WATER;

export interface Block extends BlockType, Pick<BlockDefinition, 'look' | 'texture' | 'varies' | 'light' | 'falls'> {
  /** Its place in the table. Ids of colours depend on the order of first use, so they never leave the process. */
  readonly id: number;
  readonly contents: number;
}

/** The side of the cell where stairs are tall, and their upper box there: least x and z, then greatest. */
const FACINGS = { north: [0, 0, 1, 0.5], east: [0.5, 0, 1, 1], south: [0, 0.5, 1, 1], west: [0, 0, 0.5, 1] };
const LOWER = [0, 0, 0, 1, 0.5, 1];
const UPPER = [0, 0.5, 0, 1, 1, 1];
const COLOR_NAME = /^#[0-9a-f]{6}$/;

const COLOR_FORMS = new Map<string, BlockFile>([
  ['slab', { shape: 'slab' }],
  ['stairs', { shape: 'stairs' }],
  ['glass', { texture: 'plain_glass', look: 'translucent', material: 'glass' }],
  ['lamp', { light: 14 }],
]);

/** Each way that a shape can lie: the words for its name's brackets, and its boxes. */
function variantsOf(shape: BlockDefinition['shape']): [words: string[], boxes: number[][]][] {
  if (shape === 'plant') return [[[], []]];
  if (shape === 'cube') return [[[], [[0, 0, 0, 1, 1, 1]]]];
  return [false, true].flatMap((isTop) => {
    const [half, slab] = isTop ? [['top'], UPPER] : [[], LOWER];
    if (shape === 'slab') return [[half, [slab]]];
    const low = isTop ? 0 : 0.5;
    return Object.entries(FACINGS).map(([facing, [x0, z0, x1, z1]]): [string[], number[][]] => [
      facing === 'north' ? half : [facing, ...half],
      [slab, [x0, low, z0, x1, low + 0.5, z1]],
    ]);
  });
}

/** The blocks of one layer: the built-in ones, the user's, and plain colours as they are first named. */
export class BlockTable {
  readonly blocks: Block[] = [];
  readonly families: string[];
  /** The user's own, by path, once `openPictures` has read them. */
  readonly pictures = new Map<string, TextureLevel>();
  readonly #byName = new Map<string, Block>();

  /** One of `own` with a built-in name takes that one's place. */
  constructor(own: Readonly<Record<string, BlockDefinition>> = {}) {
    const plain = blockSchema.parse({});
    this.#add('air', 'air', { ...plain, look: 'cutout', material: '' }, [], 'none');
    const water = {
      ...(own.water ?? blockSchema.parse({ texture: 'water' })),
      look: 'translucent',
      material: 'water',
      falls: false,
    } as const;
    for (const level of ['[1]', '[2]', '[3]', '[4]', '[5]', '[6]', '[7]', '', '[falling]'])
      this.#add(`water${level}`, 'water', water, [], 'liquid');

    const builtIn = Object.entries(BUILT_IN_BLOCKS).map(([name, block]) => [name, blockSchema.parse(block)] as const);
    const definitions = new Map([...builtIn, ...Object.entries(own)]);
    for (const name of ['air', 'water']) definitions.delete(name);
    for (const [family, definition] of definitions) {
      for (const [words, boxes] of variantsOf(definition.shape)) {
        this.#add(joinBlockName(family, words), family, definition, boxes);
      }
    }
    this.families = [...definitions.keys(), 'water'];
  }

  /** Throws `InputError` if there is no such block. */
  type(written: string): Block {
    const known = this.#byName.get(written);
    if (known) return known;
    const { family, words } = splitBlockName(written);
    const name = joinBlockName(family, words);
    const found = this.#byName.get(name) ?? (COLOR_NAME.test(family) ? this.#addColor(family, words) : undefined);
    if (found) return found;
    const variants = this.blocks.filter((block) => block.family === family).map((block) => block.name);
    throw new InputError(describeUnknown('block', written, variants.length > 0 ? variants : this.families));
  }

  /** The first of `words` may say what it is made into. */
  #addColor(family: string, words: string[]): Block | undefined {
    const form = COLOR_FORMS.get(words[0]);
    const definition = { ...blockSchema.parse(form ?? {}), color: rgbFromHex(Number.parseInt(family.slice(1), 16)) };
    const variant = variantsOf(definition.shape).find(([own]) => own.join() === words.slice(form ? 1 : 0).join());
    return variant && this.#add(joinBlockName(family, words), family, definition, variant[1]);
  }

  #add(
    name: string,
    family: string,
    definition: BlockDefinition,
    boxes: number[][],
    shape: BlockType['shape'] = definition.shape,
  ): Block {
    if (this.blocks.length === MOST_TYPES)
      throw new InputError(`A voxel layer holds at most ${MOST_TYPES} types of block and colours.`);
    const contents = boxes.length > 0 ? Contents.Solid : shape === 'liquid' ? Contents.Water : Contents.Empty;
    const block = {
      ...definition,
      id: this.blocks.length,
      name,
      family,
      shape,
      boxes,
      contents,
      color: definition.color ?? [1, 1, 1],
    };
    this.blocks.push(block as Block);
    this.#byName.set(name, block as Block);
    return block as Block;
  }
}
