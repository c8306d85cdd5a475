import { createRandom, nextRandom } from '../../src/core/random.ts';
import * as sdf from '../../src/sdf/index.ts';

export function volumeOf({ positions: p, indices }) {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    sum +=
      p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return sum / 6;
}

/** Edges that are not run exactly once each way, after joining vertices by position as a reader of STL would. */
export function faultyEdges(...meshes) {
  const [places, keys] = [new Map(), []];
  const span = 1 << 24;
  for (const { positions: p, indices } of meshes) {
    const welded = Array.from({ length: p.length / 3 }, (_, vertex) => {
      const key = `${p[3 * vertex]} ${p[3 * vertex + 1]} ${p[3 * vertex + 2]}`;
      if (!places.has(key)) places.set(key, places.size);
      return places.get(key);
    });
    for (let at = 0; at < indices.length; at++) {
      const [a, b] = [welded[indices[at]], welded[indices[at % 3 === 2 ? at - 2 : at + 1]]];
      keys.push(2 * (Math.min(a, b) * span + Math.max(a, b)) + (a < b ? 0 : 1));
    }
  }
  const sorted = Float64Array.from(keys).sort();
  return sorted.filter(
    (key, at) => sorted[at + 1] === key || sorted[key % 2 ? at - 1 : at + 1] !== key + (key % 2 ? -1 : 1),
  ).length;
}

export function randomNumbers(seed) {
  const random = createRandom(seed);
  return (low = 0, high = 1) => low + (high - low) * nextRandom(random);
}

/** A tree of every kind of node, with some of its numbers given by parameters. */
export function randomShape(seed, depth = 3) {
  const between = randomNumbers(seed);
  const choose = (choices) => choices[Math.floor(between(0, choices.length))];
  let parameters = 0;
  const n = (min, max) =>
    between() < 0.15 && parameters < 60
      ? sdf.parameter(`p${parameters++}`, { value: between(min, max), min, max })
      : between(min, max);
  const three = (min, max) => [n(min, max), n(min, max), n(min, max)];
  const map = { width: 5, height: 3, values: Array.from({ length: 15 }, () => between()) };
  const primitives = [
    () => sdf.sphere(n(0.3, 1)),
    () => sdf.box(three(0.4, 2)),
    () => sdf.roundBox(three(0.4, 2), n(0, 0.4)),
    () => sdf.boxFrame(three(0.8, 2), n(0.1, 0.4)),
    () => sdf.ellipsoid(three(0.4, 2)),
    () => sdf.cylinder(n(0.2, 1), n(0.3, 2)),
    () => sdf.capsule(n(0.2, 0.7), n(0.5, 2)),
    () => sdf.cone(n(0.2, 1), n(0.3, 2), n(0, 0.5)),
    () => sdf.torus(n(0.4, 1), n(0.1, 0.4)),
    () => sdf.link(n(0.3, 0.6), n(0.1, 0.3), n(0, 1)),
    () => sdf.octahedron(n(0.4, 1)),
    () => sdf.pyramid(three(0.5, 2)),
    () => sdf.prism(choose([3, 5, 6]), n(0.3, 1), n(0.3, 2)),
    () => sdf.line(three(-1, 1), three(-1, 1), n(0.1, 0.4)),
  ];
  const changes = [
    (shape) => shape.translate(...three(-0.8, 0.8)),
    (shape) => shape.rotate(...three(-3, 3)),
    (shape) => shape.scale(n(0.5, 1.5)),
    (shape) => shape.scale(three(0.5, 1.5)),
    (shape) => shape.round(n(0, 0.2)),
    (shape) => shape.shell(n(0.1, 0.3)),
    (shape) => shape.mirror(choose(['x', 'y', 'z'])),
    (shape) =>
      shape.repeat(
        three(0.8, 2.5),
        choose([
          [2, 1, 1],
          [1, 3, 1],
          [1, 1, 2],
        ]),
      ),
    (shape) => shape.twist(n(-1, 1)),
    (shape) => shape.bend(n(-0.8, 0.8)),
    (shape) => shape.noise({ amplitude: n(0, 0.15), frequency: n(1, 3), octaves: choose([1, 2]), seed }),
    (shape) => shape.texture(map, { amplitude: n(-0.1, 0.1), size: n(1, 2), axis: choose(['x', 'y', 'z']) }),
    (shape) => shape.color([between(), between(), between()]),
    (shape) => shape.intersect(sdf.plane(three(0.2, 1), n(0.1, 0.5))),
  ];
  const grow = (left) => {
    if (left === 0) return choose(changes)(choose(primitives)().color([between(), between(), between()]));
    const join = choose([sdf.smoothUnion, sdf.smoothUnion, sdf.smoothSubtract, sdf.smoothIntersect]);
    const parts = [
      grow(left - 1),
      grow(left - 1).translate(...three(-0.8, 0.8)),
      choose(primitives)().translate(...three(-1, 1)),
    ];
    return choose(changes)(join(choose([0, n(0, 0.4)]), ...parts.slice(0, choose([2, 3]))));
  };
  return grow(depth);
}
