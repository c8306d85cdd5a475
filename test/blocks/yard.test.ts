import { afterEach, beforeEach, expect, test } from 'vitest';
import {
  Button,
  createCommand,
  createSimulation,
  openWorld,
  type PlayerState,
  type Simulation,
} from '../../src/engine/index.ts';

const world = await openWorld('yard');
const [NORTH, WEST, SOUTH, EAST] = [0, 90, 180, -90];
let sim: Simulation;
let player: PlayerState;

beforeEach(async () => {
  sim = await createSimulation(world);
  player = sim.player(sim.addPlayer());
});
afterEach(() => sim.dispose());

/** Holds buttons until `done`, for ten seconds at most, and says whether that came. */
function hold(buttons, yaw, done, pitch = 0) {
  for (let tick = 0; tick < 600 && !done(player.position); tick++) {
    sim.step([createCommand(player.id, { buttons, yaw: (yaw * Math.PI) / 180, pitch })]);
  }
  return done(player.position);
}

function teleport(x, y, z) {
  sim.step([createCommand(player.id, { run: [`teleport ${x} ${y} ${z}`] })]);
}

test('the way ahead of the spawn is open', () => {
  expect(hold(Button.forward, NORTH, ({ z }) => z < -40)).toBe(true);
  expect([player.position.x, player.position.y]).toEqual([0, expect.closeTo(0, 1)]);
});

test('the stairs lead to the roof', () => {
  teleport(-12, 0.1, -10.3);
  expect(hold(Button.forward, WEST, ({ x }) => x < -21.5)).toBe(true);
  expect(hold(Button.forward, NORTH, ({ z }) => z < -14)).toBe(true);
  expect(player.position.y).toBeCloseTo(4, 1);
});

test('the ladder leads to the top of the tower, and the board to a surf ride', () => {
  teleport(22, 0.1, -39.5);
  expect(hold(Button.forward, EAST, ({ x, y }) => x > 25.5 && y > 10.9, 0.5)).toBe(true);
  expect(hold(Button.forward | Button.sprint, SOUTH, ({ y }) => y < 10)).toBe(true);
  expect(hold(Button.left, SOUTH, ({ y, z }) => z > 0 && y > 1)).toBe(true);
  expect(player.grounded).toBe(false);
});

test('the tunnel takes only a crouching player', () => {
  teleport(6, 0.1, -32.5);
  expect(hold(Button.forward, EAST, ({ x }) => x > 8)).toBe(false);
  expect(hold(Button.forward | Button.crouch, EAST, ({ x }) => x > 14.5)).toBe(true);
});

test('a swimmer can leave the pool by its edge and by its steps', () => {
  teleport(14, -2, -14);
  expect(player.mode).toBe('swim');
  expect(hold(Button.forward | Button.jump, EAST, ({ x, y }) => x > 17.5 && y > -0.01)).toBe(true);
  teleport(9.5, -2.9, -13);
  expect(hold(Button.forward, SOUTH, ({ y, z }) => z > -6.5 && y > -0.01, 0.3)).toBe(true);
});

test('the jump course leads to the roof', () => {
  teleport(-4.5, 0.1, -28.5);
  const caps = [
    [-5.5, -33],
    [-6.5, -36.8],
    [-9.5, -40],
    [-13.4, -40.5],
    [-16.5, -37.2],
    [-16, -33.3],
    [-13.5, -29.8],
    [-13, -26],
    [-13, -22],
  ];
  const speed = () => Math.hypot(player.velocity.x, player.velocity.z);
  for (const [x, z] of caps) {
    const isWithin = (reach) => (at) => Math.hypot(x - at.x, z - at.z) < reach;
    const yaw = (Math.atan2(player.position.x - x, player.position.z - z) * 180) / Math.PI;
    hold(Button.forward, yaw, isWithin(3.4));
    hold(Button.forward | Button.jump, yaw, isWithin(0.9));
    hold(Button.back, yaw, () => speed() < 1);
    hold(0, yaw, () => player.grounded && speed() < 0.1);
  }
  expect(player.position.y).toBeCloseTo(4, 1);
});
