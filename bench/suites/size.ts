// Gzipped downloads: the page until a player can move in the yard, and the least bundles of the solver and the mesher.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { serveWorld } from '../../src/server/index.ts';
import { launchChromium, newPage } from '../../test/support/browser.ts';
import { bundleOf, USES_MESHER, USES_SOLVER } from '../../test/support/bundle.ts';
import { check } from '../measure.ts';

const kilobytes = (bytes) => gzipSync(bytes).length / 1000;

/** Every address that the server was asked for, by the page or by a worker, until a key moved the player. */
async function fetchedForFirstPlay() {
  const server = await serveWorld('yard', { port: 0 });
  const browser = await launchChromium();
  try {
    const asked = [];
    server.http.prependListener('request', ({ url }) => asked.push(url));
    const { page, problems } = await newPage(browser);
    await page.goto(server.url);
    await page.evaluate('propyard.ready');
    await page.mouse.click(160, 90);
    await page.keyboard.down('KeyW');
    await page.waitForFunction('propyard.simulation.player(propyard.player).position.z < -0.01');
    const paths = [...asked];
    check(problems.length === 0, `The page has errors. ${problems}`);
    return await Promise.all(
      paths.map(async (path) => [path, kilobytes(await (await fetch(new URL(path, server.url))).arrayBuffer())]),
    );
  } finally {
    await browser.close();
    await server.close();
  }
}

async function bundleKb(source, expected) {
  const { code } = await bundleOf(source);
  const { result } = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
  check(expected(result), 'The bundle does not work.');
  return kilobytes(code);
}

export async function run() {
  execFileSync(process.execPath, [fileURLToPath(new URL('../../scripts/build.js', import.meta.url))]);
  const files = await fetchedForFirstPlay();
  const sum = (list) => list.reduce((total, [, size]) => total + size, 0);
  if (process.env.PROPYARD_LIST) console.error(files.toSorted((a, b) => b[1] - a[1]).join('\n'));
  return {
    firstPlayKb: sum(files),
    generateKb: await bundleKb(USES_SOLVER, (tiles) => tiles.length === 64),
    sdfKb: await bundleKb(USES_MESHER, ({ indices }) => indices.length > 300),
    rapierKb: sum(files.filter(([path]) => path.includes('rapier'))),
    requests: files.length,
  };
}
