import { cutBox } from '../../collision/hull.ts';
import { cos, sin } from '../../core/math.ts';
import { createRandom, randomBetween } from '../../core/random.ts';
import { readVec3, type Triple, toTriple, vec3 } from '../../core/vec3.ts';

/** Radians between one point of an even spiral over a sphere and the next. */
const GOLDEN_ANGLE = 2.399963;

/** A convex stone that fills `size`: a block with chips knocked off all round. Gives the corners of each face. */
export function chipRock(size: Triple, chips: number, seed: number): { corners: Triple[]; faces: Triple[][] } {
  const random = createRandom(seed);
  const cuts = Array.from({ length: chips }, (_, n) => {
    const y = 1 - (2 * n + 1) / chips;
    const angle = n * GOLDEN_ANGLE + randomBetween(random, -0.25, 0.25);
    const girth = Math.sqrt(1 - y * y);
    return [girth * cos(angle), y, girth * sin(angle), randomBetween(random, 0.86, 1)];
  });
  const { vertices, faces } = cutBox(vec3(-2, -2, -2), vec3(2, 2, 2), Float64Array.from(cuts.flat()))!;
  const rough = Array.from({ length: vertices.length / 3 }, (_, n) => toTriple(readVec3(vec3(), vertices, 3 * n)));
  const [low, high] = [Math.min, Math.max].map((pick) => size.map((_, axis) => pick(...rough.map((at) => at[axis]))));
  const corners = rough.map((at): Triple => {
    const [x, y, z] = at.map((value, axis) => ((value - low[axis]) / (high[axis] - low[axis]) - 0.5) * size[axis]);
    return [x, y, z];
  });
  return { corners, faces: faces.map((face) => face.map((index) => corners[index])) };
}
