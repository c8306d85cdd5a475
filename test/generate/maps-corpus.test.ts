import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import tmx from 'tmx-parser';
import { describe, expect, test } from 'vitest';
import { levelWriter } from '../../src/cli/level-writers.ts';
import { generateLevel, inspectMapFile, readMapLevel, readRules, rulesForMap } from '../../src/generate/index.ts';
import { fileSource } from '../../src/server/disk.ts';
import { nearbyFiles } from '../../src/server/nearby-files.ts';
import { folderWith } from '../support/cli.ts';
import { corpusRoot, hasCorpus } from '../support/corpus.ts';
import { isThorough } from '../support/thorough.ts';

const root = join(corpusRoot, 'levels');
const readIndependently = promisify(tmx.parseFile);

/** By cell, what all of the tile layers hold, as the independent reader sees it. */
function stacksOf({ width, height, layers }) {
  const describeTile = (layer, at) =>
    `${layer.tiles[at]?.gid ?? 0}${['horizontal', 'vertical', 'diagonal'].map((way) => (layer[`${way}Flips`][at] ? way[0] : '')).join('')}`;
  const tileLayers = layers.filter(({ type }) => type === 'tile');
  return Array.from({ length: width * height }, (_, at) => tileLayers.map((layer) => describeTile(layer, at)).join());
}

function pairsOf(map) {
  const stacks = stacksOf(map);
  return new Set(
    stacks.flatMap((stack, at) => [
      ...((at + 1) % map.width > 0 ? [`${stack} beside ${stacks[at + 1]}`] : []),
      ...(at + map.width < stacks.length ? [`${stack} over ${stacks[at + map.width]}`] : []),
    ]),
  );
}

describe.skipIf(!hasCorpus)('real Tiled and LDtk files', () => {
  test('every map opens, with the size or the totals that its text states', { timeout: 60_000 }, async () => {
    const paths = readdirSync(root, { recursive: true }).filter((path) => /(\.tmx|map\.json|\.ldtkl?)$/.test(path));
    expect(paths.length).toBeGreaterThanOrEqual(19);
    for (const path of paths.map((name) => join(root, name))) {
      const [source, files, text] = [await fileSource(path), nearbyFiles(dirname(path)), readFileSync(path, 'utf8')];
      const attribute = (name) => text.match(new RegExp(`<map[^>]* ${name}="(\\w+)"`))[1];
      const json = path.endsWith('.tmx')
        ? { width: +attribute('width'), height: +attribute('height'), orientation: attribute('orientation') }
        : JSON.parse(text);
      const stated = json.orientation
        ? { width: json.width, height: json.height, orientation: json.orientation, missing: [] }
        : { levels: json.levels?.length ?? 1, entities: text.split('"__pivot"').length - 1 };
      expect(await inspectMapFile(source, files), path).toMatchObject(stated);
      const { markers, walkable, width } = await readMapLevel(source, files);
      const ends = ['entry', 'exit'].map((end) => markers.find(({ kind }) => kind === end));
      expect(
        ends.map(({ x, y }) => walkable[y * width + x]),
        path,
      ).toEqual([1, 1]);
    }
  });

  test('an opened map is written with the same ids and flips', async () => {
    const folder = join(root, 'tiled', 'xml');
    const [path, files, file] = [
      join(folder, 'orthogonal-outside.tmx'),
      nearbyFiles(folder),
      join(folderWith(), 'a.tmx'),
    ];
    writeFileSync(
      file,
      await levelWriter(file)(await readMapLevel(await fileSource(path), files), { file, folder, files }),
    );
    const stacks = stacksOf(await readIndependently(path));
    expect(stacks.join()).toContain('h');
    expect(stacksOf(await readIndependently(file))).toEqual(stacks);
  });

  test.each([
    ['desert.tmx', 'Cobblestone', 0.25],
    // Its example has few ways for a lake to end.
    ['orthogonal-outside.tmx', 'Water', 0.65],
  ])(
    '%s: learn, paint, generate, export, and read independently',
    { timeout: 120_000 },
    async (name, terrain, mostOutside) => {
      const folder = join(root, 'tiled', 'xml');
      const files = nearbyFiles(folder);
      const usual = await rulesForMap(name, files);
      const rules = await readRules({ ...usual, tiles: { ...usual.tiles, [terrain]: { paint: { mine: 1 } } } }, files);
      const example = await readIndependently(join(folder, name));
      const legal = pairsOf(example);
      // The tiles of the terrain, by the Wang set's own text.
      const setText = readFileSync(join(folder, example.tileSets[0].source ?? name), 'utf8');
      const color = [...setText.matchAll(/<wangcolor name="([^"]*)"/g)].findIndex((match) => match[1] === terrain) + 1;
      const ofTerrain = [...setText.matchAll(/tileid="(\d+)" wangid="([^"]*)"/g)]
        .filter((match) => match[2].includes(color))
        .map((match) => Number(match[1]) + 1);

      const side = 32;
      const half = (...values) => ({ width: 2, height: 1, values });
      const out = join(folderWith(), 'deep');
      mkdirSync(out);
      const tally = { terrain: [0, 0], enemy: [0, 0] };
      const seeds = isThorough ? 20 : 2;
      for (let seed = 0; seed < seeds; seed++) {
        const paint = {
          mine: { width: 2, height: 2, values: [0, 1, 2, 3].map((at) => Number(at === seed % 4)) },
          danger: half(0, 1),
          entry: half(1, 0),
        };
        const level = generateLevel(rules, { seed, size: [side, side], paint });
        const file = join(out, 'level.tmx');
        writeFileSync(file, await levelWriter(file)(level, { file, folder, files }));

        const map = await readIndependently(file);
        expect([...pairsOf(map)].filter((pair) => !legal.has(pair))).toEqual([]);
        const namesOf = ({ layers }) => layers.flatMap((layer) => (layer.type === 'tile' ? layer.name : []));
        expect(namesOf(map)).toEqual(namesOf(example));
        const [ours, theirs] = [map, example].map(({ tileSets: [set] }) => set.source ?? set.image.source);
        expect(resolve(out, ours)).toBe(resolve(folder, theirs));

        const objects = map.layers.at(-1).objects.map(({ type, x, y }) => ({
          kind: type,
          x: Math.floor(x / map.tileWidth),
          y: Math.floor(y / map.tileHeight),
        }));
        expect(objects).toEqual(level.markers);
        expect(objects.find(({ kind }) => kind === 'entry').x).toBeLessThan(side / 2);
        for (const { kind, x } of objects) if (kind === 'enemy') tally.enemy[Number(x >= side / 2)]++;
        for (const [at, { gid }] of map.layers[0].tiles.entries())
          if (ofTerrain.includes(gid))
            tally.terrain[paint.mine.values[Number(at % side >= side / 2) + 2 * Number(at >= (side * side) / 2)]]++;
      }
      const quarters = (seeds * side * side) / 4;
      expect(tally.terrain[1] / quarters).toBeGreaterThan(0.75);
      expect(tally.terrain[0] / quarters / 3).toBeLessThan(mostOutside);
      expect(tally.enemy[1]).toBeGreaterThan(9 * tally.enemy[0]);
    },
  );
});
