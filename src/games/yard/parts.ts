import type { Triple } from '../../core/vec3.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import type { WorldFile } from '../../world/world-file.ts';

export type LayerFile = NonNullable<WorldFile['layers']>[number];
export type Box = NonNullable<BlocksInput['boxes']>[number];
export type Ramp = NonNullable<BlocksInput['ramps']>[number];
/** From and to, along one axis. */
export type Span = readonly [number, number];

export function corners(x: Span, y: Span, z: Span): { min: [...Triple]; max: [...Triple] } {
  return { min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]] };
}

export function box(x: Span, y: Span, z: Span, material: Box['material'], color?: string): Box {
  return { ...corners(x, y, z), material, ...(color && { color }) };
}

export function ramp(rises: Ramp['rises'], ...shape: Parameters<typeof box>): Ramp {
  return { ...box(...shape), rises };
}

export function around(middle: number, width: number): Span {
  return [middle - width / 2, middle + width / 2];
}

export function widen([from, to]: Span, margin: number): Span {
  return [from - margin, to + margin];
}

/** Four walls around the outside of a rectangle. */
export function ring(x: Span, y: Span, z: Span, thickness: number, material: Box['material'], color?: string): Box[] {
  return [
    box(widen(x, thickness), y, [z[0] - thickness, z[0]], material, color),
    box(widen(x, thickness), y, [z[1], z[1] + thickness], material, color),
    box([x[0] - thickness, x[0]], y, z, material, color),
    box([x[1], x[1] + thickness], y, z, material, color),
  ];
}

export function joinParts(parts: readonly BlocksInput[]): BlocksInput {
  return {
    boxes: parts.flatMap(({ boxes = [] }) => boxes),
    ramps: parts.flatMap(({ ramps = [] }) => ramps),
    stairs: parts.flatMap(({ stairs = [] }) => stairs),
    water: parts.flatMap(({ water = [] }) => water),
    ladders: parts.flatMap(({ ladders = [] }) => ladders),
  };
}
