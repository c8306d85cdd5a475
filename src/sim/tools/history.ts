import { LIMITS } from '../../core/limits.ts';
import { mate } from '../constraints/mate.ts';
import { emptyBlueprint } from '../props/blueprint.ts';
import type { Stage } from '../stage.ts';
import type { Blueprint, Edit, PlayerState } from '../state.ts';

export function idsIn({ props, constraints, thrusters }: Blueprint): string[] {
  return [...props, ...constraints, ...thrusters].map(({ id }) => id);
}

/** Notes how to take back what the player has just done. */
export function recordEdit(player: PlayerState, edit: Partial<Edit> & { label: string }): void {
  player.undo.push({ remove: [], restore: emptyBlueprint(), paint: [], ...edit });
  if (player.undo.length > LIMITS.undoSteps) player.undo.shift();
  player.redo = [];
}

/** Puts things back, but for whatever hung on a prop that has gone since. */
function restore(stage: Stage, blueprint: Blueprint): Blueprint {
  const props = blueprint.props.filter(({ id }) => !stage.props.find(id));
  const coming = new Set(props.map(({ id }) => id));
  const exists = (id: string) => id === '' || coming.has(id) || stage.props.find(id) !== undefined;
  const restored = {
    props,
    constraints: blueprint.constraints.filter(({ a, b }) => exists(a) && exists(b)),
    thrusters: blueprint.thrusters.filter(({ prop }) => exists(prop)),
  };
  stage.add({ props, thrusters: restored.thrusters });
  for (const constraint of restored.constraints) {
    if (!coming.has(constraint.a) || !coming.has(constraint.b)) mate(stage, constraint);
    stage.add({ constraints: [constraint] });
  }
  return restored;
}

/** Carries an edit out, and gives the one that reverses it. */
function applyEdit(stage: Stage, edit: Edit): Edit {
  const remove = idsIn(restore(stage, edit.restore));
  const paint = edit.paint.flatMap(({ prop: id, color }) => {
    const prop = stage.props.find(id);
    if (!prop) return [];
    const old = { prop: id, color: prop.color };
    prop.color = color;
    return [old];
  });
  return { label: edit.label, remove, restore: stage.remove(edit.remove), paint };
}

/** Undoes or redoes the newest edit that still has anything to act on, and gives its label. */
export function stepHistory(stage: Stage, from: Edit[], to: Edit[]): string | undefined {
  while (from.length > 0) {
    const reverse = applyEdit(stage, from[from.length - 1]);
    from.pop();
    if (reverse.remove.length + idsIn(reverse.restore).length + reverse.paint.length === 0) continue;
    to.push(reverse);
    return reverse.label;
  }
  return undefined;
}
