import { OPEN_SKY } from '../light/levels.ts';
import * as padded from '../light/padded-light.ts';
import * as corners from './corners.ts';
import * as greedy from './greedy.ts';
import { FIRST_ROW, rowStep, rows } from './neighbourhood.ts';
import { idInFront, type MeshInput } from './shapes.ts';
import { placeOf, SIDES, type Side } from './sides.ts';

// The faces of opaque cubes, which are most of any world, found a row at a time.

// V8 treats a module's own constants as fixed, but reads and checks an import each time.
const { solid, other } = rows;
const { addFace, lineOf } = greedy;
const { opennessOf, smoothLight } = corners;
const { FIRST_LIGHT, lightStep } = padded;
const [ROW_X, ROW_Y, FIRST, placeAt] = [rowStep(1, 0, 0), rowStep(0, 1, 0), FIRST_ROW, placeOf];

const FULL_SUN = corners.evenLight(OPEN_SKY);
/** A cell each way, in a quad's second word. */
const WHOLE = (1 << 20) | (1 << 26);

/** For each side, the rows that have such a face, as Y × 32 + Z, and their number. */
const _lines = new Int16Array(SIDES.length * 1025);
const _counts = new Int32Array(SIDES.length);
const _light = new Int32Array(2);

const isSet = (bits: number): number => (bits | (0 - bits)) >>> 31;

/** Call it after `readRows`. It has no branch for a row, since the processor could not guess one. */
export function findSolidRows(): void {
  let [east, west, up, down, south, north] = [0, 1025, 2050, 3075, 4100, 5125];
  for (let line = 0; line < 1024; line++) {
    const row = FIRST + (line >> 5) * ROW_Y + (line & 31);
    const own = solid[row];
    if (own === 0) continue;
    _lines[east] = _lines[west] = _lines[up] = _lines[down] = _lines[south] = _lines[north] = line;
    east += isSet(own & ~solid[row + ROW_X]);
    west += isSet(own & ~solid[row - ROW_X]);
    up += isSet(own & ~solid[row + ROW_Y]);
    down += isSet(own & ~solid[row - ROW_Y]);
    south += isSet(own & ~solid[row + 1]);
    north += isSet(own & ~solid[row - 1]);
  }
  _counts.set([east, west, up, down, south, north]);
}

/** Starts a side's strips, and gives their end. */
export function addSolidFaces({ chunks, ids, traits, light }: MeshInput, side: Side): number {
  const { face, offset } = side;
  const { u, v, front } = side.rows;
  const { u: lightU, v: lightV, front: lightFront } = side.light;
  const { u: shiftU, v: shiftV, front: shiftFront } = side.shifts;
  let end = 0;
  let near = FULL_SUN;
  let far = FULL_SUN;
  for (let at = face * 1025, last = _counts[face]; at < last; at++) {
    const line = _lines[at];
    const own = (FIRST + (line >> 5) * ROW_Y + (line & 31)) | 0;
    const row = (own + front) | 0;
    let faces = solid[own] & ~solid[row];
    for (let met = faces & other[row]; met !== 0; met &= (met - 1) | 0) {
      const x = 31 - Math.clz32(met & (0 - met));
      if (traits[idInFront(chunks, side, (line << 5) | x)] & (1 << (face ^ 1))) faces &= ~(1 << x);
    }
    const a = solid[(row - u - v) | 0];
    const b = solid[(row - v) | 0];
    const c = solid[(row + u - v) | 0];
    const d = solid[(row - u) | 0];
    const e = solid[(row + u) | 0];
    const f = solid[(row - u + v) | 0];
    const g = solid[(row + v) | 0];
    const h = solid[(row + u + v) | 0];
    const first = (placeAt(line << 5) + offset) | 0;
    const lit = FIRST_LIGHT + lightStep(0, line >> 5, line & 31) + lightFront;
    for (; faces !== 0; faces &= (faces - 1) | 0) {
      const x = 31 - Math.clz32(faces & (0 - faces));
      const ring =
        ((a >> x) & 1) |
        (((b >> x) & 1) << 1) |
        (((c >> x) & 1) << 2) |
        (((d >> x) & 1) << 3) |
        (((e >> x) & 1) << 4) |
        (((f >> x) & 1) << 5) |
        (((g >> x) & 1) << 6) |
        (((h >> x) & 1) << 7);
      if (light !== undefined) {
        smoothLight(_light, light, lit + x, lightU, lightV, ring);
        near = _light[0];
        far = _light[1];
      }
      const place = (first + (x << 1)) | 0;
      const strip = lineOf(place, shiftFront, shiftV);
      end = addFace(end, strip, shiftU, place, ids[(line << 5) | x] | (opennessOf(ring) << 12) | WHOLE, near, far);
    }
  }
  return end;
}
