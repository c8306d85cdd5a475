import { createAvatarPose, poseAvatar } from '../assets/avatar/index.ts';
import { LimpBody } from '../assets/avatar/limp.ts';
import type { SimulationEvent } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { ageOf } from './age.ts';

const MOST_CORPSES = 12;
/** Seconds that one lies there, the last of which it spends shrinking away. */
const LIFE = 9;
const FADE = 0.6;
/** What a blast gives one at its centre, in m/s. */
const THROWN = 7;

export interface Corpse {
  body: LimpBody;
  player: number;
  team: string;
  model: string;
  born: number;
  /** Which way they faced, for an avatar that dies by its own clip. */
  yaw: number;
}

/** The bodies of those who died lately. They belong to the view, so they cost the simulation nothing. */
export class Corpses {
  all: Corpse[] = [];
  readonly #sim: Simulation;
  #steppedAt = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  show(event: SimulationEvent, time: number): void {
    if (event.type === 'blast') for (const { body } of this.all) body.blow(event.position, event.radius, THROWN);
    if (event.type !== 'death' || this.#sim.rules.view.avatar === 'jelly') return;
    const state = this.#sim.state.players.find(({ id }) => id === event.player);
    if (!state || event.weapon === 'fall') return;
    const { id, team, model, velocity, eyeHeight } = state;
    // Rules may have put them somewhere else by now.
    const position = { ...event.position, y: event.position.y - eyeHeight * 0.6 };
    const pose = poseAvatar(createAvatarPose(), { ...state, position, health: 1 }, time);
    const corpse = {
      body: new LimpBody(pose, velocity, event.push),
      player: id,
      team,
      model,
      born: time,
      yaw: state.yaw,
    };
    this.all = [...this.all, corpse].slice(-MOST_CORPSES);
  }

  /** Once for each tick that is seen. */
  step(time: number): void {
    if (time === this.#steppedAt) return;
    this.#steppedAt = time;
    if (this.all.length > 0) this.all = this.all.filter(({ born }) => ageOf(born, time) < LIFE);
    for (const { body } of this.all) body.step(this.#sim.world.tick, this.#sim.castSphere);
  }

  /** From 1 down to 0. */
  sizeOf({ born }: Corpse, time: number): number {
    return Math.min(1, Math.max(0, (LIFE - (time - born)) / FADE));
  }
}
