// Prints the bytes allocated per tick of movement. A process of its own, since a test runner's heap is never still.
import { getHeapStatistics } from 'node:v8';
import { openWorld } from '../../src/engine/index.ts';
import { createMoveState, Move } from '../../src/sim/movement/move.ts';
import { movePlayer } from '../../src/sim/movement/move-player.ts';
import { createPropShape } from '../../src/sim/props/prop-shape.ts';
import { createPropState } from '../../src/sim/props/prop-state.ts';
import { PropTable } from '../../src/sim/props/prop-table.ts';
import { restlessCommands } from './corpus-map.ts';
import { seeded } from './seeded.ts';
import { terrainLayer } from './solids-world.ts';

const TICKS = 20_000;
const ROUNDS = 12;

const wall = (x, z) => ({ min: [x ? x * 7 : -8, -9, z ? z * 7 : -8], max: [x ? x * 8 : 8, 99, z ? z * 8 : 8] });
const world = await openWorld({
  version: 1,
  layers: [
    {
      kind: 'blocks',
      boxes: [
        wall(1, 0),
        wall(-1, 0),
        wall(0, 1),
        wall(0, -1),
        { min: [-8, -3, -8], max: [8, -2, 8] },
        { min: [-8, -2, -8], max: [8, 0, 2] },
      ],
      ramps: [
        { min: [-7, 0, -7], max: [-4, 2, -4], rises: '-z' },
        { min: [5, 0, -7], max: [7, 4, -3], rises: '+x' },
      ],
      stairs: [{ min: [-3, 0, -7], max: [0, 1, -5], rises: '-z' }],
      water: [{ min: [-8, -2, 2], max: [8, -0.1, 8] }],
      ladders: [{ min: [-7, 0, -3], max: [-6.95, 3, 1] }],
    },
    terrainLayer(),
  ],
  props: [
    { at: [3, 0.4, -1], rotate: [0, 30, 0] },
    { model: 'ball', at: [-3, 0.3, 0] },
  ],
});
const props = new PropTable();
for (const [index, definition] of world.props.entries()) {
  const prop = createPropState(world.catalog, `p${index}`, definition);
  props.add(prop, createPropShape(world.catalog.model(prop.model), prop.size));
}

const move = new Move({ layers: world, props, settings: world.movement, tick: world.tick });
const player = createMoveState();
const keys = { forward: 0.8, left: 0.3, jump: 0.4, crouch: 0.2, sprint: 0.4 };
const source = restlessCommands(seeded(1), 1, keys);
const commands = Array.from({ length: TICKS }, () => source.next().value);
const modes = new Set();

function play() {
  for (let tick = 0; tick < TICKS; tick++) {
    player.yaw = commands[tick].yaw;
    movePlayer(move, player, commands[tick]);
    modes.add(player.mode);
  }
}

// The least of several rounds: the first ones run code that is not yet optimised, and that does allocate.
let least = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  player.position.x = player.position.z = 0;
  player.position.y = 2;
  globalThis.gc();
  const before = getHeapStatistics().used_heap_size;
  play();
  least = Math.min(least, getHeapStatistics().used_heap_size - before);
}
console.log(JSON.stringify({ bytesPerTick: least / TICKS, modes: [...modes].sort() }));
