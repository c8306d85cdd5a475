import { LIMITS } from '../../core/limits.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { ENTITY_INPUTS, inputsOf, matchesName, PLAYER_INPUTS, SPECIAL_TARGETS } from '../../world/entity-wiring.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, Signal } from '../state.ts';
import { behaviourOf, createEntityState } from './behaviours.ts';
import { type Entity, textIn } from './entity.ts';
import { changeLooks } from './entity-prop.ts';
import { removeEntity } from './lifetime.ts';
import { deliverToPlayer } from './player-inputs.ts';
import { addWire, fireOutput } from './signals.ts';

function reset(stage: Stage, entity: Entity): void {
  const { definition, state } = entity;
  const { name, ...fresh } = createEntityState(definition);
  if (stage.props.find(state.id)) stage.remove([state.id]);
  if (definition.type === 'body' && !stage.hasRoomFor(1)) return;
  Object.assign(state, fresh, { removed: false });
  stage.entities.rename(entity, name);
  behaviourOf(entity).start?.(stage, entity);
}

/** False if its type takes no such input. */
function deliverToEntity(stage: Stage, entity: Entity, signal: Signal): boolean {
  const { input, activator } = signal;
  const { state, definition } = entity;
  stage.entities.awake[entity.index] = 1;
  if (input === 'reset') reset(stage, entity);
  else if (state.removed) return true;
  else if (input === 'remove') removeEntity(stage, entity);
  else if (input === 'rename') stage.entities.rename(entity, textIn(signal));
  else if (input === 'connect') addWire(state, signal.value);
  else if (/^user[1-4]$/.test(input)) fireOutput(stage, entity, input, activator);
  else if (input === 'enable' || input === 'disable' || input === 'flip') {
    const was = state.enabled;
    state.enabled = input === 'flip' ? !was : input === 'enable';
    if (state.enabled !== was) behaviourOf(entity).switched?.(stage, entity);
  } else if (!(ENTITY_INPUTS[definition.type] as readonly string[]).includes(input)) return false;
  else if ((state.enabled || input.startsWith('set') || input === 'paint') && !changeLooks(stage, entity, signal))
    behaviourOf(entity).input?.(stage, entity, signal);
  return true;
}

function findTargets({ entities, state }: Stage, signal: Signal): [readonly Entity[], readonly PlayerState[]] {
  const { to, activator, caller } = signal;
  if (to === '!player') return [[], state.players];
  if (!SPECIAL_TARGETS.includes(to))
    return [entities.find(to), state.players.filter(({ name }) => matchesName(to, name))];
  const who = to === '!activator' ? activator : caller;
  const entity = typeof who === 'string' && entities.get(who);
  return [entity ? [entity] : [], state.players.filter(({ id }) => id === who)];
}

function deliver(stage: Stage, signal: Signal): void {
  const { to, only, input, activator, caller } = signal;
  const [entities, players] = findTargets(stage, signal);
  let taken = false;
  for (const entity of entities)
    if (only === '' || only === entity.definition.type) taken = deliverToEntity(stage, entity, signal) || taken;
  for (const player of players)
    if (only === '' || only === 'player') taken = deliverToPlayer(stage, player, signal) || taken;
  const isPlainProp = to === '!activator' && entities.length === 0 && stage.props.find(String(activator));
  if (isPlainProp && input === 'remove') stage.remove([String(activator)]);

  // A world's own connections were checked when it opened, and may outlive their targets. What rules send was not.
  if (taken || caller !== '') return;
  if (entities.length > 0 || SPECIAL_TARGETS.includes(to)) {
    const inputs = entities.length > 0 ? inputsOf(entities[0].definition.type) : PLAYER_INPUTS;
    if (!inputs.some((known) => known === input)) stage.warn(describeUnknown(`input of "${to}"`, input, inputs));
  } else {
    stage.warn(`"${input}" was sent to "${to}", but there is no such entity.`);
  }
}

export function deliverSignals(stage: Stage): void {
  const { state } = stage;
  for (let delivered = 0; state.signals.length > 0 && state.signals[0].due <= state.tick; delivered++) {
    if (delivered === LIMITS.signals) {
      stage.warnRarely(
        'loop',
        `Entities keep setting each other off with no delay, "${state.signals[0].to}" among them. Give one of their outputs a delay.`,
      );
      state.signals = state.signals.filter(({ due }) => due > state.tick);
      return;
    }
    deliver(stage, state.signals.shift()!);
  }
}
