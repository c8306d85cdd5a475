import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { auditWorld, baselineOf, unacceptedFaults, writeAuditPage } from '../../src/engine/audit/index.ts';
import { createSimulation, memoryFiles, openWorld, SOURCE_UNIT } from '../../src/engine/index.ts';
import { box, ladder, playerClip, roomMap, shell, trigger, water, writeBsp } from '../support/bsp-writer.ts';
import { folderWith, runCli } from '../support/cli.ts';
import { withStaticProps, writeModel } from '../support/mdl-writer.ts';
import { drive } from '../support/play.ts';
import { writeVpk } from '../support/vpk-writer.ts';
import { plainVtf } from '../support/vtf-writer.ts';

const open = (map) => openWorld('a.bsp', { files: memoryFiles({ 'a.bsp': map }) });
const walk = async (map, options) => (await auditWorld(await open(map), options)).report.walk;
const spawnAt = (origin) => ({ classname: 'info_player_start', origin });
const placeOf = ({ setpos }) => setpos.split(';')[0].split(' ').slice(1).map(Number);
const NOTHING = { blockedSpawns: [], stuck: [], fellOut: [], invisibleWalls: [], deadTeleports: [] };

/** A room whose floor has a hole from x = 96 to 192, y = −48 to 48. */
function holedRoom({ brushes = [], entities = [] } = {}) {
  const floor = [
    box([-256, -256, -400], [96, 256, 0]),
    box([192, -256, -400], [256, 256, 0]),
    box([96, -256, -400], [192, -48, 0]),
    box([96, 48, -400], [192, 256, 0]),
  ];
  const walls = shell([-256, -256, 0], [256, 256, 256]).slice(1);
  return writeBsp({ brushes: [...floor, ...walls, ...brushes], entities: [spawnAt([0, 0, 1]), ...entities] });
}
const inHole = (keys) => ({ brushes: [trigger([96, -48, -200], [192, 48, -190])], ...keys });
const PIT_FLOOR = box([96, -48, -400], [192, 48, -200]);

describe('the walk', () => {
  test('covers a sound room, and finds nothing', async () => {
    // 480 units are free of the walls, and the columns at the very edge lie against them.
    const found = await walk(roomMap());
    expect(found).toMatchObject({ ...NOTHING, complete: true });
    expect(found.reached).toBeGreaterThanOrEqual(29 * 29);
    expect(found.reached).toBeLessThanOrEqual(31 * 31);
  });

  test('stops at a radius', async () => {
    const { reached, complete } = await walk(roomMap(), { radius: 4 });
    expect(complete).toBe(false);
    expect(reached / (Math.PI * (4 / (16 * SOURCE_UNIT)) ** 2)).toBeCloseTo(1, 1);
  });

  test('finds a hole, with a setpos line from which a real player falls out', async () => {
    const map = holedRoom();
    const { fellOut, ...rest } = await walk(map);
    expect(fellOut).toHaveLength(1);
    expect(rest.invisibleWalls).toEqual([]);
    const play = drive(await createSimulation(await open(map)));
    play.run(fellOut[0].setpos);
    play.hold('forward walk', 20);
    play.hold('', 60);
    expect(play.at().y).toBeLessThan(-100);
    play.sim.dispose();
  });

  test.each([
    ['hurt', [inHole({ classname: 'trigger_hurt', damage: 1000, spawnflags: 1 })]],
    [
      'teleport',
      [
        inHole({ classname: 'trigger_teleport', target: 'top', spawnflags: 1 }),
        { classname: 'info_teleport_destination', targetname: 'top', origin: [0, 0, 8] },
      ],
    ],
  ])('takes a fall into a %s trigger as meant', async (_, entities) => {
    expect(await walk(holedRoom({ entities }))).toMatchObject(NOTHING);
  });

  test('finds a teleport with no target, which catches nobody', async () => {
    const found = await walk(
      holedRoom({ entities: [inHole({ classname: 'trigger_teleport', target: 'gone', spawnflags: 1 })] }),
    );
    expect(found.deadTeleports).toMatchObject([{ cause: expect.stringContaining('"gone"') }]);
    expect(found.fellOut).toHaveLength(1);
  });

  test('goes on from a teleport destination, and through a door', async () => {
    const annex = shell([1000, -64, 0], [1128, 64, 128]);
    const door = { classname: 'func_door', spawnflags: 1024, brushes: [box([100, -256, 0], [108, 256, 256])] };
    const teleport = [
      {
        classname: 'trigger_teleport',
        target: 'annex',
        spawnflags: 1,
        brushes: [trigger([-256, -256, 200], [-200, -200, 256])],
      },
      { classname: 'info_teleport_destination', targetname: 'annex', origin: [1064, 0, 8] },
    ];
    const alone = (await walk(roomMap())).reached;
    expect((await walk(roomMap({ brushes: annex, entities: [door] }))).reached).toBe(alone);
    expect((await walk(roomMap({ brushes: annex, entities: teleport }))).reached).toBeGreaterThan(alone + 20);
  });

  test('finds a pit, unless a ladder or water leads out', async () => {
    const { stuck } = await walk(holedRoom({ brushes: [PIT_FLOOR] }));
    expect(stuck).toMatchObject([{ cause: 'a pit with no way out' }]);
    expect(placeOf(stuck[0])[2]).toBeCloseTo(-200, 0);
    for (const way of [ladder([96, -48, -200], [98, 48, 0]), water([96, -48, -200], [192, 48, -10])]) {
      expect(await walk(holedRoom({ brushes: [PIT_FLOOR, way] }))).toMatchObject(NOTHING);
    }
  });

  test('takes an unseen floor under the map as a fall', async () => {
    const found = await walk(
      holedRoom({
        brushes: [
          { ...PIT_FLOOR, material: 'tools/toolsskybox', min: [96, -48, -440], max: [192, 48, -430] },
          box([-300, -300, -440], [300, 300, -430], { material: 'tools/toolsskybox' }),
        ],
      }),
    );
    expect(found.fellOut).toMatchObject([{ cause: expect.stringContaining('unseen floor') }]);
  });

  test('finds a blocked spawn, but forgives one that is flush', async () => {
    const found = await walk(roomMap({ entities: [spawnAt([250, 0, 1]), spawnAt([240, 100, 0])] }));
    expect(found.blockedSpawns.map(placeOf)).toEqual([[250, 0, 1]]);
  });

  test('finds a clip in the open, but not one that hugs a wall', async () => {
    const clips = [playerClip([100, -64, 0], [108, 64, 256]), playerClip([-256, -256, 0], [-246, 256, 256])];
    const { invisibleWalls } = await walk(roomMap({ brushes: clips }));
    expect(invisibleWalls).toMatchObject([{ cause: 'tools/toolsplayerclip' }]);
    expect(Math.abs(placeOf(invisibleWalls[0])[0] - 104)).toBeLessThan(40);
  });
});

const material = (texture) => `LightmappedGeneric { $basetexture ${texture} }`;
const MAP = withStaticProps(
  roomMap({
    worldspawn: { skyname: 'dusk' },
    brushes: ['mine/sign', 'mine/<b>gone'].map((name, index) =>
      box([index * 64, 100, 0], [index * 64 + 16, 116, 16], { material: name }),
    ),
    entities: [
      { classname: 'ambient_generic', message: ')Mine\\Hum.wav' },
      { classname: 'npc_unheard_of', model: 'models/gone.mdl', origin: [1, 2, 3] },
    ],
  }),
  [{ model: 'models/mine/crate.mdl', origin: [-100, -100, 20] }],
);
const SKY = ['rt', 'lf', 'up', 'dn', 'ft', 'bk'].map((side) => [
  `materials/skybox/dusk${side}.vmt`,
  material('test/floor'),
]);
const GAME = {
  'a.bsp': MAP,
  ...writeVpk(
    {
      'materials/test/wall.vmt': material('test/wall'),
      'materials/test/wall.vtf': plainVtf([1, 2, 3]),
      ...Object.fromEntries(SKY),
    },
    { parts: 1 },
  ),
  'materials/test/wall.vtf': plainVtf([9, 9, 9]),
  'Materials/Mine/Sign.vmt': 'LightmappedGeneric { $basetexture mine/sign $bumpmap mine/bumps }',
  'Materials/Mine/Sign.vtf': plainVtf([1, 2, 3]),
  ...writeModel('models/mine/crate.mdl', { materials: ['test/wall'] }),
};
const LOCAL = [
  'materials/mine/sign.vmt',
  'materials/mine/sign.vtf',
  ...['dx90.vtx', 'mdl', 'phy', 'vvd'].map((end) => `models/mine/crate.${end}`),
];

describe('propyard check', () => {
  test('classes every file, lists the local ones for bspzip, and fails until a baseline accepts them', async () => {
    const cwd = folderWith(GAME);
    const check = (...flags) => runCli(['check', 'a.bsp', '--mount', '.', ...flags], { cwd });
    const { status, stdout } = await check('--json', '--pack-list', 'list.txt', '--report', 'report.html');
    const report = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(report.missing).toEqual({
      materials: ['materials/mine/<b>gone.vmt'],
      textures: ['materials/mine/bumps.vtf'],
      models: ['models/gone.mdl'],
      sounds: ['sound/mine/hum.wav'],
    });
    expect(report.localOnly).toEqual(LOCAL);
    expect(report.ignored).toEqual({ npc_unheard_of: 1 });
    const asset = (path) => report.assets.find((found) => found.path === path);
    expect(asset('materials/test/floor.vtf').origin).toBe('packed');
    expect(asset('materials/test/wall.vtf')).toMatchObject({ origin: 'stock', usedBy: ['materials/test/wall.vmt'] });
    expect(asset('materials/test/wall.vmt').usedBy).toEqual(['24 faces', 'models/mine/crate.mdl']);
    expect(asset('models/gone.mdl').usedBy).toEqual(['npc_unheard_of at 1 2 3']);

    const list = readFileSync(join(cwd, 'list.txt'), 'utf8').trimEnd().split('\n');
    expect(list.slice(0, 2)).toEqual([LOCAL[0], join(cwd, 'Materials/Mine/Sign.vmt')]);
    expect(list).toHaveLength(LOCAL.length * 2);
    const page = readFileSync(join(cwd, 'report.html'), 'utf8');
    expect(page).toContain('data:image/png');
    expect(page).not.toContain('<b>');

    const accepting = folderWith({ 'baseline.json': `\ufeff${stdout}` });
    expect((await check('--baseline', join(accepting, 'baseline.json'))).status).toBe(0);
  });

  test('a baseline accepts the falls that it lists, and no others', async () => {
    const audit = await auditWorld(await open(holedRoom()));
    const baseline = baselineOf(audit.report);
    expect(unacceptedFaults(audit.report, baseline)).toEqual([]);
    const worse = (await auditWorld(await open(holedRoom({ entities: [spawnAt([900, 0, 1])] })))).report;
    expect(unacceptedFaults(worse, baseline)).toEqual([expect.stringMatching(/^setpos 900 0 1;/)]);
    expect(writeAuditPage(audit)).toContain('Falls out of the world (1)');
  });

  test('the yard passes', async () => {
    const { report } = await auditWorld(await openWorld('yard'));
    expect(unacceptedFaults(report)).toEqual([]);
    expect(report.walk.reached).toBeGreaterThan(10_000);
  });
});
