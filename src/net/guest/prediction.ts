import type { Pose } from '../../collision/touch-posed.ts';
import { quat } from '../../core/quat.ts';
import { sameWord } from '../../core/schema.ts';
import { add, copyVec3, distance, length, scale, setVec3, subtract, vec3 } from '../../core/vec3.ts';
import { splitStatements } from '../../sim/console/console.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { createPlayerState } from '../../sim/players.ts';
import { toLocal, toWorld } from '../../sim/props/pose.ts';
import { carryRider, copyPose } from '../../sim/riding.ts';
import type { PlayerState } from '../../sim/state.ts';
import { runCommand } from '../../sim/tick.ts';
import { findWeapon } from '../../sim/weapons/armory.ts';
import type { HitPose } from '../../sim/weapons/hitboxes.ts';
import type { Sight } from '../../sim/weapons/sight.ts';
import type { SeenCommand } from '../input.ts';
import { isPredicted, SOMETIMES_PREDICTED } from '../predicted-events.ts';
import { isPosed, POSE_SIZE, readPose, writePose } from '../prop-pose.ts';
import type { Own } from '../protocol.ts';
import { copyData } from '../wire/values.ts';
import { CarriedProp } from './carried-prop.ts';
import { setCells } from './layer-edits.ts';
import type { Mirror } from './mirror.ts';

/** The share of a correction that is still to be shown after each tick. */
const EASING = 0.85;
/** In metres: a larger correction is shown at once. */
const SNAP = 2;
/** Lines that change only what is in hand. All others wait for the server. */
const OWN_LINES = ['equip', 'block', 'hotbar'];
/** For commands that are run again: what their shots meet does not change the shooter, and is dear to find. */
const NOTHING_SEEN: Sight = { players: [], props: { trace() {} } };

export interface Pending {
  sequence: number;
  /** Without the lines that wait for the server. */
  command: SeenCommand;
  /** The others, as this player saw them. */
  players: readonly HitPose[];
  /** What it caused when it was first run. */
  events: SimulationEvent[];
}

const _server = { position: vec3(), rotation: quat() };
const _pose = new Float64Array(POSE_SIZE);

/** This player's own state: the server's last word, with the commands that it has yet to run on top. */
export class Prediction {
  readonly player: PlayerState;
  readonly pending: Pending[] = [];
  readonly carried: CarriedProp;
  readonly #mirror: Mirror;
  /** The player's `position` is this plus `#error`, except while commands run. */
  readonly #position = vec3();
  readonly #error = vec3();
  /** The tick in which the server will run the first pending command. */
  #tick = 0;

  constructor(mirror: Mirror, id: number) {
    this.#mirror = mirror;
    this.player = createPlayerState(id);
    this.carried = new CarriedProp(mirror);
    mirror.ownId = id;
    mirror.stage.state.players.push(this.player);
  }

  /** Takes back the blocks that pending commands changed, so that the server's edits meet the world that it has. */
  unwind(): void {
    for (const { blocks } of this.player.undo.splice(0).reverse())
      if (blocks) setCells(this.#mirror.stage.world, blocks);
  }

  /** Starts again from the server's state. Gives the metres by which that moved the player. */
  reconcile(own: Own, tick: number, isJump: boolean): number {
    const { player, pending } = this;
    const { stage } = this.#mirror;
    Object.assign(player, copyData(own.player));
    this.#tick = tick;
    // What is underfoot is shown a little late, and its rider with it.
    const ground = stage.props.find(player.groundProp);
    if (ground && own.ground && !isPosed(own.ground, ground)) {
      writePose(_server, own.ground);
      toWorld(player.position, toLocal(player.position, player.position, _server), ground);
    }
    this.carried.reset(player.grip?.prop ?? '', own.held);
    pending.forEach(({ command }, index) => void this.#run(command, index, NOTHING_SEEN));

    const moved = distance(this.#position, player.position);
    subtract(this.#error, add(this.#error, this.#error, this.#position), player.position);
    if (isJump || length(this.#error) > SNAP) setVec3(this.#error, 0, 0, 0);
    this.#show();
    return moved;
  }

  /** Lets the mirror move on, and takes the player along with whatever they stand on. */
  ride(advance: () => void): void {
    const { player } = this;
    const { stage } = this.#mirror;
    const ground = stage.props.find(player.groundProp);
    const before: Pose | undefined = ground && copyPose(ground);
    advance();
    if (!ground || !before || stage.props.find(ground.id) !== ground) return;
    readPose(_pose, before);
    if (isPosed(_pose, ground)) return;
    copyVec3(player.position, this.#position);
    carryRider(stage, player, ground, before);
    this.#show();
  }

  /** Runs a new command, and adds to the stage's events those that the server will not send. */
  predict(sequence: number, sent: SeenCommand, { players, props }: Sight, lag: number): void {
    const { stage } = this.#mirror;
    const command = sent.run.length > 0 ? { ...sent, run: sent.run.filter((line) => this.#isOwnLine(line)) } : sent;
    const each: Pending = { sequence, command, players, events: [] };
    copyVec3(this.player.position, this.#position);
    each.events = this.#run(command, this.pending.push(each) - 1, { players, props });
    for (const event of each.events) {
      if (isPredicted(event, stage) || SOMETIMES_PREDICTED.has(event.type)) stage.events.push(event);
      if (event.type === 'teleport') setVec3(this.#error, 0, 0, 0);
    }
    scale(this.#error, this.#error, length(this.#error) < 1e-4 ? 0 : EASING);
    this.carried.update(this.player.grip?.prop, lag);
    this.#show();
  }

  #isOwnLine(line: string): boolean {
    const { stage } = this.#mirror;
    return splitStatements(line).every(([name, word = '']) => {
      if (!sameWord(name, 'give')) return OWN_LINES.includes(name.toLowerCase());
      return ['physgun', 'toolgun', 'hands'].includes(word) || findWeapon(stage, word) !== undefined;
    });
  }

  #run(command: SeenCommand, index: number, seen: Sight): SimulationEvent[] {
    const { stage } = this.#mirror;
    const { events, sight, state } = stage;
    const { tick } = state;
    const caused: SimulationEvent[] = [];
    stage.events = caused;
    stage.sight = seen;
    state.tick = this.#tick + index;
    runCommand(stage, this.player, command);
    state.tick = tick;
    stage.sight = sight;
    stage.events = events;
    return caused;
  }

  #show(): void {
    const { player } = this;
    copyVec3(this.#position, player.position);
    add(player.position, player.position, this.#error);
    this.#mirror.hideUnloaded(player);
  }
}
