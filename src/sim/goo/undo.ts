import type { Stage } from '../stage.ts';
import { removeOrigin, restoreBlobs } from './blobs.ts';
import { BLOB_LISTS, emptyBlobs, type GooEdit } from './goo-state.ts';
import { unbury } from './unbury.ts';

export function gooEdit(edit: Partial<GooEdit>): GooEdit {
  return { remove: 0, restore: emptyBlobs(), layers: [], ...edit };
}

/** Carries an edit out and gives the one that reverses it, or null if there was nothing left to act on. */
export function applyGooEdit(stage: Stage, edit: GooEdit): GooEdit | null {
  const restore = edit.remove === 0 ? emptyBlobs() : removeOrigin(stage, edit.remove);
  restoreBlobs(stage, edit.restore);
  const remove = BLOB_LISTS.map((key) => edit.restore[key][0]).find(Boolean)?.origin ?? 0;
  const layers = edit.layers.toReversed().flatMap(({ layer: id, edit }) => {
    const reverse = stage.world.layers.find((placed) => placed.id === id)?.layer.applyEdit?.(edit);
    return reverse ? [{ layer: id, edit: reverse }] : [];
  });
  if (layers.length > 0) unbury(stage);
  const isEmpty = remove === 0 && layers.length === 0 && BLOB_LISTS.every((key) => restore[key].length === 0);
  return isEmpty ? null : { remove, restore, layers };
}
