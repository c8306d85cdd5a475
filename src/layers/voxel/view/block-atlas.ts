import * as THREE from 'three';
import type { Stage } from '../../../render/stage.ts';
import { fitPicture, pictureNamed, picturesOf } from '../pictures/block-pictures.ts';
import { SIDE } from '../pictures/tile.ts';
import { type BlockTable, MOST_TYPES } from '../types/block-table.ts';

/** The pictures are made smaller until they fit in this many bytes, mips apart. */
const MOST_BYTES = 64 << 20;
/** Blocks in a row of the table. Each has two texels: its three pictures and its flags, then its colour and light. */
export const TABLE_ROW = 64;
export const BlockFlag = { varies: 1, liquid: 2, leafy: 4, sways: 8 } as const;

/** What shaders know of the blocks: every picture in one texture array, and a table by id. */
export class BlockAtlas {
  readonly uniforms: Record<'pictures' | 'blockTable', THREE.IUniform<THREE.Texture>>;
  readonly #stage: Stage;
  readonly #table: BlockTable;
  readonly #names: string[];
  readonly #rows = new Float32Array(MOST_TYPES * 8);
  #known = 0;

  constructor(stage: Stage, table: BlockTable) {
    this.#stage = stage;
    this.#table = table;
    // Colours join the table during play, and use the first two.
    this.#names = [...new Set(['plain', 'plain_glass', ...table.blocks.flatMap(picturesOf)])];
    const levels = this.#names.map((name) => pictureNamed(name, table));
    let side = Math.max(SIDE, ...levels.map(({ width }) => width));
    while (side * side * 4 * levels.length > MOST_BYTES) side /= 2;
    const texels = new Uint8Array(side * side * 4 * levels.length);
    for (const [index, level] of levels.entries())
      texels.set((level.width === side ? level : fitPicture(level, side)).data, index * side * side * 4);

    const pictures = Object.assign(new THREE.DataArrayTexture(texels, side, side, levels.length), {
      colorSpace: THREE.SRGBColorSpace,
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      anisotropy: 4,
      needsUpdate: true,
    });
    const rows = new THREE.DataTexture(this.#rows, 2 * TABLE_ROW, MOST_TYPES / TABLE_ROW);
    rows.type = THREE.FloatType;
    this.uniforms = { pictures: { value: stage.own(pictures) }, blockTable: { value: stage.own(rows) } };
    this.update();
  }

  /** Takes in the blocks that the table has gained. */
  update(): void {
    for (const { blocks } = this.#table; this.#known < blocks.length; this.#known++) {
      const block = blocks[this.#known];
      const { varies, shape, look, material, color, light } = block;
      const flags =
        (varies ? BlockFlag.varies : 0) |
        (shape === 'liquid' ? BlockFlag.liquid : 0) |
        (look === 'cutout' && material === 'leaves' ? BlockFlag.leafy : 0) |
        (shape === 'plant' && material === 'grass' ? BlockFlag.sways : 0);
      const pictures = picturesOf(block).map((name) => this.#names.indexOf(name));
      this.#rows.set([...pictures, flags, ...color, light / 15], 8 * block.id);
      this.uniforms.blockTable.value.needsUpdate = true;
    }
  }

  dispose(): void {
    for (const { value } of Object.values(this.uniforms)) this.#stage.free(value);
  }
}
