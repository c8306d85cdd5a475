import type { Simulation } from '../sim/simulation.ts';
import { Avatars } from './avatars.ts';
import { ContactShadows } from './contact-shadows.ts';
import { Corpses } from './corpses.ts';
import { Devices } from './devices.ts';
import { Handling } from './handling.ts';
import { Particles } from './particles.ts';
import { type DrawnPlayer, Players } from './players.ts';
import { Props } from './props.ts';
import { Sprites } from './sprites.ts';
import type { Stage } from './stage.ts';
import { ToolEffects } from './tool-effects.ts';
import { Gunfire } from './weapons/gunfire.ts';
import { Projectiles } from './weapons/projectiles.ts';

/** Everything drawn that moves. A frame is `blend`, then placing the camera, then the updates. */
export class Actors {
  readonly props: Props;
  readonly players: Players;
  readonly handling = new Handling();
  readonly #sim: Simulation;
  readonly #contactShadows: ContactShadows;
  readonly #sprites: Sprites;
  readonly #avatars: Avatars;
  readonly #devices: Devices;
  readonly #particles: Particles;
  readonly #tools: ToolEffects;
  readonly #gunfire: Gunfire;
  readonly #projectiles: Projectiles;
  readonly #corpses: Corpses;
  #alpha = 1;
  #recordedTick: number;

  constructor(stage: Stage, sim: Simulation) {
    this.#sim = sim;
    this.#contactShadows = new ContactShadows(stage);
    this.#sprites = new Sprites(stage);
    this.props = new Props(stage, sim, this.#contactShadows);
    this.players = new Players(sim);
    this.#avatars = new Avatars(stage, sim, this.props, this.#contactShadows);
    this.#devices = new Devices(stage, sim, this.props, this.#sprites);
    this.#particles = new Particles(stage, sim.world, this.#sprites);
    this.#tools = new ToolEffects(stage, sim, this.props, this.#sprites);
    this.#gunfire = new Gunfire(stage, sim, this.players, this.props, this.#sprites);
    this.#projectiles = new Projectiles(stage, sim, this.players, this.#sprites, this.#particles);
    this.#corpses = new Corpses(sim);
    this.#recordedTick = sim.state.tick;
    this.#record();
  }

  afterStep(): void {
    const { events, state, world } = this.#sim;
    const time = (state.tick - 1) * world.tick;
    this.#record();
    for (const event of events) {
      const player = 'player' in event ? this.players.all.get(event.player) : undefined;
      if (event.type === 'teleport') this.players.jump(event.player);
      else if (event.type === 'turn') player?.head.turn(event.yaw);
      else if (event.type === 'move') this.props.jump(event.prop);
      else if (event.type === 'freeze') this.props.flash(event.prop, time + world.tick);
      else if (event.type === 'block') player?.head.kick();
      else if (event.type === 'tool' && player) this.#tools.shoot(player, event.position, event.worked, time);
      this.#particles.show(event, time);
      this.#gunfire.show(event, time);
      this.#corpses.show(event, time);
    }
    this.#corpses.step(time);
  }

  blend(alpha: number, time: number): void {
    this.#record();
    this.props.blend(alpha, time);
    this.players.update(alpha);
    this.#alpha = alpha;
  }

  /** Afterwards each player's `muzzle` is where their avatar holds it. */
  updateBodies(viewer: DrawnPlayer, isViewerSeen: boolean, time: number): void {
    this.props.update(time);
    this.#avatars.addCorpses(this.#corpses, isViewerSeen ? undefined : viewer, time);
    this.#avatars.update(this.players.all.values(), viewer, isViewerSeen ? undefined : viewer, time);
    this.#contactShadows.flush();
  }

  updateEffects(viewer: DrawnPlayer, time: number): void {
    this.#devices.update();
    this.#particles.update(time, viewer.pose.eye);
    this.#tools.update(this.players.all.values(), viewer, time);
    this.#gunfire.update(viewer, time);
    this.#projectiles.update(this.#alpha, time);
    this.#sprites.flush();
  }

  #record(): void {
    const { tick } = this.#sim.state;
    this.props.record(tick - this.#recordedTick);
    this.players.record(tick - this.#recordedTick);
    this.#projectiles.record(tick - this.#recordedTick);
    this.handling.record(this.#sim.state.players, tick * this.#sim.world.tick);
    this.#recordedTick = tick;
  }
}
