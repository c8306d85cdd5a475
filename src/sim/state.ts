import type { Rgb } from '../core/color.ts';
import type { Quat } from '../core/quat.ts';
import type { Random } from '../core/random.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { BodySettings } from '../world/body-settings.ts';
import type { Value, Wire } from '../world/entity-wiring.ts';
import type { MovementSettings } from '../world/movement-settings.ts';
import type { BotState } from './bots/bot-state.ts';
import type { DeviceKey } from './command.ts';
import type { LoosePickup } from './entities/loose-pickups.ts';
import type { GooEdit, GooState } from './goo/goo-state.ts';
import type { ArmsState, CombatState, ProjectileState } from './weapons/combat-state.ts';

// All state is plain data that refers to other state by id, so it can be hashed, copied, saved and sent.

export type MoveMode = 'walk' | 'ladder' | 'swim' | 'noclip' | 'seated';

/** How far up a player the water reaches: dry, feet, waist, eyes. */
export type WaterLevel = 0 | 1 | 2 | 3;

/** Everything that `movePlayer` reads and writes. */
export interface MoveState {
  /** The feet. */
  position: Vec3;
  /** On a moving prop, relative to it. */
  velocity: Vec3;
  yaw: number;
  pitch: number;
  mode: MoveMode;
  grounded: boolean;
  /** The id of the prop underfoot or sat in, or `''`. */
  groundProp: string;
  /** The normal of the ground, of the ladder held, or of the wall being climbed out over. */
  surfaceNormal: Vec3;
  /** Whether the hull is the short one. */
  crouched: boolean;
  /** Above the feet, in metres. It eases between standing and crouched. */
  eyeHeight: number;
  waterLevel: WaterLevel;
  /** Seconds left of a hop out of water. */
  waterHop: number;
  /** The level velocity of the current or conveyor that carries the player, on top of their own. */
  drift: Vec3;
  /** A multiple of the movement's gravity. */
  gravityScale: number;
  /** The buttons of the previous command. */
  buttons: number;
}

/** A prop in the physgun's beam. */
export interface Grip {
  prop: string;
  /** The point held, in the prop's own space. */
  anchor: Vec3;
  /** From the eye to where that point should be, in metres. */
  distance: number;
  /** The prop's rotation relative to the player's yaw. */
  rotation: Quat;
}

/** A place that the tool gun has marked: on a prop and in its space or, with `prop` empty, in the world. */
export interface Pick {
  prop: string;
  point: Vec3;
  normal: Vec3;
}

export interface ToolgunState {
  mode: string;
  /** The first of two clicks. */
  pick: Pick | null;
  /** By name; see `TOOLGUN_SETTINGS`. Colours are `#rrggbb`. */
  settings: Record<string, number | string>;
  /** What `duplicate` copied, relative to the player's yaw and the bottom of its middle. */
  clipboard: Blueprint | null;
}

export const BUILDER_MODES = ['build', 'select', 'prop'] as const;

/** The blocks tool. */
export interface BuilderState {
  mode: (typeof BUILDER_MODES)[number];
  /** Names of blocks, and the index of the one in hand. */
  hotbar: string[];
  slot: number;
  /** Commands until a held button acts again. */
  repeatIn: number;
  /** A point in each of two opposite cells of the selection, or none. */
  corners: Vec3[];
  /** The file being placed: quarter turns to the left, and cells above the aimed place. */
  paste: { file: string; turns: number; lift: number } | null;
}

/** Cells of one layer, in runs along X. Each is five numbers: x, y, z, its length, and its block's place in `palette`. */
export interface BlockRuns {
  layer: string;
  palette: string[];
  runs: number[];
}

/** Props with what joins and drives them. */
export interface Blueprint {
  props: PropState[];
  constraints: ConstraintState[];
  thrusters: ThrusterState[];
}

/** One step of undo or redo: what to take away, what to put back, what to paint and which cells to set. */
export interface Edit {
  label: string;
  remove: string[];
  restore: Blueprint;
  paint: { prop: string; color: Rgb }[];
  blocks: BlockRuns | null;
  goo: GooEdit | null;
}

export const PLACE_SLOTS = 9;

type Placed = 'position' | 'velocity' | 'yaw' | 'pitch' | 'crouched' | 'eyeHeight' | 'gravityScale';

/** What `savepos` keeps. */
export type SavedPlace = { [Key in Placed | 'name' | 'kind' | 'checkpoint' | 'slot']: PlayerState[Key] };

export interface PlayerState extends MoveState {
  id: number;
  /** What others call them, the side that they fight on, and the model that they wear. Each may be `''`. */
  nick: string;
  team: string;
  model: string;
  isBot: boolean;
  health: number;
  /** Ticks until a dead player returns; 0 while alive. */
  respawnIn: number;
  /** Steps walked: a foot lands at each whole number. It drives footsteps and the avatar's legs. */
  stride: number;
  /** The tool or weapon in hand. */
  tool: string;
  grip: Grip | null;
  /** The trigger must be released before the tool acts again. */
  triggerSpent: boolean;
  /** The tick of the last press of reload, for double taps. */
  reloadTick: number;
  toolgun: ToolgunState;
  builder: BuilderState;
  arms: ArmsState;
  /** Newest last. */
  undo: Edit[];
  redo: Edit[];
  /** What entities and filters know the player by. */
  name: string;
  kind: string;
  /** The name of the entity that `!checkpoint` leads to, or `''` for the spawn. */
  checkpoint: string;
  wires: Wire[];
  /** The triggers that the player is in, and the tick in which they entered each. */
  inside: { id: string; since: number }[];
  places: SavedPlace[];
  /** The one of `places` in use, from 1. */
  slot: number;
  /** Null leaves it to the movement profile. */
  speedometer: boolean | null;
}

export interface PropState extends BodySettings {
  id: string;
  model: string;
  /** A `mover` is kinematic and follows its entity. A `pickup` is only drawn: nothing collides with it. */
  role: 'prop' | 'mover' | 'pickup';
  /** Width, height and depth, in metres. */
  size: Vec3;
  /** Multiplies the model's own colours. */
  color: Rgb;
  /** The centre. */
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  /** Radians per second about each world axis. */
  spin: Vec3;
  /** Fixed in place until a physgun takes it. */
  frozen: boolean;
  /** The player who last froze it, or 0. */
  frozenBy: number;
  /** The player who made it, or 0. */
  owner: number;
  /** It breaks at 0. Null if it cannot be broken. */
  health: number | null;
  /** The `Contents` bits of what it stops. */
  blocks: number;
  /** It is not drawn. */
  hidden: boolean;
  /** The sequence of its model that it plays. */
  animation: { sequence: string; startTick: number } | null;
}

/** Anchors and frames are in their prop's own space. With `b` empty, the second end is in the world. */
export interface ConstraintState {
  id: string;
  type: 'weld' | 'rope' | 'hinge' | 'ball';
  a: string;
  b: string;
  anchorA: Vec3;
  anchorB: Vec3;
  /** They coincide at rest. A hinge turns about their X. */
  frameA: Quat;
  frameB: Quat;
  /** Of a rope, in metres. */
  length: number;
  /** Radians about X, and for a ball about Y and Z. */
  limits: [number, number] | null;
  swing: number | null;
  motor: Motor | null;
  /** The player who made it, or 0. */
  owner: number;
}

/** Drives a hinge while its owner holds the `drive…` keys, or anyone sits in a seat joined to it. */
export interface Motor {
  owner: number;
  /** Radians per second. Positive turns `a` about the frames' X when driving forward. */
  speed: number;
  /** Newton metres. */
  torque: number;
  /** Which side of the frame the wheel is on, for steering: −1 left, 1 right, 0 neither. */
  side: number;
  /** What it is doing now, from −1 to 1. */
  throttle: number;
}

export interface ThrusterState {
  id: string;
  prop: string;
  /** In the prop's own space. `direction` is the way it pushes; the flame goes the other way. */
  anchor: Vec3;
  direction: Vec3;
  /** Newtons. */
  force: number;
  owner: number;
  key: DeviceKey;
  firing: boolean;
}

/** A player's id, the id of a prop or an entity, or 0 for nobody. */
export type Activator = number | string;

/** An input on its way to an entity. */
export interface Signal {
  /** The tick that it arrives in. */
  due: number;
  to: string;
  /** The one type of entity that may take it, or `''`. */
  only: string;
  input: string;
  value: Value | null;
  /** Who set the chain off. */
  activator: Activator;
  /** Whose output it is, or `''` if the rules sent it. */
  caller: Activator;
}

export interface EntityState {
  id: string;
  name: string;
  enabled: boolean;
  /** It is out of the world, and takes no input but `reset`. */
  removed: boolean;
  /** The connections that it has gained in play. */
  wires: Wire[];
  /** How often each of its outputs has fired, for those that fire a limited number of times. */
  fired: Record<string, number>;
  /** Whatever its type keeps. */
  data: Record<string, number | string | string[]>;
}

export interface SimulationState {
  tick: number;
  /** Hours by which `time` has put the day cycle forward. */
  hourShift: number;
  movement: MovementSettings;
  /** In order of joining. */
  players: PlayerState[];
  /** In order of creation. */
  props: PropState[];
  constraints: ConstraintState[];
  thrusters: ThrusterState[];
  entities: EntityState[];
  /** In order of arrival. */
  signals: Signal[];
  /** Oldest first. */
  projectiles: ProjectileState[];
  combat: CombatState;
  goo: GooState;
  pickups: LoosePickup[];
  /** The minds of the players who are bots. Clients are never sent them. */
  bots: BotState[];
  /** The game rules' own state, or null. */
  game: unknown;
  random: Random;
  /** Count up to make ids, which are never used again. */
  nextPlayerId: number;
  nextId: number;
}
