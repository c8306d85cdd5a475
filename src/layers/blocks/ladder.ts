import type { MeshBuilder } from '../../assets/mesh-builder.ts';
import { PALETTE } from '../../assets/palette.ts';
import { addBox } from '../../assets/shapes.ts';
import { rgbFromHex } from '../../core/color.ts';
import type { Triple } from '../../core/vec3.ts';
import type { Block } from './blocks.ts';

const RUNG_SPACING = 0.3;
const RAIL = 0.06;
const RUNG = 0.035;

/** Two rails and their rungs, across the wider side of the block. */
export function addLadder(builder: MeshBuilder, { min, max, color }: Block): void {
  const [wide, thin] = max[0] - min[0] >= max[2] - min[2] ? [0, 2] : [2, 0];
  const turned = (across: number, y: number, out: number): Triple => (wide === 0 ? [across, y, out] : [out, y, across]);
  const [width, height, depth] = [max[wide] - min[wide], max[1] - min[1], max[thin] - min[thin]];
  const middle = min[thin] + depth / 2;
  const rail = Math.min(RAIL, width / 4);
  builder.color = color ?? rgbFromHex(PALETTE.yellow);
  for (const across of [min[wide] + rail / 2, max[wide] - rail / 2]) {
    addBox(builder.place(turned(across, min[1] + height / 2, middle)), turned(rail, height, Math.min(depth, 2 * RAIL)));
  }
  const rungs = Math.max(1, Math.round(height / RUNG_SPACING));
  for (let rung = 0; rung < rungs; rung++) {
    builder.place(turned(min[wide] + width / 2, min[1] + ((rung + 0.5) * height) / rungs, middle));
    addBox(builder, turned(width - 2 * rail, Math.min(RUNG, height), Math.min(RUNG, depth)));
  }
}
