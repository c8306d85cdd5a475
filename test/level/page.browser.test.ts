import { expect, test } from 'vitest';
import { readPng } from '../support/browser.ts';
import { drop, step, useApp } from '../support/browser-app.ts';

const open = useApp();

const RULES = `version: 1
generator: rooms
grid: [1, 1]
tiles:
  wall: { char: "#", form: wall }
  floor: { char: "." }
rooms:
  hall: { open: [left, right, up, down], rows: "....\\n....\\n...." }
`;

test('a rules file is played by torchlight, and rules that cannot be met say why', async () => {
  const { page } = await open({ args: ['hall.rules.yaml'], files: { 'hall.rules.yaml': RULES } });
  await step(page, 1);
  await page.evaluate('propyard.draw()');
  await page.getByText('Find the way out').waitFor({ timeout: 20_000 });
  const { at, width, height, colors } = readPng(await page.screenshot());
  const row = Array.from({ length: width }, (_, x) => at(x, Math.floor(height * 0.6)));
  expect(colors).toBeGreaterThan(1000);
  expect(row.some(([red, green, blue]) => red + green + blue > 200)).toBe(true);

  await drop(page, { 'long.rules.yaml': `${RULES}length: { min: 99 }\n` });
  await page.getByText('long.rules.yaml: None of 60 candidates').first().waitFor({ timeout: 20_000 });
});
