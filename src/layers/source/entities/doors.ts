import { Contents } from '../../../collision/contents.ts';
import { clamp } from '../../../core/math.ts';
import { invertQuat, quat } from '../../../core/quat.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import { toTriple } from '../../../core/vec3.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import { type Entity, hasSpawnFlag, nameOf, numberOf, tripleOf } from '../formats/entities.ts';
import {
  directionOf,
  originOf,
  PITCH_AXIS,
  type Point,
  ROLL_AXIS,
  rotationOf,
  scaled,
  secondsOf,
  speedOf,
  sum,
  turned,
} from './keys.ts';
import { type Look, solidKeys } from './looks.ts';
import { addSound } from './sounds.ts';
import type { Subject } from './subject.ts';
import { connect } from './wiring.ts';

const DoorFlag = {
  StartsOpen: 1,
  Reverse: 2,
  OneWay: 16,
  Toggle: 32,
  Roll: 64,
  Pitch: 128,
  Use: 256,
  Touch: 1024,
  Locked: 2048,
  Silent: 4096,
  UseCloses: 8192,
  IgnoresUse: 32768,
} as const;
const ButtonFlag = { Still: 1, Toggle: 32, Touch: 256, Damage: 512, Use: 1024, Locked: 2048 } as const;
const OpenDirection = { Both: 0, Forward: 1, Backward: 2 } as const;

const toTime = (seconds: number) => clamp(seconds, 0.001, 1e6);

/** The axis that one of an entity's three angles turns about: yaw, unless one of the flags is set. */
export function axisOf(entity: Entity, rollFlag: number, pitchFlag: number): Point {
  const angles = tripleOf(entity, 'angles');
  if (hasSpawnFlag(entity, rollFlag)) return turned(toTriple(ROLL_AXIS), rotationOf(angles));
  return hasSpawnFlag(entity, pitchFlag) ? turned(toTriple(PITCH_AXIS), rotationOf([0, angles[1], 0])) : [0, 1, 0];
}

/** Along `movedir`, by its own size less its `lip` unless `given` metres. */
function slide(entity: Entity, { size }: Look, at: Point, usualSpeed: number, usualLip = 0, given = 0) {
  const direction = directionOf(entity, 'movedir');
  const own = turned(direction, invertQuat(quat(), rotationOf(tripleOf(entity, 'angles'))));
  const breadth = own.reduce((total, part, axis) => total + Math.abs(part) * size[axis], 0);
  const distance = given > 0 ? given : breadth - (numberOf(entity, 'lip') || usualLip) * SOURCE_UNIT;
  const shift = scaled(direction, distance);
  return {
    shift,
    keys: { path: [sum(at, shift)], time: toTime(Math.abs(distance) / speedOf(entity, 'speed', usualSpeed)) },
  };
}

function swing(entity: Entity, axis: Point, sign: number) {
  const turn = (numberOf(entity, 'distance') || 90) * sign;
  const time = toTime(Math.abs(turn / (numberOf(entity, 'speed') || 100)));
  return { turn, axis, pivot: originOf(entity), time };
}

const swingBrush = (entity: Entity) =>
  swing(entity, axisOf(entity, DoorFlag.Roll, DoorFlag.Pitch), hasSpawnFlag(entity, DoorFlag.Reverse) ? -1 : 1);

/** What players pass through can still be aimed at, if it is to be used. */
const aimable = (look: Look, usable: boolean): Look =>
  usable ? { ...look, blocks: look.blocks | Contents.BlocksRays } : look;

function translateMoveLinear(subject: Subject, look: Look): EntityFile {
  const { entity } = subject;
  const solid = solidKeys(entity, look);
  const { shift, keys } = slide(entity, look, solid.at, 100, 0, numberOf(entity, 'movedistance') * SOURCE_UNIT);
  const ajar = clamp(numberOf(entity, 'startposition'), 0, 1);
  const shut = sum(solid.at, scaled(shift, -ajar));
  addSound(subject, 'startsound', ['opening', 'closing'], ['opened', 'closed']);
  addSound(subject, 'stopsound', ['opened', 'closed']);
  // It is drawn in the map where it starts, and what it carries is placed around that.
  const way = ajar === 1 ? { path: [shut], reversed: true } : { at: shut, path: [sum(shut, shift)] };
  const crush = numberOf(entity, 'blockdamage');
  return { type: 'door', ...solid, ...keys, ...way, ajar, usable: false, yields: false, quiet: true, crush };
}

function translatePropDoor({ entity, on }: Subject, look: Look): EntityFile {
  const direction = numberOf(entity, 'opendir');
  const start = numberOf(entity, 'spawnpos');
  // The leaves of a double door share a name, or one names the other.
  for (const to of new Set([nameOf(entity), nameOf(entity, 'slavename')])) {
    if (to) connect(on, 'opening', { to, only: 'door', input: 'open', delay: 0 });
    if (to) connect(on, 'closing', { to, only: 'door', input: 'close', delay: 0 });
  }
  return {
    type: 'door',
    ...solidKeys(entity, look),
    ...swing(entity, [0, 1, 0], direction === OpenDirection.Backward || start === 2 ? 1 : -1),
    twoWay: direction === OpenDirection.Both,
    ajar: start === 3 ? 0.25 : Number(start > 0 || hasSpawnFlag(entity, DoorFlag.StartsOpen)),
    wait: numberOf(entity, 'returndelay', -1) < 0 ? undefined : secondsOf(entity, 'returndelay'),
    usable: !hasSpawnFlag(entity, DoorFlag.IgnoresUse),
    toggles: hasSpawnFlag(entity, DoorFlag.UseCloses),
    locked: hasSpawnFlag(entity, DoorFlag.Locked),
    quiet: hasSpawnFlag(entity, DoorFlag.Silent),
    yields: false,
  };
}

export function translateDoor(subject: Subject, look: Look): EntityFile {
  const { entity, on } = subject;
  if (entity.classname === 'func_movelinear') return translateMoveLinear(subject, look);
  if (entity.classname === 'prop_door_rotating') return translatePropDoor(subject, look);
  const has = (flag: number) => hasSpawnFlag(entity, flag);
  const usable = has(DoorFlag.Use);
  const solid = solidKeys(entity, aimable(look, usable));
  const turns = entity.classname === 'func_door_rotating';
  const reversed = has(DoorFlag.StartsOpen);
  const returns = numberOf(entity, 'wait') >= 0;
  // With the old flag for starting open, the games swap its two ends, and what it reports on reaching each.
  if (reversed) [on.opened, on.closed] = [on.closed ?? [], on.opened ?? []];
  if (!has(DoorFlag.Silent)) {
    addSound(subject, 'noise1', ['opening', 'closing'], ['opened', 'closed']);
    addSound(subject, 'noise2', ['opened', 'closed']);
  }
  addSound(subject, 'locked_sound', ['refused']);
  const chained = nameOf(entity, 'chainstodoor');
  if (chained) connect(on, 'opening', { to: chained, only: 'door', input: 'open', delay: 0 });
  return {
    type: 'door',
    ...solid,
    ...(turns ? swingBrush(entity) : slide(entity, look, solid.at, 100).keys),
    twoWay: turns && !reversed && !has(DoorFlag.OneWay | DoorFlag.Roll | DoorFlag.Pitch),
    reversed,
    ajar: Number(!reversed && numberOf(entity, 'spawnpos') === 1),
    wait: returns && !has(DoorFlag.Toggle) ? secondsOf(entity, 'wait') : undefined,
    usable,
    toggles: has(DoorFlag.Toggle),
    touchable: has(DoorFlag.Touch),
    locked: has(DoorFlag.Locked),
    yields: returns && numberOf(entity, 'forceclosed') === 0,
    crush: numberOf(entity, 'dmg'),
    quiet: true,
  };
}

export function translateButton({ entity }: Subject, look: Look): EntityFile {
  const has = (flag: number) => hasSpawnFlag(entity, flag);
  const turns = entity.classname !== 'func_button';
  // There is nothing to shoot one with, so a button that waits for damage takes `use`.
  const usable = has(ButtonFlag.Use | ButtonFlag.Damage);
  const solid = solidKeys(entity, aimable(look, usable));
  return {
    type: 'button',
    ...solid,
    ...(turns ? swingBrush(entity) : has(ButtonFlag.Still) ? {} : slide(entity, look, solid.at, 40, 4).keys),
    wait: secondsOf(entity, 'wait') || 1,
    stays: numberOf(entity, 'wait') < 0,
    toggles: has(ButtonFlag.Toggle) || entity.classname === 'momentary_rot_button',
    usable,
    touchable: has(ButtonFlag.Touch),
    locked: has(ButtonFlag.Locked),
  };
}
