import { pack } from './zip-writer.ts';

// Everything here is in Source's units and axes. A box is [min, max].

const CHECKSUM = 0x1234;
const POSITION_STEP = 1 / 64;
const ANGLE_STEP = 1 / 8192;

/** A file under construction. `add` appends and gives the place; `link` stores a place as an offset from `base`. */
function createFile(headerBytes) {
  let bytes = Buffer.alloc(4096);
  let size = 0;
  const file = {
    add(data) {
      const chunk =
        typeof data === 'number' ? Buffer.alloc(data) : Buffer.from(typeof data === 'string' ? `${data}\0` : data);
      if (size + chunk.length > bytes.length) bytes = Buffer.concat([bytes], 2 * (size + chunk.length));
      size += chunk.copy(bytes, size);
      return size - chunk.length;
    },
    put: (at, ...format) => void pack(...format).copy(bytes, at),
    link: (at, base, target) => file.put(at, 'i', target - base),
    /** Writes a count and an offset at `at`, and has each record filled. */
    list(at, base, items, recordBytes, fill) {
      const first = file.add(items.length * recordBytes);
      file.put(at, 'ii', items.length, first - base);
      for (const [index, item] of items.entries()) fill(item, first + index * recordBytes, index);
    },
    end: () => size,
    done: () => bytes.subarray(0, size),
  };
  file.add(headerBytes);
  return file;
}

/** Each side is cut into as many bands as it takes to reach about that many triangles. */
function boxMesh([min, max], triangles = 12) {
  const bands = Math.max(1, Math.round(triangles / 12));
  const [vertices, indices] = [[], []];
  for (let side = 0; side < 6; side++) {
    const [axis, isHigh] = [side >> 1, side & 1];
    const [u, v] = isHigh ? [(axis + 2) % 3, (axis + 1) % 3] : [(axis + 1) % 3, (axis + 2) % 3];
    for (let band = 0; band <= bands; band++) {
      const first = vertices.length;
      if (band < bands) indices.push(first, first + 2, first + 3, first, first + 3, first + 1);
      for (const edge of [0, 1]) {
        const [position, normal] = [[...(isHigh ? max : min)], [0, 0, 0]];
        position[u] = min[u] + ((max[u] - min[u]) * band) / bands;
        position[v] = edge ? max[v] : min[v];
        normal[axis] = isHigh ? 1 : -1;
        vertices.push({ position, normal, uv: [band / bands, edge] });
      }
    }
  }
  return { vertices, indices };
}

/** One stretch of frames, as runs of equal values. */
function writeRuns(moves) {
  const file = createFile(0);
  const entries = Object.entries(moves);
  for (const [index, [bone, frames]] of entries.entries()) {
    const record = file.add(16);
    const track = (tableAt, axis, values) => {
      file.put(tableAt + axis * 2, 'h', file.end() - tableAt);
      for (let start = 0, end = 0; start < values.length; start = end) {
        while (end < values.length && end - start < 255 && values[end] === values[start]) end++;
        file.add(pack('bbh', 1, end - start, Math.round(values[start]) & 0xffff));
      }
    };
    track(
      record + 4,
      2,
      frames.map(([, , , yaw = 0]) => (yaw * Math.PI) / 180 / ANGLE_STEP),
    );
    for (const axis of [0, 1, 2])
      track(
        record + 10,
        axis,
        frames.map((frame) => frame[axis] / POSITION_STEP),
      );
    file.put(record, 'bbh', Number(bone), 12, index + 1 < entries.length ? file.end() - record : 0);
  }
  if (entries.length === 0) file.add(pack('bbh', 255, 0, 0));
  return file.done();
}

/** The same, frame by frame. */
function writeFrames(moves, bones) {
  const file = createFile(24);
  file.add(Buffer.from(bones.map((_, bone) => (moves[bone] ? 0x18 : 0))));
  file.put(0, 'iii', file.end(), file.end(), 18 * Object.keys(moves).length);
  for (const frame of Object.values(moves)[0].keys()) {
    for (const [bone, frames] of Object.entries(moves)) {
      const [x, y, z, yaw = 0] = frames[frame];
      const position = bones[bone].local.map((part, axis) => part + [x, y, z][axis]);
      file.add(pack('hhh fff', 32768, 32768, Math.round(16384 + 16383 * Math.sin((yaw * Math.PI) / 360)), position));
    }
  }
  return file.done();
}

function writeAnimation(file, ani, at, { moves = {}, fps = 10, byFrame, sectionFrames, inAni }, bones) {
  const frames = Object.values(moves)[0]?.length ?? 1;
  file.put(at + 8, 'fii', fps, byFrame ? 0x40 : 0, frames);
  const writeStretch = (entry, from, to) => {
    const part = Object.fromEntries(Object.entries(moves).map(([bone, all]) => [bone, all.slice(from, to)]));
    const data = byFrame ? writeFrames(part, bones) : writeRuns(part);
    file.put(entry, 'ii', ...(inAni ? [1, ani.add(data) - 16] : [0, file.add(data) - at]));
  };
  if (!sectionFrames) return writeStretch(at + 52, 0, frames);
  const sections = Math.floor(frames / sectionFrames) + 2;
  const table = file.add(sections * 8);
  file.put(at + 80, 'ii', table - at, sectionFrames);
  for (let section = 0; section < sections; section++) {
    const from = section === sections - 1 ? frames - 1 : Math.min(section * sectionFrames, frames - 1);
    writeStretch(table + section * 8, from, from + sectionFrames);
  }
}

function writeMdl(ani, { version, box, bones, sequences, materials, skins, parts, includes, isStatic, hitboxes }) {
  const file = createFile(408);
  file.put(0, 'iii', 0x54534449, version, CHECKSUM);
  file.put(
    92,
    'fff fff fff',
    box[0].map((low, axis) => (low + box[1][axis]) / 2),
    ...box,
  );
  file.put(152, 'i', isStatic ? 0x10 : 0);
  file.list(156, 0, bones, 216, ({ name, parent, local, at: [x, y, z] }, at) => {
    file.put(at, 'ii', file.add(name) - at, parent);
    file.put(
      at + 32,
      'fff ffff fff fff fff',
      local,
      0,
      0,
      0,
      1,
      0,
      0,
      0,
      Array(3).fill(POSITION_STEP),
      Array(3).fill(ANGLE_STEP),
    );
    file.put(at + 96, 'ffff ffff ffff', 1, 0, 0, -x, 0, 1, 0, -y, 0, 0, 1, -z);
  });
  file.list(172, 0, [hitboxes], 12, (boxes, set) =>
    file.list(set + 4, set, boxes, 68, ({ bone, group, box, radius = 0 }, at) => {
      file.put(at, 'ii fff fff', bone, group, ...box);
      file.put(at + 48, 'f', radius);
    }),
  );
  file.list(180, 0, sequences, 100, (sequence, at) => writeAnimation(file, ani, at, sequence, bones));
  file.list(188, 0, sequences, 212, ({ name, activity = '', loops }, at, index) => {
    file.put(at + 4, 'iii', file.add(name) - at, file.add(activity) - at, loops ? 1 : 0);
    file.put(at + 56, 'ii', 1, file.add(pack('h', index)) - at);
  });
  file.list(204, 0, materials, 64, (name, at) => file.link(at, at, file.add(name)));
  file.list(212, 0, ['Nowhere\\', ''], 4, (folder, at) => file.link(at, 0, file.add(folder)));
  file.put(220, 'iii', skins[0].length, skins.length, file.add(pack('h'.repeat(skins.flat().length), skins.flat())));
  let [vertex, base] = [0, 1];
  file.list(232, 0, parts, 16, (models, part) => {
    const first = file.add(148 * models.length);
    file.put(part + 4, 'iii', models.length, base, first - part);
    base *= models.length;
    for (const [index, meshes] of models.entries()) {
      const [model, start] = [first + index * 148, vertex];
      file.list(model + 72, model, meshes, 116, ({ material = 0, vertices }, at) => {
        file.put(at, 'iiii', material, model - at, vertices.length, vertex - start);
        vertex += vertices.length;
      });
      file.put(model + 80, 'ii', vertex - start, start * 48);
    }
  });
  file.list(336, 0, includes, 8, (name, at) => file.link(at + 4, at, file.add(name)));
  if (ani.end() > 16) file.list(352, 0, [0, 16], 8, (start, at) => file.put(at, 'ii', start, start && ani.end()));
  return file.done();
}

/** With `fixups`, the second half of the vertices is stored first. */
function writeVvd(meshes, fixups) {
  const vertices = meshes.flatMap(({ vertices: own, bone = 0 }) =>
    own.map(({ position, normal, uv }) => pack('fff bbbb fff fff ff', 1, 0, 0, bone, 0, 0, 1, position, normal, uv)),
  );
  const half = fixups ? vertices.length >> 1 : 0;
  const rest = vertices.length - half;
  const file = createFile(64);
  file.put(0, 'iiiii', 0x56534449, 4, CHECKSUM, 1, vertices.length);
  file.list(
    48,
    0,
    fixups
      ? [
          [rest, half],
          [0, rest],
        ]
      : [],
    12,
    (run, at) => file.put(at, 'iii', 0, run),
  );
  file.put(56, 'i', file.add(Buffer.concat([...vertices.slice(half), ...vertices.slice(0, half)])));
  return file.done();
}

function writeVtx(parts, longGroups) {
  const file = createFile(36);
  file.put(0, 'i', 7);
  file.put(16, 'ii', CHECKSUM, 1);
  const writeGroup = ({ vertices, indices }, at) => {
    file.list(at, at, vertices, 9, (vertex, record) => file.put(record + 4, 'h', vertex));
    file.put(at + 8, 'ii', indices.length, file.add(new Uint8Array(Uint16Array.from(indices).buffer)) - at);
    file.list(at + 16, at, [0], longGroups ? 35 : 27, (_, strip) =>
      file.put(strip, 'iiii hb', indices.length, 0, vertices.length, 0, 1, 1),
    );
  };
  const writeMesh = ({ vertices, indices, groups = 1 }, at) => {
    const [perGroup, corners] = [vertices.length / groups, indices.length / groups];
    const split = Array.from({ length: groups }, (_, group) => ({
      vertices: Array.from({ length: perGroup }, (_, n) => group * perGroup + n),
      indices: indices.slice(group * corners, (group + 1) * corners).map((index) => index - group * perGroup),
    }));
    file.list(at, at, split, longGroups ? 33 : 25, writeGroup);
  };
  file.list(28, 0, parts, 8, (models, part) =>
    file.list(part, part, models, 8, (meshes, model) =>
      file.list(model, model, [0], 12, (_, lod) => file.list(lod, lod, meshes, 9, writeMesh)),
    ),
  );
  return file.done();
}

/** A piece is a box, or `{ points, triangles }`. */
function writeSolid(pieces) {
  const file = createFile(28 + 48);
  file.put(0, 'i', 0x59485056);
  const places = pieces.map((piece) => {
    const mesh = Array.isArray(piece) && boxMesh(piece);
    const { points, triangles } = mesh
      ? { points: mesh.vertices.map(({ position }) => position), triangles: mesh.indices }
      : piece;
    const at = file.add(pack('iiih h', 16 + (triangles.length / 3) * 16, 0, 0, triangles.length / 3, 0));
    for (let n = 0; n < triangles.length; n += 3) file.add(pack('iiii', 0, triangles.slice(n, n + 3)));
    for (const [x, y, z] of points) file.add(pack('ffff', x * 0.0254, -z * 0.0254, y * 0.0254, 0));
    return at;
  });
  file.link(28 + 32, 28, file.end());
  for (const [index, place] of places.entries()) {
    if (index + 1 < places.length) file.put(file.add(28), 'i', 56);
    const leaf = file.add(28);
    file.link(leaf + 4, leaf, place);
  }
  return Buffer.concat([pack('i', file.end()), file.done()]);
}

function writePhy(solids, constraints) {
  const block = (kind, keys) =>
    `${kind} {\n${Object.entries(keys)
      .map(([key, value]) => `"${key}" "${value}"\n`)
      .join('')}}\n`;
  const text = [
    ...solids.map(({ name = 'solid', mass = 25, surfaceprop = 'metal' }, index) =>
      block('solid', { index, name, mass, surfaceprop }),
    ),
    ...constraints.map((constraint) => block('ragdollconstraint', constraint)),
  ];
  return Buffer.concat([
    pack('iiii', 16, 0, solids.length, CHECKSUM),
    ...solids.map(({ pieces }) => writeSolid(pieces)),
    Buffer.from(`${text.join('')}\0`),
  ]);
}

/**
 * The files of a model, by path. By default it is one solid box of about that many `triangles`, in `materials[0]`.
 *
 * - `parts` lists body parts, each a list of models, each a list of `{ box, bone, material, triangles, groups }`.
 * - `bones` are `{ name, parent, at }`, unturned, with `at` in the model's space.
 * - `sequences` are `{ name, activity, loops, fps, moves, byFrame, sectionFrames, inAni }`. `moves` gives, by bone,
 *   `[x, y, z, yaw]` from the bind pose for each frame.
 * - `hitboxes` are `{ bone, group, box, radius }`, in the bone's space.
 * - `solids` are `{ name, mass, surfaceprop, pieces }`, or null for no `.phy` file.
 */
export function writeModel(path, options = {}) {
  const {
    version = 48,
    box = [
      [-16, -16, 0],
      [16, 16, 32],
    ],
    triangles,
    hitboxes = [],
    materials = ['test/prop'],
  } = options;
  const { skins = [materials.map((_, index) => index)], sequences = [{ name: 'idle' }], includes = [] } = options;
  const { solids = [{ pieces: [box] }], constraints = [], fixups = false, longGroups = false } = options;
  const bones = (options.bones ?? [{ name: 'root', parent: -1, at: [0, 0, 0] }]).map((bone, _, all) => ({
    ...bone,
    local: bone.at.map((part, axis) => part - (all[bone.parent]?.at[axis] ?? 0)),
  }));
  const parts = (options.parts ?? [[[{ box, triangles }]]]).map((models) =>
    models.map((meshes) => meshes.map((mesh) => ({ ...mesh, ...boxMesh(mesh.box, mesh.triangles) }))),
  );
  const isStatic = !options.bones && !options.sequences;
  const ani = createFile(16);
  const stem = path.replace(/\.mdl$/, '');
  return {
    [path]: writeMdl(ani, { version, box, bones, sequences, materials, skins, parts, includes, isStatic, hitboxes }),
    ...(parts.length > 0 && {
      [`${stem}.vvd`]: writeVvd(parts.flat(2), fixups),
      [`${stem}.dx90.vtx`]: writeVtx(parts, longGroups),
    }),
    ...(solids && { [`${stem}.phy`]: writePhy(solids, constraints) }),
    ...(ani.end() > 16 && { [`${stem}.ani`]: ani.done() }),
  };
}

/** Baked light for a model of one strip group: `[r, g, b]` bytes for each vertex. Pack it as `sp_<index>.vhv`. */
export function writeVhv(colors, checksum = CHECKSUM) {
  const header = pack(
    'iiiiii iiii iii iiii',
    2,
    checksum,
    4,
    4,
    colors.length,
    1,
    0,
    0,
    0,
    0,
    0,
    colors.length,
    68,
    0,
    0,
    0,
    0,
  );
  return Buffer.concat([header, Buffer.from(colors.flatMap(([red, green, blue]) => [blue, green, red, 255]))]);
}

/** The bytes of a record in each version. `2013` is the version 10 of Source SDK 2013. */
export const STATIC_PROP_BYTES = { 4: 56, 5: 60, 6: 64, 7: 68, 8: 68, 9: 72, 10: 76, 11: 80, 2013: 72 };

/** The static props' part of a game lump. Each is `{ model, origin, angles, solid, skin, fade, tint, scale }`. */
export function writeStaticProps(props, layout = 11) {
  const models = [...new Set(props.map(({ model }) => model))];
  const records = props.map(
    ({ model, origin, angles = [0, 0, 0], solid = 6, skin = 0, fade = 0, tint = [255, 255, 255], scale = 1 }) => {
      const flags = fade > 0 ? 1 : 0;
      const start = pack(
        'fff fff hhh bb i ff fff f i',
        origin,
        angles,
        models.indexOf(model),
        0,
        0,
        solid,
        layout === 2013 ? 0 : flags,
        skin,
        0,
        fade,
        0,
        0,
        0,
        1,
        0,
      );
      const end = layout === 2013 ? pack('ihh', flags, 32, 32) : pack('bbbb ii f', tint, 255, 0, 0, scale);
      return Buffer.concat([start, end], STATIC_PROP_BYTES[layout]);
    },
  );
  const names = models.map((model) => Buffer.concat([Buffer.from(model)], 128));
  const bytes = Buffer.concat([pack('i', models.length), ...names, pack('ii', 0, props.length), ...records]);
  return { version: layout === 2013 ? 10 : layout, bytes };
}

/** A copy of an uncompressed map from the map writer, with those static props in place of its own. */
export function withStaticProps(map, props, layout) {
  const { version, bytes } = writeStaticProps(props, layout);
  const directory = Buffer.concat([
    pack('i', 1),
    Buffer.from('prps'),
    pack('hh ii', 0, version, map.length + 20, bytes.length),
  ]);
  const whole = Buffer.concat([map, directory, bytes]);
  pack('iiii', map.length, directory.length + bytes.length, 0, 0).copy(whole, 8 + 35 * 16);
  return whole;
}
