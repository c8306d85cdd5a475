// A Wang terrain spreads from cell to cell, so paint steers it only if it can both start and end.
import { sameWord } from '../../core/schema.ts';
import type { TileModel } from '../layouts/tile-model.ts';
import type { RulesDefinition, TileType } from './rules-schema.ts';
import type { SourceTile, TileSource } from './tile-sources.ts';

/** Half a lake tile is half as drawn to the lake's paint. If shores shunned bare ground as water does, no lake would end. */
export function sharePaint(
  type: TileType,
  { tiles }: RulesDefinition,
  { shares = [] }: Partial<SourceTile> = {},
): TileType {
  const paint = { ...type.paint };
  for (const [alias, share] of shares) {
    const written = Object.entries(tiles).find(([name]) => sameWord(name, alias))?.[1].paint ?? {};
    for (const [layer, pull] of Object.entries(written)) if (type.paint[layer] === pull) paint[layer] = pull * share;
  }
  return { ...type, paint };
}

/** Other tiles shun a terrain's paint, or whichever terrain got there first would keep it. */
export function favourTerrains(model: TileModel, types: readonly TileType[], source?: TileSource): TileModel {
  const shunned = new Map<string, number>();
  for (const [type, { shares = [] }] of source?.tiles.entries() ?? []) {
    for (const [layer, pull] of shares.some(([, share]) => share < 1) ? Object.entries(types[type].paint) : [])
      if (pull > 0) shunned.set(layer, Math.min(shunned.get(layer) ?? 0, -pull));
  }
  return { ...model, affinities: model.affinities.map((own) => ({ ...Object.fromEntries(shunned), ...own })) };
}
