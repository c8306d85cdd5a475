import { clamp } from '../../../core/math.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import type { PropFile } from '../../../world/prop-definition.ts';
import { brushModelOf, type Entity, hasSpawnFlag, nameOf, numberOf } from '../formats/entities.ts';
import { startsDisabled } from '../placements.ts';
import { axisOf } from './doors.ts';
import { directionOf, originOf, scaled, secondsOf, speedOf, sum } from './keys.ts';
import { type Look, placeLook, solidKeys } from './looks.ts';
import type { Subject } from './subject.ts';

const RotorFlag = { On: 1, Reverse: 2, Roll: 4, Pitch: 8, WindsUp: 16 } as const;
const TrainFlag = { NoPitch: 1, FixedOrientation: 16 } as const;
const PathFlag = { Disabled: 1, FiresOnce: 2, Teleport: 16, CornerTeleport: 2 } as const;
const BreakFlag = { OnlyByInput: 1, Touch: 2, Pressure: 4 } as const;
const MotionDisabled = { Prop: 8, Ragdoll: 16384, Brush: 32768 } as const;
const UNBREAKABLE_GLASS = 7;

const healthOf = (entity: Entity) => (numberOf(entity, 'health') > 0 ? numberOf(entity, 'health') : undefined);

export function translateRotor({ entity }: Subject, look: Look): EntityFile {
  const friction = clamp(numberOf(entity, 'fanfriction') || 100, 1, 100);
  return {
    type: 'rotor',
    ...solidKeys(entity, look),
    axis: axisOf(entity, RotorFlag.Roll, RotorFlag.Pitch),
    pivot: originOf(entity),
    speed: (Math.abs(numberOf(entity, 'maxspeed')) || 100) * (hasSpawnFlag(entity, RotorFlag.Reverse) ? -1 : 1),
    windup: hasSpawnFlag(entity, RotorFlag.WindsUp) ? 50 / friction : 0,
    running: hasSpawnFlag(entity, RotorFlag.On),
    crush: numberOf(entity, 'dmg'),
    quiet: true,
  };
}

export function translateTrain({ entity, tag }: Subject, look: Look): EntityFile {
  const solid = { ...solidKeys(entity, look), track: nameOf(entity, 'target') ?? tag, crush: numberOf(entity, 'dmg') };
  // The older class follows its corners with its centre, and sets off by itself only if nothing could start it.
  if (entity.classname === 'func_train')
    return { type: 'train', ...solid, speed: speedOf(entity, 'speed', 100), throttle: Number(!nameOf(entity)) };
  const speed = speedOf(entity, 'startspeed', Math.abs(numberOf(entity, 'speed')) || 100);
  const isFixed = hasSpawnFlag(entity, TrainFlag.FixedOrientation) || numberOf(entity, 'orientationtype', 1) === 0;
  return {
    type: 'train',
    ...solid,
    pivot: sum(originOf(entity), [0, -numberOf(entity, 'height') * SOURCE_UNIT, 0]),
    speed,
    throttle: clamp((numberOf(entity, 'speed') * SOURCE_UNIT) / speed, -1, 1),
    steers: isFixed ? 'never' : hasSpawnFlag(entity, TrainFlag.NoPitch) ? 'level' : 'fully',
    lookAhead: speedOf(entity, 'wheels', 100),
    quiet: !look.visible,
  };
}

export function translateWaypoint({ entity, on }: Subject): EntityFile {
  const isTrack = entity.classname === 'path_track';
  if (isTrack && hasSpawnFlag(entity, PathFlag.FiresOnce))
    for (const connection of on.passed ?? []) connection.times = 1;
  return {
    type: 'waypoint',
    at: originOf(entity),
    next: nameOf(entity, 'target'),
    branch: nameOf(entity, 'altpath'),
    speed: numberOf(entity, 'speed') > 0 ? speedOf(entity, 'speed', 0) : undefined,
    wait: secondsOf(entity, 'wait'),
    jump: hasSpawnFlag(entity, isTrack ? PathFlag.Teleport : PathFlag.CornerTeleport),
    enabled: !(isTrack && hasSpawnFlag(entity, PathFlag.Disabled)),
  };
}

export function translateBrush({ entity }: Subject, look: Look): EntityFile {
  return { type: 'fixture', ...solidKeys(entity, look), enabled: !startsDisabled(entity) };
}

export function translateConveyor({ entity }: Subject, look: Look): EntityFile {
  const velocity = scaled(directionOf(entity, 'movedir'), (numberOf(entity, 'speed') || 100) * SOURCE_UNIT);
  return { type: 'fixture', ...solidKeys(entity, look), conveys: hasSpawnFlag(entity, 1) ? undefined : velocity };
}

export function translateBreakable({ entity }: Subject, look: Look): EntityFile {
  const has = (flag: number) => entity.classname === 'func_breakable' && hasSpawnFlag(entity, flag);
  const isTough = has(BreakFlag.OnlyByInput) || numberOf(entity, 'material') === UNBREAKABLE_GLASS;
  return {
    type: 'fixture',
    ...solidKeys(entity, look),
    health: isTough ? undefined : healthOf(entity),
    usable: true,
    bearsTouch: has(BreakFlag.Touch) ? 0 : undefined,
    bearsWeight: has(BreakFlag.Pressure) ? secondsOf(entity, 'pressuredelay') : undefined,
  };
}

export function translateOrnament({ entity }: Subject, look: Look): EntityFile {
  return {
    type: 'fixture',
    ...solidKeys(entity, look),
    visible: look.visible && !startsDisabled(entity),
    animation: nameOf(entity, 'defaultanim'),
    health: healthOf(entity),
  };
}

export function translateProp(entity: Entity, look: Look, isAssembly: boolean): PropFile {
  const { size, ...placed } = placeLook(entity, look);
  const isRagdoll = entity.classname === 'prop_ragdoll';
  const flag = brushModelOf(entity) ? MotionDisabled.Brush : isRagdoll ? MotionDisabled.Ragdoll : MotionDisabled.Prop;
  return {
    ...placed,
    size: isAssembly ? undefined : size,
    frozen: hasSpawnFlag(entity, flag),
    health: healthOf(entity),
  };
}
