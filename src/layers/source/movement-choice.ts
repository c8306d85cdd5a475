import { baseName } from '../../core/files.ts';
import type { Entity } from './formats/entities.ts';

const BY_PREFIX: Record<string, readonly string[]> = {
  surf: ['surf'],
  bhop: ['bhop', 'kz', 'xc', 'bkz', 'kzpro', 'trikz'],
  css: ['de', 'cs', 'aim', 'awp', 'fy', 'hns', 'he', 'gg', 'ar', 'ka', 'mg', 'ze', 'zm', 'jb', 'ba', 'scoutz'],
  gmod: ['gm', 'gmod', 'rp', 'ttt', 'sb'],
  hl2: ['dm', 'd1', 'd2', 'd3', 'ep1', 'ep2', 'hl2', 'coop'],
  quake3: ['df', 'defrag', 'q3'],
};

const BY_SPAWN_CLASS: Record<string, readonly string[]> = {
  css: ['info_player_counterterrorist', 'info_player_terrorist'],
  hl2: ['info_player_combine', 'info_player_rebel', 'info_player_deathmatch'],
};

/** The movement profile of the game that a map was most likely made for. */
export function chooseMovement(fileName: string, entities: readonly Entity[]): string | undefined {
  const prefix = /^(q3|[a-z\d]+(?=_))/.exec(baseName(fileName).trim().toLowerCase())?.[0] ?? '';
  return (
    Object.keys(BY_PREFIX).find((profile) => BY_PREFIX[profile].includes(prefix)) ??
    Object.keys(BY_SPAWN_CLASS).find((profile) =>
      entities.some(({ classname }) => BY_SPAWN_CLASS[profile].includes(classname)),
    )
  );
}
