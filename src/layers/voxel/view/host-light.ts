import { Contents } from '../../../collision/contents.ts';
import { type Vec3, vec3 } from '../../../core/vec3.ts';
import { layerLightAt } from '../../../render/light-at.ts';
import { createLightProbe } from '../../../world/environment.ts';
import type { World } from '../../../world/world.ts';
import { FACE_AXES, PLANT_FACE, QUAD_WORDS } from '../mesh/quads.ts';

/** Light is packed as the square root of its share of this. */
export const HOST_CEILING = 4;
/** A chunk's samples lie further apart until there are about this many. */
const MOST_SAMPLES = 1500;
/** Metres that a sample stands off its face. */
const STAND_OFF = 0.3;

const _probe = createLightProbe();
const _point = vec3();

const lengthsOf = (look: number) => [((look >> 20) & 63) + 1, (look >>> 26) + 1];

/** The light that other layers throw on one chunk's faces. It keeps its samples, so an edit takes only a few more. */
export class HostLight {
  readonly #world: World;
  readonly #place: Readonly<Vec3>;
  readonly #samples = new Map<number, number | undefined>();

  constructor(world: World, place: Readonly<Vec3>) {
    this.#world = world;
    this.#place = place;
  }

  /** Cuts the quads small, and gives a word for each of their corners: red, green, blue and the share of the sun. */
  light(merged: Uint32Array): { quads: Uint32Array; light: Uint32Array } {
    let area = 0;
    for (let at = 0; at < merged.length; at += QUAD_WORDS) area += lengthsOf(merged[at + 1]).reduce((u, v) => u * v);
    let step = 2;
    while (area > MOST_SAMPLES * step * step) step *= 2;
    const quads = cutQuads(merged, step);
    const light = new Uint32Array(quads.length);
    for (let at = 0; at < quads.length; at += QUAD_WORDS) {
      const face = (quads[at] >> 21) & 7;
      const [[u, v], [alongU, alongV]] = [FACE_AXES[face], lengthsOf(quads[at + 1])];
      const corners = [0, 1, 2, 3].map((corner) => {
        const point = [0, 1, 2].map(
          (axis) =>
            ((quads[at] >> (axis * 7)) & 127) + (corner & 1) * alongU * u[axis] + (corner >> 1) * alongV * v[axis],
        );
        return this.#sample(point, face < PLANT_FACE ? face : 2, step);
      });
      // A corner that is sunk in a wall or a floor borrows from one that is not.
      const any = corners.find((word) => word !== undefined) ?? this.#ambient();
      for (let corner = 0; corner < 4; corner++) light[at + corner] = corners[corner] ?? corners[corner ^ 2] ?? any;
    }
    return { quads, light };
  }

  /** `point` is in half cells. */
  #sample(point: number[], face: number, step: number): number | undefined {
    const key = point.reduce((sum, part) => sum * 128 + (step > 2 ? Math.round(part / step) * step : part), face);
    if (this.#samples.has(key)) return this.#samples.get(key);
    const out = (axis: number) => point[axis] / 2 + (axis === face >> 1 ? (face & 1 ? -STAND_OFF : STAND_OFF) : 0);
    // A little above a floor that the block stands on.
    const at = vec3(this.#place.x + out(0), this.#place.y + out(1) + 0.03, this.#place.z + out(2));
    const isBuried = this.#world.layers.some(({ layer, offset }) => {
      Object.assign(_point, { x: at.x - offset.x, y: at.y - offset.y, z: at.z - offset.z });
      return layer.lightAt && layer.contentsAt(_point) & Contents.Solid;
    });
    const isLit = !isBuried && layerLightAt(_probe, this.#world, at);
    const word = isLit ? pack(_probe.cube.subarray(3 * face, 3 * face + 3), _probe.sun) : undefined;
    this.#samples.set(key, word);
    return word;
  }

  #ambient(): number {
    return pack(this.#world.environment.ambient.above, 1);
  }
}

function pack(light: ArrayLike<number>, sun: number): number {
  const byte = (channel: number) => Math.round(255 * Math.sqrt(Math.min(light[channel] / HOST_CEILING, 1)));
  return (byte(0) | (byte(1) << 8) | (byte(2) << 16) | (Math.round(255 * sun) << 24)) >>> 0;
}

/** Into pieces of at most `step` half cells a side, whose corners take the light and openness that lay there. */
function cutQuads(quads: Uint32Array, step: number): Uint32Array {
  const words: number[] = [];
  for (let at = 0; at < quads.length; at += QUAD_WORDS) {
    const [place, look, low, high] = quads.subarray(at, at + QUAD_WORDS);
    const [lengthU, lengthV] = lengthsOf(look);
    const [strideU, strideV] = FACE_AXES[(place >> 21) & 7].map(([x, y, z]) => x + y * 128 + z * 16_384);
    const lights = [low & 0xffff, low >>> 16, high & 0xffff, high >>> 16];
    const opens = [0, 1, 2, 3].map((corner) => (look >> (12 + 2 * corner)) & 3);
    for (let v = 0; v < lengthV; v += step) {
      for (let u = 0; u < lengthU; u += step) {
        const [width, height] = [Math.min(step, lengthU - u), Math.min(step, lengthV - v)];
        const blend = (values: number[], corner: number, shift = 0, mask = 3) => {
          const [s, t] = [(u + (corner & 1) * width) / lengthU, (v + (corner >> 1) * height) / lengthV];
          const [a, b, c, d] = values.map((value) => (value >> shift) & mask);
          return Math.round((a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t) << shift;
        };
        const light = (n: number) => blend(lights, n, 0, 63) | blend(lights, n, 6, 63) | blend(lights, n, 12, 15);
        const open = [0, 1, 2, 3].reduce((bits, corner) => bits | (blend(opens, corner) << (12 + 2 * corner)), 0);
        words.push(
          place + u * strideU + v * strideV,
          (look & 4095) | open | ((width - 1) << 20) | ((height - 1) << 26),
          light(0) | (light(1) << 16),
          light(2) | (light(3) << 16),
        );
      }
    }
  }
  return Uint32Array.from(words);
}
