import { LIMITS } from '../../core/limits.ts';
import type { Connection, Value, Wire } from '../../world/entity-wiring.ts';
import type { Stage } from '../stage.ts';
import type { Activator, Signal } from '../state.ts';
import type { Entity } from './entity.ts';

/** Connections that one entity or player can gain in play. The oldest make way. */
export const MOST_WIRES = 256;

/** Queues an input. Those due in the same tick arrive in the order sent. */
export function sendSignal(stage: Stage, signal: Omit<Signal, 'due'>, delay: number): void {
  const { signals, tick } = stage.state;
  if (signals.length >= LIMITS.signals) {
    stage.warnRarely(
      'queue',
      `"${signal.input}" was not sent to "${signal.to}": ${LIMITS.signals} inputs are already waiting.`,
    );
    return;
  }
  const due = tick + stage.ticksIn(delay);
  signals.splice(signals.findLastIndex((waiting) => waiting.due <= due) + 1, 0, {
    ...signal,
    input: signal.input.toLowerCase(),
    due,
  });
}

type Cause = Pick<Signal, 'caller' | 'activator' | 'value'>;

function follow(stage: Stage, { to, only = '', input, value, delay }: Connection, cause: Cause): void {
  sendSignal(stage, { ...cause, to, only, input, value: value ?? cause.value }, delay);
}

/** Follows the connections that were made in play, and drops those that are used up. */
export function fireWires(stage: Stage, owner: { wires: Wire[] }, output: string, cause: Cause): void {
  if (owner.wires.length === 0) return;
  owner.wires = owner.wires.filter((wire) => {
    if (wire.output !== output) return true;
    follow(stage, wire, cause);
    return wire.times === undefined || --wire.times > 0;
  });
}

export function addWire({ wires }: { wires: Wire[] }, value: Value | null): void {
  if (typeof value !== 'object' || value === null || !('output' in value)) return;
  if (wires.push({ ...value }) > MOST_WIRES) wires.shift();
}

function connectionsOf({ definition }: Entity, output: string): readonly Connection[] {
  return (definition.on as Record<string, Connection[] | undefined> | undefined)?.[output] ?? [];
}

export function isConnected(entity: Entity, output: string): boolean {
  return connectionsOf(entity, output).length > 0 || entity.state.wires.some((wire) => wire.output === output);
}

export function fireOutput(
  stage: Stage,
  entity: Entity,
  output: string,
  activator: Activator,
  value: Value | null = null,
): void {
  const { state } = entity;
  const cause = { caller: state.id, activator, value };
  stage.events.push({ type: 'output', entity: state.id, output, activator });
  connectionsOf(entity, output).forEach((connection, index) => {
    if (connection.times !== undefined) {
      const count = state.fired[`${output} ${index}`] ?? 0;
      if (count >= connection.times) return;
      state.fired[`${output} ${index}`] = count + 1;
    }
    follow(stage, connection, cause);
  });
  fireWires(stage, state, output, cause);
}

/** For an output that is frequent or minor: with nothing connected, it is not even an event. */
export const offerOutput: typeof fireOutput = (stage, entity, output, activator, value) => {
  if (isConnected(entity, output)) fireOutput(stage, entity, output, activator, value);
};
