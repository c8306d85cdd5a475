import { add, distance, subtract, type Vec3, vec3 } from '../core/vec3.ts';
import { Button, type Command, createCommand } from '../sim/command.ts';
import type { Simulation } from '../sim/simulation.ts';
import type { PlayerState } from '../sim/state.ts';
import { anglesAlong, eyePosition } from '../sim/view.ts';

const WEAPON = 'rifle';
/** Metres between which it likes to fight. */
const RANGE = { near: 6, far: 14, fire: 40 };
/** Radians by which its aim strays. */
const WOBBLE = 0.01;

const chestOf = ({ position, eyeHeight }: Readonly<PlayerState>) => add(vec3(), position, vec3(0, eyeHeight * 0.75, 0));

/** Plays from what its client shows, as a person would: seeks the others out, strafes and shoots. */
export class SwarmPlayer {
  readonly #sim: Simulation;
  readonly #id: number;
  readonly #lastPlace = vec3();
  #ticks = 0;
  #target = 0;
  #side = 1;
  /** Radians off the straight way, to get round what it is stuck on. */
  #detour = 0;
  #heading = 0;

  constructor(sim: Simulation, id: number) {
    this.#sim = sim;
    this.#id = id;
  }

  command(): Command {
    const me = this.#sim.player(this.#id);
    const eye = eyePosition(vec3(), me);
    const ticks = this.#ticks++;
    if (ticks % 15 === 0) this.#choose(me, eye);
    const isStuck = ticks % 40 === 0 && this.#review(me);
    const target = this.#sim.state.players.find(({ id, health }) => id === this.#target && health > 0);
    const command = createCommand(this.#id, {
      yaw: this.#heading,
      buttons: Button.forward | (isStuck ? Button.jump : 0),
    });
    const owned = me.arms.owned.find(({ name }) => name === WEAPON);
    if (ticks % 120 === 0 && this.#sim.rules.allow.tools && (me.tool !== WEAPON || owned?.reserve === 0))
      command.run = [`give ${WEAPON}`];
    if (!target) return command;

    const { yaw, pitch } = anglesAlong(subtract(vec3(), chestOf(target), eye));
    const far = distance(me.position, target.position);
    const isSeen = this.#sees(eye, target);
    const stray = () => (Math.random() * 2 - 1) * WOBBLE;
    command.yaw = yaw + (isSeen ? stray() - me.arms.kickYaw : this.#detour);
    command.pitch = pitch + stray() - me.arms.kickPitch;
    if (!isSeen) return command;
    command.buttons =
      (this.#side > 0 ? Button.right : Button.left) |
      (far > RANGE.far ? Button.forward : far < RANGE.near ? Button.back : 0) |
      (isStuck ? Button.jump : 0) |
      // In bursts, and let go between them, which a pistol needs.
      (far < RANGE.fire && ticks % 30 < 20 ? Button.fire : 0);
    return command;
  }

  #sees(eye: Readonly<Vec3>, other: Readonly<PlayerState>): boolean {
    const maxDistance = distance(eye, chestOf(other));
    return (
      maxDistance > 0 &&
      !this.#sim.castRay({ from: eye, direction: subtract(vec3(), chestOf(other), eye), maxDistance })
    );
  }

  #choose(me: Readonly<PlayerState>, eye: Readonly<Vec3>): void {
    const foes = this.#sim.state.players
      .filter(({ id, health, team }) => id !== me.id && health > 0 && (team === '' || team !== me.team))
      .sort((a, b) => distance(a.position, eye) - distance(b.position, eye));
    this.#target = (foes.slice(0, 4).find((foe) => this.#sees(eye, foe)) ?? foes[0])?.id ?? 0;
  }

  /** Now and then. True if it has hardly moved. */
  #review({ position }: Readonly<PlayerState>): boolean {
    const isStuck = distance(position, this.#lastPlace) < 0.7;
    Object.assign(this.#lastPlace, position);
    if (isStuck || Math.random() < 0.5) this.#side = -this.#side;
    this.#detour = isStuck ? (Math.random() - 0.5) * 2 * Math.PI : this.#detour * 0.6;
    this.#heading += isStuck ? 1 + Math.random() * 4 : Math.random() - 0.5;
    return isStuck;
  }
}
