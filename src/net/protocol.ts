import type { BlockRuns, PlayerState, PropState } from '../sim/state.ts';
import type { HitPose } from '../sim/weapons/hitboxes.ts';
import type { LayerEdit } from '../world/layer.ts';
import type { Data } from './wire/values.ts';

/** Both ends must have the same. Raise it with any change to the messages, or to what a command does. */
export const PROTOCOL = 1;

/** The first byte of a message from the server. */
export const Down = { welcome: 1, snapshot: 2 } as const;
/** The first byte of a message from a client. */
export const Up = { resume: 1, input: 2, chat: 3 } as const;

export const NET_LIMITS = {
  /** One message from a client. */
  messageBytes: 16 * 1024,
  commandsInMessage: 32,
  linesInCommand: 8,
  nickLength: 24,
  chatLength: 240,
} as const;

/** The moment that a player had on screen: `share` 256ths of the way from one snapshot to another. */
export interface Seen {
  from: number;
  to: number;
  share: number;
}

export const SHARE_STEPS = 256;

/** What an admin can change while a room runs. */
export interface RoomRules {
  /** Whether everyone may use the commands that otherwise take the admin token. */
  cheats: boolean;
  /** Whether only a prop's owner, or an admin, may move or change it. */
  ownership: boolean;
  /** Props, and constraints and thrusters, that one player may have. */
  propLimit: number;
}

/** One line of the player list. */
export interface Member {
  player: number;
  /** The round trip, in milliseconds. */
  ping: number;
  isAdmin: boolean;
  /** False while a dropped player's place is kept. */
  isConnected: boolean;
}

/** Chat, or with `player` 0 a word from the server. It is text, and nothing else. */
export interface ChatLine {
  player: number;
  nick: string;
  text: string;
}

type Public = 'id' | 'nick' | 'team' | 'model' | 'isBot' | 'name' | 'kind' | 'tool' | 'grip' | 'groundProp';

/** What others know of a player, besides their pose. Health is rounded up, and `respawnIn` is 1 for the dead. */
export interface ShownPlayer extends Pick<PlayerState, Public | 'health' | 'respawnIn' | 'buttons'> {
  toolMode: string;
  /** The block in hand. */
  block: string;
}

/** The state as everyone sees it, apart from props and poses. */
export interface Tree extends Data {
  players: ShownPlayer[];
  room: RoomRules;
  members: Member[];
}

/** What the server made of one of a player's own shots. */
export interface Verdict {
  /** The number of the command that fired it. */
  sequence: number;
  /** Players' ids. */
  hit: number[];
  /** For a client that asks: whoever was nearest the aim, as the server rewound them and as they were by then. */
  poses?: { rewound: HitPose; present: HitPose };
}

/** A player's own state, exactly, with the exact poses of the props that it depends on. */
export interface Own {
  /** Without history or clipboard, which only the server uses. */
  player: PlayerState;
  ground: number[] | null;
  held: number[] | null;
  /** Of the shots since the last snapshot. */
  verdicts: Verdict[];
}

/** What happened between two snapshots that the tree does not show, in order. */
export type Change =
  /** A new prop, or one that has changed other than by moving. */
  | { slot: number; prop: PropState }
  | { slot: number; prop: null }
  | { layer: string; edit: LayerEdit }
  | { cells: BlockRuns }
  /** A layer that play has added. */
  | { layer: string; kind: string }
  | { chat: ChatLine };

/** A world as a save has it, without the state. */
export interface SavedWorld {
  name: string;
  files: { name: string; hash: string; size: number; path?: string }[];
  world: Data;
  layers: Data;
}

/** All that it takes to follow a room from one snapshot on. */
export interface Welcome {
  /** Tells this welcome from any other of the same connection. */
  id: number;
  snapshot: number;
  /** Ticks from one snapshot to the next. */
  snapshotTicks: number;
  world: SavedWorld;
  tree: Tree;
  tracks: [player: number, track: number[]][];
  /** By slot. */
  props: (PropState | null)[];
}

/** Text from a stranger, as one line without characters that reorder or hide others. */
export function plainText(text: string, length: number): string {
  const visible = text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\u2060\ufeff]+/gu, ' ');
  return [...visible.replace(/(\p{M}{3})\p{M}+/gu, '$1').trim()].slice(0, length).join('').trim();
}
