import type { Audio } from '../audio/index.ts';
import type { View } from '../render/index.ts';
import { type Command, createCommand } from '../sim/command.ts';
import { loadBlocksFor } from '../sim/console/load-blocks.ts';
import { modelsNamedIn } from '../sim/console/named-models.ts';
import { loadScript, type RunScriptOptions, runScript, type Script, type ScriptReport } from '../sim/script.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PlayerState } from '../sim/state.ts';
import { prepareModel } from '../world/catalog.ts';
import type { Controls } from './input/controls.ts';
import type { JobWorker } from './job-worker.ts';
import { TickClock } from './tick-clock.ts';

/** Seconds that `settle` waits for a landing. */
const MAX_FALL = 5;

interface GameParts {
  simulation: Simulation;
  view: View;
  audio: Audio;
  canvas: HTMLCanvasElement;
  jobs: JobWorker;
  dispose(): void;
}

/** One loaded world with the local player in it. */
export class Game {
  readonly simulation: Simulation;
  readonly view: View;
  readonly audio: Audio;
  readonly canvas: HTMLCanvasElement;
  readonly jobs: JobWorker;
  readonly player: number;
  readonly clock: TickClock;
  readonly dispose: () => void;

  constructor({ simulation, view, audio, canvas, jobs, dispose }: GameParts) {
    this.simulation = simulation;
    this.view = view;
    this.audio = audio;
    this.canvas = canvas;
    this.jobs = jobs;
    this.dispose = dispose;
    this.clock = new TickClock(simulation.world.tick);
    this.player = simulation.addPlayer();
    view.afterStep();
  }

  get me(): Readonly<PlayerState> {
    return this.simulation.player(this.player);
  }

  /** One tick under the player's own controls. */
  tick(controls: Controls): void {
    this.#step(controls.takeCommand(this.player));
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
