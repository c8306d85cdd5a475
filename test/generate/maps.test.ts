import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import {
  describeLevel,
  drawLevel,
  generateLevel,
  InputError,
  inspectMapFile,
  memoryFiles,
  readMapLevel,
  readRules,
  rulesForMap,
  tilePicture,
  writeTiled,
} from '../../src/generate/index.ts';
import { csvLayer, ldtkLevel, ldtkProject, properties, sheetPng, tmx, tsx } from '../support/tiled-writer.ts';

const [H, V, D] = [0x80000000, 0x40000000, 0x20000000];
const filesOf = (contents) => memoryFiles({ 'art/sheet.png': sheetPng(16), ...contents });

async function open(contents, options = {}) {
  const files = filesOf(contents);
  return readMapLevel(await files.open(Object.keys(contents)[0]), files, options);
}
const seen = async (contents, options) => describeLevel(await open(contents, options));
const embedded = (inner) => tsx(inner, 'firstgid="1"');
const learn = (contents, rules = {}) =>
  readRules({ version: 1, generator: 'wfc', from: Object.keys(contents)[0], ...rules }, filesOf(contents));

describe('reading Tiled', () => {
  const ids = [1, 2, 3 + H, 4, 5 + V + D, 6];
  const bytes = Buffer.from(Uint32Array.from(ids).buffer);
  // One frame that states its size, with one raw block.
  const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 24, (24 << 3) | 1, 0, 0]), bytes]);
  const packed = (compression, data) =>
    `<data encoding="base64" compression="${compression}">\n ${data.toString('base64')}\n</data>`;
  const layer = (data) => tmx(3, 2, `<layer name="A" width="3" height="2">${data}</layer>`);

  test.each([
    ['csv', `<data encoding="csv">\r\n${ids.join(',\r\n')}</data>`],
    ['elements', `<data>${ids.map((id) => `<tile gid="${id}"/>`).join('')}</data>`],
    ['base64', packed('', bytes)],
    ['zlib', packed('zlib', deflateSync(bytes))],
    ['gzip', packed('gzip', gzipSync(bytes))],
    ['zstd', packed('zstd', zstd)],
  ])('%s data', async (_, data) => {
    expect((await seen({ 'a.tmx': `\ufeff${layer(data)}` })).tiles.flat(2)).toEqual(ids);
  });

  test.each([
    [layer('<data encoding="csv">1,2</data>'), /a\.tmx:5: .*holds 2 tiles, but its size needs 6/],
    [layer('<data encoding="csv">1,2,x,4,5,6</data>'), /Value 3 is not/],
    [layer(packed('zlib', deflateSync(Buffer.alloc(1e7)))), /more than its 6 tiles/],
    [layer(packed('zlib', bytes)), /zlib data is damaged/],
    [layer(packed('lz4', bytes)), /Unknown compression/],
    [tmx(100_000, 100_000, '<layer><data encoding="csv">1</data></layer>'), /1024 cells along a side/],
    [tmx('wide', 1, ''), /a\.tmx:2: <map> width/],
    [tmx(1, 1, csvLayer('A', [[1]]), ''), /No tileset has the tile 1/],
    [tmx(1, 1, `${'<group>'.repeat(99)}${'</group>'.repeat(99)}`), /nest more than/],
    [tmx(1, 1, csvLayer('Walls', [[1]])), /No cell of this map is walkable/],
    ['{"layers": [', /not valid JSON/],
    ['\n', /is empty/],
    ['{"name": "a"}', /neither a Tiled map nor/],
  ])('refuses bad file %#', async (text, message) => {
    const error = await open({ 'a.tmx': text }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('an infinite map is cut to its tiles, and its objects move with them', async () => {
    const chunk = (x, data) => `<chunk x="${x}" y="-2" width="2" height="2">${data}</chunk>`;
    const inner = `<group name="G"><layer name="A"><data encoding="csv">${chunk(-2, '0,0,0,1')}${chunk(0, '0,0,2,3')}</data></layer>
      <objectgroup offsetx="2"><object name="Exit" x="-1" y="-1"/></objectgroup></group>`;
    const level = await seen({ 'a.tmx': tmx(30, 20, inner, undefined, 'infinite="1"') });
    expect(level.tiles).toEqual([[[1, 2, 3]]]);
    expect(level.markers).toContainEqual({ kind: 'exit', x: 1, y: 0 });
  });

  test('walkability comes from properties, collision shapes, names and objects', async () => {
    const shape = (side) => `<objectgroup><object x="0" y="0" width="${side}" height="${side}"/></objectgroup>`;
    const tileset = embedded(`<tile id="1">${properties({ Walkable: false })}</tile><tile id="2">${shape(2)}</tile>
      <tile id="3">${shape(0.5)}</tile><tile id="4" class="StoneWall"/><tile id="5">${properties({ collides: 'true' })}</tile>
      <tile id="6" type="wall">${properties({ walkable: true })}</tile>`);
    const one = (at) => [Array.from({ length: 12 }, (_, x) => Number(x === at))];
    const inner = `${csvLayer('Ground', [[1, 2, 3, 4, 5, 6, 7, 1, 1, 1, 1, 0]])}${csvLayer('Walls', one(7))}
      ${csvLayer('Props', one(8), properties({ solid: true }))}${csvLayer('Wall shadows', one(9))}
      <objectgroup name="Collisions"><object x="20" y="0"><polygon points="0,0 3,0 0,3"/></object></objectgroup>`;
    expect((await seen({ 'a.tmx': tmx(12, 1, inner, tileset) })).walkable).toEqual(['100100100100']);
  });

  test('objects, templates and tiles give markers', async () => {
    const objects = `<objectgroup><object name="player-start" x="1" y="1"><point/></object>
      <object class="Enemy spawn" x="2" y="0" width="2" height="2"/><object gid="2" x="4" y="2" width="2" height="2"/>
      <object template="parts\\Sign.tx" x="7" y="1">${properties({ text: 'Mine' })}</object></objectgroup>`;
    const { markers } = await seen({
      'a.tmx': tmx(6, 1, csvLayer('A', [[1, 1, 1, 1, 2, 1]]) + objects, '<tileset firstgid="1" source="Set.tsx"/>'),
      'set.tsx': tsx('<tile id="1" type="Chest"/>'),
      'parts/sign.tx': `<template><object type="Sign">${properties({ text: 'Usual' })}</object></template>`,
    });
    expect(markers.map(({ kind, x, text = '' }) => `${kind} ${x}${text}`)).toEqual([
      'entry 0',
      'enemy 1',
      'loot 2',
      'story 3Mine',
      'loot 4',
      'exit 5',
    ]);
  });

  test('pictures honour margins, collections and all eight flips', async () => {
    const flips = [0, H, V, H + V, D, D + H, D + V, D + H + V];
    const map = {
      width: 9,
      height: 1,
      tilewidth: 2,
      tileheight: 2,
      tilesets: [
        { firstgid: 1, image: 'gaps.png', tilewidth: 2, tileheight: 2, margin: 1, spacing: 1 },
        { firstgid: 9, tilewidth: 2, tileheight: 2, tiles: { 5: { image: 'one.png' } } },
      ],
      layers: [{ type: 'tilelayer', data: [...flips.map((bits) => 3 + bits), 14] }],
    };
    const level = await open({ 'a.json': JSON.stringify(map), 'gaps.png': sheetPng(4, 1), 'one.png': sheetPng(1) });
    const pictures = level.types.map((type) => tilePicture(level.art, type).data);
    expect(pictures.map((data) => data[0]).join('')).toBe('222222220');
    // A quarter turn clockwise, D + H, brings the bottom left pixel to the top left.
    expect(pictures.map((data) => [1, 5, 9, 13].map((at) => data[at]).join('')).join(' ')).toBe(
      '0123 1032 2301 3210 0213 2031 1302 3120 0123',
    );
    expect([...drawLevel({ ...level, markers: [] }).data.subarray(8, 12)]).toEqual([2, 1, 0, 255]);
  });

  test('missing and broken files are listed, and the map opens', async () => {
    const sets = `${embedded('')}<tileset firstgid="17" source="gone.tsx"/>`;
    const level = await open({ 'a.tmx': tmx(2, 1, csvLayer('A', [[1, 17]]), sets), 'art/sheet.png': 'no picture' });
    expect(level.art.missing).toEqual(['gone.tsx', 'art/sheet.png']);
    expect(level.route).toHaveLength(2);
  });
});

describe('LDtk', () => {
  const cave = ['........', '.##.....', '.##..~~.', '.....~~.', '........', '..###...', '........'];
  const second = ldtkLevel(
    'Cellar',
    ['..#', '#..'],
    [
      ['PlayerStart', 0, 0],
      ['Item', 1, 0, { type: 'KeyA' }],
      ['Door', 1, 1, { lockedWith: 'KeyA' }],
      ['Exit', 2, 1],
    ],
  );
  const contents = {
    'p.ldtk': ldtkProject({
      worlds: [
        { identifier: 'Upper', levels: [ldtkLevel('Cave', cave, [['Enemy', 3, 3]])] },
        {
          identifier: 'Lower',
          levels: [{ identifier: 'Cellar', layerInstances: null, externalRelPath: 'p/Cellar.ldtkl' }],
        },
      ],
    }),
    'p/Cellar.ldtkl': JSON.stringify(second),
  };

  test('worlds, level files, stacked tiles and entities', async () => {
    const files = filesOf(contents);
    expect(await inspectMapFile(await files.open('p.ldtk'), files)).toMatchObject({ levels: 2, entities: 5 });
    const level = await seen(contents, { level: 'lower/cellar' });
    expect(level).toMatchObject({ walkable: ['110', '011'], layers: ['Land values', 'Land', 'Land 2'], length: 3 });
    expect(level.tiles.slice(1).flat(2)).toEqual([0, 0, 2, 2, 0, 0, 0, 0, 0, 4 + H, 0, 0]);
    expect(level.markers).toContainEqual({ kind: 'door', x: 1, y: 1, lock: 'KeyA' });
    await expect(open(contents, { level: 'Celar' })).rejects.toThrow('Did you mean "Cellar"');
  });

  test('learnt auto-tiles suit the IntGrid round them, and values are aliases', async () => {
    const rules = await learn(contents, { subset: 'Cave', size: [24, 24], tiles: { water: { walkable: false } } });
    const { tiles, walkable } = describeLevel(generateLevel(rules, { seed: 1 }));
    const [values, , tops] = tiles;
    expect(new Set(values.flat()).size).toBe(3);
    expect(walkable).toEqual(values.map((row) => row.map((id) => Number(id === 0)).join('')));
    for (let y = 1; y < 24; y++)
      expect(tops[y].map(Boolean)).toEqual(values[y].map((id, x) => id === 17 && values[y - 1][x] === 0));
  });
});

describe('Wang sets', () => {
  // A tile's id has a bit for each corner that is water: top right, bottom right, bottom left, top left.
  const all = [...Array(16).keys()];
  const corners = (id) => [0, 1, 2, 3].map((bit) => 1 + ((id >> bit) & 1));
  const colors = (name) => `<${name} name="Land"/><${name} name="Water"/>`;
  const wangSet = (ids) => `<wangsets><wangset name="Shore" type="corner">${colors('wangcolor')}
    ${ids.map((id) => `<wangtile tileid="${id}" wangid="0,${corners(id).join(',0,')}"/>`).join('')}</wangset></wangsets>`;
  const terrain = (id) => [3, 0, 2, 1].map((bit) => (id >> bit) & 1);

  /** Top left, top right, bottom left, bottom right, after flips. */
  function shown(gid) {
    let [a, b, c, d] = terrain((gid & 0xff) - 1);
    if (gid & D) [b, c] = [c, b];
    if (gid & H) [a, b, c, d] = [b, a, d, c];
    return gid & V ? [c, d, a, b] : [a, b, c, d];
  }

  test.each([
    ['today', wangSet(all)],
    ['turned', `<transformations hflip="1" rotate="1"/>${wangSet([0, 1, 3, 5, 7, 15])}`],
    [
      'before 1.5',
      `<wangsets><wangset>${colors('wangcornercolor')}${all.map((id) => `<wangtile tileid="${id}" wangid="0x${corners(id).reverse().join('0')}0"/>`).join('')}</wangset></wangsets>`,
    ],
    [
      'terrains',
      `<terraintypes>${colors('terrain')}</terraintypes>${all.map((id) => `<tile id="${id}" terrain="${terrain(id)}"/>`).join('')}`,
    ],
  ])('corners meet: %s', async (_, inner) => {
    const rules = await learn({ 'sets/s.tsx': tsx(inner) }, { size: [24, 24], tiles: { Water: { weight: 3 } } });
    const rows = describeLevel(generateLevel(rules, { seed: 2 })).tiles[0].map((row) => row.map(shown));
    expect(new Set(rows.flat().map(String)).size).toBeGreaterThan(12);
    for (let y = 1; y < 24; y++) {
      for (let x = 1; x < 24; x++) {
        const [left, above, here] = [rows[y][x - 1], rows[y - 1][x], rows[y][x]];
        expect([left[1], left[3], above[2], above[3]]).toEqual([here[0], here[2], here[0], here[1]]);
      }
    }
  });

  test('probabilities weigh tiles, and properties bring markers and a paint layer of their own', async () => {
    const plain = [0, 1, 2, 3].map((id) => `<wangtile tileid="${id}" wangid="0,1,0,1,0,1,0,1"/>`).join('');
    const set = tsx(`<tile id="1" probability="0"/><tile id="2" probability="0.25"/>
      <tile id="3" probability="0.1">${properties({ 'paint.forest': 1, marker: 'elf' })}</tile>
      <wangsets><wangset type="corner"><wangcolor name="Land"/>${plain}</wangset></wangsets>`);
    const paint = { forest: { width: 2, height: 1, values: [0, 1] } };
    const { tiles, markers } = describeLevel(generateLevel(await learn({ 's.tsx': set }), { paint }));
    const count = (id) => tiles.flat(2).filter((other) => other === id).length;
    expect(count(2)).toBe(0);
    expect(count(3) / count(1)).toBeCloseTo(0.25, 1);
    const elves = markers.filter(({ kind }) => kind === 'elf');
    expect(elves.filter(({ x }) => x >= 24).length / elves.length).toBeGreaterThan(0.95);
  });
});

describe.each(['tmx', 'tmj'])('a level written as %s opens as the same level', (format) => {
  const facts = ({ types, cells, floors, walkable, markers, route, view, cell, moves, seed }) => {
    const cellsOf = (grid) =>
      Array.from(grid, (type) => ['name', 'form', 'marker', 'material', 'ids'].map((key) => types[type][key]).join());
    return { cells: [cells, ...floors].map(cellsOf), walkable, markers, route, view, cell, moves, seed };
  };
  async function reopen(level) {
    const { text, images } = writeTiled(level, format);
    const again = await open({ [`out.${format}`]: text, ...images });
    expect(facts(again)).toEqual(facts(level));
    return { again, images };
  }

  test.each(['mine', 'keep'])('%s, with a tileset of swatches', async (name) => {
    const { images } = await reopen(generateLevel(await readRules(name), { seed: 3 }));
    expect(Object.keys(images)).toHaveLength(1);
  });

  test("with the designer's tileset and what the rules added", async () => {
    const ground = [
      [1, 1, 1, 1],
      [1, 2 + H, 1, 1],
      [1, 1, 1, 1],
      [1, 1, 1, 1],
    ];
    const props = ground.map((row, y) => row.map((_, x) => (x === 2 && y === 2 ? 5 : 0)));
    const tileset = embedded(
      `<tile id="4" type="Barrel"><animation><frame tileid="5" duration="90"/></animation></tile>`,
    );
    const files = filesOf({
      'a.tmx': tmx(
        4,
        4,
        `${csvLayer('Ground', ground)}<group name="Up">${csvLayer('A &amp; B', props)}</group>`,
        tileset,
      ),
    });
    const usual = await rulesForMap('a.tmx', files);
    const rules = { ...usual, story: ['<Two>\n"lines"'], tiles: { ...usual.tiles, barrel: { walkable: false } } };
    const level = generateLevel(await readRules(rules, files), { size: [24, 24] });
    expect(level.walkable).toContain(0);
    expect(level.markers.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['enemy', 'loot', 'story']));
    const { art } = (await reopen(level)).again;
    expect(art.tilesets).toEqual(level.art.tilesets);
    expect(art).toMatchObject({ layers: ['Ground', 'A & B'], looks: [{ groups: [] }, { groups: ['Up'] }] });
  });
});
