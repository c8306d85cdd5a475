import { clamp, DEGREE } from '../../../core/math.ts';
import { fromSourceYaw } from '../../../core/units.ts';
import { CHOICE_OUTPUTS, type EntityFile } from '../../../world/entity-definition.ts';
import { type Entity, hasSpawnFlag, nameOf, numberOf, tripleOf } from '../formats/entities.ts';
import { originOf, secondsOf } from './keys.ts';
import { templateMembers } from './live-brushes.ts';
import type { Subject } from './subject.ts';
import { connect } from './wiring.ts';

const RelayFlag = { Once: 1, FastRetrigger: 2 } as const;
const FIRST_SWITCHABLE_STYLE = 32;

const isEnabled = (entity: Entity) => numberOf(entity, 'startdisabled') === 0;

export function translateMarker({ entity }: Pick<Subject, 'entity'>): EntityFile {
  const [pitch, yaw] = tripleOf(entity, 'angles');
  return { type: 'marker', at: originOf(entity), yaw: fromSourceYaw(yaw) / DEGREE, pitch: 0 - pitch };
}

export function translateFilter({ entity }: Subject): EntityFile {
  // Editors have long saved the words of the choice, and not its number.
  const negate = numberOf(entity, 'negated') !== 0;
  if (entity.classname === 'filter_activator_name')
    return { type: 'filter', negate, named: nameOf(entity, 'filtername') ?? ' ' };
  if (entity.classname === 'filter_activator_class') {
    const kind = nameOf(entity, 'filterclass') ?? ' ';
    return { type: 'filter', negate, kind: /^(prop_physics|func_physbox)/.test(kind) ? 'prop' : kind };
  }
  const others = Array.from({ length: 10 }, (_, n) => nameOf(entity, `filter${String(n + 1).padStart(2, '0')}`) ?? []);
  return { type: 'filter', negate, [numberOf(entity, 'filtertype') === 0 ? 'all' : 'any']: others.flat() };
}

export function translateRelay({ entity, tag, on, helpers }: Subject): EntityFile {
  if (entity.classname === 'point_teleport') {
    const value = `${tag} place`;
    helpers.push({ ...translateMarker({ entity }), name: value });
    connect(on, 'fired', { to: nameOf(entity, 'target') ?? '!activator', input: 'teleport', value, delay: 0 });
  }
  // What it makes must be there before its own outputs arrive.
  const resets = templateMembers(entity).map((to) => ({ to, input: 'reset', delay: 0 }));
  if (resets.length > 0) on.fired = connect({}, 'fired', ...resets, ...(on.fired ?? [])).fired;
  if (entity.classname !== 'logic_relay') return { type: 'relay' };

  const longest = Math.max(0, ...(on.fired ?? []).map(({ delay }) => delay));
  const isOnce = hasSpawnFlag(entity, RelayFlag.Once);
  if (isOnce) connect(on, 'fired', { to: '!self', input: 'remove', delay: 0 });
  const wait = hasSpawnFlag(entity, RelayFlag.FastRetrigger) ? 0 : longest;
  return { type: 'relay', enabled: isEnabled(entity), wait: isOnce ? 1 : wait };
}

export function translateTimer({ entity }: Subject): EntityFile {
  const isRandom = numberOf(entity, 'userandomtime') !== 0;
  const interval = secondsOf(entity, isRandom ? 'lowerrandombound' : 'refiretime');
  return {
    type: 'timer',
    enabled: isEnabled(entity) && (isRandom || interval > 0),
    interval: Math.max(0.01, interval),
    longest: isRandom ? secondsOf(entity, 'upperrandombound') : undefined,
  };
}

export function translateCounter({ entity }: Subject): EntityFile {
  const [floor, goal] = [numberOf(entity, 'min'), numberOf(entity, 'max')].sort((a, b) => a - b);
  const start = numberOf(entity, 'startvalue');
  const range = floor !== 0 || goal !== 0 ? { floor, goal, start: clamp(start, floor, goal) } : { start };
  return { type: 'counter', enabled: isEnabled(entity), clamps: true, ...range };
}

export function translateChoice({ entity }: Subject): EntityFile {
  const cases = CHOICE_OUTPUTS.map(
    (_, n) => entity.values.get(`case${String(n + 1).padStart(2, '0')}`)?.trim() || null,
  );
  return { type: 'choice', cases };
}

export function translateComparison({ entity }: Subject): EntityFile {
  return { type: 'comparison', value: numberOf(entity, 'initialvalue'), limit: numberOf(entity, 'comparevalue') };
}

export function translateMessage({ entity }: Subject): EntityFile {
  const text = (entity.values.get('message') ?? '').replace(/\\n/g, '\n').slice(0, 1000);
  // One that starts with `#` is a key into the game's own translations.
  return { type: 'message', text: /^#\w+$/.test(text) ? '' : text, everyone: hasSpawnFlag(entity, 1) };
}

export function translateLight({ entity }: Subject): EntityFile | undefined {
  const style = Math.floor(numberOf(entity, 'style'));
  if (style < FIRST_SWITCHABLE_STYLE || style > 255) return undefined;
  const pattern = nameOf(entity, 'pattern')?.replace(/[^a-z]/g, '');
  return { type: 'light', style, pattern, enabled: !hasSpawnFlag(entity, 1) };
}
