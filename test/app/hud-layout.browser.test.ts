import { expect, test } from 'vitest';
import { step, useApp } from '../support/browser-app.ts';
import { FLAT_WORLD } from '../support/cli-worlds.ts';

const openApp = useApp();

const CROWDED = `import { defineGame } from 'propyard';
export default defineGame({
  name: 'crowded',
  hud: () => ({
    stats: ['Time', 'Loot', 'Lives'].map((label) => ({ label, value: '10 / 14' })),
    goal: 'Slay the Slime King  ↓ 64 m',
    bar: { label: 'The Slime King', share: 0.7 },
    plot: { title: 'Spray board at 12 m', points: [[0, 0]], reach: 1, notes: ['Behind 5 cm of metal'] },
  }),
  commands: { tell: (game) => void game.say('Locked. It takes the gold key.') },
});`;
const WEAPONS = ['crowbar', 'pistol', 'rifle', 'shotgun', 'railgun', 'grenade', 'rocket'];
const PARTS = `.py-scores p, .py-goal, .py-bar, .py-plot, .py-notices output, .py-weapons button, .py-foot .py-ammo,
  .py-toolbar, .py-hint, .py-pad`;

/** Parts that are off the screen, and pairs that share pixels. */
function findClashes(selector) {
  const parts = [...document.querySelectorAll(selector)]
    .map((element) => ({ name: element.textContent || element.ariaLabel, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  const clashes = [];
  for (const [index, { name, box }] of parts.entries()) {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) clashes.push(name);
    for (const { name: other, box: next } of parts.slice(index + 1)) {
      const across = Math.min(box.right, next.right) - Math.max(box.left, next.left);
      const down = Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top);
      if (across > 2 && down > 2) clashes.push(`${name} | ${other}`);
    }
  }
  return { count: parts.length, clashes };
}

test.each([
  ['a mouse', false, ['480x270', '720x405', '960x540', '1100x620', '1440x800']],
  ['touch', true, ['667x375', '740x360', '360x640', '1024x768']],
])('with %s, no part of a crowded HUD covers another', async (_, hasTouch, sizes) => {
  const { page } = await openApp({
    args: ['flat.yaml', '--game', 'crowded.js'],
    files: { 'flat.yaml': FLAT_WORLD, 'crowded.js': CROWDED },
    screen: { hasTouch },
  });
  await page.addStyleTag({ content: '.py-notices output { animation: none !important }' });
  await page.evaluate((line) => propyard.run(line), `${WEAPONS.map((name) => `give ${name};`).join(' ')} tell`);
  await step(page, 2);
  await page.evaluate('propyard.draw()');
  await page.getByText('gold key').waitFor();
  for (const size of sizes) {
    const [width, height] = size.split('x').map(Number);
    await page.setViewportSize({ width, height });
    const { count, clashes } = await page.evaluate(findClashes, PARTS);
    expect.soft(count, size).toBeGreaterThanOrEqual(hasTouch ? 25 : 17);
    expect.soft(clashes, size).toEqual([]);
  }
});
