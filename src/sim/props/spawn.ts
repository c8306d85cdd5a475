import { InputError } from '../../core/errors.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { addScaled, subtract, vec3 } from '../../core/vec3.ts';
import type { PropDefinition } from '../../world/prop-definition.ts';
import type { Stage } from '../stage.ts';
import type { Blueprint, PlayerState } from '../state.ts';
import { idsIn, recordEdit } from '../tools/history.ts';
import { boundsOfProps, createBlueprint, moveProps, renameBlueprint } from './blueprint.ts';
import { findPlace } from './place-prop.ts';

/** Adds a prop or an assembly as a world file describes it, and gives the id of its first part. */
export function addDefinedProp(stage: Stage, definition: PropDefinition): string {
  const { id } = definition;
  if (id !== undefined && stage.props.find(id)) throw new InputError(`There is already a prop "${id}".`);
  const blueprint = createBlueprint(stage.world.catalog, definition);
  let named = id === undefined;
  // With nobody as owner, its motors answer only to a seat.
  renameBlueprint(blueprint, 0, (kind) => {
    const name = named ? stage.newId(kind) : id!;
    named = true;
    return name;
  });
  stage.add(blueprint);
  return blueprint.props[0].id;
}

/** Puts a blueprint where the player aims, turned by their yaw, as one step of their history. */
export function spawnBlueprint(stage: Stage, player: PlayerState, blueprint: Blueprint, label: string): void {
  stage.keeper.checkRoom(player, blueprint);
  const { min, max } = boundsOfProps(blueprint.props);
  const size = subtract(vec3(), max, min);
  const rotation = quatFromAngles(quat(), player.yaw);
  const place = findPlace(stage, player, size, rotation);
  if (!place) throw new InputError(`There is no room for the ${label} here.`);
  moveProps(blueprint.props, quat(), addScaled(vec3(), subtract(vec3(), vec3(), min), size, -0.5));
  moveProps(blueprint.props, rotation, place);
  renameBlueprint(blueprint, player.id, (kind) => stage.newId(kind));
  stage.add(blueprint);
  recordEdit(player, { label, remove: idsIn(blueprint) });
}
