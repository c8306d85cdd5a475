// A lit town of any size as a compiled map. Each lot has rolling ground, a house of four brushes and two models.
// It shares vertices, planes and texinfos as a compiler does, or it would not fit the format's 16-bit indices.
import { addScaled, dot, tangents } from '../../test/support/bsp-shapes.ts';
import { writeModel } from '../../test/support/mdl-writer.ts';
import { writeVtf } from '../../test/support/vtf-writer.ts';
import { pack, writeZip } from '../../test/support/zip-writer.ts';

const LOT = 512;
const STOREY = 128;
const STOREYS = 4;
const LUXEL = 16;
const TEXTURE = 512;
const POWER = 3;
const MODEL_TRIANGLES = 600;
/** A lot sees this many lots in each direction. */
const SIGHT = 12;

class Lump {
  bytes = Buffer.alloc(1024);
  size = 0;
  count = 0;
  #known = new Map();

  /** Gives the record's number. */
  add(record) {
    if (this.size + record.length > this.bytes.length)
      this.bytes = Buffer.concat([this.bytes], (this.size + record.length) * 2);
    this.bytes.set(record, this.size);
    this.size += record.length;
    return this.count++;
  }

  share(key, make) {
    if (!this.#known.has(key)) this.#known.set(key, this.add(make()));
    return this.#known.get(key);
  }
}

const groundHeight = (x, y) => 10 + 9 * Math.sin(x / 97) * Math.cos(y / 131);

function writeTexture(index) {
  const mips = [];
  for (let side = TEXTURE; side >= 1; side >>= 1) {
    const block = pack('hh i', 0xc618 + index * 37, 0x6204 + index * 11, 0xe4e4e4e4);
    mips.push(Buffer.alloc(Math.max(side / 4, 1) ** 2 * 8, block));
  }
  return writeVtf({ width: TEXTURE, height: TEXTURE, format: 13, mips });
}

class TownWriter {
  lumps = Array.from({ length: 64 }, () => new Lump());
  #luxels = new Map();

  plane(normal, distance) {
    return this.lumps[1].share(`${normal} ${distance}`, () => pack('ffff i', normal, distance));
  }

  texinfo(material, normal) {
    const axes = tangents(normal);
    const rows = [...axes, ...axes.map((axis) => axis.map((part) => part / LUXEL))].map((axis) => [...axis, 0]);
    return this.lumps[6].share(`${material} ${normal}`, () => pack(`${'f'.repeat(16)} ii`, rows, 0, material));
  }

  face(normal, corners, material, displacement = -1) {
    const { lumps } = this;
    const along = tangents(normal).map((axis) => corners.map((point) => dot(axis, point) / LUXEL));
    const mins = along.map((values) => Math.floor(Math.min(...values)));
    const size = along.map((values, axis) => Math.ceil(Math.max(...values)) - mins[axis]);
    const count = (size[0] + 1) * (size[1] + 1);
    if (!this.#luxels.has(count)) {
      const luxel = (_, at) => (at % 4 === 3 ? 0 : 120 + ((at >> 2) % 97));
      this.#luxels.set(count, Uint8Array.from({ length: (count + 1) * 4 }, luxel));
    }
    const lightOffset = lumps[8].size + 4;
    lumps[8].add(this.#luxels.get(count));

    const firstEdge = lumps[13].count;
    const vertices = corners.map((point) => lumps[3].share(`${point}`, () => pack('fff', point)));
    const edges = vertices.map((from, index) =>
      lumps[12].add(Buffer.from(Uint16Array.of(from, vertices[(index + 1) % 4]).buffer)),
    );
    for (const edge of edges) lumps[13].add(Buffer.from(Int32Array.of(edge).buffer));
    const record = Buffer.alloc(56);
    record.writeUInt16LE(this.plane(normal, dot(normal, corners[0])), 0);
    record.writeInt32LE(firstEdge, 4);
    for (const [index, value] of [4, this.texinfo(material, normal), displacement, -1].entries())
      record.writeInt16LE(value, 8 + index * 2);
    for (const [index, value] of [-256, lightOffset, 0, ...mins, ...size, -1].entries())
      record.writeInt32LE(value, 16 + index * 4);
    return lumps[7].add(record);
  }

  /** Its side towards +X is cut in two faces, and with `isRoof` its top too. */
  brush(min, max, material, isRoof) {
    const firstSide = this.lumps[19].count;
    for (let side = 0; side < 6; side++) {
      const [axis, isHigh] = [side >> 1, side % 2 === 1];
      const normal = [0, 1, 2].map((other) => (other !== axis ? 0 : isHigh ? 1 : -1));
      this.lumps[19].add(
        pack('hhh bb', this.plane(normal, isHigh ? max[axis] : -min[axis]), this.texinfo(material, normal)),
      );
      const middle = (min[1] + max[1]) / 2;
      const isCut = side === 1 || (side === 5 && isRoof);
      for (const [low, high] of isCut
        ? [
            [min, max.with(1, middle)],
            [min.with(1, middle), max],
          ]
        : [[min, max]]) {
        const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
        const corner = (a, b) => (isHigh ? high : low).with(u, a[u]).with(v, b[v]);
        const corners = [corner(low, low), corner(low, high), corner(high, high), corner(high, low)];
        this.face(normal, isHigh ? corners : corners.reverse(), material);
      }
    }
    return this.lumps[18].add(pack('iii', firstSide, 6, 1));
  }

  ground([x, y], material) {
    const { lumps } = this;
    const corners = [
      [x, y, 0],
      [x, y + LOT, 0],
      [x + LOT, y + LOT, 0],
      [x + LOT, y, 0],
    ];
    const face = this.face([0, 0, 1], corners, material, lumps[26].count);
    lumps[26].add(Buffer.concat([pack('fff iii i f i h', corners[0], lumps[33].count, 0, POWER, 0, 0, 1, face)], 176));
    const cells = 2 ** POWER;
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        const height = groundHeight(x + (column * LOT) / cells, y + (row * LOT) / cells);
        lumps[33].add(Buffer.from(Float32Array.of(0, 0, 1, height, 0).buffer));
      }
    }
  }
}

/** `columns` × `rows` lots, each of 30 faces, 4 brushes, a displacement and 2 static props. */
export function writeTownMap({ columns, rows, materials, models }) {
  const writer = new TownWriter();
  const { lumps } = writer;
  const cornerOf = (column, row) => [(column - columns / 2) * LOT, (row - rows / 2) * LOT];
  const pakfile = {};
  lumps[12].add(pack('hh'));
  for (let index = 0; index < materials; index++) {
    lumps[44].add(pack('i', lumps[43].size));
    lumps[43].add(Buffer.from(`town/wall${index}\0`));
    lumps[2].add(pack('fff i iiii', 0.4, 0.3, 0.2, index, new Array(4).fill(TEXTURE)));
    pakfile[`materials/town/wall${index}.vmt`] = `LightmappedGeneric { $basetexture town/wall${index} }`;
    pakfile[`materials/town/wall${index}.vtf`] = writeTexture(index);
  }
  const modelPaths = Array.from({ length: models }, (_, index) => `models/town/thing${index}.mdl`);
  for (const [index, path] of modelPaths.entries()) {
    Object.assign(pakfile, writeModel(path, { triangles: MODEL_TRIANGLES, materials: [`town/thing${index}`] }));
    pakfile[`materials/town/thing${index}.vmt`] = `VertexLitGeneric { $basetexture town/wall${index} }`;
  }

  const lots = columns * rows;
  const props = new Lump();
  const rowBytes = Math.ceil(lots / 8);
  lumps[4].add(pack('i', lots));
  const sights = new Lump();
  lumps[10].add(Buffer.concat([pack('i h', 1, -1)], 32));
  lumps[52].add(pack('hh'));
  for (let lot = 0; lot < lots; lot++) {
    const [column, row] = [lot % columns, Math.floor(lot / columns)];
    const [x, y] = cornerOf(column, row);
    writer.ground([x, y], lot % materials);
    const firstBrush = lumps[17].count;
    for (let storey = 0; storey < STOREYS; storey++) {
      const min = [x + 128, y + 128, storey * STOREY];
      const material = (lot * 7 + storey * 13) % materials;
      lumps[17].add(
        pack('h', writer.brush(min, addScaled(min, [256, 256, STOREY], 1), material, storey === STOREYS - 1)),
      );
    }
    for (const [index, [px, py]] of [
      [x + 100, y + 256],
      [x + 256, y + 412],
    ].entries()) {
      const place = [px, py, groundHeight(px, py), 0, lot * 17, 0];
      props.add(Buffer.concat([pack('ffffff hhh bb', place, (lot * 2 + index) % models, lot, 1, 6, 0)], 60));
    }
    const box = [x, y, -64, x + LOT, y + LOT, 1024];
    lumps[10].add(Buffer.concat([pack('i hh hhhhhh hh hh h', 0, lot, 1, box, 0, 0, firstBrush, STOREYS, -1)], 32));
    lumps[52].add(
      pack(
        'hh',
        1,
        lumps[56].add(Buffer.concat([Buffer.alloc(24, pack('bbbb', 100, 110, 130, -8)), pack('bbbb', 20, 20, 60)])),
      ),
    );

    const seen = new Uint8Array(rowBytes);
    for (let other = 0; other < lots; other++) {
      const isNear =
        Math.abs((other % columns) - column) <= SIGHT && Math.abs(Math.floor(other / columns) - row) <= SIGHT;
      if (isNear) seen[other >> 3] |= 1 << (other & 7);
    }
    lumps[4].add(pack('ii', new Array(2).fill(4 + lots * 8 + sights.size)));
    sights.add(Uint8Array.from([...seen].flatMap((byte) => (byte ? [byte] : [0, 1]))));
  }
  lumps[4].add(sights.bytes.subarray(0, sights.size));

  /** Halves the lots from `low` up to `high` until one is left. */
  function addNode(low, high) {
    const axis = high[0] - low[0] >= high[1] - low[1] ? 0 : 1;
    if (high[axis] - low[axis] === 1) return ~(1 + low[1] * columns + low[0]);
    const middle = low.with(axis, (low[axis] + high[axis]) >> 1);
    const node = lumps[5].add(Buffer.alloc(32));
    const children = [addNode(middle, high), addNode(low, high.with(axis, middle[axis]))];
    const plane = writer.plane([1 - axis, axis, 0], cornerOf(...middle)[axis]);
    lumps[5].bytes.set(pack('iii hhhhhh', plane, children, cornerOf(...low), -64, cornerOf(...high), 1024), node * 32);
    return node;
  }
  const root = addNode([0, 0], [columns, rows]);
  lumps[14].add(
    pack('fff fff fff iii', cornerOf(0, 0), -64, cornerOf(columns, rows), 1024, 0, 0, 0, root, 0, lumps[7].count),
  );
  lumps[15].add(pack('fff fff fff iii ffff fff iii', 0, 0, 0, 0.6, 0.55, 0.5, 0, 0.6, -0.8, 0, 3));
  const spawns = Array.from({ length: 12 }, (_, index) => {
    const [x, y] = cornerOf(((columns / 2 + index * 3) % (columns - 4)) + 2, ((rows / 2 + index * 5) % (rows - 4)) + 2);
    return `{ "classname" "info_player_start" "origin" "${x} ${y} 32" "angles" "0 20 0" }`;
  });
  lumps[0].add(Buffer.from(`{ "classname" "worldspawn" }\n${spawns.join('\n')}\n\0`));
  lumps[40].add(writeZip(pakfile));
  const staticProps = Buffer.concat([
    pack('i', models),
    ...modelPaths.map((path) => Buffer.concat([Buffer.from(path)], 128)),
    pack('i', lots),
    Buffer.from(Uint16Array.from({ length: lots }, (_, lot) => lot + 1).buffer),
    pack('i', props.count),
    props.bytes.subarray(0, props.size),
  ]);

  let offset = 1036;
  const bodies = [];
  const entries = lumps.map((lump, id) => {
    if (id === 35)
      lump.add(
        Buffer.concat([
          pack('i', 1),
          Buffer.from('prps'),
          pack('hh ii', 0, 5, offset + 20, staticProps.length),
          staticProps,
        ]),
      );
    const entry = pack('iiii', offset, lump.size, id === 10 || id === 56 ? 1 : 0);
    bodies.push(Buffer.concat([lump.bytes.subarray(0, lump.size)], Math.ceil(lump.size / 4) * 4));
    offset += bodies.at(-1).length;
    return entry;
  });
  return Buffer.concat([Buffer.from('VBSP'), pack('i', 20), ...entries, pack('i', 1), ...bodies]);
}

/** As large as the format allows, or that divided by `scale`. */
export const writeTownShare = (scale) =>
  writeTownMap({
    columns: 50,
    rows: Math.round(40 / scale),
    materials: Math.round(200 / scale),
    models: Math.round(50 / scale),
  });
