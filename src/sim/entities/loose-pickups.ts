import * as z from 'zod';
import { check, documentOf } from '../../core/document.ts';
import { InputError } from '../../core/errors.ts';
import { vectorSchema } from '../../core/schema.ts';
import type { Triple } from '../../core/vec3.ts';
import { seconds } from '../../world/entity-wiring.ts';
import type { Stage } from '../stage.ts';
import { findTaker, handOver, showPickup, usualAmount } from './pickups.ts';

const MOST_PICKUPS = 1000;

const writtenSchema = z.strictObject({
  at: vectorSchema,
  item: z.string().min(1).max(100).default('health'),
  amount: z.number().min(0).max(1e9).optional(),
  model: z.string().optional(),
  respawn: seconds.optional(),
});

export type PickupFile = z.input<typeof writtenSchema>;

/** A pickup that the rules made. It is there while the prop of its id is. */
export interface LoosePickup {
  id: string;
  at: [...Triple];
  item: string;
  amount: number;
  model: string | null;
  /** Ticks that it stays away, or 0 for ever; and those until it is back. */
  away: number;
  backIn: number;
}

export const loosePickupsSchema = z
  .array(
    z.strictObject({
      id: z.string(),
      at: vectorSchema,
      item: z.string(),
      amount: z.number(),
      model: z.string().nullable(),
      away: z.int().min(0),
      backIn: z.int().min(0),
    }),
  )
  .max(MOST_PICKUPS)
  .default(() => []);

const show = (stage: Stage, { id, at, item, model }: LoosePickup) =>
  showPickup(stage, { id, at, item, model: model ?? undefined });

export function spawnPickup(stage: Stage, written: PickupFile): string {
  const { at, item, amount, model = null, respawn } = check(documentOf(written, 'spawnPickup'), writtenSchema);
  const { pickups } = stage.state;
  if (pickups.length >= MOST_PICKUPS) throw new InputError(`Rules may keep at most ${MOST_PICKUPS} pickups.`);
  const away = respawn === undefined ? 0 : Math.max(1, stage.ticksIn(respawn));
  const pickup = { id: stage.newId('pickup'), at, item, amount: amount ?? usualAmount(item), model, away, backIn: 0 };
  show(stage, pickup);
  pickups.push(pickup);
  return pickup.id;
}

export function removePickup(stage: Stage, id: string): void {
  const index = stage.state.pickups.findIndex((pickup) => pickup.id === id);
  if (index < 0) return;
  stage.state.pickups.splice(index, 1);
  if (stage.props.find(id)) stage.remove([id]);
}

export function stepLoosePickups(stage: Stage): void {
  const { pickups } = stage.state;
  // Backward and by index, since the rules may add and remove some as they hear of one.
  for (let index = pickups.length - 1; index >= 0; index = Math.min(index, pickups.length) - 1) {
    const pickup = pickups[index];
    if (pickup.backIn > 0) {
      if (--pickup.backIn === 0) show(stage, pickup);
      continue;
    }
    const isThere = stage.props.find(pickup.id) !== undefined;
    const player = isThere ? findTaker(stage, pickup) : undefined;
    if (isThere && !player) continue;
    pickup.backIn = pickup.away;
    if (pickup.away === 0) pickups.splice(index, 1);
    if (!player) continue;
    handOver(stage, player, pickup);
    stage.rules.pickup?.(stage.game, player, pickup.item, pickup.amount);
  }
}
