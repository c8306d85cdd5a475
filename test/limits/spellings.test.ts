// Files as people really save them, on a real disk.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createSimulation, inspectFile, loadScript, readScript, runScript } from '../../src/engine/index.ts';
import { fileSource, openLocalWorld } from '../../src/server/index.ts';
import { RULES } from '../fuzz/targets/levels.ts';
import { createScene, pngOf } from '../gltf/levels.ts';
import { roomMap } from '../support/bsp-writer.ts';
import { folderWith } from '../support/cli.ts';
import { FLOOR } from '../support/room.ts';
import { csvLayer, properties, sheetPng, tmx, tsx } from '../support/tiled-writer.ts';
import { writeVox } from '../support/vox-writer.ts';
import { plainVtf } from '../support/vtf-writer.ts';

const yaml = (data) => stringify({ version: 1, ...data });
const plainMap = roomMap();
const scene = createScene();
scene.add('Box', [0, 1, -3], {
  size: [1, 1, 1],
  material: scene.document.createMaterial().setBaseColorTexture(scene.texture(pngOf([9, 8, 7]))),
});
const { json: gltf, resources } = await scene.writeText();

/** All that can be seen of a world. */
async function outcomeOf(path, options, script = { version: 1, steps: [{ hold: 'fire', ticks: 2 }] }) {
  const world = await openLocalWorld(path, options);
  await loadScript(world, script);
  const sim = await createSimulation(world);
  const { steps } = runScript(sim, script);
  const { meshes, missing = [] } = await world.layers[0].layer.geometry();
  const looks = meshes.map(({ positions, material }) => [
    positions.length,
    material.color,
    material.texture?.levels[0].data.slice(0, 64).join(),
  ]);
  const { game, players, props } = sim.state;
  sim.dispose();
  return {
    steps,
    looks,
    missing: missing.map(({ problem }) => problem),
    game,
    arms: players[0].arms,
    sizes: props.map(({ size }) => size),
  };
}

/**
 * By kind: its files, the first of which is opened; and a slip with what is said of it.
 * `to(name)` is how one file names another, which lies in a folder beside it.
 */
const KINDS = {
  world: {
    files: (to) => ({
      'a.yaml': yaml({ layers: [{ kind: 'source', map: to('b.bsp') }], gravity: 5 }),
      'b.bsp': plainMap,
    }),
    slip: ['gravity', 'gravty'],
  },
  rules: {
    files: (to) => ({
      'a.rules.yaml': yaml({ ...RULES, paint: { danger: { image: to('b.png') } } }),
      'b.png': sheetPng(4),
    }),
    slip: ['border', 'bordr'],
  },
  shape: {
    files: (to) => ({
      'a.shape.yaml': yaml({
        shape: { box: { size: [0.3, 0.1, 0.3] }, texture: { file: to('b.png'), amplitude: 0.1 } },
      }),
      'b.png': pngOf([0, 0, 0], [255, 255, 255]),
    }),
    open: async (path) => {
      const world = await openLocalWorld(join(folderWith({ 'w.yaml': yaml({ models: [path] }) }), 'w.yaml'), {
        mounts: [join(path, '..')],
      });
      return world.catalog.model(path).size;
    },
    slip: ['amplitude', 'amplitud'],
  },
  script: {
    files: (to) => ({
      'a.yaml': yaml({ steps: [{ run: `paste "${to('b.vox')}" 0 0 0`, ticks: 9 }] }),
      'b.vox': writeVox(),
    }),
    open: async (path) => outcomeOf(join(path, '../w.yaml'), {}, await readScript(await fileSource(path))),
    slip: ['ticks', 'tiks'],
  },
  weapon: {
    files: (to) => ({
      'a.yaml': yaml({ layers: [FLOOR], weapons: [to('gun.weapon.yaml')], tool: 'gun' }),
      'gun.weapon.yaml': yaml({ base: 'pistol', magazine: 77 }),
    }),
    slip: ['magazine', 'magzine'],
  },
  Tiled: {
    files: (to) => ({
      'a.tmx': tmx(
        3,
        2,
        csvLayer('A', [
          [1, 1, 1],
          [1, 2, 1],
        ]),
        `<tileset firstgid="1" source="${to('b.tsx')}"/>`,
      ),
      'b.tsx': tsx(`<tile id="1">${properties({ walkable: false })}</tile>`).replace('art/sheet.png', 'c.png'),
      'c.png': sheetPng(16),
    }),
    slip: ['tileheight', 'tilehieght'],
  },
  VMT: {
    root: 'materials/test/',
    files: (to) => ({
      'wall.vmt': `"LightmappedGeneric"\n{\n\t"$basetexture" "test/${to('b.vtf')}" // A note\n}\n`,
      'b.vtf': plainVtf([9, 8, 7]),
    }),
    open: (path) => outcomeOf(join(path, '../../../room.bsp'), { mounts: [join(path, '../../..')] }),
    slip: ['$basetexture', '$basetexure'],
  },
  glTF: {
    files: (to) => {
      const [data, picture] = [gltf.buffers[0].uri, gltf.images[0].uri];
      const spelt = {
        ...gltf,
        buffers: [{ ...gltf.buffers[0], uri: to('b.bin') }],
        images: [{ uri: encodeURI(to('c.png')) }],
      };
      return { 'a.gltf': JSON.stringify(spelt, null, 1), 'b.bin': resources[data], 'c.png': resources[picture] };
    },
  },
  game: {
    files: (to) => ({
      'a.ts': `import { defineGame } from 'propyard';\nimport { PRIZE } from ${JSON.stringify(`./${to('b.ts')}`)};
        export default defineGame({ name: 'count', world: { gravity: 5, layers: [${JSON.stringify(FLOOR)}] }, state: () => ({ PRIZE }) });`,
      'b.ts': 'export const PRIZE: string = `two\nlines`;',
    }),
    open: (game) => outcomeOf(undefined, { game }),
    slip: ['gravity', 'gravty'],
  },
};

const same = (text) => text;
const upperEnding = (name) => name.replace(/\..*/, (ending) => ending.toUpperCase());
const ACCENTED = 'Café año';

const VARIANTS = {
  'a BOM and CRLF': { text: (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` },
  'upper-case endings': { onDisk: upperEnding, written: upperEnding },
  'upper-case endings on disk only': { onDisk: upperEnding },
  backslashes: { written: (path) => path.replaceAll('/', '\\') },
  'spaces and accents, composed on disk only': {
    folder: ACCENTED.normalize('NFC'),
    written: (path) => path.normalize('NFD'),
  },
  'spaces and accents, decomposed on disk only': {
    folder: ACCENTED.normalize('NFD'),
    written: (path) => path.normalize('NFC'),
  },
};

function openAs(
  { files, root = '', open = outcomeOf },
  { text = same, onDisk = same, written = same, folder = 'parts' } = {},
) {
  const spelt = Object.entries(files((name) => written(`${folder}/${name}`))).map(([name, content], index) => [
    `${folder}/${root}${index > 0 ? `${folder}/` : ''}${onDisk(name)}`,
    typeof content === 'string' ? text(content) : content,
  ]);
  const beside = { [`${folder}/w.yaml`]: yaml({ layers: [FLOOR] }), [`${folder}/room.bsp`]: plainMap };
  return open(join(folderWith({ ...Object.fromEntries(spelt), ...beside }), spelt[0][0]));
}

describe.each(Object.entries(KINDS))('%s', (_, kind) => {
  let plain;
  test.each(Object.entries(VARIANTS))('reads the same with %s', async (_, variant) => {
    plain ??= await openAs(kind);
    expect(plain.missing?.filter(Boolean) ?? []).toEqual([]);
    expect(await openAs(kind, variant)).toEqual(plain);
  });

  test.runIf(kind.slip)('a mistyped key gets "did you mean"', async () => {
    const [right, wrong] = kind.slip;
    const said = await openAs(kind, { text: (text) => text.replace(right, () => wrong) }).then(
      ({ missing }) => missing.join(),
      ({ message }) => message,
    );
    expect(said).toContain(`"${wrong}". Did you mean "${right}"?`);
  });
});

test("a weapon takes its name from its file's, accents and spaces or not", async () => {
  for (const name of ['NFC', 'NFD'].map((form) => `${ACCENTED}.WEAPON.YAML`.normalize(form)))
    expect(
      await inspectFile(await fileSource(join(folderWith({ [name]: yaml({ base: 'pistol' }) }), name))),
    ).toMatchObject({ name: 'cafe-ano' });
});

test.each([
  ['a.vmt', 'UnlitGeneric { $translucnet 1 $basetexture2 a $detail1 b }', ['$translucnet', '$translucent']],
  ['a.tsx', tsx(`<tile id="1">${properties({ walkabel: false, height: 2 })}</tile>`), ['walkabel', 'walkable']],
])('where any key is allowed, inspect points out a likely slip: %s', async (name, text, [wrong, right]) => {
  const { hints } = await inspectFile(await fileSource(join(folderWith({ [name]: text }), name)));
  expect(hints).toEqual([`Unknown key "${wrong}". Did you mean "${right}"?`]);
});
