// Our whole tick against Rapier's own `world.step()`, on the same scene.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { LIMITS } from '../../src/core/limits.ts';
import { createCommand, createSimulation, openWorld } from '../../src/engine/index.ts';
import { BODY_PRESETS } from '../../src/world/body-settings.ts';
import { check, median } from '../measure.ts';

const SIDE = 0.8;
const GROUND = { min: [-150, -1, -150], max: [150, 0, 150] };

/** Stacks of `height` crates, on a square grid. */
function stacks(count, height) {
  const across = Math.ceil(Math.sqrt(count / height));
  return Array.from({ length: count }, (_, n) => {
    const stack = Math.floor(n / height);
    return [((stack % across) - across / 2) * 2, ((n % height) + 0.5) * SIDE, -3 - Math.floor(stack / across) * 2];
  });
}

async function createOurs(places) {
  const props = places.map((at) => ({ at, size: [SIDE, SIDE, SIDE], preset: 'crate' }));
  const sim = await createSimulation(
    await openWorld({ version: 1, spawn: { at: [0, 0, 0] }, layers: [{ kind: 'blocks', boxes: [GROUND] }], props }),
  );
  const commands = [createCommand(sim.addPlayer())];
  const bodies = sim.state.props;
  return {
    step: () => sim.step(commands),
    nudge: (index, impulse) => sim.applyImpulse(bodies[index].id, impulse),
    heights: () => bodies.map(({ position }) => position.y),
    awake: () => bodies.filter(({ velocity }) => velocity.x !== 0 || velocity.y !== 0 || velocity.z !== 0).length,
  };
}

function createPeer(places) {
  const { mass, friction, bounce, linearDrag, angularDrag } = BODY_PRESETS.crate;
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const bodies = places.map((at) => {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(...at)
        .setLinearDamping(linearDrag)
        .setAngularDamping(angularDrag),
    );
    const box = RAPIER.ColliderDesc.cuboid(SIDE / 2, SIDE / 2, SIDE / 2)
      .setMass(mass)
      .setFriction(friction)
      .setRestitution(bounce);
    world.createCollider(box.setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max), body);
    return body;
  });
  world.createCollider(RAPIER.ColliderDesc.cuboid(150, 0.5, 150).setTranslation(0, -0.5, 0).setFriction(0.6));
  return {
    step: () => world.step(),
    nudge: (index, impulse) => bodies[index].applyImpulse(impulse, true),
    heights: () => bodies.map((body) => body.translation().y),
    awake: () => bodies.filter((body) => !body.isSleeping()).length,
  };
}

/** Steps both sides in turn, each going first half of the time, and gives the median milliseconds of a step. */
async function compare(places, { warmup, ticks, awake, between = () => {} }) {
  const sides = [await createOurs(places), createPeer(places)];
  const times = [[], []];
  for (let tick = -warmup; tick < ticks; tick++) {
    for (const index of tick % 2 ? [0, 1] : [1, 0]) {
      between(sides[index], tick);
      const start = performance.now();
      sides[index].step();
      if (tick >= 0) times[index].push(performance.now() - start);
    }
    if (tick >= 0 && tick % 50 === 0)
      for (const side of sides) check(side.awake() === awake, `${side.awake()} props are awake, not ${awake}.`);
  }
  const [ours, theirs] = sides.map((side) => side.heights());
  check(
    ours.every((height, index) => Math.abs(height - theirs[index]) < 0.05),
    'The two sides ended with different stacks.',
  );
  return times.map(median);
}

/** A tap on the top of each stack, outside the timing, keeps all of it awake. */
function compareAwake(count, rounds) {
  const between = (side, tick) => {
    if (tick % 10 === 0)
      for (let top = 9; top < count; top += 10) side.nudge(top, { x: tick % 20 === 0 ? 0.5 : -0.5, y: 0, z: 0 });
  };
  return compare(stacks(count, 10), { ...rounds, awake: count, between });
}

export async function run() {
  const [awakeMs, peerAwakeMs] = await compareAwake(1000, { warmup: 200, ticks: 600 });
  const [asleepMs, peerAsleepMs] = await compare(stacks(5000, 2), { warmup: 300, ticks: 600, awake: 0 });
  return {
    awakeCost: awakeMs / peerAwakeMs,
    asleepCost: asleepMs / peerAsleepMs,
    awakeMs,
    peerAwakeMs,
    asleepMs,
    peerAsleepMs,
  };
}

export async function runScaled(scale) {
  const [usualMs, peerUsualMs] = await compareAwake(1000, { warmup: 200, ticks: 100 });
  const [awakeMs, peerAwakeMs] = await compareAwake(1000 * scale, { warmup: 40, ticks: 60 });
  const sleepers = Math.min(5000 * scale, LIMITS.props);
  const [asleepMs, peerAsleepMs] = await compare(stacks(sleepers, 2), { warmup: 200, ticks: 100, awake: 0 });
  return {
    growth: awakeMs / usualMs,
    peerGrowth: peerAwakeMs / peerUsualMs,
    awakeCost: awakeMs / peerAwakeMs,
    asleepCost: asleepMs / peerAsleepMs,
    awakeMs,
  };
}
