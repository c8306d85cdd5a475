import { describe, expect, onTestFinished, test } from 'vitest';
import { createPose, findSequence, playSequence } from '../../src/assets/rig.ts';
import {
  bytesSource,
  createSimulation,
  InputError,
  inspectFile,
  loadScript,
  memoryFiles,
  openWorld,
  runScript,
  saveGame,
} from '../../src/engine/index.ts';
import { modelFiles } from '../../src/layers/source/models/model-files.ts';
import { findHeldSequences, heldSequenceAt } from '../../src/render/held-sequences.ts';
import { prepareModel } from '../../src/world/catalog.ts';
import { writeModel } from '../support/mdl-writer.ts';
import { drive, FLOOR } from '../support/play.ts';
import { plainVtf } from '../support/vtf-writer.ts';
import { largestGap, signedArea, toSource, trianglesOf } from './open.ts';

const PATH = 'models/test/thing.mdl';
const WORLD = { version: 1, spawn: { at: [0, 0, 0] }, layers: [{ kind: 'blocks', boxes: [FLOOR] }] };
const MATERIALS = Object.fromEntries(
  ['test/prop', 'red', 'blue'].flatMap((name) => [
    [`materials/${name}.vmt`, `VertexLitGeneric { $basetexture "${name}" }`],
    [`materials/${name}.vtf`, plainVtf([200, 100, 50])],
  ]),
);
const cube = (size, [x, y, z] = [0, 0, 0]) => [
  [x, y, z],
  [x + size, y + size, z + size],
];
const ARM = [
  { name: 'Root', parent: -1, at: [0, 0, 0] },
  { name: 'Hand', parent: 0, at: [10, 0, 0] },
];

const mounted = (files, world = {}) =>
  openWorld({ ...WORLD, ...world }, { mounts: [memoryFiles({ ...MATERIALS, ...files })] });

async function prepared(files, name = PATH) {
  const { catalog } = await mounted(files);
  await prepareModel(catalog, name);
  return { catalog, model: catalog.model(name) };
}

async function play(world) {
  const sim = await createSimulation(world);
  onTestFinished(() => sim.dispose());
  return drive(sim);
}

function boneAt(rig, sequence, seconds, bone) {
  const pose = createPose(rig.bones);
  playSequence(pose, findSequence(rig, sequence), seconds);
  return toSource([pose[bone][3], pose[bone][7], pose[bone][11]]);
}

describe('meshes', () => {
  test.each([
    [44, false, true],
    [48, true, false],
    [49, false, false],
    [49, true, true],
  ])(
    'version %i, long strip groups %s, fixups %s: a box comes out whole and facing outwards',
    async (version, longGroups, fixups) => {
      const parts = [
        [
          [
            { box: cube(10), groups: 3 },
            { box: cube(20, [40, 0, 0]), groups: 2, triangles: 36 },
          ],
        ],
      ];
      const { model } = await prepared(writeModel(PATH, { version, longGroups, fixups, parts }));
      const areas = model.meshes().flatMap(trianglesOf).map(signedArea);
      expect(areas.length).toBe(48);
      expect(areas.reduce((sum, area) => sum + area) / 0.0254 ** 2).toBeCloseTo(6 * 100 + 6 * 400, 1);
    },
  );

  test('a skin and a body are chosen by name', async () => {
    const parts = [
      [[{ box: cube(1) }], []],
      [[], [{ box: cube(1), triangles: 24 }], [{ box: cube(1), triangles: 48 }]],
    ];
    const files = writeModel(PATH, { parts, materials: ['red', 'blue'], skins: [[0], [1]] });
    const seen = async (options) =>
      (await prepared(files, PATH + options)).model
        .meshes()
        .map(({ material, indices }) => [material.name, indices.length / 3]);
    expect(await seen('')).toEqual([['red', 12]]);
    expect(await seen('#skin=1,body=2')).toEqual([['blue', 36]]);
    expect(await seen('#BODY=5,skin=9')).toEqual([['red', 48]]);
  });
});

describe('animation', () => {
  const moves = { 0: Array.from({ length: 11 }, (_, frame) => [0, 0, frame * 2, frame * 9]) };

  test.each([
    {},
    { sectionFrames: 4 },
    { inAni: true },
    { byFrame: true },
    { byFrame: true, sectionFrames: 3, inAni: true },
  ])('a hand swings round its root, stored as %o', async (storage) => {
    const sequences = [
      { name: 'once', moves, ...storage },
      { name: 'again', loops: true, moves, ...storage },
    ];
    const rig = (await prepared(writeModel(PATH, { version: 49, bones: ARM, sequences }))).model.rig();
    const expected = (share) => [
      10 * Math.cos((share * Math.PI) / 2),
      10 * Math.sin((share * Math.PI) / 2),
      20 * share,
    ];
    for (const share of [0, 0.25, 0.4, 0.75, 0.95, 1])
      expect(largestGap(boneAt(rig, 'once', share, 1), expected(share)), `at ${share}`).toBeLessThan(0.01);
    expect(largestGap(boneAt(rig, 'once', 7.3, 1), expected(1))).toBeLessThan(0.01);
    expect(largestGap(boneAt(rig, 'AGAIN', 7.3, 1), expected(0.3))).toBeLessThan(0.01);
  });

  test('included sequences play by bone name, and a circle of includes ends in a message', async () => {
    const other = [
      { name: 'extra', parent: -1, at: [0, 0, 0] },
      { name: 'root', parent: -1, at: [0, 0, 0] },
    ];
    const files = {
      ...writeModel(PATH, { bones: ARM, includes: ['Models\\Moves.mdl', 'models/gone.mdl'] }),
      ...writeModel('models/moves.mdl', {
        bones: other,
        parts: [],
        solids: null,
        includes: [PATH],
        sequences: [{ name: 'wave', inAni: true, moves: { 1: moves[0] } }],
      }),
    };
    const { catalog, model } = await prepared(files);
    expect(largestGap(boneAt(model.rig(), 'wave', 1, 1), [0, 10, 20])).toBeLessThan(0.01);
    expect(catalog.missing()).toEqual([
      {
        kind: 'model',
        path: 'models/moves.mdl',
        problem: expect.stringMatching(/circle: .*thing.mdl → .*moves.mdl → .*thing.mdl/),
      },
      { kind: 'model', path: 'models/gone.mdl' },
    ]);
    expect((await modelFiles(PATH, memoryFiles(files))).sort()).toEqual(
      [...Object.keys(files), 'models/gone.mdl'].sort(),
    );
    await expect(catalog.require('models/moves.mdl')).rejects.toThrow('only animations');
  });
});

describe('in play', () => {
  test("a world file's prop and a script's have the hulls and mass of their collision files", async () => {
    const solids = [{ mass: 42, surfaceprop: 'Wood', pieces: [cube(10), cube(10, [30, 0, 0])] }];
    const files = { ...writeModel(PATH, { solids }), ...writeModel('models/bare.mdl', { solids: null }) };
    const world = await mounted(files, { props: [{ id: 'a', model: 'Models\\Test\\Thing.MDL', at: [5, 1, 0] }] });
    const script = { version: 1, steps: [{ run: 'spawn models/bare.mdl', look: [0, -20], ticks: 120 }] };
    await loadScript(world, script);
    const { sim } = await play(world);
    runScript(sim, script);
    const [a, bare] = sim.state.props;
    expect([a.mass, sim.model(a.model).material]).toEqual([42, 'wood']);
    expect(a.position.y).toBeCloseTo(5 * 0.0254, 2);
    expect(bare.position.y).toBeCloseTo(16 * 0.0254, 2);
    const down = (x) =>
      sim.castRay({
        from: { x: a.position.x + x, y: 2, z: a.position.z },
        direction: { x: 0, y: -1, z: 0 },
        distance: 5,
      }).prop;
    expect([-0.38, 0, 0.38].map((x) => down(x) === 'a')).toEqual([true, false, true]);
    await expect(loadScript(world, { version: 1, steps: [{ run: 'spawn models/no.mdl' }] })).rejects.toThrow(
      /no file "models\/no.mdl"/,
    );
  });

  test('a ragdoll bends only as far as its constraints let it', async () => {
    const solids = ARM.map(({ name, parent }) => ({
      name,
      mass: parent < 0 ? 80 : 10,
      pieces: [
        [
          [0, -1, -1],
          [9, 1, 1],
        ],
      ],
    }));
    const files = writeModel(PATH, { bones: ARM, solids, constraints: [{ parent: 0, child: 1, ymin: -80, ymax: 30 }] });
    const layers = [{ kind: 'blocks', boxes: [FLOOR, { min: [-1, 0, -3], max: [0.23, 2.97, -1] }] }];
    const game = await play(await mounted(files, { layers, props: [{ model: PATH, at: [0, 3, -2] }] }));
    const [root, hand] = game.sim.state.props;
    game.hold('', 120);
    // Turning about Source's +Y takes +X downwards.
    const dip = (Math.asin((root.position.y - hand.position.y) / (4.5 * 0.0254)) * 180) / Math.PI;
    expect(Math.abs(dip - 30)).toBeLessThan(3);
  });

  test('a save needs the mounted models in use and no others, and names those that are gone', async () => {
    const files = { ...writeModel(PATH), ...writeModel('models/b.mdl'), ...writeModel('models/unused.mdl') };
    const world = await mounted(files);
    for (const name of [`${PATH}#skin=1`, 'models/b.mdl', 'models/unused.mdl']) await world.catalog.require(name);
    const game = await play(world);
    game.run(`spawn ${PATH}#skin=1; spawn models/b.mdl; undo`);
    const save = memoryFiles({ 'a.json': await saveGame(game.sim) });
    const again = await play(await openWorld('a.json', { files: save, mounts: [memoryFiles(files)] }));
    again.run('redo');
    expect(again.sim.state.props.map(({ model }) => model)).toEqual([`${PATH}#skin=1`, 'models/b.mdl']);
    await expect(openWorld('a.json', { files: save })).rejects.toThrow(`no mount has: models/b.mdl, ${PATH}. Mount`);
  });

  test('a dropped model finds its other files by name, and a save keeps them all', async () => {
    const world = await mounted({});
    const sources = (files) => Object.entries(files).map(([name, bytes]) => bytesSource(name, bytes));
    const [main, ...others] = sources(writeModel('Thing.mdl'));
    await expect(world.addModel(main)).rejects.toThrow('thing.vvd, which is missing');
    expect(await world.usedFiles()).toEqual([]);
    expect(await world.addModel(main, others)).toBe('thing.mdl');
    const [twin, ...rest] = sources(
      writeModel('thing.mdl', { box: cube(5), solids: [{ mass: 3, pieces: [cube(5)] }] }),
    );
    const name = await world.addModel(twin, rest);
    const game = await play(world);
    game.run(`spawn ${name}`);
    const kept = await world.usedFiles();
    const findByHash = async (hash) => kept.find((file) => file.hash === hash)?.source;
    const again = await openWorld('a.json', { files: memoryFiles({ 'a.json': await saveGame(game.sim) }), findByHash });
    expect(['thing.mdl', name].map((model) => again.catalog.model(model).body.mass)).toEqual([25, 3]);
  });

  test('twenty thousand mounted models are listed without one being read', async () => {
    const paths = Array.from({ length: 20_000 }, (_, n) => `models/f${n % 50}/${n % 100 ? 'p' : 'v'}_${n}.mdl`);
    const mount = { list: async () => paths, open: () => Promise.reject(new Error('A file was opened.')) };
    const { catalog } = await openWorld(WORLD, { mounts: [mount] });
    await catalog.listMounted();
    const inCategory = (name) => catalog.entries().filter(({ listing }) => listing.category === name).length;
    expect([inCategory('models/f7/'), inCategory('Viewmodels')]).toEqual([400, 200]);
  });
});

describe('viewmodels', () => {
  const frames = (count) => ({ 0: Array.from({ length: count }, (_, frame) => [frame, 0, 0]) });
  const sequences = [
    { name: 'ref' },
    { name: 'a', activity: 'ACT_VM_IDLE', moves: frames(21) },
    { name: 'Draw', moves: frames(11) },
    { name: 'b', activity: 'ACT_VM_PRIMARYATTACK', moves: frames(6) },
  ];

  test('a c_ model takes arms by bone name, and a w_ model stands in for a missing v_', async () => {
    const armBones = [
      { name: 'hand', parent: -1, at: [99, 0, 0] },
      { name: 'thumb', parent: 0, at: [99, 3, 0] },
    ];
    const files = {
      ...writeModel('models/weapons/c_gun.mdl', { bones: ARM, sequences }),
      ...writeModel('models/weapons/c_arms_citizen.mdl', { bones: armBones, materials: ['red'] }),
      ...writeModel('models/weapons/w_axe.mdl'),
    };
    const { catalog, model } = await prepared(files, 'models/weapons/c_gun.mdl#view=1');
    expect(model.rig().meshes.map(({ material, joints }) => [material.name, joints[0]])).toEqual([
      ['test/prop', 0],
      ['red', 2],
    ]);
    expect(largestGap(boneAt(model.rig(), 'draw', 0.5, 3), [15, 3, 0])).toBeLessThan(0.01);
    await catalog.require('models/weapons/v_axe.mdl#view=1');
    expect([model.isViewmodel, catalog.model('models/weapons/v_axe.mdl#view=1').isViewmodel]).toEqual([true, false]);
  });

  test('an action plays out, repeats while its button is down, and gives way to idling', async () => {
    const { model } = await prepared(writeModel(PATH, { bones: ARM, sequences }));
    const at = (action, end, time) => {
      const { sequence, seconds } = heldSequenceAt(
        findHeldSequences(model.rig().sequences),
        { action, start: 10, end },
        time,
      );
      return `${sequence.name} ${seconds.toFixed(1)}`;
    };
    expect([at('draw', 10, 10.4), at('draw', 10, 11.2), at('reload', 10, 10.4)]).toEqual([
      'Draw 0.4',
      'a 0.2',
      'a 0.4',
    ]);
    expect([at('fire', Infinity, 11.2), at('fire', 11.1, 11.4), at('fire', 11.1, 11.6)]).toEqual([
      'b 0.2',
      'b 0.4',
      'a 0.1',
    ]);
  });
});

describe('bad files', () => {
  const inspect = (files) => inspectFile(bytesSource('thing.mdl', files['thing.mdl']), { files: memoryFiles(files) });

  test('other versions, and files of different compiles, are refused by name', async () => {
    await expect(inspect(writeModel('thing.mdl', { version: 10 }))).rejects.toThrow(
      'thing.mdl: This is a GoldSrc model',
    );
    await expect(inspect(writeModel('thing.mdl', { version: 53 }))).rejects.toThrow('a model of version 53');
    const files = writeModel('thing.mdl');
    files['thing.vvd'][8]++;
    await expect(inspect(files)).rejects.toThrow(/thing.vvd: .*checksums differ/);
  });

  test('no damaged number or cut causes anything but an InputError', async () => {
    const moves = {
      1: [
        [0, 0, 0],
        [1, 2, 3, 4],
      ],
    };
    const good = writeModel(PATH, {
      bones: ARM,
      fixups: true,
      sequences: [
        { name: 'a', moves },
        { name: 'b', moves, byFrame: true, inAni: true, sectionFrames: 1 },
      ],
      solids: ARM.map(({ name }) => ({ name, pieces: [cube(4)] })),
      constraints: [{ parent: 0, child: 1, xmax: 20 }],
    });
    const { catalog } = await openWorld(WORLD, {
      mounts: [{ open: (path) => current.open(path.replace(/\d+\//, '')) }],
    });
    let [current, count] = [memoryFiles({}), 0];
    for (const [name, bytes] of Object.entries(good)) {
      for (let at = 0; at + 4 <= bytes.length; at += 4) {
        if (bytes.readInt32LE(at) === 0 && at > 400) continue;
        const damaged = Buffer.from(bytes);
        damaged.writeInt32LE([0x7fffffff, -5, 300][count % 3], at);
        current = memoryFiles({ ...good, [name]: count % 7 === 0 ? bytes.subarray(0, at) : damaged });
        const path = `${count++}/${PATH}`;
        try {
          await prepareModel(catalog, path);
          await catalog.model(path).prepare();
          const rig = catalog.model(path).rig();
          for (const sequence of rig?.sequences ?? []) playSequence(createPose(rig.bones), sequence, 0.05);
        } catch (error) {
          expect(error, `${name} at ${at}: ${error.stack}`).toBeInstanceOf(InputError);
        }
      }
    }
  });
});
