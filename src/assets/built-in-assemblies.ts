import { RAGDOLL } from './avatar/ragdoll.ts';
import type { Assembly } from './model.ts';
import { CART } from './props/cart.ts';

export const BUILT_IN_ASSEMBLIES: Record<string, Assembly> = { ragdoll: RAGDOLL, cart: CART };
