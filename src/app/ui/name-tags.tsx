import type { HeadPlace } from '../../render/view-types.ts';
import { nickOf } from '../../sim/weapons/identity.ts';
import type { Game } from '../game.ts';
import { teamStyle } from './game-hud.tsx';

/** Metres within which a tag has its full size. */
const FULL_SIZE = 8;

export interface NameTag extends HeadPlace {
  nick: string;
  team: string;
}

/** For the frame that was last drawn. The nearest come last, and so lie on top. */
export function readNameTags({ view, simulation, player: viewer }: Game): NameTag[] {
  return view
    .heads()
    .sort((a, b) => b.distance - a.distance)
    .flatMap((head) => {
      const player = simulation.state.players.find(({ id }) => id === head.player);
      return player && player.id !== viewer ? { ...head, nick: nickOf(player), team: player.team } : [];
    });
}

export function NameTags({ tags }: { tags: { value: readonly NameTag[] } }) {
  return (
    <div class="py-tags">
      {tags.value.map(({ player, x, y, distance, nick, team }) => {
        const size = Math.max(0.7, Math.min(1, Math.sqrt(FULL_SIZE / distance)));
        const transform = `translate(${100 * x}cqw, ${100 * y}cqh) translate(-50%, -100%) scale(${size})`;
        return (
          <b key={player} style={{ transform, ...teamStyle(team) }}>
            {nick}
          </b>
        );
      })}
    </div>
  );
}
