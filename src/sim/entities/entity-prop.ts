import type { Pose } from '../../collision/touch-posed.ts';
import { copyQuat, invertQuat, multiplyQuat, quat, rotationVector } from '../../core/quat.ts';
import { cloneVec3, copyVec3, scale, setVec3, subtract } from '../../core/vec3.ts';
import { type EntityDefinition, entityModel } from '../../world/entity-definition.ts';
import { createPropState } from '../props/prop-state.ts';
import { carryRider, copyPose, pushAside } from '../riding.ts';
import type { Stage } from '../stage.ts';

const _turn = quat();

/** Gives an entity its prop, which has its id. */
export function addEntityProp(
  stage: Stage,
  definition: EntityDefinition<'platform' | 'door' | 'button' | 'pickup'>,
): void {
  const { id, at, color } = definition;
  const solid = definition.type === 'pickup' ? undefined : definition;
  const prop = createPropState(stage.world.catalog, id, {
    model: entityModel(definition),
    at,
    color,
    frozen: false,
    size: solid?.size,
    rotate: [0, solid?.yaw ?? 0, 0],
    friction: 1,
    bounce: 0,
  });
  prop.role = solid ? 'mover' : 'pickup';
  stage.add({ props: [prop] });
}

export function restMover({ props }: Stage, id: string): void {
  const { velocity, spin } = props.find(id)!;
  setVec3(velocity, 0, 0, 0);
  setVec3(spin, 0, 0, 0);
}

/** Takes a mover to `pose`, carrying and pushing players. If one has no room it stays, and this gives their id. */
export function moveMover(stage: Stage, id: string, pose: Readonly<Pose>): number | undefined {
  const prop = stage.props.find(id)!;
  const players = stage.state.players.filter(
    ({ mode, groundProp }) => mode !== 'noclip' && (mode !== 'seated' || groundProp === id),
  );
  const before = copyPose(prop);
  const places = players.map(({ position, yaw }) => ({ position: cloneVec3(position), yaw }));
  const events = stage.events.length;
  const setPose = ({ position, rotation }: Readonly<Pose>) => {
    copyVec3(prop.position, position);
    copyQuat(prop.rotation, rotation);
  };

  setPose(pose);
  const blocker = players.find((player) => {
    if (player.groundProp === id) carryRider(stage, player, prop, before);
    return player.mode !== 'seated' && !pushAside(stage, player, prop);
  });
  if (blocker) {
    setPose(before);
    stage.events.length = events;
    players.forEach((player, index) => {
      copyVec3(player.position, places[index].position);
      player.yaw = places[index].yaw;
    });
    return blocker.id;
  }

  const rate = 1 / stage.world.tick;
  scale(prop.velocity, subtract(prop.velocity, pose.position, before.position), rate);
  scale(
    prop.spin,
    rotationVector(prop.spin, multiplyQuat(_turn, pose.rotation, invertQuat(_turn, before.rotation))),
    rate,
  );
  stage.region.followState(id);
  return undefined;
}
