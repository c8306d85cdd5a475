import * as THREE from 'three';
import type { Simulation } from '../sim/simulation.ts';
import type { PlayerState } from '../sim/state.ts';
import { findWeapon } from '../sim/weapons/armory.ts';
import type { Weapon } from '../world/weapon-definition.ts';
import { isBeamOn } from './beam.ts';
import { createHeadPose, Head } from './head.ts';

/** A player as they are in this frame. */
export class DrawnPlayer {
  readonly pose = createHeadPose();
  /** Where beams and tracers leave their tool, from the render origin. Whatever draws the tool sets it. */
  readonly muzzle = new THREE.Vector3();
  state: Readonly<PlayerState>;
  head: Head;
  /** The weapon to show in their hands, how far its reload has gone from 0 to 1, and the time of its last shot. */
  weapon: Readonly<Weapon> | undefined;
  reload = 0;
  shotAt = -Infinity;

  constructor(state: Readonly<PlayerState>) {
    this.state = state;
    this.head = new Head(state);
  }
}

/** The simulation's players, between their last two ticks. */
export class Players {
  readonly all = new Map<number, DrawnPlayer>();
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
  }

  /** Notes where the players are, `ticks` after the last time. If ticks went by unseen, there is nothing to blend from. */
  record(ticks: number): void {
    const { state, world } = this.#sim;
    if (ticks !== 0 && ticks !== 1) this.all.clear();
    for (const player of state.players) {
      const known = this.all.get(player.id);
      if (known) known.state = player;
      else this.all.set(player.id, new DrawnPlayer(player));
      if (ticks === 1) known?.head.advance(player, world.tick, isBeamOn(player));
    }
    if (this.all.size === state.players.length) return;
    for (const [id, drawn] of this.all) if (!state.players.includes(drawn.state)) this.all.delete(id);
  }

  /** Forgets where a player came from. */
  jump(id: number): void {
    const drawn = this.all.get(id);
    if (drawn) drawn.head = new Head(drawn.state);
  }

  update(alpha: number): void {
    for (const player of this.all.values()) {
      const { tool, mode, health, arms } = player.state;
      const weapon = mode === 'seated' || health <= 0 ? undefined : findWeapon(this.#sim, tool);
      const left = arms.reloading + (1 - alpha) * this.#sim.world.tick;
      player.head.blend(player.pose, alpha);
      player.weapon = weapon;
      player.reload = weapon && arms.reloading > 0 ? Math.max(0, 1 - left / weapon.reloadTime) : 0;
    }
  }
}
