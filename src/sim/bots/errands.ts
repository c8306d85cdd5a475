import { TWO_PI } from '../../core/math.ts';
import { nextRandom, randomBetween } from '../../core/random.ts';
import { addScaled, cloneVec3, distance, type Vec3, vec3 } from '../../core/vec3.ts';
import { FULL_HEALTH } from '../health.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState, PropState } from '../state.ts';
import { ownedBy } from '../weapons/inventory.ts';
import { armsModel, hasRoomFor } from '../weapons/pickups.ts';
import { type BotState, LONGEST_SEARCH } from './bot-state.ts';
import { wayOf } from './feelers.ts';
import { isEnemy } from './foes.ts';

/** Seconds for which a clue is worth following, and without one before a bot goes where the others are. */
const MEMORY = 10;
const RESTLESS = 6;
/** Metres. */
const FETCH_RANGE = 25;
const AT_POST = 1.5;
/** How near each errand must come to its goal, and how many places its search may look at. */
const SEARCHES = {
  hunt: { near: 1.2, left: LONGEST_SEARCH },
  fetch: { near: 0.5, left: 3000 },
  roam: { near: 3, left: 600 },
  return: { near: 0.8, left: LONGEST_SEARCH },
};

export function dropErrand(bot: BotState): void {
  bot.errand = 'none';
  bot.search = null;
  bot.route = [];
}

function setOut(stage: Stage, bot: BotState, player: PlayerState, errand: keyof typeof SEARCHES, goal: Readonly<Vec3>) {
  const { position } = player;
  const { near, left } = SEARCHES[errand];
  bot.errand = errand;
  bot.goal = cloneVec3(goal);
  bot.route = [];
  bot.planAt = stage.state.tick + stage.ticksIn(0.5);
  const [from, min, max] = [cloneVec3(position), cloneVec3(position), cloneVec3(position)];
  // An enemy in view who cannot be reached can still be shot, so the bot does not wait long for a way.
  bot.search = { from, near, done: 0, left: bot.sees && !bot.order ? Math.min(left, 1500) : left, min, max };
}

/** How much a bot wants an item, from 0 to 1. */
function desire(stage: Stage, player: PlayerState, item: string): number {
  if (item === 'health') return player.health < FULL_HEALTH * 0.8 ? 1 - player.health / FULL_HEALTH + 0.2 : 0;
  if (armsModel(stage, item) === undefined || !hasRoomFor(stage, player, item)) return 0;
  if (!/ammo$/i.test(item) && !ownedBy(player, item.toLowerCase())) return 1;
  return player.arms.owned.some(({ loaded, reserve }) => reserve <= loaded) ? 0.4 : 0;
}

function itemOf({ entities, state }: Stage, id: string): string {
  const { definition } = entities.get(id) ?? {};
  return definition?.type === 'pickup' ? definition.item : (state.pickups.find((each) => each.id === id)?.item ?? '');
}

function findPickup(stage: Stage, bot: BotState, player: PlayerState, within: number): PropState | undefined {
  let [best, least]: [PropState | undefined, number] = [undefined, within];
  for (const prop of stage.state.props) {
    if (prop.role !== 'pickup' || prop.id === bot.fetched || distance(prop.position, player.position) > least) continue;
    const wanted = Math.min(1, desire(stage, player, itemOf(stage, prop.id)));
    const cost = distance(prop.position, player.position) / wanted;
    if (cost < least) [best, least] = [prop, cost];
  }
  return best;
}

function fetch(stage: Stage, bot: BotState, player: PlayerState, within: number): boolean {
  const pickup = findPickup(stage, bot, player, within);
  if (!pickup) return false;
  const { x, y, z } = pickup.position;
  bot.fetched = pickup.id;
  setOut(stage, bot, player, 'fetch', vec3(x, y - 0.45, z));
  return true;
}

export function wander(stage: Stage, bot: BotState, player: PlayerState): void {
  const way = wayOf(randomBetween(bot.random, 0, TWO_PI));
  setOut(stage, bot, player, 'roam', addScaled(way, player.position, way, randomBetween(bot.random, 8, 18)));
}

/** Nothing that it sees will turn it from its route for a moment. */
export function holdErrand(stage: Stage, bot: BotState): void {
  bot.planAt = stage.state.tick + stage.ticksIn(1.5);
}

/** A bot that has met nobody for a while is told roughly where an enemy is, or a large world would have no fights. */
function roam(stage: Stage, bot: BotState, player: PlayerState): void {
  const { players, tick } = stage.state;
  const away = (other: PlayerState) => distance(other.position, player.position);
  const enemies = players.filter((other) => isEnemy(player, other));
  if (enemies.length > 0 && bot.errand !== 'hunt' && tick - bot.clueAt > stage.ticksIn(RESTLESS)) {
    const chance = nextRandom(bot.random);
    const sought = enemies.sort((a, b) => away(a) - away(b))[Math.floor(chance * chance * enemies.length)];
    setOut(stage, bot, player, 'hunt', sought.position);
    bot.search!.near = 3;
  } else {
    wander(stage, bot, player);
  }
}

export function isOnPost({ post, clue, order }: BotState, { position }: PlayerState): boolean {
  return post !== null && clue === null && order === null && distance(position, post.position) < AT_POST;
}

/** Decides where a bot is going. `isInRange` is whether it has an enemy in view, as near as it wants them. */
export function chooseErrand(stage: Stage, bot: BotState, player: PlayerState, isInRange: boolean): void {
  const { tick } = stage.state;
  const isBusy = bot.search !== null || bot.route.length > 0;
  if (bot.clue && !bot.sees) {
    const isChecked = distance(player.position, bot.clue) < 2 || (bot.errand === 'hunt' && !isBusy);
    if (isChecked || (tick - bot.clueAt > stage.ticksIn(MEMORY) && bot.errand !== 'hunt')) bot.clue = null;
  }
  // A route is never changed in the middle of a jump or a climb.
  if (tick < bot.planAt || (!player.grounded && player.mode !== 'swim')) return;
  if (bot.order && distance(player.position, bot.order) < AT_POST) bot.order = null;
  if (bot.order) {
    if (!isBusy || bot.errand !== 'return') setOut(stage, bot, player, 'return', bot.order);
    return;
  }
  if (bot.errand === 'fetch' && isBusy && stage.props.find(bot.fetched)) return;
  if (bot.errand === 'fetch' && !stage.props.find(bot.fetched)) {
    bot.fetched = '';
    dropErrand(bot);
  }
  if (!bot.guards && fetch(stage, bot, player, bot.sees ? 5 : bot.clue || isBusy ? 10 : FETCH_RANGE)) return;

  // A crawlway is no place to stop and fight.
  if (isInRange && !(player.crouched && isBusy)) {
    dropErrand(bot);
  } else if (bot.clue) {
    const hasMoved = distance(bot.goal, bot.clue) > Math.max(1.5, distance(player.position, bot.clue) * 0.4);
    if (bot.errand !== 'hunt' || !isBusy || (hasMoved && !bot.search)) setOut(stage, bot, player, 'hunt', bot.clue);
  } else if (isBusy) {
    // It carries on.
  } else if (!bot.post) {
    roam(stage, bot, player);
  } else if (isOnPost(bot, player)) {
    dropErrand(bot);
  } else {
    setOut(stage, bot, player, 'return', bot.post.position);
  }
}
