import { atan2, HALF_PI } from '../../core/math.ts';
import { nextRandom } from '../../core/random.ts';
import { cloneVec3, distance, normalize, setVec3, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Waypoint } from '../../nav/path-search.ts';
import { Gait } from '../../nav/walker.ts';
import { Button } from '../command.ts';
import { behaviourOf } from '../entities/behaviours.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { type BotState, MOST_AVOIDED } from './bot-state.ts';
import { dropErrand } from './errands.ts';
import { feelAhead, findWay, hasFloor, isCrowded } from './feelers.ts';
import { yawToward } from './senses.ts';

/** What a bot's legs want in one tick. */
export interface Stride {
  /** Level, and at most 1 long. */
  way: Vec3;
  buttons: number;
  /** Where it must look for the move to work, as on a ladder. */
  view?: { yaw: number; pitch: number };
}

/** Places that a straight line may cut past, and how far from each it may run, in hull widths. */
const LOOK_AHEAD = 10;
const CUT = 0.7;
/** Seconds without coming nearer before a bot tries to get round something, and before it gives the route up. */
const HINDERED = 0.25;
const GIVE_UP = 1.5;
const RUN_UP = 0.45;

const levelGap = (a: Readonly<Vec3>, b: Readonly<Vec3>) =>
  Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
const levelWay = (from: Readonly<Vec3>, to: Readonly<Vec3>) => normalize(vec3(), vec3(to.x - from.x, 0, to.z - from.z));

function isPlainWalk({ state }: Stage, from: Waypoint, to: Waypoint): boolean {
  return to.gait === Gait.Walk && !to.isLow && Math.abs(to.position.y - from.position.y) <= state.movement.stepHeight;
}

function pass(bot: BotState, places: number): void {
  bot.route.splice(0, places);
  if (bot.route.length < 2) bot.route = [];
  bot.nearest = 1e9;
  bot.stalled = bot.runUp = 0;
}

function hasReached({ state: { movement } }: Stage, player: PlayerState, [, next, after]: Waypoint[]): boolean {
  const { position, grounded, groundProp, mode } = player;
  const above = position.y - next.position.y;
  const isTight = next.isLow || after?.gait === Gait.Climb;
  if (levelGap(position, next.position) > movement.hullWidth * (isTight ? 0.2 : next.gait === Gait.Walk ? 0.35 : 0.6))
    return false;
  // Routes run along the bed of a lake, and under loose props.
  if (mode === 'swim' || groundProp !== '') return above > -movement.stepHeight && (mode === 'swim' || above < 1.5);
  if (next.gait !== Gait.Walk && !grounded) return false;
  return Math.abs(above) <= movement.stepHeight + 0.05;
}

/** Drops the places that a straight walk can leave out. */
function cutCorners(stage: Stage, bot: BotState, player: PlayerState): void {
  const { route } = bot;
  const { position } = player;
  const { hullWidth, stepHeight } = stage.state.movement;
  if (!isPlainWalk(stage, route[0], route[1]) && levelGap(route[0].position, route[1].position) < hullWidth) return;
  if (route[1].gait !== Gait.Walk || (player.mode !== 'swim' && !player.grounded)) return;
  let last = 1;
  while (last < LOOK_AHEAD && last + 1 < route.length && isPlainWalk(stage, route[last], route[last + 1])) last++;
  for (; last > 1; last = Math.floor(last * 0.6)) {
    const to = route[last].position;
    const { x, z } = levelWay(position, to);
    const isNear = ({ position: place }: Waypoint) =>
      Math.abs((place.x - position.x) * z - (place.z - position.z) * x) <= CUT * hullWidth;
    if (!route.slice(1, last).every(isNear)) continue;
    const [dx, dz, rise] = [to.x - position.x, to.z - position.z, player.mode === 'swim' ? 0 : to.y - position.y];
    if (feelAhead(stage, player, dx, dz, rise).hit) continue;
    if (player.mode !== 'swim' && !hasFloor(stage, player, dx / 2, dz / 2, stepHeight + Math.abs(rise))) continue;
    pass(bot, last - 1);
    return;
  }
}

/** Steers in the air so as to come down on a place. */
function glide({ state: { movement } }: Stage, { position, velocity }: PlayerState, to: Readonly<Vec3>): Vec3 {
  const { gravity } = movement;
  const fall = velocity.y * velocity.y + 2 * gravity * (position.y - to.y);
  const time = gravity > 0 && fall > 0 ? Math.max(0.1, (velocity.y + Math.sqrt(fall)) / gravity) : 0.1;
  const wanted = vec3((to.x - position.x) / time, 0, (to.z - position.z) / time);
  // Arcade movement takes the wish as the velocity. The other kind adds it.
  if (movement.arcade > 0)
    setVec3(wanted, (wanted.x * 1.5) / movement.runSpeed, 0, (wanted.z * 1.5) / movement.runSpeed);
  else setVec3(wanted, wanted.x - velocity.x, 0, wanted.z - velocity.z);
  return levelGap(wanted, vec3()) > 1 ? normalize(wanted, wanted) : wanted;
}

function leap(stage: Stage, bot: BotState, player: PlayerState, along: Vec3, stride: Stride): void {
  const { runSpeed, stepHeight } = stage.state.movement;
  const { velocity } = player;
  const speed = velocity.x * along.x + velocity.z * along.z;
  if (bot.runUp === 0) bot.runUp = speed > runSpeed * 0.9 ? -1 : stage.ticksIn(RUN_UP);
  if (bot.runUp > 0) {
    bot.runUp = bot.runUp > 1 && hasFloor(stage, player, -along.x, -along.z, stepHeight) ? bot.runUp - 1 : -1;
    bot.stalled = 0;
    setVec3(stride.way, -along.x, 0, -along.z);
    return;
  }
  const ahead = Math.max(speed, 1) * stage.world.tick * 1.5;
  if (!hasFloor(stage, player, along.x * ahead, along.z * ahead, stepHeight)) stride.buttons |= Button.jump;
}

function holdLadder(player: PlayerState, { position, gait }: Waypoint, stride: Stride): void {
  const normal = normalize(vec3(), vec3(player.surfaceNormal.x, 0, player.surfaceNormal.z));
  const isUp = gait === Gait.Climb || position.y > player.position.y + 0.5;
  // Pressing into a ladder climbs it, and pulling away goes down it and then walks off.
  const push = isUp ? -1 : 1;
  const aside = Math.max(
    -0.7,
    Math.min(0.7, 2 * ((position.x - player.position.x) * normal.z - (position.z - player.position.z) * normal.x)),
  );
  setVec3(stride.way, normal.x * push + normal.z * aside, 0, normal.z * push - normal.x * aside);
  stride.view = { yaw: atan2(normal.x, normal.z), pitch: isUp ? 0.6 : 0 };
}

/** Opens a door that is in the way. False if what is there is no door, or one that will not open. */
function tryDoor(stage: Stage, bot: BotState, player: PlayerState, stride: Stride): boolean {
  const { prop, fraction } = feelAhead(stage, player, stride.way.x, stride.way.z);
  const door = stage.entities.get(prop);
  if (door?.definition.type !== 'door') return false;
  if (behaviourOf(door).offers?.(door) !== 'open') {
    const isOpening = door.state.data.open !== door.state.data.goal && !door.state.data.blocked;
    if (isOpening && stage.state.tick % 4 !== 0) bot.stalled--;
    return isOpening;
  }
  const { position } = stage.props.find(prop)!;
  const isNear = levelGap(position, player.position) < 2.5;
  const ahead = vec3(
    player.position.x + stride.way.x * (fraction + 1),
    0,
    player.position.z + stride.way.z * (fraction + 1),
  );
  const pitch = isNear
    ? atan2(position.y - player.position.y - player.eyeHeight, levelGap(position, player.position))
    : 0;
  stride.view = { yaw: yawToward(player.position, isNear ? position : ahead), pitch };
  if (!(player.buttons & Button.use)) stride.buttons |= Button.use;
  return true;
}

export function dodge(stage: Stage, bot: BotState, way: Vec3, seconds: number): void {
  bot.dodge = way;
  bot.dodgeUntil = stage.state.tick + stage.ticksIn(seconds);
}

/** Remembers where a route failed, so that the next goes another way. */
export function giveUp(bot: BotState): void {
  if (bot.route.length > 0) bot.avoid = [...bot.avoid, cloneVec3(bot.route[1].position)].slice(-MOST_AVOIDED);
  dropErrand(bot);
}

function getRound(stage: Stage, bot: BotState, player: PlayerState, stride: Stride): void {
  if (tryDoor(stage, bot, player, stride) || !player.grounded) return;
  const tries = bot.stalled / Math.max(1, stage.ticksIn(HINDERED));
  if (!Number.isInteger(tries)) return;
  const isPlayer = isCrowded(stage, player, stride.way, 0.5);
  if (!isPlayer && tries % 2 === 0) {
    stride.buttons |= Button.jump;
    return;
  }
  // Two who meet both keep to their right.
  const side = isPlayer || nextRandom(bot.random) < 0.5 ? -1 : 1;
  const turns = [0.9 * side, HALF_PI * side, -0.9 * side, -HALF_PI * side];
  const { way, room } = findWay(stage, player, atan2(-stride.way.x, -stride.way.z), turns, 1);
  if (room > 0.3) dodge(stage, bot, way, 0.22);
}

/** The next tick of a bot's route, if any is left. `isLookDue` spreads the dearer checks over ticks. */
export function followRoute(stage: Stage, bot: BotState, player: PlayerState, isLookDue: boolean): Stride | undefined {
  const hasPassed = hasReached(stage, player, bot.route);
  if (hasPassed) pass(bot, 1);
  if (bot.route.length === 0) return undefined;
  if (hasPassed || isLookDue || bot.nearest === 1e9) cutCorners(stage, bot, player);

  const { stepHeight, hullWidth } = stage.state.movement;
  const [last, next, after] = bot.route;
  const { position, grounded, mode } = player;
  const gap =
    mode === 'swim' && next.gait !== Gait.Swim ? levelGap(position, next.position) : distance(position, next.position);
  if (gap < bot.nearest - 0.05) [bot.nearest, bot.stalled] = [gap, 0];
  else if (++bot.stalled > stage.ticksIn(GIVE_UP)) return void giveUp(bot);

  const along = levelWay(last.position, next.position);
  const rise = next.position.y - position.y;
  const stride: Stride = { way: levelWay(position, next.position), buttons: 0 };
  if (next.isLow || (after?.isLow && gap < hullWidth)) stride.buttons |= Button.crouch;
  if (mode === 'ladder') {
    holdLadder(player, next, stride);
  } else if (mode === 'swim') {
    const dives = rise < 0 && bot.stalled > stage.ticksIn(HINDERED);
    if (!dives) stride.buttons |= Button.jump;
    stride.view = dives ? { yaw: yawToward(position, next.position), pitch: -0.9 } : undefined;
  } else if (!grounded) {
    // Legs drawn up clear more, and are let down again on landing.
    if (next.gait !== Gait.Walk || bot.stalled > stage.ticksIn(HINDERED)) stride.buttons |= Button.crouch;
    if (rise < 0) stride.way = glide(stage, player, next.position);
  } else if (next.gait === Gait.Leap) {
    leap(stage, bot, player, along, stride);
  } else if (next.gait !== Gait.Walk && next.gait !== Gait.Climb && rise > stepHeight / 2 && gap - rise < hullWidth) {
    stride.buttons = Button.jump;
  } else if (rise < -stepHeight && levelGap(position, next.position) < hullWidth / 4) {
    // The hull is still on the ledge by its heel.
    stride.way = along;
  }
  if (bot.stalled >= stage.ticksIn(HINDERED) && mode === 'walk') getRound(stage, bot, player, stride);
  return stride;
}
