import { InputError } from '../../core/errors.ts';
import { TWO_PI } from '../../core/math.ts';
import { multiplyQuat, quat, quatBetween, rotate, unrotate } from '../../core/quat.ts';
import { addScaled, distance, scale, vec3 } from '../../core/vec3.ts';
import { createConstraint, createMotor, HINGE_AXIS } from '../constraints/create-constraint.ts';
import { mate } from '../constraints/mate.ts';
import { toLocal, toWorld, WORLD_POSE } from '../props/pose.ts';
import type { Stage } from '../stage.ts';
import type { ConstraintState, Pick, PlayerState } from '../state.ts';
import type { Aim } from './aim.ts';
import { recordEdit } from './history.ts';

/** Left between a wheel and what it is hinged to, in metres, so that it does not rub on the neighbours. */
const HINGE_GAP = 0.02;

type Join = (stage: Stage, player: PlayerState, first: Pick, second: Pick) => ConstraintState;

function pickOf({ hit, prop }: Aim): Pick {
  const pose = prop ?? WORLD_POSE;
  return {
    prop: pose.id,
    point: toLocal(vec3(), hit.position, pose),
    normal: unrotate(vec3(), hit.normal, pose.rotation),
  };
}

const endOf = ({ props }: Stage, { prop }: Pick) => props.find(prop) ?? WORLD_POSE;

const weld: Join = (stage, _player, first, second) => {
  const a = endOf(stage, first);
  return createConstraint('weld', a, endOf(stage, second), a.position, HINGE_AXIS);
};

const rope: Join = (stage, { toolgun }, first, second) => {
  const [a, b] = [endOf(stage, first), endOf(stage, second)];
  const [from, to] = [toWorld(vec3(), first.point, a), toWorld(vec3(), second.point, b)];
  const length = Math.max(0.01, distance(from, to) + Number(toolgun.settings.slack));
  return { ...createConstraint('rope', a, b, from, HINGE_AXIS), anchorB: second.point, length };
};

/** A round prop is hinged through its middle, wherever it was picked: a wheel off centre is never what was meant. */
function hubOf(stage: Stage, { prop, point, normal }: Pick): Omit<Pick, 'prop'> {
  const [piece, ...others] = stage.props.shapeOf(prop).pieces;
  if (others.length > 0 || piece.type === 'box' || piece.type === 'hull') return { point, normal };
  if (piece.type === 'sphere') return { point: addScaled(vec3(), piece.center, normal, piece.radius), normal };
  const side = vec3(0, point.y < piece.center.y ? -1 : 1, 0);
  return { point: addScaled(vec3(), piece.center, side, piece.halfHeight), normal: side };
}

const hinge: Join = (stage, player, first, second) => {
  const [a, b] = [endOf(stage, first), endOf(stage, second)];
  const hub = hubOf(stage, first);
  const axis = rotate(vec3(), hub.normal, a.rotation);
  const constraint = createConstraint('hinge', a, b, toWorld(vec3(), hub.point, a), axis);
  if (stage.links.of(a.id).length === 0) {
    // A loose prop is turned the shortest way, and brought face to face with the second pick.
    const inward = scale(vec3(), second.normal, -1);
    const turned = multiplyQuat(quat(), quatBetween(quat(), axis, rotate(vec3(), inward, b.rotation)), a.rotation);
    const placed = createConstraint('hinge', { ...a, rotation: turned }, b, vec3(), rotate(vec3(), inward, b.rotation));
    Object.assign(constraint, { frameA: placed.frameA, frameB: placed.frameB });
    constraint.anchorB = addScaled(vec3(), second.point, second.normal, HINGE_GAP);
    mate(stage, constraint);
  }
  const { motor, speed, torque } = player.toolgun.settings;
  if (motor === 'on') {
    constraint.motor = {
      ...createMotor(constraint, b, { speed: Number(speed) * TWO_PI, torque: Number(torque) }),
      owner: player.id,
    };
  }
  return constraint;
};

/** A mode that takes two clicks. Of the two ends, at least one must be a loose prop. */
function twoClicks(join: Join) {
  return (stage: Stage, player: PlayerState, aim: Aim): void => {
    const { toolgun } = player;
    const pick = pickOf(aim);
    if (!toolgun.pick) {
      toolgun.pick = pick;
      return;
    }
    const isLoose = ({ prop }: Pick) => stage.props.find(prop)?.role === 'prop';
    const [first, second] = isLoose(toolgun.pick) ? [toolgun.pick, pick] : [pick, toolgun.pick];
    toolgun.pick = null;
    if (!isLoose(first)) throw new InputError('One of the two ends must be on a prop.');
    if (first.prop === second.prop) throw new InputError('The two ends must be on different things.');
    stage.keeper.checkRoom(player, { constraints: [weld(stage, player, first, second)] });
    const constraint = join(stage, player, first, second);
    constraint.owner = player.id;
    constraint.id = stage.newId(constraint.type);
    stage.add({ constraints: [constraint] });
    recordEdit(player, { label: constraint.type, remove: [constraint.id] });
  };
}

export const JOIN_ACTIONS = { weld: twoClicks(weld), rope: twoClicks(rope), hinge: twoClicks(hinge) };
