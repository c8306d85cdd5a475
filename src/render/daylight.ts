import type { Simulation } from '../sim/simulation.ts';
import { daylightAt, hourAt } from '../world/day-cycle.ts';
import type { Stage } from './stage.ts';

/** The light's direction moves this often in an hour. If it turned in every frame, the edges of shadows would crawl. */
const STEPS_PER_HOUR = 100;

/** Has the stage follow the world's day cycle, if there is one. */
export class Daylight {
  readonly #stage: Stage;
  readonly #sim: Simulation;
  #step = Number.NaN;

  constructor(stage: Stage, sim: Simulation) {
    this.#stage = stage;
    this.#sim = sim;
    this.update(sim.state.tick * sim.world.tick);
  }

  update(time: number): void {
    const { environment } = this.#sim.world;
    if (!environment.day) return;
    const hour = hourAt(environment.day, time, this.#sim.state.hourShift);
    const now = daylightAt(environment, hour);
    const { uniforms } = this.#stage;
    this.#stage.relight(now);
    uniforms.sunPlace.value.copy(now.sunPlace);
    uniforms.skyGlow.value.fromArray(now.glow);
    uniforms.dayTint.value.fromArray(now.tint);
    uniforms.starlight.value = now.stars;

    const step = Math.round(hour * STEPS_PER_HOUR);
    if (step === this.#step) return;
    this.#step = step;
    const { sun } = daylightAt(environment, step / STEPS_PER_HOUR);
    if (sun) uniforms.sunDirection.value.copy(sun.direction);
    this.#stage.lightSwitches++;
  }
}
