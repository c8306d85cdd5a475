import type { Trace } from '../../collision/trace.ts';
import type { Command } from '../../sim/command.ts';
import { simulationOf } from '../../sim/create-simulation.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { NO_BODIES } from '../../sim/physics/bodies.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { findWeapon } from '../../sim/weapons/armory.ts';
import { focusOf } from '../../sim/weapons/focus.ts';
import type { World } from '../../world/world.ts';
import { asSent, type SeenCommand, writeInput } from '../input.ts';
import { SOMETIMES_PREDICTED } from '../predicted-events.ts';
import { NET_LIMITS, type Own, Up, type Welcome } from '../protocol.ts';
import { ByteReader, ByteWriter, damaged } from '../wire/bytes.ts';
import { DisplayClock } from './display-clock.ts';
import { FeedReader, type Snapshot } from './feed-reader.ts';
import { editLayers, prepareLayers } from './layer-edits.ts';
import { Mirror } from './mirror.ts';
import { NetStats } from './net-stats.ts';
import { type Pending, Prediction } from './prediction.ts';

/** With this many commands unanswered, the player stands still until the server is heard from. */
const MOST_PENDING = 90;
/** If the server holds more commands than this, it is running slower than we are, so a tick is left out. */
const MOST_WAITING = 6;
/** A client that is not ticking, such as a hidden tab, still answers this often and keeps this near the present, in snapshots. */
const IDLE = { answers: 4, behind: 15 };

/** One player's side of a room. It knows nothing of sockets or clocks: messages and ticks are handed to it. */
export class Guest {
  readonly mirror: Mirror;
  readonly stats = new NetStats();
  /** The room as views and HUDs read it. Its `step` takes this player's command. */
  readonly simulation: Simulation;
  /** Resolves with the player's id once the server has put them in the world. */
  readonly entered: Promise<number>;
  /** How far from the last tick but one to the last the frame on screen is. Shots are judged by that frame. */
  alpha = 1;
  readonly #welcome: Welcome;
  readonly #send: (bytes: Uint8Array) => void;
  readonly #reader: FeedReader;
  readonly #clock: DisplayClock;
  #prediction: Prediction | undefined;
  #onEntered!: (player: number) => void;
  #loading: Promise<unknown> | undefined;
  #urgent: SimulationEvent[] = [];
  #lines: string[] = [];
  #unsent: SeenCommand[] = [];
  #heldOver = 0;
  #sequence = 0;
  #answered = 0;
  #skips = false;

  constructor(world: World, welcome: Welcome, send: (bytes: Uint8Array) => void) {
    const setMotion: typeof NO_BODIES.setMotion = (id, velocity, spin) => {
      if (id === this.#prediction?.player.grip?.prop) this.#prediction.carried.drive(id, velocity, spin);
    };
    const setFrozen = (id: string, frozen: boolean) => {
      this.mirror.stage.props.find(id)!.frozen = frozen;
    };
    this.mirror = new Mirror(world, welcome, { ...NO_BODIES, setMotion, setFrozen });
    this.#welcome = welcome;
    this.#send = send;
    this.#reader = new FeedReader(welcome);
    this.#clock = new DisplayClock(welcome.snapshotTicks);
    this.stats.period = welcome.snapshotTicks * world.tick;
    this.entered = new Promise((resolve) => (this.#onEntered = resolve));
    const { stage } = this.mirror;
    stage.keeper = {
      mayHandle: ({ id }, { owner }) => {
        const { room, members } = this.mirror.tree;
        return (
          !room.ownership || owner === 0 || owner === id || members.some((each) => each.player === id && each.isAdmin)
        );
      },
      checkRoom() {},
    };
    this.simulation = Object.assign(simulationOf(stage), {
      addPlayer: () => this.mirror.ownId,
      removePlayer() {},
      step: ([command]: readonly Command[] = []) => this.#step(command),
      apply: ({ run }: Command) => {
        stage.events = [];
        this.#lines.push(...run);
      },
      applyImpulse: () => false,
    });
  }

  /** Asks for snapshots from where this one has got to: once the world is loaded, and after each reconnection. */
  resume(): void {
    const out = new ByteWriter();
    out.byte(Up.resume);
    out.count(this.#welcome.id);
    out.count(this.#reader.newest);
    this.#unsent = [];
    this.#prediction?.pending.splice(0);
    this.#send(out.take());
  }

  chat(text: string): void {
    const out = new ByteWriter();
    out.byte(Up.chat);
    out.text(text.slice(0, 4 * NET_LIMITS.chatLength));
    this.#send(out.take());
  }

  /** Takes a snapshot message. One that adds a layer must wait for its code, and so gives a promise. */
  receive(bytes: Uint8Array): Promise<unknown> | undefined {
    const snapshot = this.#reader.read(new ByteReader(bytes.subarray(1)));
    if (!snapshot.own) throw damaged('it is for no player');
    const loading = prepareLayers(this.mirror.stage.world, snapshot.changes);
    if (!loading && !this.#loading) return void this.#take(snapshot, bytes.length);
    const turn = Promise.all([this.#loading, loading]).then(() => {
      if (this.#loading === turn) this.#loading = undefined;
      this.#take(snapshot, bytes.length);
    });
    this.#loading = turn;
    return turn;
  }

  /** Sends the commands of the ticks since the last call. Call it once a frame. */
  flush(): void {
    if (this.#unsent.length > 0) this.#answer();
  }

  #answer(): void {
    const commands = this.#unsent;
    this.#unsent = [];
    this.#answered = this.#reader.newest;
    this.#send(writeInput({ received: this.#answered, sequence: this.#sequence - commands.length + 1, commands }));
  }

  #take(snapshot: Snapshot, bytes: number): void {
    const { mirror } = this;
    const { world } = mirror.stage;
    const own = snapshot.own!;
    const { id } = own.player;
    const isFirst = !this.#prediction;
    this.#prediction ??= new Prediction(mirror, id);
    const prediction = this.#prediction;
    const { pending } = prediction;
    const done = pending.splice(0, pending.findLastIndex(({ sequence }) => sequence <= snapshot.done) + 1);
    const isOwn = (event: SimulationEvent) => 'player' in event && event.player === id;
    const urgent = snapshot.events.filter((event) => isOwn(event) && !wasPredicted(event, done));

    prediction.unwind();
    editLayers(world, snapshot.changes);
    mirror.accept(
      snapshot,
      snapshot.events.filter((event) => !isOwn(event)),
    );
    if (isFirst || snapshot.number - mirror.time > IDLE.behind) this.#catchUp(snapshot.number - (isFirst ? 0 : 2));
    const isJump = isFirst || urgent.some(({ type }) => type === 'teleport');
    const moved = prediction.reconcile(own, snapshot.number * this.#welcome.snapshotTicks, isJump);
    this.#urgent = [...this.#urgent.slice(-256), ...urgent];
    this.#skips = snapshot.waiting > MOST_WAITING;
    this.#judge(done, own);
    this.stats.noteSnapshot({ bytes, lag: pending.length * world.tick * 1000, correction: isJump ? 0 : moved });
    if (snapshot.number - this.#answered >= IDLE.answers) this.#answer();
    if (isFirst) this.#onEntered(id);
  }

  /** What happened on the way is not worth showing. */
  #catchUp(time: number): void {
    const { stage } = this.mirror;
    const { events } = stage;
    stage.events = [];
    this.mirror.show(time);
    stage.events = events;
  }

  #judge(done: readonly Pending[], { verdicts, player }: Own): void {
    for (const { sequence, events, players } of done) {
      const shot = events.find((event) => event.type === 'shot');
      if (!shot || findWeapon(this.mirror.stage, shot.weapon)?.kind !== 'hitscan') continue;
      const { hit, poses } = verdicts.find((verdict) => verdict.sequence === sequence) ?? {};
      const seen = players.find(({ id }) => id === poses?.rewound.id);
      this.stats.noteShot({ seen: shot.hit, confirmed: hit, poses: poses && { ...poses, seen } }, player.respawnIn > 0);
    }
  }

  #step(command: Command | undefined): void {
    const { mirror } = this;
    const { stage } = mirror;
    const { state, world } = stage;
    const prediction = this.#prediction!;
    const { snapshotTicks } = this.#welcome;
    const seen = mirror.seenAt(mirror.time - (1 - this.alpha) * Math.min(this.#clock.step, 1));
    const players = mirror.playersSeen(seen);
    stage.events = this.#urgent.splice(0);
    prediction.ride(() => mirror.show(this.#clock.advance(mirror.time, mirror.newest)));
    // Views blend from one tick to the next, so the count goes up by one until it has drifted far.
    const shownTick = Math.ceil(mirror.time * snapshotTicks);
    state.tick = Math.abs(state.tick + 1 - shownTick) > 12 ? shownTick : state.tick + 1;
    const delay = (mirror.newest - mirror.time) * snapshotTicks;
    this.stats.delay += (delay * world.tick * 1000 - this.stats.delay) * 0.05;
    if (!command) return;

    this.#lines.push(...command.run);
    const buttons = command.buttons | this.#heldOver;
    this.#heldOver = this.#skips ? buttons : 0;
    const waits = this.#skips || prediction.pending.length >= MOST_PENDING;
    this.#skips = false;
    if (waits) return;
    const sent = asSent({ ...command, player: mirror.ownId, buttons, run: this.#takeLines() }, seen);
    const props = { trace: (trace: Trace) => mirror.props.traceAsDrawn(trace, this.alpha) };
    prediction.predict(++this.#sequence, sent, { players, props }, prediction.pending.length + delay);
    sent.focus = focusOf(prediction.pending.at(-1)!.events);
    if (this.#unsent.push(sent) === NET_LIMITS.commandsInMessage || sent.run.length > 0) this.#answer();
  }

  /** As many as fit a message. One that is too long for any is cut, and the server refuses it in words. */
  #takeLines(): string[] {
    const lines = this.#lines.splice(0, this.#lines.every((line) => line.length < 256) ? NET_LIMITS.linesInCommand : 1);
    return lines.map((line) => line.slice(0, 4097));
  }
}

/** Each of the client's own events stands for one of the server's. */
function wasPredicted({ type }: SimulationEvent, done: readonly Pending[]): boolean {
  if (!SOMETIMES_PREDICTED.has(type)) return false;
  for (const { events } of done) {
    const index = events.findIndex((event) => event.type === type);
    if (index >= 0) return events.splice(index, 1).length > 0;
  }
  return false;
}
