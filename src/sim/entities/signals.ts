import { LIMITS } from '../../core/limits.ts';
import type { Connection } from '../../world/entity-definition.ts';
import type { Stage } from '../stage.ts';
import type { Signal } from '../state.ts';
import type { Entity } from './entity.ts';

/** Queues an input. Those due in the same tick arrive in the order sent. */
export function sendSignal(stage: Stage, signal: Omit<Signal, 'due'>, delay: number): void {
  const { signals, tick } = stage.state;
  if (signals.length >= LIMITS.signals) {
    stage.warn(`"${signal.input}" was not sent to "${signal.to}": ${LIMITS.signals} inputs are already waiting.`);
    return;
  }
  const due = tick + stage.ticksIn(delay);
  signals.splice(signals.findLastIndex((waiting) => waiting.due <= due) + 1, 0, {
    ...signal,
    input: signal.input.toLowerCase(),
    due,
  });
}

/** `activator` is the id of the player who caused it, or 0. */
export function fireOutput(stage: Stage, { definition, state }: Entity, output: string, activator: number): void {
  stage.events.push({ type: 'output', entity: definition.id, output, activator });
  const connections = (definition.on as Record<string, Connection[] | undefined> | undefined)?.[output] ?? [];
  connections.forEach(({ to, input, value = null, delay, times }, index) => {
    if (times !== undefined) {
      const count = state.fired[`${output} ${index}`] ?? 0;
      if (count >= times) return;
      state.fired[`${output} ${index}`] = count + 1;
    }
    sendSignal(stage, { to, input, value, activator }, delay);
  });
}
