import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, newPage } from '../support/browser.ts';
import { startPlay } from '../support/cli.ts';

test('every lab opens from the list, answers to a control, and explains an answer', async () => {
  const [{ url }, browser] = await Promise.all([startPlay(), launchChromium()]);
  onTestFinished(() => browser.close());
  const { page, problems } = await newPage(browser, { width: 500, height: 400 });
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(`${url}labs.html`);
  await page.locator('nav a').first().waitFor();
  const links = await page.locator('nav a').evaluateAll((all) => all.map(({ href }) => href));
  expect(links).toHaveLength(8);
  expect(fetched.join()).not.toMatch(/rapier|render-/);

  for (const link of links) {
    await page.goto(link);
    const scene = page.locator('.py-scene').first();
    await scene.locator('dd').first().waitFor();
    const picture = () => scene.locator('canvas').evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await scene.getByRole('slider').first().press('End');
    await expect.poll(async () => (await picture()) !== before, { timeout: 20_000, message: link }).toBe(true);
    const question = page.locator('.py-quiz fieldset').first();
    await question.getByRole('button').last().press('Enter');
    await question.getByText(/^(Right|No)\. .{40}/).waitFor();
    expect(await page.getByText('It could not run').count()).toBe(0);
  }
  expect(problems).toEqual([]);
});
