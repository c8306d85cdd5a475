// Prints programs as WebAssembly that works on four points at once. Plain SIMD is exact IEEE 754 arithmetic, so it
// gives the same bits in every engine; relaxed SIMD does not, and is not used.
import type { Operation, Program, Step, Term } from './program.ts';

/** Byte addresses in the memory that the functions import as `shape.memory`. */
export interface Layout {
  /** From one input or output to the next. */
  stride: number;
  uniforms: number;
  texels: number;
  constants: number;
}

/** Addresses, and a count of bytes. `mask` has a byte for each slot, and `gaps` gets four floats for each. */
export type Kernel = (inputs: number, outputs: number, bytes: number, mask: number, gaps: number) => void;

const [INPUTS, OUTPUTS, BYTES, MASK, GAPS, FIRST_REGISTER] = [0, 1, 2, 3, 4, 5];
const [LOOP, IF, END, BRANCH_IF, GET, SET, TEE] = [0x03, 0x04, 0x0b, 0x0d, 0x20, 0x21, 0x22];
const [LOAD_BYTE, LOAD_FLOAT, CONSTANT, ABOVE, ADD, SUBTRACT, SHIFT_LEFT] = [0x2d, 0x2a, 0x41, 0x4a, 0x6a, 0x6b, 0x74];
const [LOAD_LONG, IS_ZERO, IS_LONG_ZERO] = [0x29, 0x45, 0x50];
const [NO_RESULT, INTEGER, VECTOR, SIMD] = [0x40, 0x7f, 0x7b, 0xfd];
const [LOAD, SPLAT, STORE, GET_LANE, SET_LANE, LESS, SELECT, TRUNCATE] = [0, 9, 11, 0x1b, 0x20, 0x43, 0x52, 0xf8];

/** `min` and `max` are the pseudo forms: one instruction on x86, and as exactly defined as the others. */
const ARITHMETIC: Partial<Record<Operation, number>> = {
  floor: 0x68,
  abs: 0xe0,
  neg: 0xe1,
  sqrt: 0xe3,
  add: 0xe4,
  sub: 0xe5,
  mul: 0xe6,
  div: 0xe7,
  min: 0xea,
  max: 0xeb,
};

const unsigned = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)]);
const sized = (bytes: number[]) => unsigned(bytes.length).concat(bytes);
const list = (items: number[][]) => unsigned(items.length).concat(...items);
const section = (id: number, items: number[][]) => [id].concat(sized(list(items)));
const word = (text: string) => sized([...text].map((letter) => letter.charCodeAt(0)));

function printBody(
  { steps, registers, batches = 1 }: Program,
  layout: Layout,
  addressOf: (constant: number) => number,
): number[] {
  const code: number[] = [];
  let batch = 0;
  const local = (access: number, register: number) =>
    code.push(access, ...unsigned(FIRST_REGISTER + register * batches + batch));
  const simd = (opcode: number, ...rest: number[]) => code.push(SIMD, ...unsigned(opcode), ...rest);
  const memory = (opcode: number, offset: number) => simd(opcode, 0, ...unsigned(offset));
  const fixed = (opcode: number, address: number) => {
    code.push(CONSTANT, 0);
    memory(opcode, address);
  };
  const push = (term: Term) => (typeof term === 'number' ? fixed(LOAD, addressOf(term)) : local(GET, term.register));

  function print({ operation, terms, index, register }: Step): void {
    if (operation === 'uniform') fixed(SPLAT, layout.uniforms + 4 * index);
    else if (operation === 'input') {
      code.push(GET, INPUTS);
      memory(LOAD, index * layout.stride + 16 * batch);
    } else if (operation === 'output' || operation === 'gap') {
      code.push(GET, operation === 'gap' ? GAPS : OUTPUTS);
      push(terms[0]);
      memory(STORE, index * (operation === 'gap' ? 16 : layout.stride) + 16 * batch);
    } else if (operation === 'set') {
      push(terms[1]);
      local(SET, (terms[0] as Exclude<Term, number>).register);
    } else if (operation === 'pick') {
      for (const at of [2, 3, 0, 1]) push(terms[at]);
      simd(LESS);
      simd(SELECT);
    } else if (operation === 'texel') {
      push(terms[0]);
      simd(TRUNCATE);
      local(TEE, registers);
      for (let lane = 0; lane < 4; lane++) {
        local(GET, registers);
        simd(GET_LANE, lane);
        code.push(CONSTANT, 2, SHIFT_LEFT, LOAD_FLOAT, 0, ...unsigned(layout.texels));
        simd(SET_LANE, lane);
      }
    } else {
      terms.forEach(push);
      if (operation !== 'copy') simd(ARITHMETIC[operation]!);
    }
    if (register >= 0) local(SET, register);
  }

  let run: Step[] = [];
  function flush(): void {
    for (batch = 0; batch < batches; batch++) run.forEach(print);
    run = [];
  }

  code.push(LOOP, NO_RESULT);
  for (const current of steps) {
    if (['when', 'whenAny', 'end'].includes(current.operation)) flush();
    if (current.operation === 'when') code.push(GET, MASK, LOAD_BYTE, 0, ...unsigned(current.index), IF, NO_RESULT);
    else if (current.operation === 'whenAny')
      code.push(GET, MASK, LOAD_LONG, 0, ...unsigned(current.index), IS_LONG_ZERO, IS_ZERO, IF, NO_RESULT);
    else if (current.operation === 'end') code.push(END);
    else run.push(current);
  }
  flush();
  // The second byte keeps the number, which is signed, positive.
  const stride = [CONSTANT, (16 * batches) | 128, 0];
  for (const pointer of [INPUTS, OUTPUTS]) code.push(GET, pointer, ...stride, ADD, SET, pointer);
  code.push(GET, BYTES, ...stride, SUBTRACT, TEE, BYTES, CONSTANT, 0, ABOVE, BRANCH_IF, 0, END, END);
  return sized(list([[...unsigned((registers + 1) * batches), VECTOR]]).concat(code));
}

/** A module that exports each program under its name, and the constants that it expects at `layout.constants`. */
export function printWasm(programs: Record<string, Program>, layout: Layout) {
  const places = new Map<number, number>();
  const addressOf = (constant: number) => {
    if (!places.has(constant)) places.set(constant, layout.constants + 16 * places.size);
    return places.get(constant)!;
  };
  const names = Object.keys(programs);
  const bytes = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
    section(1, [[0x60, ...sized(Array(FIRST_REGISTER).fill(INTEGER)), 0]]),
    section(2, [[...word('shape'), ...word('memory'), 2, 0, 1]]),
    section(
      3,
      names.map(() => [0]),
    ),
    section(
      7,
      names.map((name, index) => [...word(name), 0, index]),
    ),
    section(
      10,
      names.map((name) => printBody(programs[name], layout, addressOf)),
    ),
  );
  const constants = Float32Array.from(
    [...places.keys()].flatMap((constant) => [constant, constant, constant, constant]),
  );
  return { bytes: Uint8Array.from(bytes), constants };
}
