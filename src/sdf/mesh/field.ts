// A shape's field on a lattice, a brick at a time, leaving out empty space and the parts that are too far to matter.
import { checkNames, checkTree } from '../check.ts';
import { type Chain, emitShape, gatherMaps } from '../code/emit.ts';
import { add, mul, type Program, record, step } from '../code/program.ts';
import { type Kernel, printWasm } from '../code/wasm.ts';
import { slopeOf } from '../slope.ts';
import { type ParameterValues, type ShapeNode, settingOf } from '../tree.ts';
import { LAYOUT } from './layout.ts';
import { recordMiddles, recordPlacing } from './placing.ts';

/** Point `i` is at `origin + i × cell`. The cells from `start` on are used, `count` of them along each axis. */
export interface Lattice {
  origin: readonly number[];
  cell: number;
  start: readonly number[];
  count: readonly number[];
}

const { BRICK, BRICK_POINTS, NUDGE, NUDGED, POINTS, PROBES, RESULTS, ROW, SIDE, TEXELS, UNIFORMS, VALUES, WORK } =
  LAYOUT;

/** Longer programs are not written out several times over. */
const SHORT_PROGRAM = 4000;
const PAGE = 65536;
const LEVELS = 16;
/** Half a cube's diagonal over its side. */
const HALF_DIAGONAL = 0.8661;

interface Code {
  kernels: Record<'sample' | 'distance' | 'shade' | 'survey', Kernel>;
  chains: Chain[];
  slots: number;
  texels: Float32Array;
  constants: Float32Array;
  settings: string;
}

// Engines reserve gigabytes of addresses for each memory, so all shapes take turns in one.
let memory: WebAssembly.Memory | undefined;
let placing: Record<'middles' | 'place', Kernel>;
const compiled = new WeakMap<ShapeNode, Code>();

function instantiate<Name extends string>(programs: Record<Name, Program>, constantsAt: number) {
  const layout = { stride: 4 * ROW, uniforms: 4 * UNIFORMS, texels: 4 * TEXELS, constants: 4 * constantsAt };
  const { bytes, constants } = printWasm(programs, layout);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { shape: { memory: memory! } });
  return { kernels: exports as Record<Name, Kernel>, constants };
}

function start(): void {
  memory = new WebAssembly.Memory({ initial: 4 });
  const { kernels, constants } = instantiate(
    { middles: recordMiddles(), place: recordPlacing() },
    LAYOUT.PLACING_CONSTANTS,
  );
  new Float32Array(memory.buffer).set(constants, LAYOUT.PLACING_CONSTANTS);
  placing = kernels;
}

function compile(root: ShapeNode, values: ParameterValues): Code {
  const parameters = checkTree(root);
  checkNames(parameters, values);
  const settings = parameters.map((parameter) => settingOf(parameter, values)).join();
  const known = compiled.get(root);
  if (known?.settings === settings) return known;

  let chains: Chain[] = [];
  const write = (options: { withColor?: boolean; withGaps?: boolean }) =>
    record(() => {
      chains = [];
      const uniform = (index: number) => step('uniform', [], index);
      const point = [0, 1, 2].map((axis) =>
        add(mul(add(step('input', [], axis), uniform(axis)), uniform(6)), uniform(3 + axis)),
      );
      const [distance, ...color] = emitShape(root, point, {
        ...options,
        chains,
        parameter: (p) => settingOf(p, values),
      });
      // Adding zero turns −0 into 0, so that the sign bit says what is inside.
      return [step('add', [distance, 0]), ...color];
    });
  const distance = write({});
  const sample = { ...distance, batches: distance.steps.length < SHORT_PROGRAM ? 2 : 1 };
  const programs = { sample, distance, shade: write({ withColor: true }), survey: write({ withGaps: true }) };
  const { texels } = gatherMaps(root);
  if (!memory) start();
  const { kernels, constants } = instantiate(programs, TEXELS + texels.length);
  const slots = chains.reduce((sum, chain) => sum + chain.count, 0);
  const code = { kernels, chains, slots, texels, constants, settings };
  compiled.set(root, code);
  return code;
}

/** Only the newest one may be used, as they share their memory. */
export class Field {
  readonly floats: Float32Array;
  readonly bits: Int32Array;
  readonly lattice: Lattice;
  private readonly bytes: Uint8Array;
  private readonly code: Code;
  private readonly slope: number;
  /** Each level of the octree has two batches of gaps, in floats, and a mask, in bytes. */
  private readonly gaps: number;
  private readonly masks: number;
  private mask = 0;

  constructor(root: ShapeNode, values: ParameterValues, lattice: Lattice) {
    this.code = compile(root, values);
    this.slope = slopeOf(root);
    this.lattice = lattice;
    const { texels, constants, slots } = this.code;
    this.gaps = TEXELS + texels.length + constants.length;
    this.masks = 4 * (this.gaps + LEVELS * 8 * slots);
    // Masks are read eight bytes at a time.
    const missing = this.masks + (LEVELS + 1) * slots + 8 - memory!.buffer.byteLength;
    if (missing > 0) memory!.grow(Math.ceil(missing / PAGE));
    const { buffer } = memory!;
    [this.floats, this.bits, this.bytes] = [new Float32Array(buffer), new Int32Array(buffer), new Uint8Array(buffer)];
    this.floats.set([0, 0, 0, ...lattice.origin, lattice.cell], UNIFORMS);
    this.floats.set(texels, TEXELS);
    this.floats.set(constants, TEXELS + texels.length);
    this.bytes.fill(1, this.masks, this.masks + slots);
    for (let point = 0; point < POINTS; point++) {
      this.floats[BRICK_POINTS + point] = point % SIDE;
      this.floats[BRICK_POINTS + ROW + point] = Math.floor(point / SIDE) % SIDE;
      this.floats[BRICK_POINTS + 2 * ROW + point] = Math.floor(point / (SIDE * SIDE));
    }
  }

  private shift(x: number, y: number, z: number): void {
    this.floats[UNIFORMS] = x;
    this.floats[UNIFORMS + 1] = y;
    this.floats[UNIFORMS + 2] = z;
  }

  /** Fills `RESULTS` with the values at the first `count` probes, which lie in the current brick. */
  measure(count: number): void {
    this.shift(0, 0, 0);
    this.code.kernels.distance(4 * PROBES, 4 * RESULTS, 4 * count, this.mask, 0);
  }

  /** The same for probes up to a cell outside the brick. */
  measureAround(count: number): void {
    this.shift(0, 0, 0);
    this.code.kernels.distance(4 * PROBES, 4 * RESULTS, 4 * count, this.mask - this.code.slots, 0);
  }

  /** Fills `NUDGED` too. */
  describe(count: number, withColor: boolean): void {
    const { shade, distance } = this.code.kernels;
    this.shift(0, 0, 0);
    (withColor ? shade : distance)(4 * PROBES, 4 * RESULTS, 4 * count, this.mask, 0);
    for (let axis = 0; axis < 3; axis++) {
      this.floats[UNIFORMS + axis] = NUDGE;
      distance(4 * PROBES, 4 * (NUDGED + axis * ROW), 4 * count, this.mask, 0);
      this.floats[UNIFORMS + axis] = 0;
    }
  }

  /** See placing.ts. */
  place(count: number): void {
    placing.middles(4 * WORK, 4 * WORK, 4 * count, 0, 0);
    this.describe(count, true);
    placing.place(4 * WORK, 4 * WORK, 4 * count, 0, 0);
  }

  /** Switches off what changes no bit of the field within `reach` of the point whose gaps start at `gaps`. */
  private prune(level: number, gaps: number, reach: number): void {
    const { bytes, floats, code } = this;
    const from = this.masks + level * code.slots;
    const to = from + code.slots;
    for (let chain = 0; chain < code.chains.length; chain++) {
      const { first, count, k, slope, keepsEarlier } = code.chains[chain];
      const margin = k + 2 * slope * reach;
      const canHide = keepsEarlier ? 0 : 1;
      let isShown = 1;
      for (let slot = first + count - 1; slot >= first; slot--) {
        const gap = floats[gaps + 4 * slot];
        const matters = isShown & bytes[from + slot] & +(gap <= margin);
        bytes[to + slot] = matters;
        isShown &= ~(matters & canHide & +(gap < -margin));
      }
    }
  }

  /**
   * Fills `VALUES` and calls `visit` for each brick that the surface may cross, or for all of them. A brick comes
   * after its lower neighbours. Its place is in cells from the lattice's start.
   */
  forEachBrick(which: 'near' | 'all', visit: (x: number, y: number, z: number) => void): void {
    const { floats, code } = this;
    const { start, count, cell } = this.lattice;
    const split = (x: number, y: number, z: number, side: number, level: number): void => {
      const mask = this.masks + level * code.slots;
      if (side === BRICK) {
        this.mask = mask;
        this.shift(start[0] + x, start[1] + y, start[2] + z);
        code.kernels.sample(4 * BRICK_POINTS, 4 * VALUES, 4 * POINTS, mask, 0);
        visit(x, y, z);
        return;
      }
      const half = side >> 1;
      for (let child = 0; child < 8; child++) {
        floats[PROBES + child] = ((child & 1) + 0.5) * half;
        floats[PROBES + ROW + child] = (((child >> 1) & 1) + 0.5) * half;
        floats[PROBES + 2 * ROW + child] = ((child >> 2) + 0.5) * half;
      }
      const gaps = this.gaps + level * 8 * code.slots;
      this.shift(start[0] + x, start[1] + y, start[2] + z);
      code.kernels.survey(4 * PROBES, 4 * RESULTS, 16, mask, 4 * gaps);
      code.kernels.survey(4 * PROBES + 16, 4 * RESULTS + 16, 16, mask, 4 * gaps + 16 * code.slots);
      const reach = half * HALF_DIAGONAL * cell;
      let near = 0;
      for (let child = 0; child < 8; child++) {
        if (which === 'all' || Math.abs(floats[RESULTS + child]) <= this.slope * reach + cell / 16) near |= 1 << child;
      }
      for (let child = 0; child < 8; child++) {
        const i = x + (child & 1) * half;
        const j = y + ((child >> 1) & 1) * half;
        const k = z + (child >> 2) * half;
        if (!(near & (1 << child)) || i >= count[0] || j >= count[1] || k >= count[2]) continue;
        // All but bricks leave room for `measureAround`.
        this.prune(
          level,
          gaps + (child >> 2) * 4 * code.slots + (child & 3),
          reach + (half === BRICK ? 2 * NUDGE : 1.8) * cell,
        );
        split(i, j, k, half, level + 1);
      }
    };
    let side = 2 * BRICK;
    while (side < Math.max(...count)) side *= 2;
    split(0, 0, 0, side, 0);
  }
}
