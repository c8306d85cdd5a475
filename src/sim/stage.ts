import { InputError } from '../core/errors.ts';
import { baseName } from '../core/files.ts';
import { LIMITS } from '../core/limits.ts';
import type { World } from '../world/world.ts';
import { Links } from './constraints/contraption.ts';
import { EntityTable } from './entities/entity-table.ts';
import type { SimulationEvent } from './events.ts';
import { type Keeper, NO_KEEPER } from './keeper.ts';
import { Move } from './movement/move.ts';
import type { Bodies } from './physics/bodies.ts';
import { createPropShape } from './props/prop-shape.ts';
import { PropTable } from './props/prop-table.ts';
import type { Game, Rules } from './rules/rules.ts';
import type { Blueprint, ConstraintState, PropState, SimulationState } from './state.ts';
import type { Sight } from './weapons/sight.ts';

function pull<Item>(list: Item[], item: Item): void {
  list.splice(list.indexOf(item), 1);
}

/** The state and what is derived from it: all that tools, entities and console commands work on. */
export class Stage {
  readonly world: World;
  readonly state: SimulationState;
  readonly rules: Rules;
  /** What the rules are handed. */
  readonly game: Game<unknown>;
  events: SimulationEvent[] = [];
  readonly props = new PropTable();
  readonly links = new Links();
  readonly entities: EntityTable;
  readonly region: Bodies;
  readonly move: Move;
  /** What bullets and blows meet. */
  sight: Sight;
  /** False in a copy that only predicts: its shots show, but harm nothing and launch nothing. */
  isAuthority = true;
  keeper: Keeper = NO_KEEPER;
  /** Ids that the world file gives out, which no made-up id may take. */
  readonly #reserved: ReadonlySet<string | undefined>;
  /** How many props count against the limit. Movers and pickups do not. */
  #loose = 0;
  readonly #warnedAt = new Map<string, number>();

  constructor(
    world: World,
    createBodies: (props: PropTable) => Bodies,
    state: SimulationState,
    rules: Rules,
    createGame: (stage: Stage) => Game<unknown>,
  ) {
    this.world = world;
    this.state = state;
    this.rules = rules;
    this.sight = { players: state.players, props: this.props };
    this.entities = new EntityTable(world.entities, state.entities);
    this.region = createBodies(this.props);
    this.move = new Move({ layers: world, props: this.props, settings: state.movement, tick: world.tick });
    this.#reserved = new Set([...world.props, ...world.entities].map(({ id }) => id));
    for (const prop of state.props) this.#embodyProp(prop);
    for (const constraint of state.constraints) this.#embodyConstraint(constraint);
    this.game = createGame(this);
  }

  /** An id such as `cube-3` that nothing else has. */
  newId(kind: string): string {
    for (;;) {
      const id = `${baseName(kind).slice(0, 60)}-${this.state.nextId++}`;
      if (!this.props.find(id) && !this.#reserved.has(id)) return id;
    }
  }

  /** Whole ticks, and at least one for any time at all. */
  ticksIn(seconds: number): number {
    return Math.max(0, Math.ceil(seconds / this.world.tick - 1e-6));
  }

  warn(text: string): void {
    this.events.push({ type: 'warning', text });
  }

  /** For a fault that may recur in every tick: one warning a minute is enough. */
  warnRarely(fault: string, text: string): void {
    if (this.state.tick < (this.#warnedAt.get(fault) ?? -Infinity) + this.ticksIn(60)) return;
    this.#warnedAt.set(fault, this.state.tick);
    this.warn(text);
  }

  hasRoomFor(props: number): boolean {
    return this.#loose + props <= LIMITS.props;
  }

  /** Adds all of it or, past a limit, none. */
  add({ props = [], constraints = [], thrusters = [] }: Partial<Blueprint>): void {
    const { state } = this;
    if (!this.hasRoomFor(props.filter(({ role }) => role === 'prop').length))
      throw new InputError(`A world holds at most ${LIMITS.props} props.`);
    if (
      state.constraints.length + state.thrusters.length + constraints.length + thrusters.length >
      LIMITS.attachments
    ) {
      throw new InputError(`A world holds at most ${LIMITS.attachments} constraints and thrusters.`);
    }
    for (const prop of props) {
      state.props.push(prop);
      this.#embodyProp(prop);
      this.events.push({ type: 'spawn', prop: prop.id });
    }
    for (const constraint of constraints) {
      state.constraints.push(constraint);
      this.#embodyConstraint(constraint);
    }
    for (const thruster of thrusters) state.thrusters.push(thruster);
  }

  /** Takes away the props, constraints and thrusters with those ids, with all that hung on them, and gives them back. */
  remove(ids: Iterable<string>): Blueprint {
    const { state } = this;
    const gone = new Set(ids);
    const taken: Blueprint = {
      props: [...gone].flatMap((id) => this.props.find(id) ?? []),
      constraints: state.constraints.filter(({ id, a, b }) => gone.has(id) || gone.has(a) || gone.has(b)),
      thrusters: state.thrusters.filter(({ id, prop }) => gone.has(id) || gone.has(prop)),
    };
    for (const thruster of taken.thrusters) pull(state.thrusters, thruster);
    for (const constraint of taken.constraints) {
      pull(state.constraints, constraint);
      this.links.remove(constraint);
      this.region.removeConstraint(constraint.id);
    }
    for (const prop of taken.props) {
      pull(state.props, prop);
      this.props.remove(prop.id);
      if (prop.role === 'prop') this.#loose--;
      if (prop.role !== 'pickup') this.region.removeProp(prop.id);
      this.events.push({ type: 'remove', prop: prop.id });
    }
    for (const player of state.players) {
      if (player.grip && gone.has(player.grip.prop)) player.grip = null;
      if (player.toolgun.pick && gone.has(player.toolgun.pick.prop)) player.toolgun.pick = null;
      if (!gone.has(player.groundProp)) continue;
      player.groundProp = '';
      if (player.mode === 'seated') player.mode = 'walk';
    }
    return taken;
  }

  #embodyProp(prop: PropState): void {
    const shape = createPropShape(this.world.catalog.model(prop.model), prop.size);
    const entry = this.props.add(prop, shape);
    if (prop.role === 'prop') this.#loose++;
    if (prop.role === 'mover') this.entities.moved.add(prop);
    if (prop.role !== 'pickup') this.region.addProp(entry);
  }

  #embodyConstraint(constraint: ConstraintState): void {
    this.links.add(constraint);
    this.region.addConstraint(constraint);
  }
}
