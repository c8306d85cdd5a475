import { playBlocks } from './play.ts';

/** Builds a cart from loose props with the tool gun alone, as a player would, and leaves it standing at (0, −6). */
export async function buildCart() {
  const corners = [
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ];
  const props = [
    { id: 'frame', model: 'plate', size: [1.8, 0.15, 2], mass: 60, at: [0, 0.7, -6], frozen: true },
    { id: 'seat', model: 'seat', at: [0, 1.4, -6] },
    ...corners.map((_, n) => ({ id: `wheel${n}`, model: 'wheel', at: [n * 2 - 3, 0.2, -12] })),
  ];
  const game = await playBlocks({}, { props });
  const { sim } = game;
  const centre = (id) => [sim.prop(id).position.x, sim.prop(id).position.y, sim.prop(id).position.z];
  game.hold('', 60);
  game.run('tool hinge');
  for (const [n, [side, end]] of corners.entries()) {
    game.run(`teleport ${centre(`wheel${n}`)[0]} 0 -10.5`);
    game.click(centre(`wheel${n}`));
    game.run(`teleport ${side * 3} 0 ${end * 0.7 - 6}`);
    game.click([side * 0.9, 0.7, end * 0.7 - 6]);
  }
  game.run('tool weld; teleport 0 0 -3');
  game.click(centre('seat'));
  game.click([0, 0.7, -5]);
  game.run('give physgun');
  game.click([0, 0.7, -5], 'reload');
  game.hold('', 90);
  game.run('teleport 0 0 -4');
  return { ...game, centre };
}
