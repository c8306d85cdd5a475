import { Contents } from '../../collision/contents.ts';
import { type Brush, packBrushes } from '../../collision/solid-data.ts';
import { createSolids, type Solids } from '../../collision/solids.ts';
import { findDoorways, findLadders, JAMB } from './fittings.ts';
import { SURFACE_NAMES, surfaceOf } from './look/surfaces.ts';
import { type Box, Fill, formOf, mergeBoxes, PILLAR_HALF, placeOf, type Space, visitCells } from './space.ts';

const MATERIALS = [...SURFACE_NAMES, 'clip', 'water', 'ladder'];
const CONTENTS: Record<string, number> = {
  clip: Contents.BlocksPlayers,
  water: Contents.Water,
  ladder: Contents.Ladder,
};
/** Half the thickness of a door's frame, in metres. */
const FRAME = 0.18;

export function createCollision(space: Space): Solids {
  const { level, fills, tiles, height, doorHeight } = space;
  const brushes: Brush[] = [];
  const add = ({ min, max }: Box, name: string, contents: number = CONTENTS[name] ?? Contents.Solid) =>
    brushes.push({ min, max, contents, material: MATERIALS.indexOf(name) });
  const keys = new Map(MATERIALS.map((name, index) => [name, index + 1]));
  const keyOf = (box: number) => {
    const fill = fills[box];
    if (fill >= Fill.Hidden) return keys.get(surfaceOf(space, fill, tiles[box]))!;
    return keys.get(fill === Fill.Clip ? 'clip' : fill === Fill.Water ? 'water' : '') ?? 0;
  };
  for (const box of mergeBoxes(space, keyOf)) add(box, MATERIALS[box.key - 1]);

  for (const { hold, standsFree, deck } of findLadders(space)) {
    add(hold, 'ladder', Contents.Ladder | (standsFree ? Contents.BlocksPlayers : 0));
    if (deck) add(deck, 'wood');
  }
  if (level.view === 'top') {
    const half = level.cell * PILLAR_HALF;
    visitCells(level, (type, column, row, storey) => {
      if (formOf(type) !== 'pillar') return;
      const [x, y, z] = placeOf(space, column, row, storey);
      add({ min: [x - half, y, z - half], max: [x + half, y + height, z + half] }, 'stone');
    });
    for (const { at, across } of findDoorways(space)) {
      for (const side of [-1, 1]) {
        const middle = at.with(across, at[across] + (side * level.cell * (1 - JAMB)) / 2);
        const [dx, dz] = across === 0 ? [(level.cell * JAMB) / 2, FRAME] : [FRAME, (level.cell * JAMB) / 2];
        const [x, y, z] = middle;
        add({ min: [x - dx, y, z - dz], max: [x + dx, y + doorHeight, z + dz] }, 'stone');
      }
    }
  }
  return createSolids({ brushes: packBrushes(brushes), patches: [], materials: MATERIALS });
}
