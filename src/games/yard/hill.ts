import { cos, sin } from '../../core/math.ts';
import type { VoxelInput } from '../../layers/voxel/index.ts';

type Cells = NonNullable<VoxelInput['boxes']>[number];

const HILL = { x: -15, z: -72, radius: 14, height: 12 };

const cells = (block: string, min: Cells['min'], max: Cells['max'] = min): Cells => ({ block, min, max });
const between = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, n) => from + n);

/** Blocks in the column at this place. */
function heightAt(x: number, z: number): number {
  const [dx, dz] = [x - HILL.x, z - HILL.z];
  const away = Math.sqrt(dx * dx + dz * dz) / HILL.radius;
  const lumps = sin(x * 0.45 + 1) * cos(z * 0.38) * away;
  return away >= 1 ? 0 : Math.max(Math.round(HILL.height * Math.min(1.12 * (1 - away), 1) + lumps), 0);
}

/** Each row as runs of one height: stone, under soil, under turf. */
function land(): Cells[] {
  return between(HILL.z - HILL.radius, HILL.z + HILL.radius).flatMap((z) => {
    const row = between(HILL.x - HILL.radius, HILL.x + HILL.radius);
    const starts = row.filter((x) => heightAt(x, z) !== heightAt(x - 1, z));
    return starts.slice(0, -1).flatMap((x, n) => {
      const [last, top] = [starts[n + 1] - 1, heightAt(x, z) - 1];
      return top < 0 ? [] : [{ ...cells('stone', [x, 0, z], [last, top, z]), cover: ['grass', 'dirt'] }];
    });
  });
}

function tree(x: number, z: number, kind = ''): Cells[] {
  const y = heightAt(x, z);
  return [
    cells(`${kind}leaves`, [x - 2, y + 3, z - 1], [x + 2, y + 4, z + 1]),
    cells(`${kind}leaves`, [x - 1, y + 3, z - 2], [x + 1, y + 4, z + 2]),
    cells(`${kind}leaves`, [x - 1, y + 5, z - 1], [x + 1, y + 5, z + 1]),
    cells(`${kind}log`, [x, y, z], [x, y + 3, z]),
  ];
}

const flowers = between(0, 35).flatMap((n) => {
  const [x, z] = [HILL.x - 11 + ((n * 7) % 23), HILL.z - 3 + ((n * 5) % 14)];
  const y = heightAt(x, z);
  return y > 0 && Math.abs(x - HILL.x) > 2
    ? cells(['tall_grass', 'red_flower', 'yellow_flower'][n % 3], [x, y, z])
    : [];
});

const { x, z, height } = HILL;

/** A gallery from the south side to a seam of gems. */
const mine = [
  cells('gem_ore', [x - 3, 0, z - 3], [x + 3, 1, z - 3]),
  cells('gold_ore', [x - 3, 1, z - 1], [x + 3, 2, z]),
  cells('air', [x - 1, 0, z], [x + 1, 2, z + 14]),
  cells('air', [x - 2, 0, z - 2], [x + 2, 3, z + 2]),
  cells('lamp', [x, 4, z]),
  ...[5, 10].flatMap((out) => [
    ...[-2, 2].map((side) => cells('log', [x + side, 0, z + out], [x + side, 2, z + out])),
    cells('planks', [x - 2, 3, z + out], [x + 2, 3, z + out]),
    cells('lamp', [x, 3, z + out]),
  ]),
];

const beacon = [
  cells('stone_brick', [x - 1, height - 1, z - 1], [x + 1, height + 3, z + 1]),
  cells('lamp', [x, height + 4, z]),
  ...[-1, 1].flatMap((dx) => [-1, 1].map((dz) => cells('stone_brick', [x + dx, height + 4, z + dz]))),
  cells('brick_slab', [x - 1, height + 5, z - 1], [x + 1, height + 5, z + 1]),
];

/** It has no offset and no terrain, so blocks built anywhere in the yard join it under their world coordinates. */
export const hill = {
  kind: 'voxel',
  id: 'hill',
  boxes: [...land(), ...flowers, ...tree(-8, -68), ...tree(-23, -69, 'birch_'), ...tree(-9, -78), ...mine, ...beacon],
};
