import { describe, expect, test } from 'vitest';
import { Contents } from '../../src/collision/contents.ts';
import {
  BrushContents,
  box,
  ladder,
  playerClip,
  ramp,
  roomMap,
  shell,
  trigger,
  water,
  writeBsp,
} from '../support/bsp-writer.ts';
import { castRay, fromSource, largestGap, openMap, signedArea, toSource, trianglesOf, verticesOf } from './open.ts';

const { BlocksPlayers, BlocksProps, BlocksRays, Solid, Empty, Water, Ladder } = Contents;
const MIN = [32, 32, 32];
const MAX = [96, 96, 96];
const INSIDE = fromSource([64, 64, 64]);

describe('brushes of the world', () => {
  test.each([
    ['solid', box(MIN, MAX), Solid],
    ['window', box(MIN, MAX, { contents: BrushContents.window }), Solid],
    ['grate', box(MIN, MAX, { contents: BrushContents.grate }), BlocksPlayers | BlocksProps],
    ['player clip', playerClip(MIN, MAX), BlocksPlayers],
    ['monster clip', box(MIN, MAX, { contents: BrushContents.monsterClip }), Empty],
    ['water', water(MIN, MAX), Water],
    ['ladder', ladder(MIN, MAX), Ladder | BlocksPlayers | BlocksProps],
  ])('%s', async (_, brush, contents) => {
    const layer = await openMap(roomMap({ brushes: [brush] }));
    expect(layer.contentsAt(INSIDE)).toBe(contents);
    expect(layer.contentsAt(fromSource([64, -64, 64]))).toBe(Empty);
  });

  test('a ramp is a ramp, and names its material', async () => {
    const layer = await openMap(roomMap({ brushes: [ramp([0, 0, 0], [128, 64, 96], { material: 'test/ramp' })] }));
    const { end, normal, material } = castRay(layer, [32, 32, 200], [32, 32, -50]);
    expect(end[2]).toBeCloseTo(24, 3);
    expect(largestGap([normal.x, normal.y, normal.z], [-0.6, 0.8, 0])).toBeLessThan(1e-6);
    expect(material).toBe('test/ramp');
  });

  test('bounds and colliders', async () => {
    const layer = await openMap(roomMap({ brushes: [playerClip(MIN, MAX)] }));
    expect(layer.bounds).toEqual({ min: fromSource([-272, 272, -16]), max: fromSource([272, -272, 272]) });
    const pieces = layer.colliders(layer.bounds).map(({ shape, contents }) => `${shape.type} ${contents}`);
    expect(pieces.sort()).toEqual([`box ${Contents.BlocksPlayers}`, ...new Array(6).fill(`box ${Contents.Solid}`)]);
  });
});

describe('brush entities', () => {
  const thing = box(MIN, MAX, { material: 'test/thing' });
  const thingOf = async (layer) =>
    (await layer.geometry()).meshes.find(({ material }) => material.name === 'test/thing');

  test.each([
    [{ classname: 'func_wall' }, Solid, true],
    [{ ClassName: 'Func_Plat' }, Solid, true],
    // A door is a prop, and no part of the layer's own space.
    [{ classname: 'func_door' }, Empty, false],
    [{ classname: 'func_illusionary' }, Empty, true],
    [{ classname: 'func_brush', Solidity: 1 }, Empty, true],
    [{ classname: 'func_brush', StartDisabled: 1 }, Empty, false],
    [{ classname: 'func_brush', StartDisabled: 1, Solidity: 2 }, Solid, false],
    [{ classname: 'func_brush', rendermode: 10 }, Solid, false],
    [{ classname: 'func_brush', rendermode: 0, renderamt: 0 }, Solid, true],
    [{ classname: 'func_brush', rendermode: 2, renderamt: 0 }, Solid, false],
    [{ classname: 'func_brush', targetname: 'Cover', solidity: 1 }, Empty, false],
    [{ classname: 'trigger_teleport' }, Empty, false],
    [{ classname: 'func_buyzone' }, Empty, false],
    [{ classname: 'func_water_analog' }, Water, true],
    [{ classname: 'func_ladder' }, Ladder | BlocksPlayers, true],
    [{ classname: 'func_clip_vphysics' }, BlocksProps, true],
    [{ classname: 'func_from_a_mod' }, Solid, true],
    [{ classname: 'func_from_a_mod', brushes: [trigger(MIN, MAX)] }, Empty, false],
  ])('%# %j', async (keys, contents, isDrawn) => {
    const entities = [
      { brushes: [thing], ...keys },
      { classname: 'func_areaportalwindow', target: 'cover' },
    ];
    const layer = await openMap(roomMap({ entities }));
    expect(layer.contentsAt(INSIDE)).toBe(contents);
    expect((await thingOf(layer)) !== undefined).toBe(isDrawn);
  });

  test.each([
    [
      [0, 0, 0],
      [100, 10, 4],
    ],
    [
      [0, 90, 0],
      [-10, 100, 4],
    ],
    [
      [90, 0, 0],
      [4, 10, -100],
    ],
    [
      [0, 0, 90],
      [100, -4, 10],
    ],
    [
      [90, 90, 90],
      [4, 10, -100],
    ],
    [
      [0, 30, 0],
      [100 * Math.cos(Math.PI / 6) - 5, 50 + 10 * Math.cos(Math.PI / 6), 4],
    ],
  ])('at angles %j, picture and collision are both in place', async (angles, corner) => {
    const origin = [20, -40, 120];
    const brushes = [box([0, 0, 0], [100, 10, 4], { material: 'test/thing' })];
    const layer = await openMap(roomMap({ entities: [{ classname: 'func_wall', origin, angles, brushes }] }));
    const along = (share) => origin.map((part, axis) => part + corner[axis] * share);
    expect(layer.contentsAt(fromSource(along(0.99)))).toBe(Solid);
    expect(layer.contentsAt(fromSource(along(1.01)))).toBe(Empty);
    expect(layer.contentsAt(fromSource([50, 5, 2]))).toBe(Empty);
    const mesh = await thingOf(layer);
    expect(Math.min(...verticesOf(mesh).map(({ position }) => largestGap(toSource(position), along(1))))).toBeLessThan(
      1e-3,
    );
    const area = trianglesOf(mesh).reduce((sum, triangle) => sum + signedArea(triangle), 0);
    expect(area / 0.0254 ** 2).toBeCloseTo(2 * (1000 + 400 + 40), 0);
  });

  test('a render mode makes one translucent and tints it', async () => {
    const entity = {
      classname: 'func_wall',
      rendermode: 2,
      renderamt: 51,
      rendercolor: [255, 0, 255],
      brushes: [thing],
    };
    const { material } = await thingOf(await openMap(roomMap({ entities: [entity] })));
    expect(material).toMatchObject({
      blend: 'translucent',
      opacity: 0.2,
      color: [expect.closeTo(0.5), 0, expect.closeTo(0.125)],
    });
  });
});

describe('displacements', () => {
  const terrain = { min: [0, 0], max: [128, 256], height: (x, y) => 10 + x / 4 + y / 8 };

  test.each([0, 1, 2, 3])('starting at corner %i', async (start) => {
    const layer = await openMap(roomMap({ displacements: [{ ...terrain, start, power: 2 + (start % 3) }] }));
    const { end, normal, material } = castRay(layer, [100, 50, 200], [100, 50, -8]);
    expect(end[2]).toBeCloseTo(terrain.height(100, 50), 3);
    expect(normal.y).toBeGreaterThan(0.9);
    expect(material).toBe('test/ground');
  });

  test('diagonals alternate, so each meets the peak of an even vertex', async () => {
    const height = (x, y) => (x === 32 && y === 64 ? 42 : 10);
    const layer = await openMap(roomMap({ displacements: [{ ...terrain, height }] }));
    for (const [x, y] of [
      [16, 32],
      [48, 32],
      [16, 96],
      [48, 96],
    ]) {
      expect(castRay(layer, [x, y, 200], [x, y, -8]).end[2]).toBeCloseTo(26, 3);
    }
  });

  test.each([
    [2, BlocksProps],
    [4, BlocksPlayers],
    [8, BlocksRays],
  ])('flag %i lets one kind through', async (flags, passing) => {
    const layer = await openMap(roomMap({ displacements: [{ ...terrain, flags }] }));
    for (const mask of [BlocksProps, BlocksPlayers, BlocksRays]) {
      expect(castRay(layer, [64, 64, 200], [64, 64, 5], mask).hit).toBe(mask !== passing);
    }
  });
});

describe('spawns and movement', () => {
  const brushes = shell([100, 100, 50], [300, 300, 250]);
  const at = (classname, x, yaw = 0) => ({ classname, origin: [x, 200, 60], angles: [0, yaw, 0] });

  test('spawns come in order of class, facing their way', async () => {
    const entities = [at('info_player_terrorist', 110), at('info_player_other', 120), at('info_player_start', 130, 90)];
    expect((await openMap(writeBsp({ brushes, entities }))).spawns).toEqual([
      { position: fromSource([130, 200, 60]), yaw: 0 },
      { position: fromSource([110, 200, 60]), yaw: -Math.PI / 2, team: 'red' },
    ]);
  });

  test("a mod's own spawn class serves where there is no other", async () => {
    const entities = [at('info_teleport_destination', 110), at('info_player_axis', 120)];
    const { spawns } = await openMap(writeBsp({ brushes, entities }));
    expect(spawns.map(({ position }) => position)).toEqual([fromSource([120, 200, 60])]);
  });

  test('a map with none starts on the floor of its largest space', async () => {
    const { x, y, z } = (await openMap(writeBsp({ brushes }))).spawns[0].position;
    expect(largestGap(toSource([x, y, z]), [200, 200, 51])).toBeLessThan(0.01);
  });

  test.each([
    ['maps/Surf_Mesa.bsp.bz2', 'info_player_terrorist', 'surf'],
    ['kz_cliffs.bsp', 'info_player_start', 'bhop'],
    ['de_x.bsp', 'info_player_start', 'css'],
    ['gm_x.bsp', 'info_player_terrorist', 'gmod'],
    ['d1_x.bsp', 'info_player_start', 'hl2'],
    ['q3dm6.bsp', 'info_player_deathmatch', 'quake3'],
    ['surfing.bsp', 'info_player_terrorist', 'css'],
    ['x.bsp', 'info_player_rebel', 'hl2'],
    ['de_maps\\x.bsp', 'info_player_start', undefined],
  ])('%s with %s moves as %s', async (name, classname, movement) => {
    const layer = await openMap(writeBsp({ brushes, entities: [at(classname, 200)] }), { name });
    expect([layer.movement, layer.tick]).toEqual([movement, 0.015]);
  });
});
