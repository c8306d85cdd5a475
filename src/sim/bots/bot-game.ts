import { Contents } from '../../collision/contents.ts';
import { InputError } from '../../core/errors.ts';
import { cloneVec3, distance, type Vec3, vec3 } from '../../core/vec3.ts';
import { spreadPlaces } from '../../nav/spread-places.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { dropErrand } from './errands.ts';
import { hasStandingRoom } from './feelers.ts';
import { navigatorOf } from './navigator.ts';
import { addBot, type BotOptions, isPlace, mindOf } from './roster.ts';
import { type BotSkill, readSkill } from './skill.ts';

type Player = Readonly<PlayerState>;

/** `goTo` sends a bot there, shooting as it goes but stopping for nothing. `guard` gives it a post. */
export type BotOrder = { goTo: Readonly<Vec3> } | { guard: Readonly<Vec3> };

const MOST_PLACES = 1000;

/** The part of `Game` that has to do with bots. */
export interface BotGame {
  /** It joins and spawns as a player does, so the rules' handlers run for it. */
  addBot(options?: BotOptions): Player;
  /** It stops at once and leaves at the end of the tick, so any handler may call this. */
  removeBot(bot: Player): void;
  setBotSkill(bot: Player, skill: BotSkill): void;
  /** Null leaves it to roam. */
  orderBot(bot: Player, order: BotOrder | null): void;
  /**
   * Dry places with room to stand that a player can walk to and back from, spread as widely as can be. They are at
   * most `within` metres, or else 30, from one of `from`, or else the spawns. A small world may give fewer. It is slow:
   * call it once, and keep the answer.
   */
  walkablePlaces(count: number, options?: { within?: number; from?: readonly Readonly<Vec3>[] }): Vec3[];
}

export function createBotGame(stage: Stage): BotGame {
  const { world } = stage;
  const suits = (feet: Readonly<Vec3>) =>
    !(world.contentsAt(vec3(feet.x, feet.y + 0.1, feet.z), Contents.Water) & Contents.Water) &&
    hasStandingRoom(stage, feet);
  return {
    addBot: (options) => addBot(stage, options),
    removeBot({ id }) {
      mindOf(stage, id).isLeaving = true;
    },
    setBotSkill({ id }, skill) {
      mindOf(stage, id).skill = readSkill(skill);
    },
    orderBot({ id, yaw }, order) {
      const bot = mindOf(stage, id);
      const place = order && ('goTo' in order ? order.goTo : order.guard);
      if (order && !(place && isPlace(place)))
        throw new InputError('An order is { goTo: place }, { guard: place } or null, with finite numbers.');
      const isSent = order !== null && 'goTo' in order;
      // Rules may repeat an order in every tick.
      const current = isSent ? bot.order : (bot.post?.position ?? null);
      if (place && current && distance(place, current) === 0) return;
      if (place || bot.order || bot.guards) dropErrand(bot);
      bot.order = isSent ? cloneVec3(place!) : null;
      bot.post = place && !isSent ? { position: cloneVec3(place), yaw } : null;
      bot.guards = bot.post !== null;
    },
    walkablePlaces(count, { within = 30, from = world.spawns.map(({ position }) => position) } = {}) {
      if (!(count >= 0 && count <= MOST_PLACES && within >= 0 && from.every(isPlace)))
        throw new InputError(`walkablePlaces takes a count from 0 to ${MOST_PLACES}, and finite places and distances.`);
      return spreadPlaces(navigatorOf(stage).refresh(), { count, within, from, suits });
    },
  };
}
