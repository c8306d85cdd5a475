import type { BlockType } from '../../../world/block-grid.ts';
import type { Structure } from '../structure.ts';
import { nearestTone, toneOf } from '../types/block-tones.ts';

const MODEL_SIDE = 256;
const MOST_COLORS = 255;

type Part = Uint8Array;

const ints = (...values: number[]): Part => new Uint8Array(Int32Array.from(values).buffer);
const text = (words: string): Part[] => [ints(words.length), new TextEncoder().encode(words)];
const dict = (pairs: Record<string, string> = {}): Part[] => [
  ints(Object.keys(pairs).length),
  ...Object.entries(pairs).flat().flatMap(text),
];
const lengthOf = (parts: readonly Part[]) => parts.reduce((sum, { length }) => sum + length, 0);
const chunk = (id: string, ...body: Part[]): Part[] => [new TextEncoder().encode(id), ints(lengthOf(body), 0), ...body];
const transform = (id: number, child: number, frame?: Record<string, string>) =>
  chunk('nTRN', ints(id), ...dict(), ints(child, -1, -1, 1), ...dict(frame));

/** The commonest colours are kept, and any past the format's limit take the nearest of those. */
function choosePalette({ grid }: Structure, types: readonly BlockType[]) {
  const keys = types.map((type) =>
    [...toneOf(type), /\[(glass|lamp)\]/.exec(type.name)?.[1] ?? type.name.match(/^(glass|lamp)$/)?.[0] ?? ''].join(),
  );
  const counts = new Map<string, number>();
  grid.visit((_x, _y, _z, value) => counts.set(keys[value - 1], (counts.get(keys[value - 1]) ?? 0) + 1));
  const kept = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, MOST_COLORS);
  const tones = kept.map((key) => key.split(',', 3).map(Number));
  const indices = keys.map(
    (key, at) => 1 + (kept.includes(key) ? kept.indexOf(key) : nearestTone(toneOf(types[at]), tones)),
  );
  return { tones, indices, finishes: kept.map((key) => key.split(',')[3]) };
}

/** `types` are those of the structure's palette. What is larger than a model may be is cut into several. */
export function writeVox(structure: Structure, types: readonly BlockType[]): Promise<Uint8Array> {
  const { tones, indices, finishes } = choosePalette(structure, types);
  const size = [structure.size[0], structure.size[2], structure.size[1]];
  const models = new Map<string, { corner: number[]; voxels: number[] }>();
  structure.grid.visit((x, y, z, value) => {
    const cell = [x, size[1] - 1 - z, y];
    const corner = cell.map((at) => at & -MODEL_SIDE);
    const model = models.get(corner.join()) ?? { corner, voxels: [] };
    models.set(corner.join(), model);
    model.voxels.push((cell[0] & 255) | ((cell[1] & 255) << 8) | ((cell[2] & 255) << 16) | (indices[value - 1] << 24));
  });

  const [shapes, scene]: Part[][] = [[], []];
  [...models.values()].forEach(({ corner, voxels }, index) => {
    const sides = corner.map((at, axis) => Math.min(size[axis] - at, MODEL_SIDE));
    // The whole is centred over the editor's floor.
    const middle = corner.map((at, axis) => at + (sides[axis] >> 1) - (axis < 2 ? size[axis] >> 1 : 0));
    shapes.push(
      ...chunk('SIZE', ints(...sides)),
      ...chunk('XYZI', ints(voxels.length), new Uint8Array(Int32Array.from(voxels).buffer)),
    );
    scene.push(
      ...transform(2 + index * 2, 3 + index * 2, { _t: middle.join(' ') }),
      ...chunk('nSHP', ints(3 + index * 2), ...dict(), ints(1, index), ...dict()),
    );
  });
  const children = Array.from({ length: models.size }, (_, index) => 2 + index * 2);
  const colors = Uint8Array.from(
    Array.from({ length: 256 }, (_, index) => [...(tones[index] ?? [0, 0, 0]), 255]).flat(),
  );
  const materials = finishes.flatMap((finish, index) =>
    finish
      ? chunk(
          'MATL',
          ints(index + 1),
          ...dict(
            finish === 'lamp' ? { _type: '_emit', _emit: '0.6' } : { _type: '_glass', _trans: '0.5', _alpha: '0.5' },
          ),
        )
      : [],
  );
  const body = [
    ...shapes,
    ...transform(0, 1),
    ...chunk('nGRP', ints(1), ...dict(), ints(children.length, ...children)),
    ...scene,
    ...chunk('RGBA', colors),
    ...materials,
  ];
  const file = ['VOX ', ints(150), 'MAIN', ints(0, lengthOf(body)), ...body];
  return new Blob(file as Uint8Array<ArrayBuffer>[]).arrayBuffer().then((buffer) => new Uint8Array(buffer));
}
