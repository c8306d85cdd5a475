import { expect, test } from 'vitest';
import { readStatus } from '../../src/app/status.ts';
import { playBlocks } from '../support/play.ts';

test('the hints follow what is under the crosshair', async () => {
  const { sim, player, aimAt } = await playBlocks(
    {},
    {
      props: [
        { model: 'sofa', at: [0, 0.43, -2] },
        { model: 'sofa', at: [9, 0.43, 0] },
      ],
      entities: [
        { type: 'door', at: [-2, 1, 0], size: [0.1, 2, 1] },
        { type: 'button', at: [0, 1.5, 2] },
      ],
    },
  );
  const seen = [
    [0, 9, -1],
    [0, 0.4, -2],
    [9, 0.4, 0],
    [-2, 1, 0],
    [0, 1.5, 2],
  ].map((point) => {
    aimAt(...point);
    const { grabbable, use } = readStatus({ me: player, simulation: sim });
    return [grabbable, use];
  });
  expect(seen).toEqual([
    [false, undefined],
    [true, 'Sit'],
    [true, undefined],
    [false, 'Open'],
    [false, 'Press'],
  ]);
});
