// Meshing surface chunks of real terrain against ao-mesher. Each side starts from block ids in its own layout, and
// keeps nothing from one chunk or round to the next.
import { createRequire } from 'node:module';
import aoMesher from 'ao-mesher';
import ndarray from 'ndarray';
import { Kind, kindOf, traitsOf } from '../../src/layers/voxel/cells/traits.ts';
import { LightRegion } from '../../src/layers/voxel/light/light-region.ts';
import { padLight } from '../../src/layers/voxel/light/padded-light.ts';
import { meshChunk } from '../../src/layers/voxel/mesh/mesh-chunk.ts';
import { idNear, neighbourhoodOf } from '../../src/layers/voxel/mesh/neighbourhood.ts';
import { decodeQuads } from '../../src/layers/voxel/mesh/quads.ts';
import { around } from '../../src/layers/voxel/stream/loaded-columns.ts';
import { landHeight } from '../../src/layers/voxel/terrain/land.ts';
import { voxelLayer } from '../../test/voxel/layer.ts';
import { check, timeGrowth, timeInterleaved } from '../measure.ts';

const CHUNKS = 24;
const ROUNDS = { warmup: 8, rounds: 41 };
const PEER_OPAQUE = 1 << 15;
const PEER_QUAD_BYTES = 48;
/** The peer takes its output from this pool, and is faster if it gets that back. */
const peerPool = createRequire(createRequire(import.meta.url).resolve('ao-mesher'))('typedarray-pool');

/** Grass, dirt, sand or stone. The peer has no plants. */
function simplify(block, isSeeThroughKept) {
  if (block.look !== 'opaque') return isSeeThroughKept && block.shape !== 'plant' ? block.name : 'air';
  return ['grass', 'dirt', 'sand'].includes(block.name) ? block.name : 'stone';
}

/** The chunk that holds the ground at each of many far-flung places, if a cave runs through it. */
function chooseChunks({ store }, count = CHUNKS) {
  const places = [];
  for (let step = 0; places.length < count; step++) {
    const [cx, cz] = [(step % 8) * 9, (step >> 3) * 9];
    const level = Math.floor((landHeight(store.terrain, cx * 32 + 16, cz * 32 + 16) + 512) / 32);
    const cells = store.column(cx, cz)[level];
    const isInCave = (id, at) => {
      const [x, y, z] = [cx * 32 + (at & 31), level * 32 - 512 + (at >> 10), cz * 32 + ((at >> 5) & 31)];
      return id === 0 && store.get(x, y + 8, z) !== 0 && y < landHeight(store.terrain, x, z) - 4;
    };
    if (typeof cells !== 'number' && cells.some(isInCave)) places.push({ cx, cz, level });
  }
  return places;
}

function prepare({ store, table }, place, isLit) {
  const traits = traitsOf(table);
  const ids = table.blocks.map((block) => table.type(simplify(block, isLit)).id);
  const made = new Map();
  const columnAt = (cx, cz) => {
    const make = () =>
      store.column(cx, cz).map((chunk) => (typeof chunk === 'number' ? ids[chunk] : chunk.map((id) => ids[id])));
    if (!made.has(`${cx},${cz}`)) made.set(`${cx},${cz}`, make());
    return made.get(`${cx},${cz}`);
  };
  const columns = around(place, columnAt);
  const lights = isLit && around(place, (cx, cz) => new LightRegion(around({ cx, cz }, columnAt), traits).column());
  const chunks = neighbourhoodOf(columns, place.level);
  const padded = ndarray(new Uint16Array(34 ** 3), [34, 34, 34]);
  for (let at = 0; at < padded.size; at++) {
    const [x, y, z] = [at % 34, Math.floor(at / 34) % 34, Math.floor(at / 34 / 34)];
    const id = idNear(chunks, x - 1, y - 1, z - 1);
    padded.set(x, y, z, id | (kindOf(traits[id]) === Kind.Solid ? PEER_OPAQUE : 0));
  }
  return { columns, lights, level: place.level, padded };
}

// The two give the faces on a chunk's borders to different chunks, so areas are compared on the planes inside it.
function innerArea(mesh) {
  return decodeQuads(mesh.opaque).reduce((area, { face, corners }) => {
    const [least, most] = [corners[0].position, corners[3].position];
    const sides = most.map((at, axis) => at - least[axis] || 1);
    return least[face >> 1] % 32 === 0 ? area : area + sides[0] * sides[1] * sides[2];
  }, 0);
}

function peerInnerArea(bytes, traits) {
  let area = 0;
  for (let at = 0; at < bytes.length; at += PEER_QUAD_BYTES) {
    const along = [0, 1, 2].map((axis) => [0, 8, 16].map((vertex) => bytes[at + vertex + axis]));
    const sides = along.map((values) => Math.max(...values) - Math.min(...values));
    if (along[sides.indexOf(0)][0] !== 0 && kindOf(traits[bytes[at + 7]]) === Kind.Solid)
      area += sides.reduce((product, side) => product * (side || 1), 1);
  }
  return area;
}

function meshScene({ columns, lights, level }, traits) {
  return meshChunk(neighbourhoodOf(columns, level), traits, lights ? padLight(lights, level) : undefined);
}

export async function run() {
  const layer = await voxelLayer({ terrain: { seed: 7 } });
  const traits = traitsOf(layer.table);
  const places = chooseChunks(layer);
  const [plain, lit] = [false, true].map((isLit) => places.map((place) => prepare(layer, place, isLit)));
  const ours = (scene) => meshScene(scene, traits);
  const peer = ({ padded }) => peerPool.free(aoMesher(padded));

  const times = await timeInterleaved(
    {
      plain: () => plain.forEach(ours),
      peerPlain: () => plain.forEach(peer),
      lit: () => lit.forEach(ours),
      peerLit: () => lit.forEach(peer),
    },
    ROUNDS,
  );

  const [plainSums, litSums] = [plain, lit].map((scenes) => {
    const sums = { quads: 0, peerQuads: 0, bytes: 0, seeThrough: 0 };
    for (const scene of scenes) {
      const [mesh, bytes] = [ours(scene), aoMesher(scene.padded)];
      check(innerArea(mesh) === peerInnerArea(bytes, traits), 'The two meshes of a chunk cover different areas.');
      const seeThrough = decodeQuads(mesh.cutout).length + decodeQuads(mesh.translucent).length;
      sums.quads += decodeQuads(mesh.opaque).length + seeThrough;
      sums.seeThrough += seeThrough;
      sums.peerQuads += bytes.length / PEER_QUAD_BYTES;
      sums.bytes += mesh.opaque.buffer.byteLength;
    }
    return sums;
  });
  const quadRatio = plainSums.quads / plainSums.peerQuads;
  check(Math.abs(quadRatio - 1) <= 0.05, `We made ${quadRatio} times the peer's quads.`);
  check(litSums.seeThrough > 0, 'The lit chunks have no water or leaves.');
  const micros = (ms) => (ms * 1000) / CHUNKS;
  return {
    meshSpeedup: times.peerPlain / times.plain,
    litSpeedup: times.peerLit / times.lit,
    bytesPerQuad: litSums.bytes / litSums.quads,
    quadRatio,
    litQuadRatio: litSums.quads / litSums.peerQuads,
    quadsPerChunk: plainSums.quads / CHUNKS,
    meshMicros: micros(times.plain),
    peerMeshMicros: micros(times.peerPlain),
    litMicros: micros(times.lit),
    peerLitMicros: micros(times.peerLit),
  };
}

export async function runScaled(scale) {
  const layer = await voxelLayer({ terrain: { seed: 7 } });
  const traits = traitsOf(layer.table);
  const scenes = chooseChunks(layer, CHUNKS * scale).map((place) => prepare(layer, place, true));
  const meshFirst = (count) => () => {
    for (const scene of scenes.slice(0, count)) meshScene(scene, traits);
  };
  return timeGrowth(meshFirst(CHUNKS), meshFirst(scenes.length), ROUNDS);
}
