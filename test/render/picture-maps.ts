import { floorFace, lumpOf, withOverlay, withSlabs } from '../support/bsp-patch.ts';
import { box, shell, water, writeBsp } from '../support/bsp-writer.ts';
import { plainVtf, writeVtf } from '../support/vtf-writer.ts';

const texels = (...colors) =>
  Buffer.from(colors.flatMap(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]));
const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
const cube = (up) =>
  writeVtf({ width: 1, height: 1, minor: 5, flags: 0x4000, mips: [texels(BLACK, BLACK, BLACK, BLACK, up, BLACK)] });

const TEXTURES = {
  red: plainVtf(RED),
  blue: plainVtf(BLUE),
  white: plainVtf(WHITE),
  black: plainVtf(BLACK),
  dim: plainVtf([64, 64, 64]),
  faint: plainVtf([255, 0, 0, 77]),
  late: plainVtf([10, 230, 0]),
  // It leans along +u, towards the first directional lightmap.
  lean: plainVtf([232, 128, 201]),
  halves: writeVtf({ width: 8, height: 1, mips: [texels(RED, RED, RED, RED, BLUE, BLUE, BLUE, BLUE)] }),
  frames: writeVtf({ width: 1, height: 1, frames: 2, mips: [texels(RED, BLUE)] }),
  cube: cube(GREEN),
  'maps/old_name/c0_0_0': cube(RED),
  'maps/old_name/c0_400_0': cube(BLUE),
};

const lit = (parameters) => `LightmappedGeneric { ${parameters} }`;
const unlit = (parameters) => `UnlitGeneric { ${parameters} }`;

/** Each is a square just above a white floor. The baked light is a quarter everywhere. */
const PANELS = {
  plain: lit('$basetexture red'),
  cutAway: lit('$basetexture faint $alphatest 1'),
  cutKept: lit('$basetexture faint $alphatest 1 $alphatestreference .2'),
  additive: unlit('$basetexture dim $additive 1'),
  modulate: 'DecalModulate { $basetexture dim }',
  glow: lit('$basetexture red $selfillum 1'),
  detail: lit('$basetexture white $detail dim'),
  detailOver: lit('$basetexture red $detail blue $detailblendmode 2'),
  bumped: lit('$basetexture white $bumpmap lean'),
  ssbump: lit('$basetexture white $bumpmap blue $ssbump 1'),
  mirror: lit('$basetexture black $envmap cube $envmaptint "[1 .25 1]"'),
  masked: lit('$basetexture black $envmap cube $envmapmask dim $envmapsaturation 0'),
  nearRed: lit('$basetexture black $envmap env_cubemap'),
  scroll: unlit(
    '$basetexture halves Proxies { TextureScroll { textureScrollVar $baseTextureTransform textureScrollRate 1 textureScrollAngle 0 } }',
  ),
  animated: unlit(
    '$basetexture frames Proxies { AnimatedTexture { animatedTextureVar $basetexture animatedTextureFrameRate 2 } }',
  ),
  tinted: unlit('$basetexture faint $color2 0 $blendtintbybasealpha 1'),
  halves: lit('$basetexture halves'),
};

/** The middle of each thing to look at. */
export const PLACES = {
  ...Object.fromEntries(
    Object.keys(PANELS).map((name, n) => [name, [(n % 8) * 64 - 240, Math.floor(n / 8) * 64 - 128, 1]]),
  ),
  nearBlue: [16, 400, 1],
  panes: [-240, 128, 0],
  otherPanes: [-176, 128, 0],
  blend: [-96, 128, 0],
  sharpBlend: [-32, 128, 0],
  overlay: [64, 128, 1],
  decal: [192, 128, 1],
};

function pakfile(materials) {
  return Object.fromEntries([
    ...Object.entries(TEXTURES).map(([name, bytes]) => [`materials/${name}.vtf`, bytes]),
    ...Object.entries({ floor: lit('$basetexture white'), ...materials }).map(([name, text]) => [
      `materials/${name.toLowerCase()}.vmt`,
      text,
    ]),
  ]);
}

export function materialsMap() {
  const pane = (name, z, material) => floorFace([...PLACES[name].slice(0, 2), z], 24, material);
  const terrain = (material) => {
    const [x, y] = PLACES[material];
    return { min: [x - 24, y - 24], max: [x + 24, y + 24], height: () => 2, material };
  };
  const faces = [
    floorFace(PLACES.overlay, 48, 'floor'),
    ...Object.keys(PANELS).map((name) => floorFace(PLACES[name], 24, name, /bump/.test(name) ? 0x800 : 0)),
    floorFace(PLACES.nearBlue, 24, 'nearRed'),
    floorFace(PLACES.decal, 48, 'floor'),
    // No order of the two materials suits both stacks.
    ...[
      pane('panes', 4, 'redGlass'),
      pane('panes', 8, 'blueGlass'),
      pane('otherPanes', 8, 'redGlass'),
      pane('otherPanes', 4, 'blueGlass'),
    ],
  ];
  const map = writeBsp({
    brushes: shell([-512, -512, 0], [512, 512, 256], { floor: 'floor' }),
    displacements: [terrain('blend'), terrain('sharpBlend')],
    faces,
    entities: [
      { classname: 'info_player_start', origin: [400, -400, 1] },
      { classname: 'infodecal', origin: PLACES.decal, texture: 'stain' },
    ],
    light: () => [0.25, 0.25, 0.25],
    pakfile: pakfile({
      ...PANELS,
      redGlass: unlit('$basetexture red $alpha .75'),
      blueGlass: unlit('$basetexture blue $alpha .75'),
      blend: 'WorldVertexTransition { $basetexture red $basetexture2 blue }',
      sharpBlend: 'WorldVertexTransition { $basetexture red $basetexture2 blue $blendmodulatetexture late }',
      stain: lit('$basetexture blue $decal 1 $decalscale 8'),
    }),
  });
  for (let at = 16; at < lumpOf(map, 33).length; at += 20) lumpOf(map, 33).writeFloatLE(127.5, at);
  const first = lumpOf(map, 7).length / 56 - faces.length;
  const faceOf = (name) => first + faces.findIndex(({ material }) => material === name);
  // The three directional pages become red, green and blue.
  for (const name of ['bumped', 'ssbump']) {
    const field = (offset) => lumpOf(map, 7).readInt32LE(faceOf(name) * 56 + offset);
    const bytes = (field(36) + 1) * (field(40) + 1) * 4;
    for (const [page, color] of [RED, GREEN, BLUE].entries()) {
      lumpOf(map, 8).fill(Buffer.of(...color, 0), field(20) + (page + 1) * bytes, field(20) + (page + 2) * bytes);
    }
  }
  return withOverlay(map, { faces: [first], like: faceOf('halves'), origin: PLACES.overlay, half: 32 });
}

const fog = (fogcolor, fogstart, fogend) => ({ fogenable: 1, fogcolor, fogstart, fogend });

/**
 * A sunlit yard, in shade where y is over 256, with a deep pool and a shallow one. East of it is a hall that it cannot
 * see, with a switched lamp, and beyond that a sky room, where a red block hangs in front of a blue one.
 */
export function sceneMap() {
  const pool = (x, depth) => [
    { ...water([x, -500, 0], [x + 128, -372, 100]), material: 'pond' },
    box([x, -500, 0], [x + 128, -372, 100 - depth], { material: 'floor' }),
  ];
  const map = writeBsp({
    brushes: [
      ...shell([-512, -512, 0], [512, 512, 256], { floor: 'floor' }),
      ...pool(-500, 90),
      ...pool(-300, 2),
      { ...water([720, -60, 0], [790, -20, 10]), material: 'mirror' },
      { ...water([-100, -460, 0], [-30, -420, 10]), material: 'mirror' },
      ...shell([700, -64, 0], [900, 64, 128], { floor: 'floor', lid: 'floor' }),
      box([300, 200, 100], [310, 260, 160], { material: 'clear' }),
      box([0, 0, 400], [64, 64, 410], { material: 'hidden' }),
      ...shell([2000, -500, -100], [3000, 500, 900], { floor: 'floor' }),
      box([2490, -10, 40], [2510, 10, 42], { material: 'near' }),
      box([2400, -100, 430], [2600, 100, 440], { material: 'far' }),
    ],
    entities: [
      { classname: 'info_player_start', origin: [0, 0, 1] },
      { classname: 'sky_camera', origin: [2500, 0, 0], scale: 16, ...fog([0, 255, 0], 3200, 4800) },
      {
        classname: 'func_door',
        origin: [-300, 400, 0],
        brushes: [box([-20, -20, 0], [20, 20, 20], { material: 'floor' })],
      },
      { classname: 'env_fog_controller', ...fog([255, 0, 255], 600, 700) },
      { classname: 'light', targetname: 'lamp', style: 32, spawnflags: 1, origin: [800, 0, 64] },
      {
        classname: 'trigger_once',
        spawnflags: 1,
        OnTrigger: 'lamp,TurnOn,,0,-1',
        brushes: [box([700, -64, 0], [900, 64, 64], { material: 'tools/toolstrigger' })],
      },
    ],
    styles: [0, 32, 9],
    light: ([x, y], _, style) => {
      const level = {
        0: x > 600 ? 0.05 : y > 256 ? 0.1 : 0.7,
        32: x > 600 ? 0.45 : 0,
        9: x > 400 && x < 600 && y < -400 ? 0.1 : 0,
      };
      return new Array(3).fill(level[style]);
    },
    worldLights: [
      { type: 3, intensity: [0.75, 0.75, 0.75], normal: [0.6, 0, -0.8] },
      { type: 5, intensity: [0.1, 0.1, 0.1] },
    ],
    pakfile: pakfile({
      hidden: unlit('$basetexture white'),
      clear: unlit('$basetexture blue $nofog 1'),
      near: unlit('$basetexture red'),
      far: unlit('$basetexture blue'),
      mirror: 'Water { $fogcolor 0 $fogend 1 }',
      pond: 'Water { $fogcolor "{0 128 0}" $fogstart 0 $fogend 80 $reflecttint "[0 0 0]" }',
    }),
  });
  return withSlabs(map, [
    { until: 600, sees: [0] },
    { until: 1500, sees: [1] },
    { until: 3100, area: 2, sees: [2] },
  ]);
}
