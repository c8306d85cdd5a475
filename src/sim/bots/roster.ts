import { InputError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { wrapAngle } from '../../core/math.ts';
import { cloneVec3, type Vec3 } from '../../core/vec3.ts';
import { FULL_HEALTH } from '../health.ts';
import { addPlayer } from '../players.ts';
import type { Stage } from '../stage.ts';
import type { PlayerState } from '../state.ts';
import { takeInHand } from '../tools/tools.ts';
import { findWeapon, getWeapon } from '../weapons/armory.ts';
import { setIdentity } from '../weapons/identity.ts';
import { addWeapon } from '../weapons/inventory.ts';
import { type BotState, createBotState, MOST_BOTS } from './bot-state.ts';
import { type BotSkill, readSkill } from './skill.ts';

export interface BotOptions {
  nick?: string;
  team?: string;
  /** `normal` unless given. */
  skill?: BotSkill;
  /** In place of the world's loadout. A bot that would have none gets a crowbar, a pistol, a rifle and a shotgun. */
  weapons?: readonly string[];
  health?: number;
  /** Where its feet spawn, each time. Without it, it spawns as players do. */
  at?: Readonly<Vec3>;
  yaw?: number;
  /** It stays where it spawned until it sees or hears an enemy, and goes back afterwards. */
  guards?: boolean;
}

const USUAL_WEAPONS = ['rifle', 'crowbar', 'pistol', 'shotgun'];
const NICKS = 'Anvil Bolt Cog Dowel Ember Flint Gasket Hinge Ingot Jack Knurl Latch Mallet Nut Oakum Pulley'.split(' ');

export function isPlace({ x, y, z }: Readonly<Vec3>): boolean {
  return [x, y, z].every((metres) => Math.abs(metres) <= LIMITS.coordinate);
}

function freeNick({ state: { players } }: Stage): string {
  const taken = new Set(players.map(({ nick }) => nick));
  for (let index = 0; ; index++) {
    const round = Math.floor(index / NICKS.length);
    const nick = NICKS[index % NICKS.length] + (round > 0 ? ` ${round + 1}` : '');
    if (!taken.has(nick)) return nick;
  }
}

function arm(stage: Stage, player: PlayerState, names: readonly string[]): void {
  const weapons = names.map((name) => getWeapon(stage, name));
  for (const weapon of weapons) addWeapon(stage, player, weapon);
  takeInHand(stage, player, weapons[0]?.name ?? 'hands');
}

export function checkRoomForBots({ state }: Stage, more: number): void {
  if (state.bots.length + more > MOST_BOTS) throw new InputError(`A world holds at most ${MOST_BOTS} bots.`);
}

export function addBot(stage: Stage, options: BotOptions = {}): PlayerState {
  const { state } = stage;
  const { nick = freeNick(stage), team, weapons, health = FULL_HEALTH, at, yaw = 0, guards = false } = options;
  const skill = readSkill(options.skill ?? 'normal');
  checkRoomForBots(stage, 1);
  for (const name of weapons ?? []) getWeapon(stage, name);
  if (!(health > 0 && health <= 1e9)) throw new InputError(`A bot's health must be above 0, but found ${health}.`);
  if ((at && !isPlace(at)) || !Number.isFinite(yaw))
    throw new InputError('A bot needs { at: { x, y, z }, yaw }, with finite numbers.');

  const start = at ? { position: cloneVec3(at), yaw: wrapAngle(yaw) } : null;
  const player = addPlayer(stage, { isBot: true }, (joining) => {
    const seed = state.combat.seed + 7919 * joining.id;
    state.bots.push(createBotState({ player: joining.id, skill, health, start, guards }, seed));
    setIdentity(stage, joining, { nick, team });
    if (!findWeapon(stage, joining.tool)) joining.tool = 'hands';
    if (!weapons) return;
    joining.arms.owned = [];
    arm(stage, joining, weapons);
  });
  if (!weapons && player.arms.owned.length === 0) arm(stage, player, USUAL_WEAPONS);
  return player;
}

export function mindOf({ state }: Stage, id: number): BotState {
  const bot = state.bots.find(({ player }) => player === id);
  if (!bot) throw new InputError(`Player ${id} is not a bot.`);
  return bot;
}
