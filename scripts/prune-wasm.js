// Tree shaking for a WebAssembly module: functions that no wanted export can reach become a trap.
// Every index stays as it was, and every body that is kept is the same bytes, so results cannot change.

/** Rapier's snapshots, debug lines and controllers: 125 kB gzipped. A world constructs some of them, and no more. */
export const UNUSED_RAPIER =
  /^raw(serializationpipeline|debugrenderpipeline|(kinematiccharacter|dynamicraycastvehicle|pid)controller)_(?!new$)/;

const [EXPORT, START, ELEMENT, CODE] = [7, 8, 9, 10];
const TRAP = [3, 0, 0x00, 0x0b];
const between = (value, from, to) => value >= from && value <= to;

class Reader {
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** LEB128. Wide and signed ones come out wrong, but are only ever skipped. */
  number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.byte();
      value |= (byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  skip(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  list(read) {
    return Array.from({ length: this.number() }, read);
  }
}

function encode(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...encode(value >>> 7)];
}

/** How many LEB128 numbers follow an instruction that names no function. */
function operandsOf(code, reader) {
  if (between(code, 0x45, 0xc4) || [0x00, 0x01, 0x05, 0x0b, 0x0f, 0x1a, 0x1b, 0xd1].includes(code)) return 0;
  if (between(code, 0x28, 0x3e) || code === 0x11) return 2;
  if (between(code, 0x20, 0x26) || between(code, 0x3f, 0x42) || [2, 3, 4, 0x0c, 0x0d, 0xd0].includes(code)) return 1;
  if (code === 0x0e) return reader.number() + 1;
  if (code === 0x1c) return reader.number();
  const count = code === 0xfc ? [0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 2, 1, 2, 1, 2, 1, 1, 1][reader.number()] : undefined;
  if (count === undefined) throw new Error(`The WebAssembly instruction 0x${code.toString(16)} is not known here.`);
  return count;
}

function calledBy(body) {
  const reader = new Reader(body, 0);
  const called = [];
  reader.list(() => [reader.number(), reader.byte()]);
  while (reader.at < body.length) {
    const code = reader.byte();
    if (code === 0x10 || code === 0xd2) called.push(reader.number());
    else if (code === 0x43 || code === 0x44) reader.skip(code === 0x43 ? 4 : 8);
    else for (let count = operandsOf(code, reader); count > 0; count--) reader.number();
  }
  return called;
}

/** The functions in tables, which anything may call. */
function readTables(reader) {
  return reader.list(() => {
    if (reader.byte() !== 0 || reader.byte() !== 0x41) throw new Error('This kind of table is not known here.');
    reader.number();
    reader.byte();
    return reader.list(() => reader.number());
  });
}

export function pruneWasm(bytes, isWanted) {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === 'function');
  const reader = new Reader(bytes, 8);
  const reached = new Set();
  let code;
  while (reader.at < bytes.length) {
    const [start, id, size] = [reader.at, reader.byte(), reader.number()];
    const section = new Reader(reader.skip(size), 0);
    if (id === START) reached.add(section.number());
    if (id === ELEMENT) for (const index of readTables(section).flat()) reached.add(index);
    if (id === CODE) code = { start, end: reader.at, bodies: section.list(() => section.skip(section.number())) };
    if (id !== EXPORT) continue;
    section.list(() => {
      const [name, kind, index] = [section.skip(section.number()), section.byte(), section.number()];
      if (kind === 0 && isWanted(new TextDecoder().decode(name))) reached.add(index);
    });
  }
  for (const index of reached)
    if (index >= imported.length)
      for (const other of calledBy(code.bodies[index - imported.length])) reached.add(other);

  const bodies = code.bodies.flatMap((body, n) =>
    reached.has(n + imported.length) ? [encode(body.length), body] : [TRAP],
  );
  const join = (parts) => Buffer.concat(parts.map((part) => Uint8Array.from(part)));
  const section = join([encode(code.bodies.length), ...bodies]);
  return join([bytes.subarray(0, code.start), [CODE, ...encode(section.length)], section, bytes.subarray(code.end)]);
}
