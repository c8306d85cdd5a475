import type { View } from '../render/index.ts';
import { type Command, createCommand } from '../sim/command.ts';
import { runScript, type Script, type ScriptReport } from '../sim/script.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { Controls } from './input/controls.ts';
import { TickClock } from './tick-clock.ts';

/** Seconds that `settle` waits for a landing. */
const MAX_FALL = 5;

type AnswerListener = (text: string, failed: boolean) => void;

/** One loaded world with the local player in it. */
export class Game {
  readonly simulation: Simulation;
  readonly view: View;
  readonly canvas: HTMLCanvasElement;
  readonly player: number;
  readonly clock: TickClock;
  readonly dispose: () => void;

  constructor(simulation: Simulation, view: View, canvas: HTMLCanvasElement, dispose: () => void) {
    this.simulation = simulation;
    this.view = view;
    this.canvas = canvas;
    this.dispose = dispose;
    this.clock = new TickClock(simulation.world.tick);
    this.player = simulation.addPlayer();
    view.afterStep();
  }

  /** One tick under the player's own controls. */
  tick(controls: Controls, onAnswer: AnswerListener): void {
    this.#step(controls.takeCommand(this.player));
    for (const event of this.simulation.events) {
      if (event.type === 'console' && event.player === this.player) onAnswer(event.text, event.failed);
      if (event.type === 'teleport' && event.player === this.player) controls.face(event);
    }
  }

  settle(): void {
    const player = () => this.simulation.player(this.player);
    for (let seconds = 0; seconds < MAX_FALL; seconds += this.simulation.world.tick) {
      this.#step(createCommand(this.player, { yaw: player().yaw, pitch: player().pitch }));
      if (player().grounded || player().mode !== 'walk') return;
    }
  }

  runScript(script: Script, onConsole?: (text: string) => void): ScriptReport {
    return runScript(this.simulation, script, { player: this.player, onTick: () => this.view.afterStep(), onConsole });
  }

  #step(command: Command): void {
    this.simulation.step([command]);
    this.view.afterStep();
  }
}
