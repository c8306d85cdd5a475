// Changes to a written map, for what its writer has no options for.
import { pack } from './zip-writer.ts';

/** A view into the map's own bytes. */
export function lumpOf(map, id) {
  const offset = map.readInt32LE(8 + id * 16);
  return map.subarray(offset, offset + map.readInt32LE(12 + id * 16));
}

export function withLump(map, id, bytes) {
  const changed = Buffer.concat([map, bytes]);
  changed.writeInt32LE(map.length, 8 + id * 16);
  changed.writeInt32LE(bytes.length, 12 + id * 16);
  return changed;
}

const append = (map, id, records) => withLump(map, id, Buffer.concat([lumpOf(map, id), ...records]));

/**
 * Cuts the world into slabs along X, each `{ until, area, sees }` and a cluster of its own. `sees` lists clusters.
 * What lies beyond the last is solid. Each slab has the brushes and the ambient light of the world's first leaf.
 */
export function withSlabs(given, slabs) {
  const [planes, nodes, leafs] = [
    lumpOf(given, 1).length / 20,
    lumpOf(given, 5).length / 32,
    lumpOf(given, 10).length / 32,
  ];
  const leaf = ({ until, area = 1 }, cluster) => {
    const record = Buffer.from(lumpOf(given, 10).subarray(0, 32));
    pack('hh', cluster, area).copy(record, 4);
    if (cluster > 0) record.writeInt16LE(slabs[cluster - 1].until, 8);
    record.writeInt16LE(until, 14);
    return record;
  };
  const node = (_, n) =>
    Buffer.concat([pack('iii', planes + n, n + 1 < slabs.length ? nodes + n + 1 : ~1, ~(leafs + n))], 32);
  const rows = slabs.map(({ sees }) => {
    const bytes = new Array(Math.ceil(slabs.length / 8)).fill(0);
    for (const cluster of sees) bytes[cluster >> 3] |= 1 << (cluster & 7);
    const packed = [];
    for (const [at, byte] of bytes.entries()) {
      if (byte) packed.push(byte);
      else if (bytes[at - 1] === 0) packed[packed.length - 1]++;
      else packed.push(0, 1);
    }
    return Buffer.from(packed);
  });
  const offsets = rows.map((_, n) => pack('ii', 4 + rows.length * 8 + Buffer.concat(rows.slice(0, n)).length, 0));

  let map = append(
    given,
    1,
    slabs.map(({ until }) => pack('ffffi', 1, 0, 0, until, 0)),
  );
  map = append(map, 5, slabs.map(node));
  map = append(map, 10, slabs.map(leaf));
  map = append(
    map,
    52,
    slabs.map(() => lumpOf(given, 52).subarray(0, 4)),
  );
  map = withLump(map, 4, Buffer.concat([pack('i', slabs.length), ...offsets, ...rows]));
  lumpOf(map, 14).writeInt32LE(nodes, 36);
  return map;
}

/** A square overlay on a floor, with u along +X and v along −Y, in the material of the face `like`. */
export function withOverlay(map, { faces, like, origin, half }) {
  const corners = [
    [-half, half, 1],
    [-half, -half, 0],
    [half, -half, 0],
    [half, half, 0],
  ];
  const head = pack('i hh', 0, lumpOf(map, 7).readInt16LE(like * 56 + 10), faces.length);
  const list = Buffer.concat(
    faces.map((face) => pack('i', face)),
    256,
  );
  return append(map, 45, [head, list, pack('f'.repeat(22), 0, 1, 0, 1, corners, origin, 0, 0, 1)]);
}

/** A loose face for the writer: a square that faces up. */
export function floorFace([x, y, z], half, material, flags = 0) {
  const corners = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ].map(([u, v]) => [x + u * half, y + v * half, z]);
  return { plane: [0, 0, 1, z], corners, material, flags };
}
