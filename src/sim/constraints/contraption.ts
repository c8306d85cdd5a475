import type { Stage } from '../stage.ts';
import type { ConstraintState } from '../state.ts';

/** Which constraints each prop has, so that a contraption is found without a search through all of them. */
export class Links {
  readonly #byProp = new Map<string, ConstraintState[]>();

  add(constraint: ConstraintState): void {
    for (const id of [constraint.a, constraint.b]) if (id !== '') this.#byProp.set(id, [...this.of(id), constraint]);
  }

  remove(constraint: ConstraintState): void {
    for (const id of [constraint.a, constraint.b]) {
      const rest = this.of(id).filter((other) => other !== constraint);
      if (rest.length > 0) this.#byProp.set(id, rest);
      else this.#byProp.delete(id);
    }
  }

  of(prop: string): readonly ConstraintState[] {
    return this.#byProp.get(prop) ?? [];
  }
}

/** The ids of a prop and of all that is joined to it, however indirectly. The world and movers end the search. */
export function contraptionOf({ links, props }: Stage, prop: string): Set<string> {
  const found = new Set([prop]);
  for (const id of found) {
    for (const { a, b } of links.of(id)) {
      const other = a === id ? b : a;
      if (props.find(other)?.role === 'prop') found.add(other);
    }
  }
  return found;
}
