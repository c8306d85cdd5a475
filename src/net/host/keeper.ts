import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Keeper } from '../../sim/keeper.ts';
import type { Blueprint, PlayerState, PropState, SimulationState } from '../../sim/state.ts';
import type { RoomRules } from '../protocol.ts';

/** Ownership and limits. Until its rules are set, it allows what a game for one does. */
export class RoomKeeper implements Keeper {
  readonly rules: RoomRules = { cheats: true, ownership: false, propLimit: LIMITS.attachments };
  readonly admins = new Set<number>();
  readonly #state: Readonly<SimulationState>;

  constructor(state: Readonly<SimulationState>) {
    this.#state = state;
  }

  mayHandle({ id }: PlayerState, { owner }: PropState): boolean {
    return !this.rules.ownership || owner === 0 || owner === id || this.admins.has(id);
  }

  checkRoom({ id }: PlayerState, { props = [], constraints = [], thrusters = [] }: Partial<Blueprint>): void {
    const { propLimit } = this.rules;
    if (this.admins.has(id) || propLimit >= LIMITS.attachments) return;
    const state = this.#state;
    const own = new Set(state.props.flatMap((prop) => (prop.owner === id ? prop.id : [])));
    if (props.length > 0 && own.size + props.length > propLimit)
      throw new InputError(`Each player may have ${propLimit} props here. Undo or remove some.`);
    const more = constraints.length + thrusters.length;
    const attached = [...state.constraints, ...state.thrusters].filter(({ owner }) => owner === id);
    if (more > 0 && attached.length + more > propLimit)
      throw new InputError(`Each player may have ${propLimit} constraints and thrusters here. Undo or remove some.`);
  }
}
