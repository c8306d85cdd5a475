import type { Vec3 } from '../../core/vec3.ts';
import { stageOf } from '../../sim/create-simulation.ts';
import type { SimulationEvent } from '../../sim/events.ts';
import { addPlayer, findPlayer } from '../../sim/players.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Stage } from '../../sim/stage.ts';
import { advanceWorld, runCommand } from '../../sim/tick.ts';
import type { CombatSettings } from '../../world/world-file.ts';
import type { SeenCommand } from '../input.ts';
import type { RoomRules } from '../protocol.ts';
import { History } from './history.ts';
import { RoomKeeper } from './keeper.ts';
import { HOST_DEFAULTS } from './settings.ts';

/** Everything that can change a game. A recording is a list of these. */
export type Deed =
  | { do: 'step'; commands: readonly SeenCommand[] }
  | { do: 'apply'; command: SeenCommand }
  | { do: 'impulse'; prop: string; impulse: Readonly<Vec3>; point?: Readonly<Vec3> }
  /** As `Simulation.addPlayer`. */
  | { do: 'add' }
  /** A player of a room. One who has been here before gets their old `id`, and with it their props. */
  | { do: 'join'; id: number; nick: string }
  | { do: 'leave'; player: number }
  | { do: 'admin'; player: number }
  | { do: 'rules'; rules: Partial<RoomRules>; combat?: Partial<CombatSettings> };

export interface RefereeSettings {
  snapshotTicks: number;
  /** How far back a shot may be judged. */
  rewindTicks: number;
}

export function ticksBetweenSnapshots(tick: number, rate = HOST_DEFAULTS.snapshotRate): number {
  return Math.max(1, Math.round(1 / rate / tick));
}

/** Runs a simulation under a room's rules, with shots judged by what their shooters saw. It is deterministic. */
export class Referee {
  readonly sim: Simulation;
  readonly settings: RefereeSettings;
  readonly history: History;
  readonly keeper: RoomKeeper;
  /** Called after each deed, and before any snapshot that it leads to. */
  onDeed?: (deed: Deed) => void;
  /** Called after each tick that has a snapshot, with all that has happened since the last. */
  onSnapshot?: (events: readonly SimulationEvent[]) => void;
  /** Called after each command of a step, with the events from index `first` on being those that it caused. */
  onCommand?: (command: SeenCommand, stage: Stage, first: number) => void;
  readonly #stage: Stage;
  #events: SimulationEvent[] = [];

  constructor(sim: Simulation, settings: RefereeSettings) {
    this.sim = sim;
    this.settings = settings;
    this.#stage = stageOf(sim);
    this.history = new History(this.#stage, settings.snapshotTicks, settings.rewindTicks);
    this.keeper = this.#stage.keeper = new RoomKeeper(sim.state);
  }

  /** Gives what the matching call of a `Simulation` would: a player's id, or whether an impulse took. */
  perform(deed: Deed): number | boolean | undefined {
    const stage = this.#stage;
    if (stage.events.length > 0) stage.events = [];
    const result = this.#act(deed);
    for (const event of stage.events) {
      if (event.type === 'teleport') this.history.noteWarp(event.player);
      this.#events.push(event);
    }
    this.onDeed?.(deed);
    if (deed.do === 'step' && this.history.capture()) {
      this.onSnapshot?.(this.#events);
      this.#events = [];
    }
    return result;
  }

  #act(deed: Deed): number | boolean | undefined {
    const { sim, keeper } = this;
    switch (deed.do) {
      case 'step':
        return void this.#step(deed.commands);
      case 'apply':
        return void sim.apply(deed.command);
      case 'impulse':
        return sim.applyImpulse(deed.prop, deed.impulse, deed.point);
      case 'add':
        return sim.addPlayer();
      case 'join':
        return addPlayer(this.#stage, { id: deed.id || undefined, nick: deed.nick }).id;
      case 'leave':
        keeper.admins.delete(deed.player);
        this.history.forget(deed.player);
        return void sim.removePlayer(deed.player);
      case 'admin':
        return void keeper.admins.add(deed.player);
      case 'rules':
        Object.assign(sim.state.combat, deed.combat);
        return void Object.assign(keeper.rules, deed.rules);
    }
  }

  #step(commands: readonly SeenCommand[]): void {
    const stage = this.#stage;
    const present = stage.sight;
    const players = commands.map(({ player }) => findPlayer(stage, player));
    commands.forEach((command, index) => {
      const first = stage.events.length;
      const { seen, focus } = command;
      stage.sight = seen && this.history.holds(seen) ? this.history.sightOf(seen, focus) : present;
      runCommand(stage, players[index], command);
      this.onCommand?.(command, stage, first);
    });
    stage.sight = present;
    advanceWorld(stage);
  }
}
