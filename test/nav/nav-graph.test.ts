import { expect, test } from 'vitest';
import { vec3 } from '../../src/core/vec3.ts';
import { openWorld } from '../../src/engine/index.ts';
import { findDeadEnds } from '../../src/nav/dead-ends.ts';
import { Lead, LINKS, NavGraph } from '../../src/nav/nav-graph.ts';
import { Gait } from '../../src/nav/walker.ts';
import { box, FLOOR, playBlocks, units } from '../support/play.ts';
import { seeded } from '../support/seeded.ts';

const worldOf = (boxes) => openWorld({ version: 1, movement: 'css', layers: [{ kind: 'blocks', boxes }] });
const graphOf = (world, walls = world) =>
  new NavGraph({ walls, floors: walls, bounds: world.bounds, movement: world.movement });

/** Follows links towards −Z for 200 units, and gives the last place and the gaits. */
function headNorth(graph) {
  const gaits = new Set();
  let node = graph.nodeBelow(vec3(0, 0.1, 0));
  while (node >= 0 && graph.position(vec3(), node).z > units(-200)) {
    const link = graph.follow(node, 7) >= 0 ? 7 : 3;
    const next = graph.follow(node, link);
    gaits.add(graph.gait(node, link));
    node = next;
  }
  return { node, gaits };
}

test.each([10, 40, 70, 88, 98, 120])('a ledge %d units high is climbed just when a real player can', async (height) => {
  const boxes = [FLOOR, box([-500, 0, -900], [500, height, -100])];
  const play = await playBlocks({ boxes }, { movement: 'css' });
  play.hold('forward', 80);
  play.hold('forward jump', 2);
  play.hold('forward crouch', 100);
  const { node, gaits } = headNorth(graphOf(await worldOf(boxes)));
  expect(node >= 0).toBe(play.at().y > height - 1);
  expect(node >= 0).toBe(height < 90);
  if (node >= 0) expect(gaits.has(Gait.Jump)).toBe(height > 18);
});

test.each([
  [
    'a doorway of 35 units, off the grid',
    [box([-500, 0, -110], [-13, 200, -100]), box([22, 0, -110], [500, 200, -100])],
    true,
  ],
  ['a doorway of 31 units', [box([-500, 0, -110], [-13, 200, -100]), box([18, 0, -110], [500, 200, -100])], false],
  ['a vent of 38 units', [box([-500, 38, -150], [500, 200, -100])], true],
  ['a slit of 34 units', [box([-500, 34, -150], [500, 200, -100])], false],
  ['a window', [box([-500, 0, -110], [500, 40, -100]), box([-500, 86, -110], [500, 200, -100])], true],
])('%s lets a player by: %#', async (_, boxes, isOpen) => {
  expect(headNorth(graphOf(await worldOf([FLOOR, ...boxes]))).node >= 0).toBe(isOpen);
});

test('a gap is leapt if a jump is long enough', async () => {
  const across = async (gap) =>
    headNorth(graphOf(await worldOf([box([-99, -9, -50], [99, 0, 99]), box([-99, -9, -900], [99, 0, -50 - gap])])));
  expect((await across(150)).gaits).toContain(Gait.Leap);
  expect((await across(400)).node).toBe(Lead.Fall);
});

test('an edit is seen once its tiles are invalidated, and far tiles are kept', async () => {
  const wall = box([-500, 0, -110], [500, 200, -100]);
  const [open, walled] = await Promise.all([worldOf([FLOOR]), worldOf([FLOOR, wall])]);
  let now = open;
  const graph = graphOf(open, { trace: (trace) => now.trace(trace), contentsAt: () => 0 });
  const far = graph.nodeBelow(vec3(0, 1, 100));
  expect(headNorth(graph).node).toBeGreaterThan(0);
  now = walled;
  expect(headNorth(graph).node).toBeGreaterThan(0);
  graph.invalidate({ min: vec3(...wall.min), max: vec3(...wall.max) });
  expect(headNorth(graph).node).toBe(Lead.Blocked);
  expect(graph.nodeBelow(vec3(0, 1, 100))).toBe(far);
});

test('dead ends agree with brute force on random graphs, seed 4', () => {
  const random = seeded(4);
  for (let round = 0; round < 200; round++) {
    const links = Array.from({ length: 14 }, () =>
      Array.from({ length: LINKS }, () => (random.chance(0.18) ? Math.floor(random.between(0, 14)) : -1)),
    );
    const reach = links.map((_, start) => {
      const seen = new Set([start]);
      for (const node of seen) for (const next of links[node]) if (next >= 0) seen.add(next);
      return seen;
    });
    const expected = reach.filter((seen, start) => [...seen].every((node) => reach[node].has(start)));
    const names = (groups) => [...new Set(groups.map((group) => [...group].sort().join()))].sort();
    expect(names(findDeadEnds(14, LINKS, (node, link) => links[node][link]))).toEqual(names(expected));
  }
});
