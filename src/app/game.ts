import { type Signal, signal } from '@preact/signals';
import type { Audio } from '../audio/index.ts';
import type { RoomGame } from '../client/index.ts';
import type { View, ViewSettings } from '../render/index.ts';
import { type Command, createCommand } from '../sim/command.ts';
import { loadBlocksFor } from '../sim/console/load-blocks.ts';
import { modelsNamedIn } from '../sim/console/named-models.ts';
import { loadScript, type RunScriptOptions, runScript, type Script, type ScriptReport } from '../sim/script.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PlayerState } from '../sim/state.ts';
import { prepareModel } from '../world/catalog.ts';
import type { Controls } from './input/controls.ts';
import type { JobWorker } from './job-worker.ts';
import type { Mode } from './mode.ts';
import type { Replay } from './replay/replay.ts';
import type { Recording } from './saves/recording.ts';
import type { Session } from './session.ts';
import { TickClock } from './tick-clock.ts';

/** Seconds that `settle` waits for a landing. */
const MAX_FALL = 5;

export interface Picture {
  canvas: HTMLCanvasElement;
  view: View;
  dispose(): void;
}

/** Where a game's ticks come from. With neither `room` nor `replay`, it is a game for one. */
export interface GameSource {
  simulation: Simulation;
  room?: RoomGame;
  replay?: Replay;
  recording?: Recording;
  /** For a mode that lasts as long as this game. */
  createMode?(session: Session, game: Game): Mode;
}

interface GameParts extends GameSource {
  picture: Picture;
  audio: Audio;
  jobs: JobWorker;
  /** Where the first picture is a sketch: makes the one with textures. */
  finishView?(settings: Partial<ViewSettings>): Promise<Picture>;
  dispose(): void;
}

/** One loaded world with the local player in it. */
export class Game {
  readonly simulation: Simulation;
  readonly room?: RoomGame;
  readonly replay?: Replay;
  readonly recording: Signal<Recording | undefined>;
  readonly picture: Signal<Picture>;
  readonly audio: Audio;
  readonly jobs: JobWorker;
  readonly clock: TickClock;
  readonly createMode: GameParts['createMode'];
  readonly finishView: GameParts['finishView'];
  readonly dispose: () => void;
  readonly #player: number;

  constructor(parts: GameParts) {
    this.simulation = parts.simulation;
    this.room = parts.room;
    this.replay = parts.replay;
    this.recording = signal(parts.recording);
    this.picture = signal(parts.picture);
    this.audio = parts.audio;
    this.jobs = parts.jobs;
    this.createMode = parts.createMode;
    this.finishView = parts.finishView;
    this.dispose = parts.dispose;
    this.clock = new TickClock(this.simulation.world.tick);
    this.#player = this.simulation.addPlayer();
    this.view.afterStep();
  }

  get view(): View {
    return this.picture.value.view;
  }

  get canvas(): HTMLCanvasElement {
    return this.picture.value.canvas;
  }

  get player(): number {
    return this.replay?.viewer ?? this.#player;
  }

  /** Whether the simulation is this page's own, to pause, save and record. */
  get isAlone(): boolean {
    return !this.room && !this.replay;
  }

  get isAdmin(): boolean {
    return this.room?.members.some(({ player, isAdmin }) => isAdmin && player === this.player) ?? false;
  }

  get me(): Readonly<PlayerState> {
    return this.simulation.player(this.player);
  }

  /** One tick under the player's own controls. */
  tick(controls: Controls): void {
    this.#step(this.replay ? createCommand(this.player) : controls.takeCommand(this.player));
    this.audio.afterStep();
    controls.follow(this.me);
    for (const event of this.simulation.events) {
      if (event.type === 'teleport' && event.player === this.player) controls.face(event);
      if (event.type === 'turn' && event.player === this.player) controls.yaw += event.yaw;
    }
  }

  /** Runs a console line with no time passing, so that it works in a pause too. */
  apply(line: string, { yaw, pitch }: Controls): void {
    this.simulation.apply(createCommand(this.player, { yaw, pitch, run: [line] }));
    this.view.afterStep();
    this.audio.afterStep();
  }

  /** Reads the models and blocks that a console line needs, so that it can then be run. Undefined if it needs none. */
  load(line: string): Promise<void> | undefined {
    const names = modelsNamedIn(line);
    const blocks = loadBlocksFor(this.simulation.world, line);
    return names.length > 0 ? Promise.all([blocks, this.#prepare(names)]).then(() => {}) : blocks;
  }

  /** The same for all the lines of a script. */
  async loadScript(script: Script): Promise<void> {
    await this.#prepare(await loadScript(this.simulation.world, script));
  }

  settle(): void {
    for (let seconds = 0; seconds < MAX_FALL; seconds += this.simulation.world.tick) {
      this.#step(createCommand(this.player, { yaw: this.me.yaw, pitch: this.me.pitch }));
      if (this.me.grounded || this.me.mode !== 'walk') return;
    }
  }

  runScript(script: Script, options: RunScriptOptions): ScriptReport {
    const onTick = () => {
      this.view.afterStep();
      options.onTick?.();
    };
    return runScript(this.simulation, script, { ...options, player: this.player, onTick });
  }

  async #prepare(names: readonly string[]): Promise<void> {
    for (const name of names) await prepareModel(this.simulation.world.catalog, name);
  }

  #step(command: Command): void {
    this.simulation.step([command]);
    this.view.afterStep();
  }
}

export function spawnLine(name: string): string {
  return `spawn "${name}"`;
}
