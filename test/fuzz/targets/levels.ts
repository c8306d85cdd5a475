import { deflateSync } from 'node:zlib';
import { parse, stringify } from 'yaml';
import { memoryFiles } from '../../../src/core/files.ts';
import { planetWorld } from '../../../src/games/planet/world.ts';
import { builtInRules } from '../../../src/generate/built-in/index.ts';
import * as generate from '../../../src/generate/index.ts';
import { readMapDocument } from '../../../src/generate/maps/map-document.ts';
import { PLANET_RULES } from '../../../src/generate/recipes/recipe-rules.ts';
import { drawTiles, readTilePictures } from '../../../src/generate/wfc/tileset-pictures.ts';
import { csvLayer, ldtkLevel, ldtkProject, properties, sheetPng, tmx, tsx } from '../../support/tiled-writer.ts';
import { dataFile, inspect, play, sample, schemaGrammar, sourceOf } from './sample.ts';

/** A large level is allowed to take minutes, so only small ones are made. */
const MOST_CELLS = 3000;
/** Rules that nothing fits are allowed many tries. */
const MOST_STEPS = 40;

function growSome(rules, options) {
  try {
    grow(rules, options);
  } catch (error) {
    if (!(error instanceof generate.UnsolvableError)) throw error;
  }
}

function grow(rules, options) {
  const growing = generate.growLevel(rules, { seed: 1, ...options });
  for (let step = 0; step < MOST_STEPS; step++) {
    const { done, value } = growing.next();
    if (!done) continue;
    generate.describeLevel(value);
    generate.drawLevel(value);
    generate.writeTiled(value, 'tmx', { name: 'a' });
    return;
  }
}

export const RULES = {
  ...{ version: 1, generator: 'wfc', size: [14, 12], border: 'wall' },
  tiles: {
    wall: { char: '#', form: 'wall' },
    floor: { char: '.' },
    enemy: { like: 'floor', marker: 'enemy', weight: 0.05, max: 8, paint: { danger: 1 } },
  },
  paint: { danger: { rows: '..39' } },
  sample: '########\n########\n##...###\n##....##\n##....##\n###...##\n########\n########\n',
};

export function rules() {
  const grammar = schemaGrammar('level-rules');
  const use = async (files) => {
    const read = await generate.readRules(await sourceOf(files, 'a.yaml'), memoryFiles(files));
    if ([read.definition.size ?? []].flat().reduce((a, b) => a * b, 1) <= MOST_CELLS) growSome(read);
  };
  const all = [RULES, RULES, ...['keep', 'mine', 'track'].map((name) => parse(builtInRules.get(name)))];
  return all.map((data) => sample({ 'a.yaml': dataFile(data, grammar, stringify) }, use));
}

export function recipe() {
  const use = async (files) =>
    planetWorld(generate.generateRecipe(await generate.readRecipeRules(await sourceOf(files, 'a.yaml')), 1));
  return [sample({ 'a.yaml': dataFile(parse(PLANET_RULES), schemaGrammar('recipe-rules'), stringify) }, use)];
}

export function wfc() {
  const xml = `<set unique="False">\n<tiles>\n<tile name="line" symmetry="I" weight="2"/>\n<tile name="empty" symmetry="X"/>
    <tile name="bend" symmetry="L"/>\n</tiles>\n<neighbors>\n<neighbor left="empty" right="empty"/>\n<neighbor left="line 1" right="empty"/>
    <neighbor left="line" right="line"/>\n<neighbor left="bend" right="line"/>\n<neighbor left="empty" right="bend"/>\n</neighbors>
    <subsets>\n<subset name="Few">\n<tile name="empty"/>\n</subset>\n</subsets>\n</set>`;
  const pictures = Object.fromEntries(['line', 'empty', 'bend'].map((name) => [`a/${name}.png`, sheetPng(1)]));
  const use = (subset) => async (files) => {
    const tileset = await generate.readTilesetXml(await sourceOf(files, 'a.xml'), subset);
    const tiles = generate.solveTiles({ rules: tileset.rules, width: 6, height: 6, seed: 1 });
    drawTiles(tiles, 6, await readTilePictures(tileset, memoryFiles(files), 'a'));
    await generate.readRules({ version: 1, generator: 'wfc', from: 'a.xml', subset }, memoryFiles(files));
  };
  return [undefined, 'few'].map((subset) => sample({ 'a.xml': xml }, use(subset), pictures));
}

const useMap = (path) => async (files) => {
  await inspect(files, path);
  const system = memoryFiles(files);
  const level = await generate.readMapLevel(await sourceOf(files, path), system);
  // Painting a level's textures costs as much as twenty cases, so only some are drawn.
  await play(files, path, { ticks: 2, draws: (level.markers.length + files[path].length) % 8 === 0 });
  growSome(await generate.readRules(await generate.rulesForMap(path, system), system), { size: [8, 8] });
};
const ART = { 'art/sheet.png': sheetPng(16) };

const base64 = deflateSync(Uint32Array.from({ length: 16 }, (_, at) => (at % 3 ? 0 : 0x80000003))).toString('base64');
export const TILED = {
  'a.tmx': tmx(
    4,
    4,
    `${csvLayer('Ground', [
      [2, 2, 2, 2],
      [2, 1, 1, 2],
      [2, 1, 1, 2],
      [2, 2, 2, 2],
    ])}
    <group name="More" offsetx="0" opacity="1"><layer name="Top" width="4" height="4"><data encoding="base64" compression="zlib">${base64}</data></layer></group>
    <objectgroup name="Things"><object id="1" type="entry" x="3" y="3"><point/></object>
    <object id="2" template="t.tx" x="4" y="4" rotation="0"/>
    <object id="3" type="wall" x="0" y="0" width="2" height="2"><polygon points="0,0 2,0 2,2"/></object></objectgroup>`,
    '<tileset firstgid="1" source="set.tsx"/>',
  ),
  'set.tsx': tsx(`<tile id="1" probability="1">${properties({ walkable: false, weight: 2, form: 'wall' })}</tile>
    <wangsets><wangset name="Shore" type="corner"><wangcolor name="Land" color="#336699" probability="1"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`),
  't.tx':
    '<template><tileset firstgid="1" source="set.tsx"/><object type="loot" gid="3" width="2" height="2"/></template>',
};

export async function tiled() {
  const asData = async (path) => (await readMapDocument(await sourceOf(TILED, path))).data;
  const chunk = { x: -4, y: 0, width: 2, height: 2, data: [1, 1, 1, 2] };
  const endless = {
    ...(await asData('a.tmx')),
    infinite: true,
    layers: [{ type: 'tilelayer', name: 'A', chunks: [chunk, { ...chunk, x: -2 }] }],
  };
  const learn = async (files) => {
    await inspect(files, 'set.tsx');
    growSome(await generate.readRules({ version: 1, generator: 'wfc', from: 'set.tsx' }, memoryFiles(files)), {
      size: [8, 8],
    });
  };
  return [
    sample(TILED, useMap('a.tmx'), ART),
    sample(
      { 'a.tmx': dataFile(await asData('a.tmx')), 'set.tsx': dataFile(await asData('set.tsx')) },
      useMap('a.tmx'),
      { ...ART, ...TILED },
    ),
    sample({ 'a.tmx': dataFile(endless) }, useMap('a.tmx'), { ...ART, ...TILED }),
    sample({ 'set.tsx': TILED['set.tsx'] }, learn, ART),
  ];
}

export function ldtk() {
  const level = ldtkLevel(
    'Cave',
    ['#####', '#...#', '#.~.#', '#####'],
    [
      ['Player', 1, 1],
      ['Enemy', 3, 1, { health: 3 }],
    ],
  );
  const worlds = [
    {
      identifier: 'Upper',
      levels: [level, { identifier: 'Cellar', layerInstances: null, externalRelPath: 'a/Cellar.ldtkl' }],
    },
  ];
  const files = { 'a.ldtk': dataFile(JSON.parse(ldtkProject({ worlds }))), 'a/Cellar.ldtkl': dataFile(level) };
  return [sample(files, useMap('a.ldtk'), ART)];
}
