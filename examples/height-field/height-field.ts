// A new kind of layer, made with the public API alone: `{ kind: 'height-field', size: 120, height: 9, seed: 3 }`.
import { createMeshLayer, type Layer, type LayerKind, type MeshInput } from 'propyard';
import * as z from 'zod';

const schema = z.strictObject({
  /** Metres along each side. There is a vertex every metre. */
  size: z.int().min(16).max(400).default(120),
  /** Metres from the lowest ground to the highest, about. */
  height: z.number().min(0).max(100).default(9),
  seed: z.int().default(1),
});

type Options = z.output<typeof schema>;

export interface HeightField extends Layer {
  readonly size: number;
  heightAt(x: number, z: number): number;
}

/** From 0 to 1. A server and its clients must get the same bits, so this uses neither Math.random nor Math.sin. */
export function chance(x: number, z: number, seed: number): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(z, 0x165667b1) ^ Math.imul(seed, 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x297a2d39);
  return ((bits ^ (bits >>> 13)) >>> 8) / 0x1000000;
}

const mix = (from: number, to: number, share: number) => from + (to - from) * share;
const ease = (share: number) => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));

function noise(x: number, z: number, seed: number): number {
  const [left, near] = [Math.floor(x), Math.floor(z)];
  const row = (at: number) => mix(chance(left, at, seed), chance(left + 1, at, seed), ease(x - left));
  return mix(row(near), row(near + 1), ease(z - near));
}

/** Rolling hills, in a ring of cliffs that keeps everything in. */
function heightOf({ size, height, seed }: Options, x: number, z: number): number {
  const rough = noise(x / 7, z / 7, seed + 1);
  const fromEdge = size / 2 - Math.max(Math.abs(x), Math.abs(z));
  return height * (0.87 * noise(x / 24, z / 24, seed) + 0.13 * rough) + (7 + 6 * rough) * ease(1 - fromEdge / 7);
}

const [LOW, HIGH, ROCK] = [
  [0.07, 0.17, 0.035],
  [0.24, 0.3, 0.06],
  [0.22, 0.2, 0.18],
];

function meshOf(options: Options): MeshInput {
  const { size, height, seed } = options;
  const [positions, colors, indices]: number[][] = [[], [], []];
  for (let row = 0; row <= size; row++) {
    for (let column = 0; column <= size; column++) {
      const [x, z] = [column - size / 2, row - size / 2];
      const y = heightOf(options, x, z);
      const slope = Math.abs(heightOf(options, x + 1, z) - y) + Math.abs(heightOf(options, x, z + 1) - y);
      const shade = 0.85 + 0.3 * chance(column, row, seed);
      const vertex = positions.push(x, y, z) / 3 - 1;
      colors.push(
        ...LOW.map((low, n) => shade * mix(mix(low, HIGH[n], ease(y / (height || 1))), ROCK[n], ease(slope - 0.7))),
      );
      if (row < size && column < size)
        indices.push(vertex, vertex + size + 1, vertex + 1, vertex + 1, vertex + size + 1, vertex + size + 2);
    }
  }
  return { positions, colors, indices, material: { name: 'grass' } };
}

export const heightField: LayerKind<Options> = {
  schema,
  async load(options): Promise<HeightField> {
    const { size } = options;
    const heightAt = (x: number, z: number) => heightOf(options, x, z);
    // Four spawns around the middle, each facing it.
    const spawns = [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ].map(([across, along], n) => {
      const [x, z] = [(across * size) / 8, (along * size) / 8];
      return { position: { x, y: heightAt(x, z) + 0.5, z }, yaw: (n * Math.PI) / 2 };
    });
    // Collision, rigid-body colliders and what is drawn all come from the triangles.
    return { ...createMeshLayer([meshOf(options)]), spawns, size, heightAt };
  },
};
