import { bevelPlanes } from '../collision/bevels.ts';
import { cutBox, type Hull } from '../collision/hull.ts';
import { createTouch } from '../collision/touch.ts';
import { touchPlanes } from '../collision/touch-planes.ts';
import { type Pose, touchPosedHull } from '../collision/touch-posed.ts';
import { createTrace, setBoxShape, type Trace } from '../collision/trace.ts';
import { type Bounds, boundsOverlap, emptyBounds, growBounds } from '../core/bounds.ts';
import { add, fromTriple, scale, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import type { EntityDefinition } from './entity-definition.ts';
import type { World } from './world.ts';

const _touch = createTouch();
const _box = createTrace();
const _half = vec3();

/** The space that a trigger fills. Its hulls are made when something first comes near. */
export class TriggerShape {
  readonly bounds = emptyBounds();
  readonly #definition: EntityDefinition<'trigger'>;
  #pieces: { hull: Hull; planes: Float64Array }[] | undefined;

  constructor(definition: EntityDefinition<'trigger'>) {
    this.#definition = definition;
    growBounds(this.bounds, fromTriple(definition.min));
    growBounds(this.bounds, fromTriple(definition.max));
  }

  /** The share of an upright box's path at which it first touches, or −1. `pose` is how the trigger has been moved. */
  meets(trace: Readonly<Trace>, pose?: Readonly<Pose>): number {
    this.#pieces ??= this.#makeHulls().flatMap((hull) => (hull ? [{ hull, planes: bevelPlanes(hull) }] : []));
    let first = -1;
    for (const { hull, planes } of this.#pieces) {
      const touches = pose
        ? touchPosedHull(_touch, trace, hull, pose)
        : touchPlanes(_touch, trace, planes, planes.length >> 2, trace.extent);
      if (touches && _touch.fraction <= 1 && (first < 0 || _touch.fraction < first)) first = _touch.fraction;
    }
    return first;
  }

  #makeHulls(): (Hull | undefined)[] {
    const { brushes } = this.#definition;
    if (!brushes) return [cutBox(this.bounds.min, this.bounds.max, new Float64Array())];
    return brushes.map(({ min, max, cuts }) =>
      cutBox(fromTriple(min), fromTriple(max), Float64Array.from(cuts.flat())),
    );
  }
}

/** A trigger that senses players, where a new game has it. */
export interface TriggerVolume {
  id: string;
  name?: string;
  kind: 'teleport' | 'hurt' | 'push' | 'other';
  /** Whether it acts on every player from the start: it is enabled, and has no filter and no delay. */
  isCertain: boolean;
  bounds: Bounds;
  touches(min: Readonly<Vec3>, max: Readonly<Vec3>): boolean;
  /** Where a teleport puts the feet. With a landmark, those of a player who enters at the middle of its floor. */
  destination?: Vec3;
  /** The name that a teleport leads to, if nothing has it. */
  missingTarget?: string;
}

export function triggerVolumes({ entities }: Pick<World, 'entities'>): TriggerVolume[] {
  const places = new Map<string | undefined, Vec3>();
  for (const entity of entities.toReversed()) {
    const at = 'at' in entity ? entity.at : 'prop' in entity ? entity.prop.at : undefined;
    if (at) for (const name of [entity.name ?? entity.id, entity.id]) places.set(name, fromTriple(at));
  }
  return entities.flatMap((entity) => {
    if (entity.type !== 'trigger' || entity.senses === 'props' || entity.senses === 'nothing') return [];
    const { id, name, teleport, hurt, push, launch, enabled, present, filter } = entity;
    const shape = new TriggerShape(entity);
    const { bounds } = shape;
    const volume: TriggerVolume = {
      id,
      name,
      kind: teleport ? 'teleport' : hurt > 0 ? 'hurt' : push || launch ? 'push' : 'other',
      isCertain: enabled && present && filter === undefined && !teleport?.after,
      bounds,
      touches(min, max) {
        if (!boundsOverlap(bounds, { min, max })) return false;
        setBoxShape(_box, scale(_half, subtract(_half, max, min), 0.5));
        add(_box.from, min, _half);
        return shape.meets(_box) >= 0;
      },
    };
    if (!teleport || teleport.to === '!checkpoint') return [volume];
    const target = teleport.at ? fromTriple(teleport.at) : places.get(teleport.to);
    if (!target) return [{ ...volume, missingTarget: teleport.to }];
    const landmark = places.get(teleport.landmark);
    const floor = vec3((bounds.min.x + bounds.max.x) / 2, bounds.min.y, (bounds.min.z + bounds.max.z) / 2);
    return [{ ...volume, destination: landmark ? add(floor, target, subtract(floor, floor, landmark)) : target }];
  });
}
