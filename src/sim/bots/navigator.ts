import { type Bounds, boundsOverlap, emptyBounds } from '../../core/bounds.ts';
import { cloneVec3, copyVec3, distance, setVec3, vec3 } from '../../core/vec3.ts';
import { NavGraph } from '../../nav/nav-graph.ts';
import { PathSearch } from '../../nav/path-search.ts';
import { indexTriggers } from '../../nav/trigger-test.ts';
import { MOVEMENT_KEYS, type MovementSettings } from '../../world/movement-settings.ts';
import { type TriggerVolume, triggerVolumes } from '../../world/trigger-volumes.ts';
import type { Stage } from '../stage.ts';
import { type BotState, LONGEST_ROUTE, type SearchState } from './bot-state.ts';
import { FixedProps } from './fixed-props.ts';

/** Places that all searches together look at in one tick, and the fewest that one gets in its turn. */
const PLACES_PER_TICK = 128;
const SMALLEST_TURN = 32;
/** Past this many nodes, about 35 MB, the graph is begun again. */
const MOST_NODES = 500_000;
/** Leaps are planned at this share of running speed, which leaves room for a poor take-off. */
const LEAP_SHARE = 0.85;
/** Metres kept from a hazard, since feet follow a route loosely. */
const BERTH = 0.25;

const navigators = new WeakMap<Stage, Navigator>();

/** The bots' graph and searches. All of it follows from the state: it can be thrown away and change no decision. */
export class Navigator {
  readonly dispose: () => void;
  /** Whether the box is near a trigger that hurts or teleports. */
  readonly isHazard: (box: Bounds) => boolean;
  readonly #stage: Stage;
  readonly #fixed: FixedProps;
  #graph: NavGraph;
  #movement: MovementSettings;
  #searches = new WeakMap<SearchState, PathSearch>();

  constructor(stage: Stage) {
    const { world, state } = stage;
    const heals = new Set(world.entities.flatMap((each) => (each.type === 'trigger' && each.hurt < 0 ? each.id : [])));
    const isFeared = ({ id, kind, isCertain, missingTarget }: TriggerVolume) =>
      isCertain && (kind === 'hurt' ? !heals.has(id) : kind === 'teleport' && missingTarget === undefined);
    const anyTrigger = indexTriggers(triggerVolumes(world).filter(isFeared));
    const always = () => true;
    const wider = emptyBounds();
    this.isHazard = ({ min, max }) => {
      setVec3(wider.min, min.x - BERTH, min.y, min.z - BERTH);
      setVec3(wider.max, max.x + BERTH, max.y, max.z + BERTH);
      return anyTrigger(wider, always);
    };
    this.#stage = stage;
    this.#fixed = new FixedProps(stage);
    this.#movement = { ...state.movement };
    this.#graph = this.#createGraph();
    this.dispose = world.onChange((box) => this.#forget(box));
  }

  /** The graph of the world as it is now. */
  refresh(): NavGraph {
    const { movement, bots } = this.#stage.state;
    for (const box of this.#fixed.update()) this.#forget(box);
    const isRetuned = MOVEMENT_KEYS.some((key) => movement[key] !== this.#movement[key]);
    if (isRetuned) for (const { search } of bots) if (search) search.done = 0;
    if (isRetuned || this.#graph.count > MOST_NODES) {
      this.#movement = { ...movement };
      this.#graph = this.#createGraph();
      this.#searches = new WeakMap();
    }
    return this.#graph;
  }

  /** Shares one tick's work among the bots that wait for a route. */
  runSearches(): void {
    const { bots, tick } = this.#stage.state;
    const waiting = bots.filter(({ search }) => search);
    const turns = Math.min(waiting.length, PLACES_PER_TICK / SMALLEST_TURN);
    for (let turn = 0; turn < turns; turn++)
      this.#advance(waiting[(tick * turns + turn) % waiting.length], Math.floor(PLACES_PER_TICK / turns));
  }

  #advance(bot: BotState, most: number): void {
    const state = bot.search!;
    let search = this.#searches.get(state);
    if (search?.count !== state.done) {
      search = new PathSearch(this.#graph, { from: state.from, to: bot.goal, near: state.near, avoid: bot.avoid });
      search.run(state.done);
      this.#searches.set(state, search);
    }
    const places = Math.min(most, state.left);
    search.run(places);
    state.left -= places;
    state.done = search.count;
    copyVec3(state.min, search.bounds.min);
    copyVec3(state.max, search.bounds.max);
    if (search.status === 'searching' && state.left > 0) return;
    const path = search.path().slice(0, LONGEST_ROUTE);
    // The bot may have drifted while it waited, so it first goes back to where the path begins.
    const { position } = this.#stage.state.players.find(({ id }) => id === bot.player)!;
    if (path.length > 1 && distance(position, path[0].position) > this.#graph.spacing)
      path.unshift({ ...path[0], position: cloneVec3(position) });
    bot.route = path.length > 1 ? path.slice(0, LONGEST_ROUTE) : [];
    bot.search = null;
    bot.nearest = 1e9;
    bot.stalled = bot.runUp = 0;
  }

  #createGraph(): NavGraph {
    const { world } = this.#stage;
    const speed = this.#movement.runSpeed * LEAP_SHARE;
    const movement = { ...this.#movement, runSpeed: speed, sprintSpeed: speed };
    const space = { walls: this.#fixed, floors: this.#fixed, bounds: world.bounds, movement, takesAway: this.isHazard };
    return new NavGraph(space, { isExact: true });
  }

  #forget(box: Bounds): void {
    const { min, max } = box;
    // Links drop and climb any distance, so height does not count.
    const reach = this.#graph.reach + this.#graph.spacing;
    const near = {
      min: vec3(min.x - reach, -Infinity, min.z - reach),
      max: vec3(max.x + reach, Infinity, max.z + reach),
    };
    this.#graph.invalidate(box);
    for (const { search } of this.#stage.state.bots) if (search && boundsOverlap(search, near)) search.done = 0;
  }
}

export function navigatorOf(stage: Stage): Navigator {
  if (!navigators.has(stage)) navigators.set(stage, new Navigator(stage));
  return navigators.get(stage)!;
}

export function dropNavigator(stage: Stage): void {
  navigators.get(stage)?.dispose();
  navigators.delete(stage);
}
