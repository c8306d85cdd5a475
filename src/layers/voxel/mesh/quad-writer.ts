import { Pass } from '../cells/traits.ts';
import { type ChunkMesh, QUAD_WORDS } from './quads.ts';

/** Opaque quads with no sun are kept apart, to go after the rest. */
const SUNLESS = 3;
const SUN_BITS = 0x003f003f;

/** By the openness of four corners: above zero if corners 1 and 2 are the brighter pair. */
const LEANING = Int8Array.from(
  { length: 256 },
  (_, open) => ((open >> 2) & 3) + ((open >> 4) & 3) - (open & 3) - (open >> 6),
);

const _groups = [0, 1, 2, 3].map(() => new Int32Array(1 << 14));
const _ends = new Int32Array(4);

const brightness = (corner: number): number => (corner & 63) + ((corner >> 6) & 63);

/** Takes the four words, less the choice of diagonal. */
export function writeQuad(pass: number, place: number, look: number, near: number, far: number): void {
  const group = pass === Pass.Opaque && ((near | far) & SUN_BITS) === 0 ? SUNLESS : pass;
  const at = _ends[group];
  let words = _groups[group];
  if (at === words.length) {
    words = new Int32Array(at * 2);
    words.set(_groups[group]);
    _groups[group] = words;
  }
  // The diagonal joins the brighter pair, or one dark corner would streak across the whole quad.
  const leaning =
    (LEANING[(look >> 12) & 255] << 8) +
    brightness(near >> 16) +
    brightness(far) -
    brightness(near) -
    brightness(far >> 16);
  words[at] = place | ((-leaning >>> 31) << 24);
  words[at + 1] = look;
  words[at + 2] = near;
  words[at + 3] = far;
  _ends[group] = at + QUAD_WORDS;
}

/** Gives the quads written since the last call, if there are any. */
export function takeQuads(): ChunkMesh | undefined {
  const [sunlit, cutout, translucent, sunless] = _ends;
  const opaque = sunlit + sunless;
  if (opaque + cutout + translucent === 0) return undefined;
  const words = new Int32Array(opaque + cutout + translucent);
  let at = 0;
  for (const group of [Pass.Opaque, SUNLESS, Pass.Cutout, Pass.Translucent]) {
    words.set(_groups[group].subarray(0, _ends[group]), at);
    at += _ends[group];
  }
  _ends.fill(0);
  return {
    opaque: new Uint32Array(words.buffer, 0, opaque),
    cutout: new Uint32Array(words.buffer, opaque * 4, cutout),
    translucent: new Uint32Array(words.buffer, (opaque + cutout) * 4, translucent),
    sunlit: sunlit / QUAD_WORDS,
  };
}
