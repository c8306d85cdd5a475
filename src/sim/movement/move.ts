import { Contents } from '../../collision/contents.ts';
import { type Collision, createTrace, resetTrace, type Trace } from '../../collision/trace.ts';
import { SOURCE_UNIT } from '../../core/units.ts';
import { type Vec3, vec3 } from '../../core/vec3.ts';
import type { MovementSettings } from '../../world/movement-settings.ts';
import { type Command, createCommand } from '../command.ts';
import type { MoveState, PropState } from '../state.ts';
import { Crowd } from './crowd.ts';

/** The gap kept between a player and any surface, in metres. With none, rounding could put them inside it. */
export const SKIN = SOURCE_UNIT / 32;

/** Where the props are. Movement reads it and never the rigid-body engine, so a client can predict with it. */
export interface PoseTable {
  trace(trace: Trace): void;
  find(id: string): Readonly<PropState> | undefined;
}

/** All that a move depends on, besides the player's own state and command. */
export interface MoveSpace {
  readonly layers: Collision;
  readonly props: PoseTable;
  readonly settings: Readonly<MovementSettings>;
  /** Seconds. */
  readonly tick: number;
}

/** A player leaning on a prop. */
export interface Push {
  /** `''` if there is no push. */
  prop: string;
  /** Level, and of unit length. */
  readonly direction: Vec3;
  /** How fast the player was going that way, in m/s. */
  speed: number;
}

export function createMoveState(): MoveState {
  return {
    position: vec3(),
    velocity: vec3(),
    yaw: 0,
    pitch: 0,
    mode: 'walk',
    grounded: false,
    groundProp: '',
    surfaceNormal: vec3(),
    crouched: false,
    eyeHeight: 0,
    waterLevel: 0,
    waterHop: 0,
    drift: vec3(),
    gravityScale: 1,
    buttons: 0,
  };
}

/**
 * The workspace of one move. The steps of a move hand each other numbers through it, not as arguments or results:
 * V8 puts a double on the heap when it crosses a call, and a move must not allocate.
 */
export class Move {
  readonly space: MoveSpace;
  /** Other players in the way. It is empty unless whoever makes the move has gathered them. */
  readonly crowd: Crowd;
  player = createMoveState();
  command: Readonly<Command> = createCommand(0);
  readonly trace = createTrace();
  readonly push: Push = { prop: '', direction: vec3(), speed: 0 };
  /** Whether any sweep of this move began inside something. */
  overlapped = false;

  /** The view's level axes. */
  readonly right = vec3();
  readonly heading = vec3();
  /** Keys and stick together, no longer than 1. */
  forwardInput = 0;
  rightInput = 0;
  /** What full input asks for, in m/s. */
  topSpeed = 0;
  /** The velocity that the player asks for. */
  readonly wish = vec3();

  constructor(space: MoveSpace) {
    this.space = space;
    this.crowd = new Crowd(space);
    this.trace.shape = 'box';
    this.trace.skin = SKIN;
  }

  /** Sweeps the player's hull from `feet` against layers, props and players. The result lasts until the next sweep. */
  sweep(feet: Readonly<Vec3>, delta: Readonly<Vec3>): Trace {
    this.sweepLayers(feet, delta, Contents.BlocksPlayers);
    this.space.props.trace(this.trace);
    this.crowd.trace(this.trace);
    if (this.trace.depth > 0) this.overlapped = true;
    return this.trace;
  }

  sweepLayers(feet: Readonly<Vec3>, delta: Readonly<Vec3>, mask: number): Trace {
    const { trace } = this;
    const { settings } = this.space;
    const { extent, from } = trace;
    resetTrace(trace);
    extent.x = extent.z = settings.hullWidth / 2;
    extent.y = (this.player.crouched ? settings.crouchHeight : settings.standHeight) / 2;
    from.x = feet.x;
    from.y = feet.y + extent.y;
    from.z = feet.z;
    trace.delta.x = delta.x;
    trace.delta.y = delta.y;
    trace.delta.z = delta.z;
    trace.mask = mask;
    this.space.layers.trace(trace);
    return trace;
  }

  /** Moves `feet` as far as the last sweep got. */
  follow(feet: Vec3): void {
    const { delta, fraction } = this.trace;
    feet.x += delta.x * fraction;
    feet.y += delta.y * fraction;
    feet.z += delta.z * fraction;
  }

  /** Whether the last sweep met something that a player can stand on. */
  metGround(): boolean {
    return this.trace.hit && this.trace.normal.y >= this.space.settings.standableNormal;
  }
}

/** A current carries a player without being part of their own speed: it is added for a slide, then taken away. */
export function addDrift({ velocity, drift }: MoveState, sign: 1 | -1): void {
  velocity.x += drift.x * sign;
  velocity.z += drift.z * sign;
}

export function leaveGround(player: MoveState): void {
  player.grounded = false;
  player.groundProp = '';
}
