import { InputError } from '../../core/errors.ts';
import { catalogName } from '../../world/catalog.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';

const LONGEST_NAME = 32;

function tidy(text: string): string {
  return [...text.replace(/[\p{Cc}\s]+/gu, ' ').trim()].slice(0, LONGEST_NAME).join('');
}

/** What others call a player. */
export function nickOf({ id, nick }: Readonly<Pick<PlayerState, 'id' | 'nick'>>): string {
  return nick || `Player ${id}`;
}

export function setIdentity(
  { world: { catalog } }: Stage,
  player: PlayerState,
  { team, nick, model }: Partial<Pick<PlayerState, 'team' | 'nick' | 'model'>>,
): void {
  if (model && !catalog.avatar(catalogName(model)) && !catalog.model(model).skeleton)
    throw new InputError(
      `${JSON.stringify(model)} has no bones to wear. Choose one of the game's avatars, or a Source model, such as one in models/player.`,
    );
  if (model !== undefined) player.model = model && catalogName(model);
  if (team !== undefined) player.team = tidy(team).toLowerCase();
  if (nick !== undefined) player.nick = tidy(nick);
}
