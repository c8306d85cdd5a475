import { addScaled, dot, shell, sidesOf, tangents } from './bsp-shapes.ts';
import { plainVtf } from './vtf-writer.ts';
import { lzmaStream, pack, writeZip } from './zip-writer.ts';

export { BrushContents, box, ladder, playerClip, ramp, shell, trigger, water } from './bsp-shapes.ts';

/** Units across one luxel, and across one repeat of a texture. */
export const LUXEL = 32;
export const TEXTURE_SIZE = 64;
export const REFLECTIVITY = [0.5, 0.25, 0.125];

const toolFlags = (material) => (material === 'tools/toolsskybox' ? 0x404 : material.startsWith('tools/') ? 0x480 : 0);

/** Three mantissas and an exponent, for a light whose `unit` is a mantissa of that size at exponent 0. */
function encodeLight(color, unit) {
  const exponent = Math.max(-128, Math.ceil(Math.log2((Math.max(...color) * unit) / 255)));
  return pack('bbbb', ...color.map((part) => Math.round((part * unit) / 2 ** exponent)), exponent);
}

/** Lumps as lists of records. `add` gives the number of the record that it adds. */
function createLumps() {
  const records = Array.from({ length: 64 }, () => []);
  const sizes = new Array(64).fill(0);
  return {
    versions: new Array(64).fill(0),
    add(id, bytes) {
      sizes[id] += bytes.length;
      return records[id].push(bytes) - 1;
    },
    count: (id) => records[id].length,
    size: (id) => sizes[id],
    bytes: (id) => Buffer.concat(records[id]),
  };
}

function createGeometryWriter(lumps, { light, styles, hdrOnly }) {
  const [facesId, lightingId] = hdrOnly ? [58, 53] : [7, 8];
  const materials = [];
  lumps.add(12, pack('hh'));

  function addTexinfo(material, flags, normal) {
    if (!materials.includes(material)) {
      lumps.add(44, pack('i', lumps.size(43)));
      lumps.add(43, Buffer.from(`${material.toUpperCase()}\0`));
      lumps.add(2, pack('fff i iiii', REFLECTIVITY, materials.push(material) - 1, new Array(4).fill(TEXTURE_SIZE)));
    }
    const axes = tangents(normal);
    const rows = [...axes, ...axes.map((axis) => axis.map((part) => part / LUXEL))].map((axis) => [...axis, 0]);
    return lumps.add(6, pack(`${'f'.repeat(16)} ii`, rows, flags, materials.indexOf(material)));
  }

  function addLuxels(size, flags, pointAt, normal) {
    if (!light || flags & 0x400) return -1;
    lumps.add(lightingId, Buffer.alloc(4 * styles.length));
    const offset = lumps.size(lightingId);
    for (const style of styles) {
      for (let t = 0; t <= size[1]; t++) {
        for (let s = 0; s <= size[0]; s++) lumps.add(lightingId, encodeLight(light(pointAt(s, t), normal, style), 255));
      }
      // The three directional pages are far too bright to go unnoticed if they are read.
      if (flags & 0x800) lumps.add(lightingId, Buffer.alloc((size[0] + 1) * (size[1] + 1) * 12, 9));
    }
    return offset;
  }

  /** `grid` maps shares of the columns and rows to a point, for a displacement. `triangles` become a primitive. */
  function addFace({ plane, corners, material, flags, grid, triangles }) {
    const normal = plane.slice(0, 3);
    const axes = tangents(normal);
    const mins = axes.map((axis) => Math.floor(Math.min(...corners.map((point) => dot(axis, point))) / LUXEL));
    const size = axes.map(
      (axis, i) => Math.ceil(Math.max(...corners.map((point) => dot(axis, point))) / LUXEL) - mins[i],
    );
    const origin = addScaled([0, 0, 0], normal, plane[3]);
    const onPlane = (s, t) =>
      addScaled(addScaled(origin, axes[0], (mins[0] + s) * LUXEL), axes[1], (mins[1] + t) * LUXEL);
    const lightOffset = addLuxels(size, flags, grid ? (s, t) => grid(s / size[0], t / size[1]) : onPlane, normal);

    const firstEdge = lumps.count(13);
    const vertices = corners.map((point) => lumps.add(3, pack('fff', point)));
    for (const [index, vertex] of vertices.entries()) {
      const ends = [vertex, vertices[(index + 1) % vertices.length]];
      lumps.add(
        13,
        pack('i', index % 2 ? -lumps.add(12, pack('hh', ends.reverse())) : lumps.add(12, pack('hh', ends))),
      );
    }
    const primitive = triangles ? lumps.add(37, pack('hhhhh', 0, lumps.count(39), triangles.length)) : 0;
    for (const corner of triangles ?? []) lumps.add(39, pack('h', corner));
    const planeIndex = lumps.add(1, pack('ffffi', plane));
    const texinfo = addTexinfo(material, flags, normal);
    const record = (offset) =>
      Buffer.concat([
        pack('hbb i hhhh', planeIndex, 0, 0, firstEdge, corners.length, texinfo, grid ? lumps.count(26) : -1, -1),
        pack('bbbb if', [...styles, 255, 255, 255].slice(0, 4), offset),
        pack('ii ii i hh i', mins, size, -1, triangles ? 1 : 0, primitive),
      ]);
    if (hdrOnly) lumps.add(7, record(0));
    return lumps.add(facesId, record(lightOffset));
  }

  function addBrush(brush) {
    const { material, contents, flags = toolFlags(material) } = brush;
    const firstSide = lumps.count(19);
    for (const { plane, corners } of sidesOf(brush)) {
      const isBevel = corners.length < 3;
      const texinfo = addTexinfo(material, flags, plane.slice(0, 3));
      // Version 21 sets the last byte, "thin", on real sides.
      lumps.add(19, pack('hhh bb', lumps.add(1, pack('ffffi', plane)), texinfo, 0, Number(isBevel), 1));
      if (!isBevel) addFace({ plane, corners, material, flags });
    }
    return lumps.add(18, pack('iii', firstSide, lumps.count(19) - firstSide, contents));
  }

  /** Terrain over the rectangle from `min` to `max`, raised by `height(x, y)`. It starts at corner `start`. */
  function addDisplacement({ min, max, height, power = 2, start = 0, flags = 0, material = 'test/ground' }) {
    const corners = [
      [min[0], min[1], 0],
      [min[0], max[1], 0],
      [max[0], max[1], 0],
      [max[0], min[1], 0],
    ];
    const [origin, rowEnd, , columnEnd] = [0, 1, 2, 3].map((step) => corners[(start + step) % 4]);
    const grid = (column, row) =>
      addScaled(addScaled(origin, addScaled(rowEnd, origin, -1), row), addScaled(columnEnd, origin, -1), column);
    const face = addFace({ plane: [0, 0, 1, 0], corners, material, flags: 0, grid });
    const info = pack('fff iii i f i h', origin, lumps.count(33), 0, power, 0x80000000 + flags, 0, 1, face);
    lumps.add(26, Buffer.concat([info], 176));
    const cells = 2 ** power;
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        lumps.add(33, pack('fff ff', 0, 0, 1, height(...grid(column / cells, row / cells))));
      }
    }
  }

  return { addBrush, addFace, addDisplacement, faceCount: () => lumps.count(facesId) };
}

/** One node a model: all its brushes are listed in an open leaf above a plane, and solid lies below. */
function addTree(lumps, brushes, indices, { version, ambient, ambientLayout, hdrOnly }) {
  const [min, max] = [Math.min, Math.max].map((pick, end) =>
    [0, 1, 2].map((axis) =>
      brushes.length ? pick(...brushes.map((brush) => (end ? brush.max : brush.min)[axis])) : 0,
    ),
  );
  const firstBrush = lumps.count(17);
  for (const index of indices) lumps.add(17, pack('h', index));
  const cube = (height) => Buffer.concat(ambient(height).map((color) => encodeLight(color, 1)));
  const [indexId, samplesId] = hdrOnly ? [51, 55] : [52, 56];
  const leafs = [true, false].map((isOpen) => {
    const record = pack(
      'i hh hhhhhh hh hh h',
      isOpen ? 0 : 1,
      isOpen ? 0 : -1,
      0,
      min,
      max,
      0,
      0,
      firstBrush,
      isOpen ? indices.length : 0,
      -1,
    );
    if (version > 19 && ambientLayout === 'perLeaf') lumps.add(samplesId, cube(0));
    else if (version > 19) {
      lumps.add(indexId, pack('hh', 2, lumps.count(samplesId)));
      for (const height of [0, 1])
        lumps.add(samplesId, Buffer.concat([cube(height), pack('bbbb', 128, 128, height * 255)]));
    }
    return lumps.add(10, Buffer.concat([record, version === 19 ? cube(0) : Buffer.alloc(0), pack('h')]));
  });
  const plane = lumps.add(1, pack('ffffi', 0, 0, 1, min[2]));
  return { min, max, node: lumps.add(5, Buffer.concat([pack('iii', plane, ~leafs[0], ~leafs[1])], 32)) };
}

function valveLzma(bytes) {
  const stream = lzmaStream(bytes);
  return Buffer.concat([Buffer.from('LZMA'), pack('ii', bytes.length, stream.length - 5), stream]);
}

function gameLump(offset, staticProps, lzma) {
  const props = Buffer.concat([
    pack('i', 1),
    Buffer.concat([Buffer.from('models/test.mdl')], 128),
    pack('ii', 0, staticProps),
    Buffer.alloc(staticProps * 60),
  ]);
  const entry = Buffer.concat([Buffer.from('prps'), pack('hhii', Number(lzma), 5, offset + 20, props.length)]);
  return Buffer.concat([pack('i', 1), entry, lzma ? valveLzma(props) : props]);
}

function assemble(lumps, { version, l4d2Header, lzma, staticProps }) {
  const entries = [];
  const bodies = [];
  let offset = 1036;
  for (let id = 0; id < 64; id++) {
    const plain = id === 35 ? gameLump(offset, staticProps, lzma) : lumps.bytes(id);
    const isPacked = lzma && plain.length > 0 && id !== 35 && id !== 40;
    const body = isPacked ? valveLzma(plain) : plain;
    const fields = l4d2Header ? [lumps.versions[id], offset, body.length] : [offset, body.length, lumps.versions[id]];
    entries.push(pack('iiii', fields, isPacked ? plain.length : 0));
    bodies.push(body);
    offset += body.length;
  }
  return Buffer.concat([Buffer.from('VBSP'), pack('i', version), ...entries, pack('i', 7), ...bodies]);
}

const DEFAULTS = {
  version: 20,
  l4d2Header: false,
  lzma: false,
  hdrOnly: false,
  brushes: [],
  displacements: [],
  /** Loose faces of the world: `{ plane, corners, material, flags, triangles }`. */
  faces: [],
  worldspawn: {},
  /** Keys and values; one with `brushes` is a brush entity, and they are relative to its origin. */
  entities: [],
  /** Linear light by `(point, normal, style)`; null for an unlit map. */
  light: () => [0.5, 0.5, 0.5],
  styles: [0],
  /** Six colours, at the bottom (0) or the top (1) of a leaf. Layouts with one cube ask for the bottom. */
  ambient: () => new Array(6).fill([0.25, 0.25, 0.25]),
  /** Or `perLeaf`. Version 19 has its cubes inside the leafs. */
  ambientLayout: 'samples',
  /** `{ type, origin, intensity, normal, style, cone: [inner, outer], attenuation }`. */
  worldLights: [],
  staticProps: 0,
  pakfile: {},
  /** `stored`, `deflate` or `lzma`. */
  pakMethod: 'stored',
};

/** The bytes of a map. Lumps are not padded, so most of them are unaligned. */
export function writeBsp(given = {}) {
  const options = { ...DEFAULTS, ...given };
  const lumps = createLumps();
  const writer = createGeometryWriter(lumps, options);
  lumps.versions[10] = options.version === 19 ? 0 : 1;

  function addModel({ brushes, displacements = [], faces = [] }) {
    const firstFace = writer.faceCount();
    const { min, max, node } = addTree(lumps, brushes, brushes.map(writer.addBrush), options);
    displacements.forEach(writer.addDisplacement);
    faces.forEach(writer.addFace);
    return lumps.add(14, pack('fff fff fff iii', min, max, 0, 0, 0, node, firstFace, writer.faceCount() - firstFace));
  }

  addModel(options);
  for (const { brushes, ...keys } of [{ classname: 'worldspawn', ...options.worldspawn }, ...options.entities]) {
    if (brushes) keys.model = `*${addModel({ brushes })}`;
    const pairs = Object.entries(keys).map(([key, value]) => `"${key}" "${[value].flat().join(' ')}"\n`);
    lumps.add(0, Buffer.from(`{\n${pairs.join('')}}\n`));
  }
  lumps.add(0, pack('b'));

  const lightsId = options.hdrOnly ? 54 : 15;
  lumps.versions[lightsId] = options.version === 21 ? 1 : 0;
  for (const light of options.worldLights) {
    const { type, origin = [0, 0, 0], intensity, normal = [0, 0, -1], style = 0, cone = [0, 0] } = light;
    const head = pack('f'.repeat(options.version === 21 ? 12 : 9), origin, intensity, normal);
    const tail = pack('iii ffff fff iii', 0, type, style, cone, 1, 0, light.attenuation ?? [0, 0, 1]);
    lumps.add(lightsId, Buffer.concat([head, tail]));
  }
  if (Object.keys(options.pakfile).length > 0) lumps.add(40, writeZip(options.pakfile, options.pakMethod));
  return assemble(lumps, options);
}

/**
 * A lit room 512 units square and 256 high, open to the sky, with its floor at z = 0 and a spawn at (0, 0, 1) that
 * faces +X. The floor is green and packed; the walls' material, `test/wall`, is missing. `options` are `writeBsp`'s,
 * and its `brushes`, `entities` and `pakfile` are added to the room's.
 */
export function roomMap({ brushes = [], entities = [], pakfile = {}, ...options } = {}) {
  return writeBsp({
    brushes: [...shell([-256, -256, 0], [256, 256, 256]), ...brushes],
    entities: [{ classname: 'info_player_start', origin: [0, 0, 1], angles: [0, 0, 0] }, ...entities],
    worldLights: [{ type: 3, intensity: [1, 0.9, 0.8], normal: [0, 0.6, -0.8] }],
    pakfile: {
      'materials/test/floor.vmt': 'LightmappedGeneric { $basetexture test/floor }',
      'materials/test/floor.vtf': plainVtf([40, 200, 60]),
      ...pakfile,
    },
    ...options,
  });
}
