import { expect, test } from 'vitest';
import { Button } from '../../src/sim/command.ts';
import { changed, extentOf, pixelsIn } from './pictures.ts';
import { blocks, floor, remoteGame } from './remote.ts';

const { page, open, step, draw } = await remoteGame();

const GUN = { viewmodel: true };
const FIRE = { buttons: Button.fire };
const reddish = (picture) => pixelsIn(picture).filter(({ rgb: [red, green] }) => red > 90 && red > 2 * green);

test('weapons, shots, team colours and deaths are drawn', async () => {
  const wall = { min: [-9, 0, -3], max: [9, 9, -2.5], material: 'plaster' };
  await open(blocks(floor(), wall), { settings: { noSky: true, fog: false, quality: 'low' } });
  await step(50, { run: ['give rifle'] });
  const [bare, held] = [await draw(), await draw(GUN)];
  expect(changed(bare, held).length).toBeGreaterThan(500);

  await step(1, FIRE);
  expect(changed(bare, await draw(), undefined, 40).length, 'the flash').toBeGreaterThan(50);
  await step(90);
  const hole = changed(bare, await draw(), undefined, 40);
  expect(hole.length).toBeGreaterThan(0);
  expect(extentOf(hole).width).toBeLessThan(8);
  await step(40, { buttons: Button.reload });
  expect(changed(held, await draw(GUN)).length, 'the reload').toBeGreaterThan(500);

  const player = await page.evaluate('subject.game.sim.addPlayer()');
  await step(25, { player, run: ['team red; give shotgun'], buttons: Button.forward });
  await step(30, { player });
  const standing = extentOf(reddish(await draw()));
  expect(standing.height).toBeGreaterThan(60);
  await step(100, { player, run: ['kill'] });
  expect(reddish(await draw({ pitch: -0.7 })).length, 'the body').toBeGreaterThan(30);
  expect(await page.evaluate('subject.game.sim.state.props')).toEqual([]);

  await step(10, { player, run: ['noclip'], buttons: Button.back });
  await step(50, { player, buttons: Button.back });
  await step(50, { run: ['give rocket'] });
  const before = await draw();
  expect(await step(12, FIRE)).toContain('blast');
  expect(changed(before, await draw(), undefined, 40).length, 'the explosion').toBeGreaterThan(1000);
});
