import { hashCell } from '../../../core/hash.ts';
import { Channel, surveyLand, type Terrain } from './land.ts';
import type { TreeSettings } from './terrain-settings.ts';

/** Each square of this side has at most one tree, and none reaches further from its trunk than its kind's reach. */
const PLOT = 5;
const REACH = 3;
const DRAWN_REACH = 8;
const QUARTER_TURNS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A trunk replaces what is there; leaves take only air. */
export type PlaceBlock = (x: number, y: number, z: number, id: number, isTrunk: boolean) => void;

/** The trunk's height, and the radius of the leaves at each height above the ground. */
function outlineOf(shape: TreeSettings['shape'], size: number): { trunk: number; radii: number[] } {
  if (shape === 'column') return { trunk: 2 + Math.floor(size * 3), radii: [] };
  if (shape === 'round') {
    const trunk = 5 + Math.floor(size * 3);
    const crown = size > 0.55 ? [2.2, 3.2, 3.3, 2.7, 1.6] : [1.6, 2.6, 2.4, 1.5];
    return { trunk, radii: [...new Array(trunk - crown.length + 2).fill(0), ...crown] };
  }
  const trunk = 7 + Math.floor(size * 5);
  const radii = Array.from({ length: trunk + 2 }, (_, y) => {
    const fromTop = trunk + 1 - y;
    return y < 3 ? 0 : Math.min(0.5 + fromTop * 0.36, 3.2) - (fromTop > 1 && fromTop % 2 === 0 ? 0.9 : -0.2);
  });
  return { trunk, radii };
}

/**
 * Grows every tree that reaches into the square from (`minX`, `minZ`). A tree depends on its plot alone, and plots are
 * taken in one order, so neighbouring squares agree on the trees that they share.
 */
export function growTrees(terrain: Terrain, minX: number, minZ: number, side: number, place: PlaceBlock): void {
  const plotOf = (metres: number) => Math.floor(metres / PLOT);
  const densest = Math.max(...terrain.biomes.map(({ trees }) => trees.reduce((sum, { chance }) => sum + chance, 0)));
  const reach = terrain.biomes.some(({ trees }) => trees.some(({ cells }) => cells)) ? DRAWN_REACH : REACH;
  for (let plotZ = plotOf(minZ - reach); plotZ <= plotOf(minZ + side + reach); plotZ++) {
    for (let plotX = plotOf(minX - reach); plotX <= plotOf(minX + side + reach); plotX++) {
      const roll = (use: number) => hashCell(plotX, use, plotZ, terrain.seed + Channel.Trees);
      let luck = roll(0);
      if (luck >= densest) continue;
      const x = plotX * PLOT + Math.floor(roll(1) * (PLOT - 1));
      const z = plotZ * PLOT + Math.floor(roll(2) * (PLOT - 1));
      const { biome, floor } = surveyLand(terrain, x, z);
      const tree = biome?.trees.find(({ chance }) => {
        luck -= chance;
        return luck < 0;
      });
      if (!tree) continue;
      if (tree.cells) {
        const [cosine, sine] = QUARTER_TURNS[Math.floor(roll(3) * 4)];
        for (const isTrunk of [false, true]) {
          const id = terrain.ids[isTrunk ? tree.trunk : tree.leaves];
          for (const [dx, y, dz] of isTrunk ? tree.cells.wood : tree.cells.foliage)
            place(x + dx * cosine - dz * sine, floor + y, z + dx * sine + dz * cosine, id, isTrunk);
        }
        continue;
      }

      const { trunk, radii } = outlineOf(tree.shape, roll(3));
      radii.forEach((radius, y) => {
        for (let dz = -REACH; dz <= REACH && radius > 0; dz++) {
          for (let dx = -REACH; dx <= REACH; dx++) {
            const ragged = radius - 0.45 * hashCell(x + dx, y, z + dz, terrain.seed + Channel.Trees + 1);
            if (dx * dx + dz * dz <= ragged * ragged) place(x + dx, floor + y, z + dz, terrain.ids[tree.leaves], false);
          }
        }
      });
      for (let y = 0; y < trunk; y++) place(x, floor + y, z, terrain.ids[tree.trunk], true);
    }
  }
}
