import { type BoxTree, buildBoxTree } from '../../collision/box-tree.ts';
import { gatherItems } from '../../collision/box-tree-walk.ts';
import type { Bounds } from '../../core/bounds.ts';
import { TriggerShape } from '../../world/trigger-volumes.ts';
import type { Entity } from './entity.ts';

/** `readyAt` is the tick of its next `touch`. `props` are those inside; each player keeps their own list. */
export type TriggerData = { readyAt: number; target: string; hurt: number; props: string[] };

export type Trigger = Entity<'trigger', TriggerData>;

export interface PlacedTrigger {
  readonly entity: Trigger;
  readonly shape: TriggerShape;
}

/** Finds the triggers near a box. */
export class TriggerIndex {
  readonly count: number;
  readonly sensesProps: boolean;
  /** The triggers that may have props inside. */
  readonly holding = new Set<Trigger>();
  readonly #fixed: PlacedTrigger[] = [];
  readonly #carried: PlacedTrigger[] = [];
  readonly #tree: BoxTree;
  readonly #items: Int32Array;

  constructor(entities: readonly Entity[]) {
    const triggers = entities.filter(({ definition }) => definition.type === 'trigger') as Trigger[];
    for (const entity of triggers) {
      (entity.carrier ? this.#carried : this.#fixed).push({ entity, shape: new TriggerShape(entity.definition) });
      if (entity.state.data.props.length > 0) this.holding.add(entity);
    }
    const boxes = new Float64Array(this.#fixed.length * 6);
    this.#fixed.forEach(({ shape: { bounds } }, index) => {
      boxes.set([bounds.min.x, bounds.min.y, bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z], index * 6);
    });
    this.count = triggers.length;
    this.sensesProps = triggers.some(({ definition: { senses } }) => senses === 'props' || senses === 'all');
    this.#tree = buildBoxTree(boxes);
    this.#items = new Int32Array(this.#fixed.length);
  }

  /** Those that may overlap `region`. One that is carried about always may. */
  near(region: Bounds): readonly PlacedTrigger[] {
    const count = gatherItems(this.#items, this.#tree, region);
    if (count === 0) return this.#carried;
    const found = this.#carried.slice();
    for (let i = 0; i < count; i++) found.push(this.#fixed[this.#items[i]]);
    return found;
  }
}
