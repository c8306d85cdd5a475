import { describe, expect, test } from 'vitest';
import { memoryFiles, openWorld, saveGame } from '../../src/engine/index.ts';
import { triggerVolumes } from '../../src/world/trigger-volumes.ts';
import { box, ramp, trigger } from '../support/bsp-writer.ts';
import { block, hallMap, playHall, playMap, playWorld } from '../support/entity-maps.ts';
import { writeModel } from '../support/mdl-writer.ts';
import { seeded } from '../support/seeded.ts';

// Places are in Source's units and axes. A tick is 15 ms, and the player starts at the origin, facing +X.

const near = (list, slack = 0.5) => list.map((part) => expect.toSatisfy((value) => Math.abs(value - part) <= slack));
const notices = (events) => events.filter(({ type }) => type === 'notice').map(({ text }) => text);
const text = (targetname) => ({ classname: 'game_text', targetname, message: targetname });
const auto = (...lines) => ({ classname: 'logic_auto', outputs: lines.map((line) => `OnMapSpawn ${line}`) });
const spot = (targetname, origin, angles = [0, 0, 0]) => ({ classname: 'info_target', targetname, origin, angles });
const UP = [-90, 0, 0];

describe('doors and buttons', () => {
  const gate = (keys) =>
    block('func_door', [100, 0, 50], [4, 64, 50], { targetname: 'gate', movedir: UP, lip: 8, ...keys });

  test('a touch opens a door by its size less its lip, and it shuts after its wait', async () => {
    const game = await playHall([gate({ spawnflags: 1024, speed: 200, wait: 1 })]);
    game.hold('forward', 85);
    expect(game.centre('gate')).toEqual([100, 0, 142]);
    game.hold('forward', 110);
    expect([game.feet()[0] > 300, game.centre('gate')]).toEqual([true, [100, 0, 50]]);
  });

  test('a locked door refuses, until a button that goes in and comes back unlocks it', async () => {
    const game = await playHall([
      gate({ spawnflags: 256 + 2048, wait: -1, outputs: ['OnLockedUse no,Display,,0,-1'] }),
      block('func_button', [0, 50, 64], [8, 8, 8], {
        ...{ targetname: 'key', spawnflags: 1024, movedir: [0, 90, 0], speed: 100, wait: 0.5 },
        outputs: ['OnPressed GATE,Unlock,,0,-1'],
      }),
      text('no'),
    ]);
    expect([game.sim.aim(1).use, notices(game.record('use', 5))]).toEqual(['locked', ['no']]);
    game.run('setang 0 90');
    game.hold('');
    game.hold('use', 15);
    expect(game.centre('key')).toEqual([0, 62, 64]);
    game.run('setang 0 0');
    game.hold('');
    game.hold('use', 200);
    expect([game.centre('key'), game.centre('gate')]).toEqual([
      [0, 50, 64],
      [100, 0, 142],
    ]);
  });

  test.each([{ spawnpos: 1 }, { spawnflags: 1 }])('with %j a door starts open', async (keys) => {
    const game = await playHall([gate({ wait: 0.1, ...keys })]);
    game.hold('', 60);
    expect(game.centre('gate')).toEqual([100, 0, 142]);
  });

  test.each([
    ['func_door_rotating', 'setpos 0 0 0', 132],
    ['func_door_rotating', 'setpos 200 0 0; setang 0 180', 68],
    ['prop_door_rotating', 'setpos 0 0 0', 123],
    ['prop_door_rotating', 'setpos 200 0 0; setang 0 180', 77],
  ])('a %s swings away from "%s"', async (classname, place, x) => {
    const leaf = classname.startsWith('func')
      ? { brushes: [box([-2, 0, -54], [2, 64, 54])] }
      : { model: 'models/no.mdl' };
    const game = await playHall([
      { classname, targetname: 'd', origin: [100, -32, 54], spawnflags: 256, wait: -1, ...leaf },
    ]);
    game.run(place);
    game.hold('use', 70);
    expect(game.centre('d')).toEqual([x, -32, 54]);
  });

  test('a bunny-hop block sinks into a teleport under one who stays, but not one who hops on', async () => {
    const bytes = hallMap([
      block('func_door', [300, 0, 100], [32, 32, 8], {
        spawnflags: 1024,
        movedir: [90, 0, 0],
        speed: 25,
        wait: 0.1,
        lip: 8,
      }),
      block('trigger_teleport', [300, 0, 96], [100, 100, 8], { target: 'back' }),
      spot('back', [-500, 0, 0]),
    ]);
    for (const [keys, x] of [
      ['jump', 300],
      ['', -500],
    ]) {
      const game = await playMap(bytes, 'bhop_test.bsp');
      game.run('setpos 300 0 130');
      game.hold(keys, 50);
      expect(game.feet()[0]).toBe(x);
    }
  });
});

describe('movers', () => {
  test('a func_movelinear carries a rider, a brush, a trigger and a destination', async () => {
    const parentname = 'lift';
    const game = await playHall([
      block('func_movelinear', [0, 0, -7], [64, 64, 8], {
        targetname: 'lift',
        movedir: UP,
        movedistance: 400,
        speed: 400,
      }),
      block('func_brush', [0, 200, 0], [8, 8, 8], { targetname: 'rail', parentname }),
      block('trigger_teleport', [200, 0, 50], [16, 16, 16], { target: 'deck', parentname }),
      { ...spot('deck', [30, 0, 2]), parentname },
      auto('lift,SetPosition,0.5,0.1,-1'),
    ]);
    game.run('setpos 0 0 2');
    game.hold('', 60);
    expect([game.feet(), game.centre('rail')]).toEqual([
      [0, 0, 201],
      [0, 200, 200],
    ]);
    game.run('setpos 200 0 230');
    game.hold('', 5);
    expect(game.feet()).toEqual([30, 0, 201]);
  });

  test.each([
    [1, [100, 0, 0], [0, 100, 0]],
    [1 + 2, [100, 0, 0], [0, -100, 0]],
    [1 + 4, [0, 100, 0], [0, 0, 100]],
    [1 + 8, [100, 0, 0], [0, 0, -100]],
  ])('a func_rotating with flags %i takes %j to %j', async (spawnflags, from, to) => {
    const brushes = [
      box(
        from.map((part) => part - 8),
        from.map((part) => part + 8),
      ),
    ];
    const game = await playHall([
      { classname: 'func_rotating', targetname: 'fan', origin: [0, 0, 500], maxspeed: 120, spawnflags, brushes },
    ]);
    game.hold('', 50);
    expect(game.centre('fan')).toEqual([to[0], to[1], to[2] + 500]);
  });

  test('a train turns with its track, obeys a waypoint, stops at the end and can go back', async () => {
    const node = (targetname, origin, keys) => ({ classname: 'path_track', targetname, origin, ...keys });
    const game = await playHall([
      block('func_tracktrain', [0, 0, 600], [64, 64, 4], {
        targetname: 'car',
        target: 'a',
        startspeed: 400,
        height: 10,
      }),
      node('a', [0, 0, 100], { target: 'b' }),
      node('b', [300, 0, 100], { target: 'c', outputs: ['OnPass !activator,Stop,,0,1', 'OnPass car,Resume,,1,1'] }),
      node('c', [300, 300, 100]),
      auto('car,StartForward,,0.2,-1', 'car,StartBackward,,3.5,-1'),
    ]);
    game.run('setpos 20 0 115');
    game.hold('', 100);
    expect([game.centre('car'), game.feet()]).toEqual([
      [300, 0, 110],
      [300, 20, 114],
    ]);
    game.hold('', 110);
    expect(game.centre('car')).toEqual([300, 300, 110]);
    game.hold('', 140);
    expect(game.centre('car')).toEqual([0, 0, 110]);
  });

  test('a conveyor carries at its speed', async () => {
    const game = await playHall([
      block('func_conveyor', [0, 0, -7], [500, 64, 8], { speed: 200, movedir: [0, 180, 0] }),
    ]);
    game.run('setpos 0 0 1.1');
    game.hold('', 101);
    expect(game.feet()).toEqual(near([-300, 0, 1]));
  });

  test('a func_brush is a prop only if something can switch it', async () => {
    const game = await playHall([
      block('func_brush', [100, 0, 50], [4, 64, 50], { targetname: 'wall_a' }),
      block('func_wall_toggle', [300, 0, 50], [4, 64, 50], { targetname: 'wall_b', spawnflags: 1 }),
      block('func_brush', [-100, 0, 50], [4, 64, 50], { targetname: 'still' }),
      auto('wall_*,Toggle,,1,-1'),
    ]);
    game.hold('forward', 60);
    expect([game.feet()[0], game.sim.state.props.map(({ hidden }) => hidden)]).toEqual([80, [false, true]]);
    game.hold('forward', 120);
    expect([game.feet()[0], game.sim.state.props.map(({ hidden }) => hidden)]).toEqual([280, [true, false]]);
  });

  test('breakables break when struck or hit by a falling func_physbox', async () => {
    const outputs = ['OnBreak crash,Display,,0,-1'];
    const game = await playHall([
      block('func_breakable', [60, 0, 50], [2, 64, 50], { health: 40, outputs }),
      block('func_breakable', [0, 500, 100], [64, 64, 2], { health: 1, outputs }),
      block('func_physbox', [0, 500, 400], [12, 12, 12], { targetname: 'lump', spawnflags: 32768 }),
      auto('lump,EnableMotion,,0.3,-1'),
      text('crash'),
    ]);
    const strike = () => notices([...game.record('use', 2), ...game.record('', 2)]);
    expect([strike(), strike(), game.centre('lump')]).toEqual([[], ['crash'], [0, 500, 400]]);
    expect(notices(game.record('', 220))).toEqual(['crash']);
    expect(game.centre('lump')[2]).toBeLessThan(20);
  });

  test('a func_useableladder is climbed to its ledge', async () => {
    const ladder = { classname: 'func_useableladder', point0: [80, 0, 2], point1: [80, 0, 200] };
    const game = await playHall([ladder], { brushes: [box([100, -64, 0], [900, 64, 200])] });
    game.hold('forward', 150);
    expect([game.feet()[0] > 120, game.feet()[2]]).toEqual([true, 200]);
  });
});

describe('triggers', () => {
  const fling = (velocity) => auto(`!player,AddOutput,basevelocity ${velocity},0,-1`);

  test('one a unit thick catches a player at any phase of 3,400 units a second, who keeps that speed', async () => {
    const game = await playMap(
      hallMap([
        block('trigger_teleport', [500, 0, 500], [], {
          target: 'out',
          brushes: [trigger([0, -64, -500], [1, 64, 500])],
        }),
        block('trigger_multiple', [0, 0, 500], [64, 64, 8], {
          outputs: ['OnStartTouch !activator,AddOutput,basevelocity 3400 0 0,0,-1'],
        }),
        spot('out', [-900, 500, 900], [10, 90, 0]),
      ]),
    );
    for (let x = 0; x < 51; x += 5) {
      game.run(`setpos ${x} 0 480`);
      game.hold('', 12);
      expect([game.feet()[1], game.velocity()[0]]).toEqual([500, 3400]);
    }
    expect(game.run('getpos').text).toContain('setang 10 90');
  });

  test('a wedge senses its own shape, not its box', async () => {
    const wedge = { ...ramp([0, -50, 0], [400, 50, 400]), material: 'tools/toolstrigger' };
    const game = await playHall([
      { classname: 'trigger_hurt', origin: [100, 0, 0], spawnflags: 1, damage: 20, brushes: [wedge] },
    ]);
    const healthAt = (place) => {
      game.run(`setpos ${place}`);
      game.hold('');
      return game.player.health;
    };
    expect([healthAt('300 0 220'), healthAt('300 0 212')]).toEqual([100, 90]);
  });

  test('a landmark keeps the offset and the view', async () => {
    const game = await playHall([
      block('trigger_teleport', [0, 0, 50], [64, 64, 50], { target: 'there', landmark: 'here' }),
      spot('here', [10, 20, 0]),
      spot('there', [500, 500, 0], [0, 90, 0]),
    ]);
    game.hold('');
    expect(game.run('getpos').text).toMatch(/^setpos 490 480 0\S*;setang 0 0 0/);
    expect(triggerVolumes(game.world)).toMatchObject([{ kind: 'teleport', isCertain: true }]);
  });

  test('a push carries a player, who leaves with its speed; an upward one accelerates', async () => {
    const game = await playHall([
      block('trigger_push', [0, 0, 800], [200, 64, 200], { speed: 1000 }),
      block('trigger_push', [0, 500, 500], [64, 64, 500], { speed: 1200, pushdir: UP }),
    ]);
    game.run('setpos 0 0 800');
    game.hold('', 11);
    expect([game.feet()[0], game.velocity()[0]]).toEqual([150, 0]);
    game.hold('', 10);
    expect(game.velocity()[0]).toBe(1000);
    game.run('setpos 0 500 0');
    game.hold('', 50);
    expect(game.velocity()).toEqual(near([0, 0, (1200 - 800) * 0.75], 15));
  });

  test('gravity, health and origin are set on a player, and restart undoes them', async () => {
    const game = await playHall([
      block('trigger_gravity', [0, 500, 900], [64, 64, 64], { gravity: 0.25 }),
      auto('player,AddOutput,health 500,0,-1', '!player,AddOutput,origin 0 500 900,0,-1'),
    ]);
    game.hold('', 102);
    expect([game.velocity(), game.player.health]).toEqual([near([0, 0, -310], 5), 500]);
    game.run('restart');
    expect([game.feet(), game.player.gravityScale, game.player.health]).toEqual([[0, 0, 0], 1, 100]);
  });

  test('filters tell players by name and class', async () => {
    const mark = (y, key) =>
      block('trigger_multiple', [0, y, 50], [20, 20, 50], { outputs: [`OnTrigger !activator,AddOutput,${key},0,-1`] });
    const game = await playHall([
      mark(200, 'targetname Runner_1'),
      mark(400, 'classname cheat'),
      { classname: 'filter_activator_name', targetname: 'named', filtername: 'runner*' },
      { classname: 'filter_activator_class', targetname: 'fair', filterclass: 'cheat', negated: 1 },
      { classname: 'filter_multi', targetname: 'both', filter01: 'named', filter02: 'fair' },
      block('trigger_teleport', [0, 600, 50], [20, 20, 50], { target: 'out', filtername: 'both' }),
      spot('out', [0, -600, 0]),
    ]);
    const visit = (y) => {
      game.run(`setpos 0 ${y} 0`);
      game.hold('', 2);
      return game.feet()[1];
    };
    expect([600, 200, 600, 400, 600].map(visit)).toEqual([600, 200, -600, 400, 600]);
  });

  test('a trigger_multiple repeats after its wait, and a trigger_once never', async () => {
    const around = (classname, name) =>
      block(classname, [0, 0, 50], [20, 20, 50], { wait: 0.3, outputs: [`OnTrigger ${name},Display,,0,-1`] });
    const game = await playHall([around('trigger_multiple', 'a'), around('trigger_once', 'b'), text('a'), text('b')]);
    expect(notices(game.record('', 50))).toEqual(['a', 'b', 'a', 'a']);
  });

  test('saved positions bring back place, view and velocity, each from its slot', async () => {
    const game = await playHall([fling('300 0 600')]);
    game.hold('', 10);
    game.run('setang 20 45; savepos 2');
    game.hold('', 10);
    const later = [game.run('getpos').text, game.velocity()];
    game.run('restart; savepos 1; loadpos 2');
    game.hold('', 10);
    expect([game.run('getpos').text, game.velocity()]).toEqual(later);
    game.run('posslot; posslot; loadpos');
    expect([game.feet(), game.run('loadpos 7').failed]).toEqual([[0, 0, 0], true]);
  });
});

describe('logic', () => {
  test('a timer, a counter, a case, a branch and a relay that fires once', async () => {
    const game = await playHall([
      { classname: 'logic_timer', targetname: 'clock', refiretime: 0.15, outputs: ['OnTimer sum,Add,2,0,-1'] },
      {
        classname: 'math_counter',
        targetname: 'sum',
        max: 5,
        outputs: ['OutValue which,InValue,,0,-1', 'OnHitMax clock,Kill,,0,-1'],
      },
      {
        classname: 'logic_case',
        targetname: 'which',
        case01: 4,
        outputs: ['OnCase01 four,Display,,0,-1', 'OnDefault flag,ToggleTest,,0,-1'],
      },
      {
        classname: 'logic_branch',
        targetname: 'flag',
        outputs: ['OnTrue once,Trigger,,0,-1', 'OnFalse off,Display,,0,-1', 'OnFalse once,Trigger,,0,-1'],
      },
      {
        classname: 'logic_relay',
        targetname: 'once',
        spawnflags: 1,
        outputs: ['OnTrigger on\x1bDisplay\x1b\x1b0\x1b-1'],
      },
      ...['four', 'on', 'off'].map(text),
    ]);
    expect(notices(game.record('', 100))).toEqual(['on', 'four', 'off']);
  });

  test('AddOutput connects entities and players', async () => {
    const game = await playHall([
      spot('hub', [0, 0, 0]),
      auto(
        'hub,AddOutput,OnUser1 hello:Display::0:2,0,-1',
        '!player,AddOutput,OnUser2 !self:AddOutput:gravity 3:0:1,0,-1',
        '!player,FireUser2,,0.1,-1',
        ...[0.1, 0.2, 0.3].map((delay) => `hub,FireUser1,,${delay},-1`),
      ),
      text('hello'),
    ]);
    expect([notices(game.record('', 40)), game.player.gravityScale]).toEqual([['hello', 'hello'], 3]);
  });

  test('one input means its own thing to each class that shares a name', async () => {
    const game = await playHall([
      { classname: 'light', targetname: 'x', style: 32, spawnflags: 1 },
      { classname: 'ambient_generic', targetname: 'x', message: ')Ambient\\Hum.WAV', spawnflags: 16 },
      block('func_door', [100, 0, 50], [4, 4, 50], { targetname: 'x', wait: -1 }),
      auto('x,Toggle,,0,-1', 'x,PlaySound,,0,-1'),
    ]);
    game.hold('', 20);
    expect(game.world.entities[1].sound).toBe('sound/ambient/hum.wav');
    expect(game.sim.state.entities.slice(0, 3)).toMatchObject([
      { enabled: true },
      { data: { since: 0 } },
      { enabled: true, data: { open: 1 } },
    ]);
  });

  test('a template keeps a prop back, a missing model is a crate, and a point_teleport moves the player', async () => {
    const game = await playHall([
      { classname: 'prop_physics', targetname: 'gift', model: 'models/no.mdl', origin: [200, 0, 20] },
      { classname: 'point_template', targetname: 'maker', template01: 'gift' },
      { classname: 'point_teleport', targetname: 'away', target: '!player', origin: [0, 300, 0] },
      auto('maker,ForceSpawn,,0.1,-1', 'away,Teleport,,0.1,-1'),
    ]);
    expect(game.sim.state.props).toEqual([]);
    game.hold('', 10);
    expect([game.prop('gift').model, game.feet()]).toEqual(['crate', [0, 300, 0]]);
  });

  test('what is unknown is listed, and is no trouble', async () => {
    const game = await playHall([
      { classname: 'npc_x', targetname: 'n' },
      text('t'),
      auto('n,Go,,0,-1', 'gone,Open,,0,-1', 't,Sing,,0,-1'),
    ]);
    expect(game.record('', 5).filter(({ type }) => type === 'warning')).toEqual([]);
    expect(game.world.layers[0].layer.ignored).toEqual({ npc_x: 1, 'game_text.sing': 1 });
  });
});

test('models are placed and animated, and a save opens whether or not they are mounted', async () => {
  const mounts = memoryFiles(
    writeModel('models/x.mdl', {
      box: [
        [0, -10, 0],
        [40, 10, 20],
      ],
    }),
  );
  const model = 'models/x.mdl';
  const files = {
    'm.bsp': hallMap([
      { classname: 'prop_dynamic', targetname: 'sign', model, origin: [100, 0, 0], angles: [0, 90, 0], solid: 6 },
      { classname: 'prop_physics', model, origin: [0, 300, 1] },
      auto('sign,SetAnimation,wave,0,-1'),
    ]),
  };
  const open = async (name, isMounted) =>
    playWorld(await openWorld(name, { files: memoryFiles(files), mounts: isMounted ? [mounts] : [] }));
  const mounted = await open('m.bsp', true);
  mounted.hold('forward', 60);
  expect([mounted.centre('sign'), mounted.feet()[0]]).toEqual([near([100, 20, 10]), expect.closeTo(74, 0)]);
  expect(mounted.prop('sign').animation.sequence).toBe('wave');
  files['m.sav'] = await saveGame(mounted.sim);
  const bare = await open('m.sav', false);
  expect(bare.sim.state.props.map((prop) => prop.model)).toEqual(['crate', 'missing model']);
  files['m.sav'] = await saveGame((await open('m.bsp', false)).sim);
  const again = await open('m.sav', true);
  expect([again.centre('sign'), again.prop('sign').hidden]).toEqual([near([100, 20, 10]), false]);
});

const CLASSES =
  `func_door func_door_rotating func_movelinear prop_door_rotating func_button func_rot_button func_rotating
  func_tracktrain func_train path_track path_track func_brush func_conveyor func_breakable prop_dynamic prop_physics func_physbox
  trigger_multiple trigger_once trigger_teleport trigger_push trigger_hurt trigger_gravity trigger_momentum_setspeed info_target
  filter_multi filter_activator_name logic_relay logic_auto point_template point_teleport logic_timer math_counter logic_case
  logic_compare game_text light ambient_generic func_useableladder`.split(/\s+/);
const NUMBERS =
  'speed wait lip distance movedistance startposition maxspeed startspeed height wheels health dmg damage gravity refiretime max style radius pitch modelscale movedir pushdir angles point1'.split(
    ' ',
  );
const JUNK = ['', 'abc', '-1', '0', '1e30', '-2000000', '2000000', '0.0000001', '5', '90 45 30', '40', 'NaN'];
const INPUTS =
  'Open Toggle Kill Trigger Start StartBackward SetSpeed SetPosition Enable Disable Break ForceSpawn Add Divide InValue PickRandom FireUser1 Press SetHealth Color Teleport RefireTime EnableMotion DisableCollision TestActivator'.split(
    ' ',
  );
const OUTPUTS = 'OnMapSpawn OnTrigger OnStartTouch OnTimer OnOpen OnFullyOpen OnPass OnUser1 OnBreak OutValue'.split(
  ' ',
);

test.each([1, 2, 3])('a map of junk loads, plays, saves and plays on, seed %i', async (seed) => {
  const random = seeded(seed);
  const { pick } = random;
  const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', '__proto__'];
  const line = (name) =>
    `${name} ${pick([...names, '!self', '!activator', 'a*'])},${pick(INPUTS)},${pick(JUNK)},${pick([0, 0.1, 0.5, -3])},${pick([1, 3])}`;
  const entities = [...CLASSES, ...CLASSES].map((classname) => ({
    ...(/^(func|trigger)/.test(classname) && block(classname, [0, 0, 0], [30, 20, 10])),
    classname,
    origin: [random.between(-150, 150), random.between(-150, 150), random.between(0, 100)],
    spawnflags: Math.floor(random.between(0, 4096)),
    ...Object.fromEntries(NUMBERS.map((key) => [key, pick(JUNK)])),
    ...Object.fromEntries(
      ['targetname', 'target', 'filtername', 'filter01', 'template01', 'message'].map((key) => [key, pick(names)]),
    ),
    ...(random.chance(0.2) && { parentname: pick(names) }),
    outputs: OUTPUTS.map(line),
  }));
  const files = { 'junk.bsp': hallMap(entities) };
  const game = await playWorld(await openWorld('junk.bsp', { files: memoryFiles(files) }));
  game.hold('forward', 60);
  files['junk.sav'] = await saveGame(game.sim);
  const hashes = [];
  for (const _ of [1, 2]) {
    const loaded = await playWorld(await openWorld('junk.sav', { files: memoryFiles(files) }));
    expect(loaded.sim.state.entities).toEqual(JSON.parse(JSON.stringify(game.sim.state.entities)));
    loaded.hold('left', 40);
    hashes.push(loaded.sim.hash());
  }
  expect(hashes[0]).toBe(hashes[1]);
});
