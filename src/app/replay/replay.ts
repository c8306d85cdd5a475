import { signal } from '@preact/signals';
import { clamp, wrapAngle } from '../../core/math.ts';
import { setVec3, vec3 } from '../../core/vec3.ts';
import type { Playback } from '../../net/replay/playback.ts';
import type { Frame } from '../../render/view-types.ts';
import { Button } from '../../sim/command.ts';
import { simulationOf } from '../../sim/create-simulation.ts';
import { createPlayerState } from '../../sim/players.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { PlayerState } from '../../sim/state.ts';
import { viewDirection } from '../../sim/view.ts';
import type { Controls } from '../input/controls.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** Seconds that an arrow key skips. */
const SKIP = 5;
/** The free camera's metres a second, and how many times that with `sprint`. */
const FLIGHT = 7;
const SPRINT = 3;
/** No recorded player has this id. */
const WATCHER = 2 ** 30;

/** A recording as it is watched: the moment, the speed and the camera. */
export class Replay {
  /** For views, as any other. Its `step` plays one tick of the recording. */
  readonly simulation: Simulation;
  readonly playback: Playback;
  readonly isRunning = signal(true);
  readonly speed = signal(1);
  /** A player's id, or 0 for the free camera. */
  readonly followed = signal(0);
  /** Called after a seek, which views must be told of. */
  onJump = () => {};
  /** Views and sound need a player to be at, so the free camera is one, whom nobody else sees. */
  readonly #watcher: PlayerState = { ...createPlayerState(WATCHER), mode: 'noclip', tool: 'hands', eyeHeight: 0 };
  #look = { yaw: 0, pitch: 0 };
  #buttons = 0;
  /** Until somebody chooses, the camera goes to the first player who appears. */
  #isChosen = false;

  constructor(playback: Playback) {
    const { stage } = playback.mirror;
    const sim = simulationOf(stage);
    const hud = sim.hud;
    this.playback = playback;
    playback.mirror.ownId = WATCHER;
    this.simulation = Object.assign(sim, {
      addPlayer: () => this.viewer,
      step: () => this.#step(),
      apply() {
        stage.events = [{ type: 'console', player: 0, text: 'A recording cannot be changed.', failed: true }];
      },
      hud: (id: number) => (id === WATCHER ? {} : hud(id)),
      complete: () => [],
    } satisfies Partial<Simulation>);
    const { position, yaw } = stage.world.spawns[0] ?? { position: vec3(), yaw: 0 };
    setVec3(this.#watcher.position, position.x, position.y + 1.6, position.z);
    this.#watcher.yaw = yaw;
    this.#seat();
  }

  /** Whose eyes the view has. */
  get viewer(): number {
    return this.followed.value || WATCHER;
  }

  get players(): readonly Readonly<PlayerState>[] {
    return this.simulation.state.players.filter(({ id }) => id !== WATCHER);
  }

  get isOver(): boolean {
    return this.playback.time >= this.playback.duration - 1e-6;
  }

  toggle(): void {
    if (this.isOver) this.seek(0);
    this.isRunning.value = !this.isRunning.value;
  }

  seek(seconds: number): void {
    const { tick } = this.simulation.world;
    this.playback.seek(Math.round(seconds / tick) * tick);
    this.#seat();
    this.#noteLook();
    this.onJump();
  }

  /** 0 frees the camera, where it is. */
  follow(id: number): void {
    this.#isChosen = true;
    this.followed.value = id;
    this.#seat();
    this.#noteLook();
  }

  followNext(): void {
    this.follow(this.players.find(({ id }) => id > this.followed.value)?.id ?? 0);
  }

  changeSpeed(steps: number): void {
    this.speed.value = SPEEDS[clamp(SPEEDS.indexOf(this.speed.value) + steps, 0, SPEEDS.length - 1)];
  }

  /** Once a frame, with the seconds that have really passed. */
  steer(controls: Controls, seconds: number): void {
    const { buttons, moveForward, moveRight } = controls.takeCommand(WATCHER);
    const pressed = buttons & ~this.#buttons;
    this.#buttons = buttons;
    const axis = (bits: number, more: number, less: number) => Math.sign(bits & more) - Math.sign(bits & less);
    if (pressed & Button.jump) this.toggle();
    if (pressed & Button.use) this.followNext();
    const skip = axis(pressed, Button.driveRight, Button.driveLeft);
    if (skip !== 0) this.seek(this.playback.time + skip * SKIP);
    this.changeSpeed(axis(pressed, Button.driveForward, Button.driveBack));

    const ahead = moveForward + axis(buttons, Button.forward, Button.back);
    const aside = moveRight + axis(buttons, Button.right, Button.left);
    const up = axis(buttons, Button.driveUp, Button.driveDown);
    if (ahead !== 0 || aside !== 0 || up !== 0) this.follow(0);
    if (this.followed.value !== 0) {
      controls.face(this.simulation.player(this.viewer));
      return;
    }
    const watcher = Object.assign(this.#watcher, { yaw: controls.yaw, pitch: controls.pitch });
    const forward = viewDirection(vec3(), watcher);
    const metres = Math.min(seconds, 0.25) * FLIGHT * (buttons & Button.sprint ? SPRINT : 1);
    watcher.position.x += metres * (ahead * forward.x + aside * Math.cos(watcher.yaw));
    watcher.position.y += metres * (ahead * forward.y + up);
    watcher.position.z += metres * (ahead * forward.z - aside * Math.sin(watcher.yaw));
  }

  camera(alpha: number): Partial<Frame> {
    if (this.followed.value === 0) return { eye: this.#watcher.position };
    const { yaw, pitch } = this.simulation.player(this.viewer);
    const before = this.#look;
    return {
      yaw: before.yaw + wrapAngle(yaw - before.yaw) * alpha,
      pitch: before.pitch + (pitch - before.pitch) * alpha,
    };
  }

  #step(): void {
    this.#noteLook();
    this.playback.advance(this.simulation.world.tick);
    this.#seat();
    if (this.isOver) this.isRunning.value = false;
  }

  #noteLook(): void {
    const { yaw, pitch } = this.simulation.player(this.viewer);
    this.#look = { yaw, pitch };
  }

  /** Keeps the viewer among the state's players: the watcher takes over from one who has left. */
  #seat(): void {
    const { players } = this.playback.mirror.stage.state;
    const watcher = this.#watcher;
    const at = players.indexOf(watcher);
    if (at >= 0) players.splice(at, 1);
    const followed = players.find(({ id }) => id === this.followed.value) ?? (this.#isChosen ? undefined : players[0]);
    this.followed.value = followed?.id ?? 0;
    if (!followed) return void players.push(watcher);
    const { position, eyeHeight } = followed;
    setVec3(watcher.position, position.x, position.y + eyeHeight, position.z);
  }
}
