import type { Rgb } from '../../core/color.ts';
import { InputError } from '../../core/errors.ts';
import { quat, quatFromAngles, unrotate } from '../../core/quat.ts';
import { colorSchema } from '../../core/schema.ts';
import { scale, setVec3, vec3 } from '../../core/vec3.ts';
import { Button, type DeviceKey } from '../command.ts';
import { contraptionOf } from '../constraints/contraption.ts';
import { moveProps } from '../props/blueprint.ts';
import { toLocal } from '../props/pose.ts';
import { spawnBlueprint } from '../props/spawn.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import { type Aim, aimOf } from './aim.ts';
import { recordEdit } from './history.ts';
import type { Tool } from './tool.ts';
import { JOIN_ACTIONS } from './toolgun-joins.ts';

/** Throws `InputError` to refuse, in words for the player. */
type Action = (stage: Stage, player: PlayerState, aim: Aim) => void;

function looseProp({ prop }: Aim): PropState {
  if (prop?.role === 'mover')
    throw new InputError('That is kinematic: it follows its path, and no force or tool changes it.');
  if (!prop) throw new InputError('Aim at a prop.');
  return prop;
}

function paint(player: PlayerState, prop: PropState, color: Rgb): void {
  recordEdit(player, { label: 'colour', paint: [{ prop: prop.id, color: prop.color }] });
  prop.color = color;
}

const fitThruster: Action = (stage, player, aim) => {
  const prop = looseProp(aim);
  const { force, key } = player.toolgun.settings;
  const thruster = {
    id: stage.newId('thruster'),
    prop: prop.id,
    anchor: toLocal(vec3(), aim.hit.position, prop),
    direction: unrotate(vec3(), scale(vec3(), aim.hit.normal, -1), prop.rotation),
    force: Number(force),
    owner: player.id,
    key: key as DeviceKey,
    firing: false,
  };
  stage.keeper.checkRoom(player, { thrusters: [thruster] });
  stage.add({ thrusters: [thruster] });
  recordEdit(player, { label: 'thruster', remove: [thruster.id] });
};

const copy: Action = (stage, player, aim) => {
  const { props, constraints, thrusters } = stage.state;
  const ids = contraptionOf(stage, looseProp(aim).id);
  const clipboard = structuredClone({
    props: props.filter(({ id }) => ids.has(id)),
    constraints: constraints.filter(({ a, b }) => ids.has(a) && ids.has(b)),
    thrusters: thrusters.filter(({ prop }) => ids.has(prop)),
  });
  moveProps(clipboard.props, quatFromAngles(quat(), -player.yaw), vec3());
  for (const prop of clipboard.props) {
    setVec3(prop.velocity, 0, 0, 0);
    setVec3(prop.spin, 0, 0, 0);
  }
  player.toolgun.clipboard = clipboard;
  stage.events.push({
    type: 'notice',
    player: player.id,
    text: `Copied ${ids.size} ${ids.size === 1 ? 'prop' : 'props'}.`,
  });
};

const paste: Action = (stage, player) => {
  const { clipboard } = player.toolgun;
  if (!clipboard) throw new InputError('Copy something first, with the other button.');
  spawnBlueprint(stage, player, structuredClone(clipboard), 'copy');
};

function remove(stage: Stage, player: PlayerState, ids: Iterable<string>): void {
  const allowed = [...ids].filter((id) => {
    const prop = stage.props.find(id);
    return !prop || stage.keeper.mayHandle(player, prop);
  });
  recordEdit(player, { label: 'removal', restore: stage.remove(allowed) });
}

/** For each mode: fire, then altfire. */
const ACTIONS: Record<string, [Action, Action?]> = {
  weld: [JOIN_ACTIONS.weld],
  rope: [JOIN_ACTIONS.rope],
  hinge: [JOIN_ACTIONS.hinge],
  thruster: [fitThruster],
  color: [
    (_stage, player, aim) => paint(player, looseProp(aim), colorSchema.parse(player.toolgun.settings.color)),
    (_stage, player, aim) => paint(player, looseProp(aim), [1, 1, 1]),
  ],
  duplicate: [paste, copy],
  remove: [
    (stage, player, aim) => remove(stage, player, [looseProp(aim).id]),
    (stage, player, aim) => remove(stage, player, contraptionOf(stage, looseProp(aim).id)),
  ],
};

export const toolgun: Tool = {
  use(stage, player, { buttons }, before) {
    const pressed = buttons & ~before;
    const { mode } = player.toolgun;
    if (pressed & Button.reload) player.toolgun.pick = null;
    const action = pressed & Button.fire ? ACTIONS[mode][0] : pressed & Button.altfire ? ACTIONS[mode][1] : undefined;
    const aim = action && aimOf(stage, player);
    if (!action || !aim || !stage.isAuthority) return;

    let worked = true;
    try {
      if (aim.prop && action !== paste && !stage.keeper.mayHandle(player, aim.prop))
        throw new InputError('That belongs to another player.');
      action(stage, player, aim);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      stage.events.push({ type: 'notice', player: player.id, text: error.message });
      worked = false;
    }
    stage.events.push({ type: 'tool', player: player.id, mode, position: aim.hit.position, worked });
  },
  putAway(_stage, player) {
    player.toolgun.pick = null;
  },
};
