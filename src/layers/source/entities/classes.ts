import type { EntityType } from '../../../world/entity-definition.ts';
import { type Entity, nameOf, numberOf } from '../formats/entities.ts';

/** The classes that are translated, grouped by how, each group with the type that it becomes. */
const GROUPS = {
  door: ['door', 'func_door func_door_rotating func_movelinear prop_door_rotating'],
  button: ['button', 'func_button func_rot_button momentary_rot_button'],
  rotor: ['rotor', 'func_rotating'],
  train: ['train', 'func_tracktrain func_tanktrain func_train'],
  waypoint: ['waypoint', 'path_track path_corner'],
  brush: [
    'fixture',
    'func_brush func_wall func_wall_toggle func_illusionary func_lod func_monitor func_reflective_glass',
  ],
  conveyor: ['fixture', 'func_conveyor'],
  breakable: ['fixture', 'func_breakable func_breakable_surf'],
  /** Still solid while it is switched off. */
  ornament: ['fixture', 'prop_dynamic prop_dynamic_override prop_dynamic_ornament prop_dynamic_glow dynamic_prop'],
  body: [
    'body',
    'prop_physics prop_physics_multiplayer prop_physics_override prop_physics_respawnable physics_prop prop_ragdoll ' +
      'prop_sphere func_physbox func_physbox_multiplayer func_pushable',
  ],
  trigger: [
    'trigger',
    'trigger_multiple trigger_once trigger_teleport trigger_push trigger_hurt trigger_gravity trigger_momentum_teleport ' +
      'trigger_momentum_teleport_progress trigger_momentum_progress trigger_momentum_onehop trigger_momentum_multihop ' +
      'trigger_momentum_setspeed trigger_momentum_push trigger_momentum_timer_start trigger_momentum_timer_stage',
  ],
  marker: ['marker', 'info_target info_teleport_destination info_landmark'],
  filter: ['filter', 'filter_activator_name filter_activator_class filter_multi'],
  relay: ['relay', 'logic_relay logic_auto point_teleport point_template'],
  timer: ['timer', 'logic_timer'],
  counter: ['counter', 'math_counter'],
  choice: ['choice', 'logic_case'],
  comparison: ['comparison', 'logic_compare logic_branch'],
  message: ['message', 'game_text env_hudhint'],
  light: ['light', 'light light_spot light_environment'],
  sound: ['sound', 'ambient_generic'],
} as const satisfies Record<string, readonly [EntityType, string]>;

export type Group = keyof typeof GROUPS;

const BY_CLASS = new Map(
  Object.entries(GROUPS).flatMap(([group, [, classes]]) => classes.split(' ').map((name) => [name, group as Group])),
);

/** Classes that need no translation, as other parts of the layer read them or the compiler has used them up. */
const READ_ELSEWHERE =
  /^(worldspawn|info_player_.*|info_(ladder|ladder_dismount|lighting|null|overlay_accessor|survivor_position)|sky_camera|env_(fog_controller|cubemap)|func_(detail|water|water_analog|ladder|simpleladder|useableladder|clip_vphysics|viscluster))$/;

const ALWAYS_SOLID = 2;

export function groupOf(entity: Entity): Group | undefined {
  const group = BY_CLASS.get(entity.classname);
  // Whatever else a trigger is for, it can report who comes and goes.
  if (!group && entity.classname.startsWith('trigger_'))
    return entity.outputs.some(({ name }) => /^on(start|end)touch/.test(name)) ? 'trigger' : undefined;
  if (group === 'brush' && numberOf(entity, 'solidity') === ALWAYS_SOLID) return 'ornament';
  // What has a parent goes where that goes, and not where physics would take it.
  return group === 'body' && nameOf(entity, 'parentname') ? 'ornament' : group;
}

export const typeOf = (group: Group): EntityType => GROUPS[group][0];

export const isIgnored = (classname: string) => !BY_CLASS.has(classname) && !READ_ELSEWHERE.test(classname);
