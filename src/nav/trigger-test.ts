import { buildBoxTree } from '../collision/box-tree.ts';
import { gatherItems } from '../collision/box-tree-walk.ts';
import type { Bounds } from '../core/bounds.ts';
import { toTriple } from '../core/vec3.ts';
import type { TriggerVolume } from '../world/trigger-volumes.ts';

/** Gives a test of whether any trigger that touches a box passes a further test. */
export function indexTriggers(triggers: readonly TriggerVolume[]) {
  const tree = buildBoxTree(
    Float64Array.from(triggers.flatMap(({ bounds }) => [...toTriple(bounds.min), ...toTriple(bounds.max)])),
  );
  const found = new Int32Array(triggers.length);
  return (box: Bounds, counts: (trigger: TriggerVolume) => boolean): boolean => {
    for (let at = gatherItems(found, tree, box) - 1; at >= 0; at--) {
      if (counts(triggers[found[at]]) && triggers[found[at]].touches(box.min, box.max)) return true;
    }
    return false;
  };
}
