import { Button } from '../../sim/command.ts';
import type { PlayerState, PropState, SimulationState } from '../../sim/state.ts';
import { POSE_SIZE, readPose } from '../prop-pose.ts';
import type { Member, Own, RoomRules, ShownPlayer, Tree, Verdict } from '../protocol.ts';
import type { Data } from '../wire/values.ts';

// What of the state is sent, and to whom.

/** Parts of the tree that are only drawn, and so need not be exact. */
export const ROUNDED: ReadonlySet<string> = new Set(['players', 'projectiles', 'goo', 'constraints', 'thrusters']);

const TRIGGERS = Button.fire | Button.altfire;

function inPublic(player: Readonly<PlayerState>): ShownPlayer {
  const { id, nick, team, model, isBot, name, kind, tool, grip, toolgun, builder } = player;
  return {
    id,
    nick,
    team,
    model,
    isBot,
    name,
    kind,
    tool,
    grip,
    health: Math.ceil(player.health),
    respawnIn: Math.sign(player.respawnIn),
    buttons: player.buttons & TRIGGERS,
    groundProp: player.groundProp,
    toolMode: toolgun.mode,
    block: tool === 'blocks' ? builder.hotbar[builder.slot] : '',
  };
}

export function treeOf(state: Readonly<SimulationState>, room: RoomRules, members: Member[], hidesSeed: boolean): Tree {
  const { tick, props, players, signals, random, nextId, combat, bots, ...shown } = state;
  return {
    ...shown,
    combat: hidesSeed ? { ...combat, seed: 0 } : combat,
    players: players.map(inPublic),
    room,
    members,
  };
}

function poseOf(prop: Readonly<PropState> | undefined): number[] | null {
  if (!prop) return null;
  const pose = new Float64Array(POSE_SIZE);
  readPose(pose, prop);
  return [...pose];
}

/** Parts of a player's own state that may be large, and that only the server uses. They are sent once, empty. */
export const KEPT_BACK: ReadonlySet<string> = new Set(['undo', 'redo', 'clipboard']);

export function withoutKeptBack(player: Readonly<PlayerState>): PlayerState {
  return { ...player, undo: [], redo: [], toolgun: { ...player.toolgun, clipboard: null } };
}

export function ownOf(
  player: Readonly<PlayerState>,
  find: (id: string) => Readonly<PropState> | undefined,
  verdicts: Verdict[],
): Own & Data {
  return { player, ground: poseOf(find(player.groundProp)), held: poseOf(find(player.grip?.prop ?? '')), verdicts };
}

/** Whether a prop has changed in anything but its motion. These are the members that play can change. */
export function hasChanged(known: Readonly<PropState>, prop: Readonly<PropState>): boolean {
  return (
    known.color !== prop.color ||
    known.frozen !== prop.frozen ||
    known.frozenBy !== prop.frozenBy ||
    known.health !== prop.health ||
    known.blocks !== prop.blocks ||
    known.hidden !== prop.hidden ||
    known.animation !== prop.animation ||
    known.owner !== prop.owner
  );
}
