import type { MaterialName } from '../../assets/built-in-materials.ts';
import { Contents } from '../../collision/contents.ts';
import { packBrushes, type SolidData } from '../../collision/solid-data.ts';
import type { Rgb } from '../../core/color.ts';
import { lerp } from '../../core/math.ts';
import { type BlocksOptions, type Corners, type Rise, stepCount } from './schema.ts';

/** The outward unit normal and `d`; inside, `n·p ≤ d`. */
export type Plane = readonly [number, number, number, number];

/** A box, or a box cut in half along a slope. */
export interface Block extends Corners {
  material: MaterialName | 'clip' | 'water' | 'ladder';
  color?: Rgb;
  slope?: Plane;
}

const CONTENTS: Partial<Record<Block['material'], number>> = {
  clip: Contents.BlocksPlayers,
  water: Contents.Water,
  ladder: Contents.Ladder | Contents.BlocksPlayers | Contents.BlocksProps,
};

function sortCorners({ min: a, max: b }: Corners): Corners {
  return {
    min: [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.min(a[2], b[2])],
    max: [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.max(a[2], b[2])],
  };
}

/** The axis along which something rises, and where on it the foot and the top are. */
function runOf({ min, max }: Corners, rises: Rise): { axis: number; foot: number; top: number } {
  const axis = rises[1] === 'x' ? 0 : 2;
  return rises[0] === '+' ? { axis, foot: min[axis], top: max[axis] } : { axis, foot: max[axis], top: min[axis] };
}

function slopeOf(corners: Corners, rises: Rise): Plane {
  const { axis, foot, top } = runOf(corners, rises);
  const height = corners.max[1] - corners.min[1];
  const run = top - foot;
  const length = Math.sqrt(run * run + height * height);
  const across = (-Math.sign(run) * height) / length;
  const up = Math.abs(run) / length;
  return [axis === 0 ? across : 0, up, axis === 2 ? across : 0, across * foot + up * corners.min[1]];
}

/** One column for each step. */
function stepsOf(corners: Corners, rises: Rise, count: number): Corners[] {
  const { axis, foot, top } = runOf(corners, rises);
  const between = (from: number, to: number, step: number) => (step === count ? to : lerp(from, to, step / count));
  return Array.from({ length: count }, (_, step) => {
    const min: [number, number, number] = [...corners.min];
    const max: [number, number, number] = [...corners.max];
    min[axis] = between(foot, top, step);
    max[axis] = between(foot, top, step + 1);
    max[1] = between(min[1], max[1], step + 1);
    return sortCorners({ min, max });
  });
}

export function listBlocks({ boxes, ramps, stairs, water, ladders }: BlocksOptions): Block[] {
  return [
    ...boxes.map((box) => ({ ...box, ...sortCorners(box) })),
    ...ramps.map(({ rises, ...ramp }) => ({ ...ramp, ...sortCorners(ramp), slope: slopeOf(sortCorners(ramp), rises) })),
    ...stairs.flatMap(({ rises, material, color, ...flight }) =>
      stepsOf(sortCorners(flight), rises, stepCount(flight)).map((step) => ({ ...step, material, color })),
    ),
    ...water.map((pool): Block => ({ ...pool, ...sortCorners(pool), material: 'water' })),
    ...ladders.map((ladder): Block => ({ ...ladder, ...sortCorners(ladder), material: 'ladder' })),
  ];
}

export function solidDataOf(blocks: readonly Block[]): SolidData {
  const materials = [...new Set(blocks.map(({ material }) => material))];
  const brushes = blocks.map(({ min, max, slope, material }) => ({
    min,
    max,
    cuts: slope && [slope],
    contents: CONTENTS[material] ?? Contents.Solid,
    material: materials.indexOf(material),
  }));
  return { brushes: packBrushes(brushes), patches: [], materials };
}
