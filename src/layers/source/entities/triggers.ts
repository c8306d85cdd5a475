import type { BrushSet } from '../../../collision/solid-data.ts';
import { clamp } from '../../../core/math.ts';
import { SOURCE_UNIT } from '../../../core/units.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import { hasSpawnFlag, nameOf, numberOf, tripleOf } from '../formats/entities.ts';
import { boxOf, directionOf, type Point, rotationOf, scaled, secondsOf, turned } from './keys.ts';
import type { Subject } from './subject.ts';
import { connect } from './wiring.ts';

type TriggerFile = Extract<EntityFile, { type: 'trigger' }>;

const TriggerFlag = { Players: 1, Props: 8, OnlyInVehicles: 32, Everything: 64, PushOnce: 128 } as const;
/** On a teleport, the bit that elsewhere asks for a vehicle. */
const KEEPS_ANGLES = 32;
/** The games deal a trigger's damage in doses this many seconds apart. */
const HURT_PULSE = 0.5;

function shapeOf(set: BrushSet): Pick<TriggerFile, 'min' | 'max' | 'brushes'> {
  const { firstPlane, planes } = set;
  const brushes = [...set.contents.keys()].map((index) => {
    const cuts: [number, number, number, number][] = [];
    for (let at = firstPlane[index] * 4; at < firstPlane[index + 1] * 4 && cuts.length < 1000; at += 4) {
      const isAxial = Number(planes[at] === 0) + Number(planes[at + 1] === 0) + Number(planes[at + 2] === 0) === 2;
      if (!isAxial) cuts.push([planes[at], planes[at + 1], planes[at + 2], planes[at + 3]]);
    }
    return { ...boxOf(set, index, index + 1), cuts };
  });
  const isBox = brushes.length === 1 && brushes[0].cuts.length === 0;
  return { ...boxOf(set), brushes: isBox ? undefined : brushes };
}

function pushOf({ entity }: Subject, key: string, speedKey: string): Point {
  const direction = turned(directionOf(entity, key), rotationOf(tripleOf(entity, 'angles')));
  return scaled(direction, numberOf(entity, speedKey, 100) * SOURCE_UNIT);
}

/** Momentum Mod's triggers, which its surf and bunny-hop maps are built with. */
function momentumEffect(subject: Subject, { min, max }: { min: Point; max: Point }): Partial<TriggerFile> {
  const { entity, tag, helpers } = subject;
  const kind = entity.classname.slice('trigger_momentum_'.length);
  const isSet = (key: string) => numberOf(entity, key) !== 0;
  if (kind === 'push')
    return { launch: pushOf(subject, 'pushdir', 'force'), keeps: isSet('increase') ? 'all' : 'nothing' };
  if (kind === 'setspeed') {
    const [keepsLevel, keepsUpright] = [isSet('keephorizontalspeed'), isSet('keepverticalspeed')];
    const speed = (key: string, isKept: boolean) => (isKept ? 0 : numberOf(entity, key) * SOURCE_UNIT);
    const [x, , z] = scaled(directionOf(entity, 'direction'), speed('horizontalspeedamount', keepsLevel));
    const keeps = keepsLevel ? (keepsUpright ? 'all' : 'level') : keepsUpright ? 'upright' : 'nothing';
    return { launch: [x, speed('verticalspeedamount', keepsUpright), z], keeps };
  }
  if (kind === 'progress' || kind === 'timer_start' || kind === 'timer_stage') {
    helpers.push({ type: 'marker', name: `${tag} floor`, at: [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2] });
    return { checkpoint: `${tag} floor` };
  }
  if (!/^teleport|hop$/.test(kind) || kind === 'resetonehop') return {};
  const to = nameOf(entity, 'target') ?? '!checkpoint';
  const after = kind.endsWith('hop') ? secondsOf(entity, 'hold') : 0;
  return { teleport: { to, after, keepVelocity: !isSet('stop'), keepView: !isSet('resetang') } };
}

function effectOf(subject: Subject): Partial<TriggerFile> {
  const { entity, tag, on } = subject;
  const spend = () => connect(on, 'enter', { to: '!self', input: 'remove', delay: 0.1 });
  switch (entity.classname) {
    case 'trigger_teleport': {
      const to = nameOf(entity, 'target') ?? `${tag} (no target)`;
      const keepView = hasSpawnFlag(entity, KEEPS_ANGLES);
      return { teleport: { to, landmark: nameOf(entity, 'landmark'), keepVelocity: true, keepView } };
    }
    case 'trigger_push':
      if (!hasSpawnFlag(entity, TriggerFlag.PushOnce)) return { push: pushOf(subject, 'pushdir', 'speed') };
      spend();
      return { launch: pushOf(subject, 'pushdir', 'speed'), keeps: 'all', once: true };
    case 'trigger_hurt':
      return { hurt: numberOf(entity, 'damage'), pulse: HURT_PULSE, wait: HURT_PULSE };
    case 'trigger_gravity':
      return { gravity: clamp(numberOf(entity, 'gravity') || 1, -100, 100) };
    default: {
      const isSpent = entity.classname === 'trigger_multiple' && numberOf(entity, 'wait') < 0;
      if (entity.classname !== 'trigger_once' && !isSpent) return { wait: secondsOf(entity, 'wait') || 0.2 };
      spend();
      return { once: true };
    }
  }
}

export function translateTrigger(subject: Subject): EntityFile | undefined {
  const { entity, brushes } = subject;
  if (!brushes) return undefined;
  const has = (flag: number) => hasSpawnFlag(entity, flag);
  const isMomentum = entity.classname.startsWith('trigger_momentum_');
  const needsVehicle = has(TriggerFlag.OnlyInVehicles) && entity.classname !== 'trigger_teleport';
  const players = isMomentum || (has(TriggerFlag.Players | TriggerFlag.Everything) && !needsVehicle);
  const props = !isMomentum && has(TriggerFlag.Props | TriggerFlag.Everything);
  const shape = shapeOf(brushes);
  return {
    type: 'trigger',
    ...shape,
    senses: players ? (props ? 'all' : 'players') : props ? 'props' : 'nothing',
    filter: nameOf(entity, 'filtername'),
    enabled: numberOf(entity, 'startdisabled') === 0,
    ...(isMomentum ? momentumEffect(subject, shape) : effectOf(subject)),
  };
}
