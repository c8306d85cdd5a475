// One player tick against Rapier's character controller, and one ray against three-mesh-bvh, on the same map.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { BufferGeometry, DoubleSide, Float32BufferAttribute, Ray, Vector3 } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { brushHull, hullShape } from '../../src/collision/hull.ts';
import { hullOfShape } from '../../src/collision/shape-hull.ts';
import { readVec3, toTriple, vec3 } from '../../src/core/vec3.ts';
import { Contents, createCommand, createSimulation, eyePosition } from '../../src/engine/index.ts';
import { describeCollider } from '../../src/sim/physics/describe-collider.ts';
import { openCorpusMap, restlessCommands } from '../../test/support/corpus-map.ts';
import { seeded } from '../../test/support/seeded.ts';
import { check, timeGrowth, timeInterleaved } from '../measure.ts';

export const needsCorpus = true;

const WALKS = 12;
const TICKS_PER_WALK = 500;
const RAYS = 40_000;
const ROUNDS = { warmup: 10, rounds: 21 };
const KEYS = { forward: 0.85, left: 0.2, right: 0.2, jump: 0.15 };
/** The gap that Rapier's controller keeps, in metres. Its box is smaller by as much, so both fill the same space. */
const PEER_OFFSET = 0.01;

const hullsOf = ({ brushes, props }, mask) => [
  ...[...brushes.contents].flatMap((contents, index) => (contents & mask ? (brushHull(brushes, index) ?? []) : [])),
  ...props,
];

/** Plays the walks once, noting for each tick where the player was, the move they tried, and where they ended. */
async function recordWalks(world) {
  let tried;
  const spy = Object.create(world);
  spy.onChange = (listener) => world.onChange(listener);
  spy.trace = (trace) => {
    if (trace.mask === Contents.BlocksPlayers && (trace.delta.x || trace.delta.z)) tried ??= { ...trace.delta };
    world.trace(trace);
  };
  const sim = await createSimulation(spy);
  const id = sim.addPlayer();
  const player = sim.player(id);
  const walks = Array.from({ length: WALKS }, (_, index) => {
    const { x, y, z } = world.spawns[(index * 5) % world.spawns.length].position;
    const start = [createCommand(id, { run: [`teleport ${x} ${y} ${z}`] })];
    const commands = restlessCommands(seeded(index), id, KEYS);
    sim.step(start);
    const ticks = Array.from({ length: TICKS_PER_WALK }, () => {
      const [from, command] = [{ ...player.position }, commands.next().value];
      tried = undefined;
      sim.step([command]);
      const move = tried ?? { x: 0, y: player.position.y - from.y, z: 0 };
      // Rapier snaps to the ground only when the move has a downward part.
      move.y ||= -world.movement.gravity * world.tick ** 2;
      return { command, from, move, to: { ...player.position }, eye: eyePosition(vec3(), player) };
    });
    return { start, ticks };
  });
  sim.dispose();
  return walks;
}

function createPeerMover({ movement }, data) {
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const shapes = [
    ...hullsOf(data, Contents.BlocksPlayers).map(hullShape),
    ...data.patches.map((patch) => ({ type: 'triangles', ...patch })),
  ];
  for (const shape of shapes) physics.createCollider(describeCollider(RAPIER, shape, { x: 0, y: 0, z: 0 }));
  const [wide, tall] = [movement.hullWidth / 2, movement.standHeight / 2];
  const box = physics.createCollider(
    RAPIER.ColliderDesc.cuboid(wide - PEER_OFFSET, tall - PEER_OFFSET, wide - PEER_OFFSET),
  );
  const controller = physics.createCharacterController(PEER_OFFSET);
  controller.enableAutostep(movement.stepHeight, 0.01, false);
  controller.enableSnapToGround(movement.stepHeight);
  controller.setMaxSlopeClimbAngle(Math.acos(movement.standableNormal));
  physics.step();

  const center = { x: 0, y: 0, z: 0 };
  return ({ from, move }) => {
    center.x = from.x;
    center.y = from.y + tall;
    center.z = from.z;
    box.setTranslation(center);
    controller.computeColliderMovement(box, move);
    return controller.computedMovement();
  };
}

async function measureMoves(world, data, walks, rounds) {
  const sim = await createSimulation(world);
  const player = sim.player(sim.addPlayer());
  const peer = createPeerMover(world, data);
  const all = walks.flatMap(({ ticks }) => ticks);
  // Both sides read packed inputs into one reused record, so that neither is timed on the harness's cache misses.
  const inputs = Float64Array.from(all.flatMap(({ command: { buttons, yaw, pitch } }) => [buttons, yaw, pitch]));
  const peerInputs = Float64Array.from(all.flatMap(({ from, move }) => [...toTriple(from), ...toTriple(move)]));
  const commands = [createCommand(player.id)];
  const peerTick = { from: vec3(), move: vec3() };
  const times = await timeInterleaved(
    {
      ours() {
        let at = 0;
        for (const { start, ticks } of walks) {
          sim.step(start);
          for (let tick = 0; tick < TICKS_PER_WALK; tick++) {
            commands[0].buttons = inputs[at++] | 0;
            commands[0].yaw = inputs[at++];
            commands[0].pitch = inputs[at++];
            sim.step(commands);
          }
          check(player.position.x === ticks.at(-1).to.x, 'A timed walk ended elsewhere than the recorded one.');
        }
      },
      peer() {
        for (let at = 0; at < peerInputs.length; at += 6) {
          readVec3(peerTick.from, peerInputs, at);
          readVec3(peerTick.move, peerInputs, at + 3);
          peer(peerTick);
        }
      },
    },
    rounds,
  );
  const agreeing = all.filter(
    (tick) => new Vector3().copy(tick.from).add(peer(tick)).distanceTo(tick.to) < 0.03,
  ).length;
  check(agreeing > all.length * 0.8, `Rapier agreed on only ${agreeing} of ${all.length} moves.`);
  return {
    moveSpeedup: times.peer / times.ours,
    moveMicros: (times.ours * 1000) / all.length,
    peerMoveMicros: (times.peer * 1000) / all.length,
    moveAgreement: agreeing / all.length,
  };
}

function createPeerTree(data) {
  const corners = [];
  const push = (positions, index) => corners.push(...positions.subarray(index * 3, index * 3 + 3));
  for (const { vertices, faces } of hullsOf(data, Contents.BlocksRays)) {
    for (const face of faces) {
      for (let i = 2; i < face.length; i++) for (const index of [face[0], face[i - 1], face[i]]) push(vertices, index);
    }
  }
  for (const { positions, indices, contents } of data.patches) {
    if (contents & Contents.BlocksRays) for (const index of indices) push(positions, index);
  }
  return new MeshBVH(new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3)), {
    strategy: SAH,
  });
}

async function measureRays(world, data, walks, rounds) {
  const sim = await createSimulation(world);
  const tree = createPeerTree(data);
  const random = seeded(1);
  const rays = new Float64Array(RAYS * 6);
  for (let i = 0; i < RAYS; i++)
    rays.set([...toTriple(random.pick(random.pick(walks).ticks).eye), ...random.direction()], i * 6);
  const [cast, ray] = [{ from: vec3(), direction: vec3() }, new Ray()];
  const [ours, theirs] = [new Float64Array(RAYS), new Float64Array(RAYS)];
  const times = await timeInterleaved(
    {
      ours() {
        for (let i = 0; i < RAYS; i++) {
          readVec3(cast.from, rays, i * 6);
          readVec3(cast.direction, rays, i * 6 + 3);
          ours[i] = sim.castRay(cast)?.distance ?? -1;
        }
      },
      peer() {
        for (let i = 0; i < RAYS; i++) {
          ray.origin.fromArray(rays, i * 6);
          ray.direction.fromArray(rays, i * 6 + 3);
          theirs[i] = tree.raycastFirst(ray, DoubleSide)?.distance ?? -1;
        }
      },
    },
    rounds,
  );
  const agreeing = ours.filter((distance, i) => Math.abs(distance - theirs[i]) < 0.005).length;
  check(agreeing >= RAYS * 0.999, `three-mesh-bvh agreed on only ${agreeing} of ${RAYS} rays.`);
  return {
    raySpeedup: times.peer / times.ours,
    rayMicros: (times.ours * 1000) / RAYS,
    peerRayMicros: (times.peer * 1000) / RAYS,
    rayAgreement: agreeing / RAYS,
  };
}

export async function run() {
  return measureOn(await openCorpusMap('maps/hns_floppytown_css.bsp'));
}

export async function measureOn({ world, data: solids }, rounds = ROUNDS) {
  // The colliders of static props are numbered after the map's own.
  const props = world
    .colliders(world.bounds)
    .filter(({ collider }) => collider.key >= solids.brushes.contents.length + solids.patches.length);
  const data = { ...solids, props: props.map(({ collider }) => hullOfShape(collider.shape)) };
  const walks = await recordWalks(world);
  return { ...(await measureMoves(world, data, walks, rounds)), ...(await measureRays(world, data, walks, rounds)) };
}

/** `scale` players, each on a walk of their own, against one who makes all those walks in turn. */
export async function runScaled(scale) {
  const { world } = await openCorpusMap('maps/hns_floppytown_css.bsp');
  const play = async (players) => {
    const sim = await createSimulation(world);
    const ids = Array.from({ length: players }, () => sim.addPlayer());
    const walks = Array.from({ length: scale }, (_, index) => {
      const id = ids[index % players];
      const { x, y, z } = world.spawns[(index * 5) % world.spawns.length].position;
      const commands = restlessCommands(seeded(index), id, KEYS);
      const rest = Array.from({ length: TICKS_PER_WALK }, () => commands.next().value);
      return [createCommand(id, { run: [`teleport ${x} ${y} ${z}`] }), ...rest];
    });
    const ticks =
      players > 1 ? walks[0].map((_, tick) => walks.map((walk) => walk[tick])) : walks.flat().map((one) => [one]);
    return () => {
      for (const commands of ticks) sim.step(commands);
    };
  };
  const { growth, largeMs } = await timeGrowth(await play(1), await play(scale), ROUNDS);
  return { growth: growth * scale, tickMicros: (largeMs * 1000) / TICKS_PER_WALK };
}
