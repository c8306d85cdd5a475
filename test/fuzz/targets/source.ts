import { createPose, playSequence } from '../../../src/assets/rig.ts';
import { decodeWav } from '../../../src/audio/wav.ts';
import { filesBelow, memoryFiles, readAll } from '../../../src/core/files.ts';
import { runJobHere } from '../../../src/core/jobs.ts';
import { inspectFile } from '../../../src/engine/index.ts';
import { readCube, readFrames } from '../../../src/layers/source/formats/vtf.ts';
import { mountFolder } from '../../../src/layers/source/index.ts';
import { createMdlReader } from '../../../src/layers/source/models/mdl-reader.ts';
import { openArchive } from '../../../src/layers/source/mounts/archives.ts';
import { floorFace, lumpOf, withLump, withOverlay, withSlabs } from '../../support/bsp-patch.ts';
import { box, ladder, ramp, roomMap, trigger, water } from '../../support/bsp-writer.ts';
import { writeBzip2 } from '../../support/bzip2-writer.ts';
import { writeGma } from '../../support/gma-writer.ts';
import { withStaticProps, writeModel, writeVhv } from '../../support/mdl-writer.ts';
import { writeVpk } from '../../support/vpk-writer.ts';
import { plainVtf, writeVtf } from '../../support/vtf-writer.ts';
import { wavFile, writeWav } from '../../support/wav-writer.ts';
import { lzmaStream, pack, writeZip } from '../../support/zip-writer.ts';
import { damage, inspect, play, sample, sourceOf, worldWithModel } from './sample.ts';

const cube = (half) => [
  [-half, -half, -half],
  [half, half, half],
];
const CRATE = writeModel('models/crate.mdl');

/** Aims at every lump alike, and at the directory. */
function mapFile(map) {
  const lumps = Array.from({ length: 64 }, (_, id) =>
    [0, lumpOf(map, id).length].map((at) => at + map.readInt32LE(8 + id * 16)),
  );
  return (dice) => damage(dice, map, { regions: [[8, 1036], ...lumps] });
}

async function playMap(files) {
  await inspect(files, 'a.bsp');
  const each = async ({ world }) => {
    const [{ layer }] = world.layers;
    await layer.assets();
    await layer.sketch();
    world.debugShapes(world.bounds);
  };
  await play(files, 'a.bsp', { each });
}

export function bsp() {
  const contents = {
    brushes: [
      ramp([20, -40, 0], [90, 40, 30]),
      water([-200, -200, 0], [-100, -100, 60]),
      ladder([200, 0, 0], [204, 32, 128]),
    ],
    displacements: [{ min: [-64, -64], max: [64, 64], height: (x, y) => (x + y) / 64 - 2 }],
    faces: [{ ...floorFace([0, 100, 4], 20, 'test/floor', 0x800), triangles: [0, 1, 2, 0, 2, 3] }],
    entities: [
      { classname: 'func_door', origin: [60, 0, 40], brushes: [box(...cube(8))] },
      { classname: 'prop_physics', origin: [0, 80, 40], model: 'models/crate.mdl' },
      { classname: 'infodecal', origin: [0, 0, 0], texture: 'test/floor' },
      { classname: 'sky_camera', origin: [200, 0, 100], scale: 16 },
    ],
    styles: [0, 1],
    pakfile: { 'sp_0.vhv': writeVhv(Array(24).fill([9, 9, 9])) },
  };
  const slabs = withSlabs(roomMap(contents), [
    { until: 100, sees: [0, 1] },
    { until: 256, area: 2, sees: [1] },
  ]);
  const overlaid = withOverlay(slabs, { faces: [5], like: 5, origin: [0, 0, 0], half: 16 });
  const whole = withStaticProps(
    overlaid,
    [2, 6].map((solid) => ({ model: 'models/crate.mdl', origin: [40, 0, 0], solid })),
  );
  const maps = [
    whole,
    whole,
    whole,
    roomMap({ ...contents, version: 19 }),
    roomMap({ version: 21, l4d2Header: true, hdrOnly: true }),
  ];
  return maps.map((map) => sample({ 'a.bsp': mapFile(map) }, playMap, CRATE));
}

const ENTITIES = {
  func_door: {
    movedir: '0 90 0',
    speed: 100,
    lip: 2,
    wait: 1,
    OnOpen: 'func_button,Press,,0,-1',
    dmg: 5,
    noise1: 'a.wav',
  },
  func_door_rotating: { distance: 90, speed: 50, parentname: 'func_door', angles: '0 0 0' },
  func_movelinear: { movedistance: 32, startposition: 0.5, speed: 10 },
  func_button: { wait: 1, health: 1, OnPressed: 'math_counter,Add,1,0,-1' },
  func_rotating: { maxspeed: 90, fanfriction: 20 },
  func_tracktrain: { target: 'path_track', startspeed: 60, speed: 60, height: 4, wheels: 50 },
  func_conveyor: { speed: 80, movedir: '0 0 0' },
  func_breakable: { health: 1, material: 2, rendermode: 2, renderamt: 128, rendercolor: '255 0 0' },
  func_physbox: { massscale: 2 },
  func_water_analog: { movedistance: 8 },
  trigger_multiple: { wait: 0, filtername: 'filter_multi', OnStartTouch: '!activator,AddOutput,gravity 0.5,0,-1' },
  trigger_push: { pushdir: '0 0 0', speed: 300 },
  trigger_hurt: { damage: 1, OnHurt: 'logic_case,PickRandom,,0,-1' },
  trigger_teleport: { target: 'path_corner', landmark: 'path_track' },
  path_track: { target: 'path_corner', speed: 30, OnPass: 'func_door,Open,,0,1' },
  path_corner: { target: 'path_track', wait: 1 },
  filter_multi: { filtertype: 1, filter01: 'filter_activator_name', negated: 0 },
  filter_activator_name: { filtername: 'x', negated: 1 },
  logic_auto: { OnMapSpawn: 'logic_relay,Trigger,,0,-1', OnNewGame: 'func_door,SetSpeed,50,0,-1' },
  logic_relay: { OnTrigger: 'func_*,Toggle,,0,-1', OnSpawn: 'func_movelinear,SetPosition,1,0,-1' },
  logic_timer: { refiretime: 0.01, userandomtime: 0, upperrandombound: 1, OnTimer: 'math_counter,Multiply,2,0,-1' },
  math_counter: { startvalue: 1, min: 0, max: 9, OutValue: 'logic_case,InValue,,0,-1' },
  logic_case: { case01: 2, OnCase01: 'prop_dynamic,SetAnimation,idle,0,-1' },
  point_template: { template01: 'prop_physics' },
  point_teleport: { target: '!player' },
  prop_dynamic: {
    model: 'models/crate.mdl',
    modelscale: 1,
    solid: 6,
    skin: 0,
    defaultanim: 'idle',
    parentname: 'func_rotating',
  },
  prop_physics: { model: 'models/crate.mdl', modelscale: 1, massscale: 1, health: 5, angles: '0 0 0' },
  prop_door_rotating: { model: 'models/crate.mdl', distance: 90, returndelay: 1, speed: 100 },
  func_useableladder: { point0: '100 0 0', point1: '100 0 90' },
  ambient_generic: { message: 'a.wav', health: 10, radius: 1000, pitch: 100 },
  light: { style: 32, pattern: 'az', _light: '255 255 255 200' },
  light_environment: { _light: '255 255 255 200', _ambient: '9 9 9 20', pitch: -45 },
  env_fog_controller: { fogenable: 1, fogstart: 9, fogend: 900, fogcolor: '9 9 9', fogmaxdensity: 1 },
  game_text: { message: 'Hello', holdtime: 2 },
};
const INPUTS =
  'Kill Break Start Stop SetParent Divide SetValue SetHealth Teleport ForceSpawn Display Color Alpha Skin FireUser1 !self !caller';

export function entities() {
  const all = Object.entries(ENTITIES).map(([classname, keys], n) => {
    const isTrigger = classname.startsWith('trigger');
    const hasBrush = isTrigger || (classname.startsWith('func') && !keys.point0);
    return {
      ...{
        classname,
        targetname: classname,
        spawnflags: 1,
        origin: isTrigger ? [0, 0, 16] : [40 + 4 * n, 0, 40],
        ...keys,
      },
      ...(hasBrush && { brushes: [(isTrigger ? trigger : box)(...cube(8))] }),
    };
  });
  const map = roomMap({ entities: all, light: null, worldspawn: { skyname: 'day' } });
  const text = lumpOf(map, 0).toString();
  const file = (dice) => withLump(map, 0, Buffer.from(damage(dice, text, { words: INPUTS.split(' ') })));
  return [sample({ 'a.bsp': file }, (files) => play(files, 'a.bsp', { ticks: 12 }), CRATE)];
}

export function packed() {
  const plain = { light: null, staticProps: 1 };
  const open = (files) => inspect(files, 'a.bsp');
  return [
    sample({ 'a.bsp': mapFile(roomMap({ ...plain, lzma: true, pakMethod: 'lzma' })) }, open),
    sample({ 'a.bsp': writeBzip2(roomMap(plain)) }, open),
  ];
}

export function vtf() {
  const mips = (bytes) => bytes.map((length) => Buffer.alloc(length, 'texture'));
  const textures = [
    plainVtf([1, 2, 3]),
    writeVtf({ width: 8, height: 8, format: 13, minor: 4, frames: 2, mips: mips([64, 16, 16, 16]) }),
    writeVtf({ width: 4, height: 4, format: 24, minor: 1, flags: 0x4000, mips: mips([128 * 7, 32 * 7]) }),
  ];
  const use = async (files) => {
    await inspect(files, 'a.vtf');
    await readFrames(await sourceOf(files, 'a.vtf'), runJobHere);
    await readCube(await sourceOf(files, 'a.vtf'));
  };
  return textures.map((bytes) => sample({ 'a.vtf': bytes }, use));
}

export function vmt() {
  const materials = {
    'materials/test/wall.vmt': 'patch\n{\ninclude "materials/test/base.vmt"\nreplace\n{\n$alpha 0.5\n}\n}',
    'materials/test/base.vmt': `"WorldVertexTransition"\n{\n${'$basetexture $basetexture2 $bumpmap $detail $envmap $envmapmask $selfillummask'.replace(/\S+/g, '$& test/floor\n')}
      $color "{255 128 0}"\n $detailscale 4\n $detailblendmode 1\n $frame 0\n $alphatest 1 [$WIN32]\n "gpu>1?$selfillum" 1
      $basetexturetransform "center .5 .5 scale 2 2 rotate 9 translate 0 0"\n ">=dx90" { $envmaptint "[1 1 1]" }
      Proxies {\n AnimatedTexture { animatedtexturevar $basetexture animatedtextureframerate 9 }
      TextureScroll { texturescrollvar $basetexturetransform texturescrollrate 1 texturescrollangle $frame }\n}\n}`,
    'materials/test/water.vmt':
      'Water\n{\n$normalmap test/floor\n$fogcolor "{9 9 9}"\n$fogend 400\n$bottommaterial test/wall\n}',
    'materials/test/floor.vtf': plainVtf([1, 2, 3]),
  };
  const pakfile = { 'materials/test/floor.vtf': materials['materials/test/floor.vtf'] };
  const map = roomMap({ brushes: [water([-200, -200, 0], [-100, -100, 60])], pakfile });
  const use = async (files) => {
    await play(files, 'a.bsp', { ticks: 0, each: ({ world }) => world.layers[0].layer.assets() });
    await inspect(files, 'materials/test/base.vmt');
  };
  return [sample(materials, use, { 'a.bsp': map })];
}

export function mdl() {
  const bones = ['root', 'arm', 'hand'].map((name, n) => ({ name, parent: n - 1, at: [10 * n, 0, 0] }));
  const moves = { 1: [0, 1, 2, 3, 4].map((n) => [n, 0, 0, 10 * n]) };
  const sequences = [{ moves }, { moves, byFrame: true }, { moves, sectionFrames: 2, inAni: true }].map((rest, n) => ({
    name: `s${n}`,
    ...rest,
  }));
  const limits = { xmin: -9, xmax: 9, ymin: -20, ymax: 20, zmin: 0, zmax: 0 };
  const models = [
    { ...writeModel('models/a.mdl', { fixups: true, solids: [{ pieces: [cube(4), cube(2)] }] }) },
    {
      ...writeModel('models/a.mdl', {
        ...{ version: 49, longGroups: true, bones, sequences, includes: ['models/b.mdl'] },
        parts: [[[{ box: cube(4), bone: 1, groups: 2 }], [{ box: cube(2) }]]],
        hitboxes: [{ bone: 1, group: 1, box: cube(2), radius: 1 }],
        solids: bones.map(({ name }) => ({ name, pieces: [cube(2)] })),
        constraints: [1, 2].map((child) => ({ parent: child - 1, child, ...limits })),
      }),
      ...writeModel('models/b.mdl', { bones, sequences: [{ name: 'more', moves }], parts: [], solids: null }),
    },
  ];
  const use = async (files) => {
    const { model } = await (await createMdlReader(memoryFiles(files), runJobHere)).read('models/a.mdl', {});
    await model.prepare?.();
    const rig = model.rig?.();
    for (const sequence of rig?.sequences.slice(0, 8) ?? [])
      for (const seconds of [0, 0.25, 9]) playSequence(createPose(rig.bones), sequence, seconds);
    await play(files, 'w.yaml');
    await inspectFile(await sourceOf(files, 'models/a.mdl'), { files: filesBelow(memoryFiles(files), 'models') });
  };
  return models.map((files) => sample(files, use, { 'w.yaml': worldWithModel('models/a.mdl') }));
}

async function readEverything(system) {
  for (const path of await system.list('')) await readAll(await system.open(path));
}

const CONTENTS = { 'materials/a.vmt': 'water '.repeat(40), 'maps/b/c.bsp': 'VBSP', 'sound/d': '' };

export function archive() {
  const gma = writeGma(CONTENTS);
  const stream = lzmaStream(gma);
  const sets = [
    writeVpk(CONTENTS, { name: 'a', preload: 3 }),
    writeVpk(CONTENTS, { name: 'a', version: 1, parts: 2 }),
    { 'a.gma': gma },
    { 'a.gma': Buffer.concat([stream.subarray(0, 5), pack('ii', gma.length), stream.subarray(5)]) },
    ...['stored', 'deflate', 'lzma'].map((method) => ({ 'a.zip': writeZip(CONTENTS, method) })),
  ];
  const use = async (files) => {
    const [name] = Object.keys(files);
    await inspect(files, name);
    await readEverything(await openArchive(memoryFiles(files), name));
  };
  return sets.map((files) => sample(files, use));
}

export function gameinfo() {
  const text = `"GameInfo"\n{\ngame "Test" // A name\nFileSystem\n{\nSteamAppId 240\nSearchPaths\n{\ngame+mod mod/custom/*
    game mod/pak01.vpk [!$X360]\ngame |gameinfo_path|.\ngame |all_source_engine_paths|base\n}\n}\n}`;
  const others = {
    ...writeVpk(CONTENTS, { name: 'mod/pak01' }),
    'mod/custom/x.gma': writeGma(CONTENTS),
    'base/maps/a.bsp': '',
  };
  return [
    sample(
      { 'mod/gameinfo.txt': text },
      async (files) => readEverything(await mountFolder(memoryFiles(files))),
      others,
    ),
  ];
}

export function wav() {
  const adpcm = wavFile({
    'fmt ': pack('hh ii hh hhh hhhh', 2, 2, 22050, 0, 32, 4, 12, 20, 2, 256, 0, 512, -256),
    smpl: Buffer.alloc(60, 1),
    data: Buffer.alloc(80, Buffer.of(0, 1, 16, 0)),
  });
  return [writeWav([0, 0.5, -0.5, 1], { loopFrame: 1 }), adpcm].map((bytes) =>
    sample({ 'a.wav': bytes }, (files) => decodeWav(files['a.wav'])),
  );
}
