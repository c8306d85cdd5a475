// Light and faces worked out the slow way, from the blocks' definitions alone.
import { decodeQuads } from '../../src/layers/voxel/mesh/quads.ts';

const NORMALS = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];
const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
const unit = (axis) => NORMALS[axis * 2];
const tangents = (face) =>
  [
    [2, 1],
    [0, 2],
    [0, 1],
  ][face >> 1];
const fills = (block, point) =>
  block.boxes.some((box) => point.every((at, axis) => at > box[axis] && at < box[axis + 3]));
const isSolid = (block) => block.look === 'opaque' && block.shape === 'cube';

/** The middles of the four eighths of a cell that touch a face. */
const quarters = (face) =>
  [0, 1, 2, 3].map((at) => {
    const point = add([0.25, 0.25, 0.25], unit(face >> 1), face & 1 ? 0 : 0.5);
    return add(add(point, unit(tangents(face)[0]), (at & 1) / 2), unit(tangents(face)[1]), (at >> 1) / 2);
  });
const seals = (block, face) => block.look === 'opaque' && quarters(face).every((point) => fills(block, point));

/** Sweeps the box until nothing brightens. There is sky above it. Gives [sun, lamp] of a cell; trust it 15 cells in. */
export function bruteLight({ store, table }, min, max) {
  const [wide, tall, deep] = add(max, min, -1);
  const index = (x, y, z) => (y * deep + z) * wide + x;
  const steps = NORMALS.map((normal) => index(...normal));
  const sealing = table.blocks.map((block) => NORMALS.map((_, face) => seals(block, face)));
  const ids = new Uint16Array(wide * tall * deep);
  const [sun, lamp] = [new Int8Array(ids.length), new Int8Array(ids.length)];
  for (let z = 0; z < deep; z++)
    for (let x = 0; x < wide; x++)
      for (let y = 0; y < tall; y++) ids[index(x, y, z)] = store.get(min[0] + x, min[1] + y, min[2] + z);
  const solid = table.blocks.map(isSolid);
  const glows = table.blocks.map((block) => block.light);
  const losses = [0, 1].map((odd) =>
    table.blocks.map((block) =>
      block.family === 'water' ? odd : block.look === 'cutout' && block.boxes.length > 0 ? 1 : 0,
    ),
  );
  for (let at = 0; at < ids.length; at++) lamp[at] = glows[ids[at]];
  sun.fill(15, index(0, tall - 1, 0));

  // A cell is looked at again only when a neighbour has brightened.
  const due = new Uint8Array(ids.length).fill(1);
  for (let isChanging = true; isChanging; ) {
    isChanging = false;
    for (let at = due.lastIndexOf(1); at >= 0; at--) {
      if (!due[at]) continue;
      due[at] = 0;
      if (solid[ids[at]]) continue;
      const [x, z, y] = [at % wide, Math.floor(at / wide) % deep, Math.floor(at / wide / deep)];
      const edges =
        (x === wide - 1) |
        ((x === 0) << 1) |
        ((y === tall - 1) << 2) |
        ((y === 0) << 3) |
        ((z === deep - 1) << 4) |
        ((z === 0) << 5);
      const before = sun[at] + lamp[at];
      for (let face = 0; face < 6; face++) {
        const from = at + steps[face];
        if (edges & (1 << face) || sealing[ids[at]][face] || (sealing[ids[from]][face ^ 1] && !glows[ids[from]]))
          continue;
        sun[at] = Math.max(sun[at], sun[from] - (face === 2 ? losses[(min[1] + y) & 1][ids[at]] : 1));
        lamp[at] = Math.max(lamp[at], lamp[from] - 1);
      }
      if (sun[at] + lamp[at] === before) continue;
      isChanging = true;
      for (let face = 0; face < 6; face++) if (!(edges & (1 << face))) due[at + steps[face]] = 1;
    }
  }
  return ([x, y, z]) => [sun, lamp].map((levels) => levels[index(x - min[0], y - min[1], z - min[2])]);
}

/** [openness, sun, lamp] at each corner of a face that looks into `front`. */
function shadeCorners(blockAt, lightAt, front, face) {
  const [u, v] = tangents(face).map(unit);
  return [0, 1, 2, 3].map((corner) => {
    const sides = [add(front, u, corner & 1 ? 1 : -1), add(front, v, corner & 2 ? 1 : -1)];
    const open = sides.filter((cell) => !isSolid(blockAt(cell)));
    const across = add(sides[0], v, corner & 2 ? 1 : -1);
    if (open.length > 0 && !isSolid(blockAt(across))) open.push(across);
    const lights = [front, ...open].map(lightAt);
    const mean = (channel) =>
      Math.round((4 * lights.reduce((sum, light) => sum + light[channel], 0)) / lights.length) / 4;
    return [open.length, mean(0), mean(1)];
  });
}

const blend = (corners, u, v) =>
  corners[0].map(
    (_, part) =>
      (corners[0][part] * (1 - u) + corners[1][part] * u) * (1 - v) +
      (corners[2][part] * (1 - u) + corners[3][part] * u) * v,
  );

function waterDrop(blockAt, [x, y, z]) {
  const cells = [0, 1, 2, 3]
    .map((at) => [x - (at & 1), y, z - (at >> 1)])
    .filter((cell) => blockAt(cell).family === 'water');
  if (cells.some((cell) => blockAt(add(cell, unit(1))).family === 'water')) return 0;
  const levels = cells.map((cell) => Number(/\d/.exec(blockAt(cell).name)?.[0] ?? 8));
  return 1 - Math.round((14 * levels.reduce((sum, level) => sum + level)) / (8 * levels.length)) / 16;
}

/**
 * Every quarter of a face that shows in the box, and every plant, by its middle and its face: the block's id, the
 * shading at that middle, and how far it may be from that. Parts of faces have their shading rounded.
 */
export function bruteFaces({ store, table }, lightAt, min, max) {
  const blockAt = (cell) => table.blocks[store.get(...cell)];
  const found = new Map();
  const addFaces = (cell, block, face) => {
    const front = add(cell, NORMALS[face]);
    const next = blockAt(front);
    const [u, v] = tangents(face);
    const isWater = block.family === 'water';
    let outer;
    if (isWater) outer = next.family !== 'water' && (face === 2 || !seals(next, face ^ 1)) ? quarters(face) : [];
    else if (isSolid(block)) outer = isSolid(next) || (next.id !== 0 && seals(next, face ^ 1)) ? [] : quarters(face);
    else {
      const hides = next === block || next.look === 'opaque';
      outer = quarters(face).filter((at) => fills(block, at) && !(hides && fills(next, add(at, NORMALS[face], -0.5))));
    }
    const inner = isSolid(block)
      ? []
      : quarters(face ^ 1).filter((at) => fills(block, at) && !fills(block, add(at, NORMALS[face], 0.5)));
    for (const points of [outer, inner].filter(({ length }) => length > 0)) {
      const from = points === inner || seals(next, face ^ 1) ? cell : front;
      const corners = shadeCorners(blockAt, lightAt, from, face).map((shading, corner) => {
        const at = add(add(add(cell, unit(face >> 1), 1 - (face & 1)), unit(u), corner & 1), unit(v), corner >> 1);
        return [...shading, isWater && at[1] > cell[1] ? waterDrop(blockAt, [at[0], cell[1], at[2]]) : 0];
      });
      for (const at of points) {
        const key = `${add(add(cell, at), NORMALS[face], 0.25)} ${face}`;
        found.set(key, {
          id: block.id,
          shading: blend(corners, at[u], at[v]),
          slack: points.length === 4 ? 1e-9 : 0.51,
        });
      }
    }
  };
  for (let z = min[2]; z < max[2]; z++) {
    for (let x = min[0]; x < max[0]; x++) {
      for (let y = min[1]; y < max[1]; y++) {
        const block = blockAt([x, y, z]);
        if (block.shape === 'plant') {
          for (const face of [6, 7])
            found.set(`${[x + 0.5, y + 0.5, z + 0.5]} ${face}`, {
              id: block.id,
              shading: [3, ...lightAt([x, y, z]), 0],
              slack: 0,
            });
        } else if (block.id !== 0) for (let face = 0; face < 6; face++) addFaces([x, y, z], block, face);
      }
    }
  }
  return found;
}

/** How `meshes`, each with its `corner`, differ from what `bruteFaces` found. */
export function meshFaults(table, meshes, expected) {
  const faults = [];
  const left = new Map(expected);
  const meet = (middle, { face, id }, shading) => {
    const key = `${middle} ${face}`;
    const want = left.get(key);
    if (!left.delete(key)) faults.push(`${key}: extra ${table.blocks[id].name}`);
    else if (want.id !== id || shading.some((value, part) => Math.abs(value - want.shading[part]) > want.slack))
      faults.push(`${key}: ${id} ${shading}, not ${want.id} ${want.shading}`);
  };
  for (const { corner, mesh } of meshes) {
    for (const pass of ['opaque', 'cutout', 'translucent']) {
      for (const quad of decodeQuads(mesh[pass])) {
        if (table.blocks[quad.id].look !== pass) faults.push(`${table.blocks[quad.id].name} is in the ${pass} pass`);
        const isWater = table.blocks[quad.id].family === 'water';
        const places = quad.corners.map(({ position: [x, y, z] }) => add(corner, [x, isWater ? Math.ceil(y) : y, z]));
        const corners = quad.corners.map(({ open, sun, lamp, position }, at) => [
          open,
          sun,
          lamp,
          places[at][1] - corner[1] - position[1],
        ]);
        if (quad.face >= 6) {
          meet(blend(places, 0.5, 0.5), quad, corners[0]);
          continue;
        }
        const [u, v] = tangents(quad.face);
        const [width, height] = [places[3][u] - places[0][u], places[3][v] - places[0][v]];
        for (let a = 0.25; a < width; a += 0.5)
          for (let b = 0.25; b < height; b += 0.5)
            meet(add(add(places[0], unit(u), a), unit(v), b), quad, blend(corners, a / width, b / height));
      }
    }
  }
  return [...faults, ...[...left.keys()].map((key) => `${key}: missing`)].slice(0, 10);
}
