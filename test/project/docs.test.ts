import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, expect, test, vi } from 'vitest';
import { bytesSource, inspectFile, memoryFiles } from '../../src/engine/index.ts';
import { MOVEMENT_PROFILES, movementProfile } from '../../src/world/movement-profiles.ts';
import { MOVEMENT_SETTINGS } from '../../src/world/movement-settings.ts';

const root = fileURLToPath(new URL('../../', import.meta.url));
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const read = (page) => readFileSync(join(root, page), 'utf8');
const samples = (language) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, text]) => [page, text]),
  );

// Inside the project, so that samples find their other imports.
const scratch = mkdtempSync(join(root, 'test', '.samples-'));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(samples('js').filter(([, text]) => text.includes("from 'propyard';") && !/propyard\//.test(text)))(
  'a sample in %s runs and prints',
  async (_page, text) => {
    const file = join(mkdtempSync(join(scratch, 'sample-')), 'sample.js');
    writeFileSync(file, text.replace("'propyard'", "'../../../src/engine/index.ts'"));
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    await import(pathToFileURL(file).href);
    expect(log.mock.calls.flat()).not.toHaveLength(0);
    expect(log.mock.calls.flat()).not.toContain(undefined);
    log.mockRestore();
  },
);

/** The map that one sample learns from. */
const town = JSON.stringify({
  type: 'map',
  orientation: 'orthogonal',
  width: 2,
  height: 2,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [{ firstgid: 1, name: 'town', tilewidth: 8, tileheight: 8, tilecount: 3, columns: 3 }],
  layers: Object.entries({ Ground: [1, 1, 1, 1], Water: [2, 0, 0, 0], Trees: [0, 0, 0, 3] }).map(([name, data]) => ({
    type: 'tilelayer',
    name,
    width: 2,
    height: 2,
    data,
  })),
});

test.each(samples('yaml').filter(([, text]) => /^version: 1/m.test(text)))(
  'a file in %s is valid',
  async (_page, text) => {
    expect(
      await inspectFile(bytesSource('sample.yaml', new TextEncoder().encode(text)), {
        files: memoryFiles({ 'town.tmj': town }),
      }),
    ).toMatchObject({ version: 1 });
  },
);

test.each(pages)('the links in %s lead to files', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});

test('the movement table has every number of every profile', () => {
  const rows = read('docs/movement.md').split('\n');
  for (const [key, { variable, unit }] of Object.entries(MOVEMENT_SETTINGS)) {
    const values = MOVEMENT_PROFILES.map((name) => Number((movementProfile(name)[key] / unit).toFixed(2)));
    expect(
      rows.find((row) => row.includes(`| \`${variable}\` |`)),
      key,
    ).toContain(`| ${values.join(' | ')} |`);
  }
});
