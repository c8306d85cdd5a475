import { RAGDOLL_MODELS } from './avatar/ragdoll.ts';
import type { Model } from './model.ts';
import { BALLS } from './props/balls.ts';
import { BUILDING_PARTS } from './props/building.ts';
import { CRATE } from './props/crate.ts';
import { FURNITURE } from './props/furniture.ts';
import { PICKUPS } from './props/pickups.ts';
import { TARGETS } from './props/targets.ts';
import { TOYS } from './props/toys.ts';
import { YARD_THINGS } from './props/yard.ts';
import { WEAPON_MODELS } from './weapons/models.ts';

/** In the order of the spawn menu. */
export const BUILT_IN_MODELS: Record<string, Model> = {
  cube: CRATE,
  ...BUILDING_PARTS,
  ...FURNITURE,
  ...YARD_THINGS,
  ...BALLS,
  ...TOYS,
  ...PICKUPS,
  ...TARGETS,
  ...WEAPON_MODELS,
  ...RAGDOLL_MODELS,
};
