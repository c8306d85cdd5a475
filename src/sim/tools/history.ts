import { LIMITS } from '../../core/limits.ts';
import { restoreCells } from '../blocks/edit-cells.ts';
import { mate } from '../constraints/mate.ts';
import { applyGooEdit } from '../goo/undo.ts';
import { emptyBlueprint } from '../props/blueprint.ts';
import type { Stage } from '../stage.ts';
import type { Blueprint, Edit, PlayerState } from '../state.ts';

/** Numbers that a player's history may keep of cells. Past this its oldest steps go, so that a save stays within its limit. */
const MOST_RUN_NUMBERS = 10_000_000;

export function idsIn({ props, constraints, thrusters }: Blueprint): string[] {
  return [...props, ...constraints, ...thrusters].map(({ id }) => id);
}

/** Notes how to take back what the player has just done. */
export function recordEdit(player: PlayerState, edit: Partial<Edit> & { label: string }): void {
  player.undo.push({ remove: [], restore: emptyBlueprint(), paint: [], blocks: null, goo: null, ...edit });
  if (player.undo.length > LIMITS.undoSteps) player.undo.shift();
  let kept = player.undo.reduce((sum, { blocks }) => sum + (blocks?.runs.length ?? 0), 0);
  while (kept > MOST_RUN_NUMBERS && player.undo.length > 1) kept -= player.undo.shift()!.blocks?.runs.length ?? 0;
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
function applyEdit(stage: Stage, player: PlayerState, edit: Edit): Edit {
  const remove = idsIn(restore(stage, edit.restore));
  const paint = edit.paint.flatMap(({ prop: id, color }) => {
    const prop = stage.props.find(id);
    if (!prop) return [];
    const old = { prop: id, color: prop.color };
    prop.color = color;
    return [old];
  });
  const taken = stage.remove(edit.remove);
  // Sand may have fallen from its cell since. That is still the step to take back, and not the one before it.
  const blocks = edit.blocks && (restoreCells(stage, player, edit.blocks) ?? { ...edit.blocks, runs: [] });
  return { label: edit.label, remove, restore: taken, paint, blocks, goo: edit.goo && applyGooEdit(stage, edit.goo) };
}

/** Undoes or redoes the newest edit that still has anything to act on, and gives its label. */
export function stepHistory(stage: Stage, player: PlayerState, from: Edit[], to: Edit[]): string | undefined {
  while (from.length > 0) {
    const reverse = applyEdit(stage, player, from[from.length - 1]);
    from.pop();
    const things = reverse.remove.length + idsIn(reverse.restore).length + reverse.paint.length;
    if (!reverse.blocks && !reverse.goo && things === 0) continue;
    to.push(reverse);
    return reverse.label;
  }
  return undefined;
}
