import { signModel } from '../../assets/props/sign.ts';
import type { BlocksInput } from '../../layers/blocks/index.ts';
import type { EntityFile } from '../../world/entity-definition.ts';
import { around, box } from './parts.ts';

const [SOUTH, EAST, NORTH, WEST] = [0, 90, 180, 270];

/** Its lines, where its middle is, which way it faces, its scale, and whether it hangs on a wall. */
type Sign = [text: string, at: [number, number, number], yaw: number, scale: number, hangs?: boolean];

// The keys are the default ones.
const SIGNS: Sign[] = [
  ['welcome|wasd - move|space - jump|shift - run|v - fly', [4.4, 3.3, -14.8], SOUTH, 1.3],
  ['physgun|click - grab|e - rotate|q - spawn|z - undo', [-8.2, 4.2, -10.5], SOUTH, 1],
  ['tool gun|2 - next mode|click - weld|arrows - drive', [-11.5, 1.6, -3], EAST, 0.5],
  ['pool|space - swim up', [8.6, 1.7, -23.6], SOUTH, 0.6],
  ['tunnel|c - crouch', [7.4, 1.9, -34.4], WEST, 0.5],
  ['surf|climb and drop|hold a - not w', [23.94, 1.9, -37.75], WEST, 0.65, true],
  ['hill - dungeon - clay', [0, 4.5, -47.5], SOUTH, 1.5, true],
  ['shooting range', [0, 4.5, 15.5], NORTH, 1.5, true],
  ['voxels|4 to 0 - blocks|click - break|right click - place', [-8, 1.8, -56], SOUTH, 0.6],
  ['dungeon|walk in', [5.5, 3.95, -61.16], SOUTH, 1.3, true],
  ['clay|k - clay tool|click - carve|right click - add', [10, 1.8, -58], SOUTH, 0.6],
  ['take a gun|click - fire|r - reload', [-6, 1.9, 23.2], NORTH, 0.7],
];

export const signs = SIGNS.map(([text, at, yaw, scale], n): EntityFile => {
  const model = `sign ${text}`;
  const { x, y, z } = signModel(model)!.size;
  return { type: 'fixture', id: `sign-${n + 1}`, model, at, yaw, size: [x * scale, y * scale, z] };
});

export const signposts: BlocksInput = {
  boxes: SIGNS.flatMap(([, [x, y, z], yaw, , hangs]) => {
    const [dx, dz] = { [SOUTH]: [0, -0.1], [EAST]: [-0.1, 0], [NORTH]: [0, 0.1], [WEST]: [0.1, 0] }[yaw];
    return hangs ? [] : box(around(x + dx, 0.14), [0, y], around(z + dz, 0.14), 'timber');
  }),
};
