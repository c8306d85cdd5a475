import { hashData } from '../core/hash.ts';
import { createRandom } from '../core/random.ts';
import type { World } from '../world/world.ts';
import { describeBlockAim } from './blocks/block-aim.ts';
import { dropNavigator, navigatorOf } from './bots/navigator.ts';
import { createCasts } from './casts.ts';
import { completeConsoleLine } from './console/console.ts';
import { createEntityState } from './entities/behaviours.ts';
import { placeOf } from './entities/carriers.ts';
import { resumeEntities, startEntities } from './entities/entities.ts';
import { createGooState } from './goo/goo-state.ts';
import type { Bodies } from './physics/bodies.ts';
import { loadRapier } from './physics/rapier.ts';
import { Regions } from './physics/regions.ts';
import { addPlayer, announceTeleport, findPlayer, removePlayer } from './players.ts';
import { applyImpulse } from './props/impulses.ts';
import { addDefinedProp } from './props/spawn.ts';
import { createGame } from './rules/game.ts';
import { clearOldGame } from './rules/new-game.ts';
import { summarizeRules } from './rules/registry.ts';
import type { Rules } from './rules/rules.ts';
import type { Simulation } from './simulation.ts';
import { Stage } from './stage.ts';
import type { SimulationState } from './state.ts';
import { advanceWorld, applyCommand, runCommand } from './tick.ts';
import { describeAim } from './use.ts';
import { createCombatState } from './weapons/combat-state.ts';
import { layerStates, worldOrigins } from './world-origin.ts';

function createState(world: World, rules: Rules): SimulationState {
  return {
    tick: 0,
    hourShift: 0,
    movement: { ...world.movement },
    players: [],
    props: [],
    constraints: [],
    thrusters: [],
    entities: world.entities.map(createEntityState),
    signals: [],
    projectiles: [],
    combat: createCombatState(worldOrigins.get(world)?.combat),
    goo: createGooState(),
    pickups: [],
    bots: [],
    game: rules.state?.() ?? null,
    random: createRandom(1),
    nextPlayerId: 1,
    nextId: 1,
  };
}

/** An empty copy of a world, for a client to fill from snapshots. Of the rules it has only what changes nothing. */
export function createMirrorStage(world: World, bodies: Bodies): Stage {
  const { rules = {} } = worldOrigins.get(world) ?? {};
  const handlers = Object.keys(rules).filter((key) => typeof rules[key as keyof Rules] === 'function' && key !== 'hud');
  const inert: Rules = { ...rules, ...Object.fromEntries(handlers.map((key) => [key, undefined])) };
  const stage = new Stage(world, () => bodies, createState(world, rules), inert, createGame);
  stage.isAuthority = false;
  return stage;
}

async function startStage(world: World): Promise<Stage> {
  const { rules = {}, saved, hasNewRules } = worldOrigins.get(world) ?? {};
  const rapier = await loadRapier();
  const stage = new Stage(
    world,
    (props) => new Regions(rapier, world, props),
    saved ? structuredClone(saved) : createState(world, rules),
    rules,
    createGame,
  );
  try {
    if (!saved) for (const definition of world.props) addDefinedProp(stage, definition);
    if (saved) resumeEntities(stage);
    else startEntities(stage);
    // It must hear of edits from now on, for the sake of searches that were under way.
    if (stage.state.bots.length > 0) navigatorOf(stage);
    if (hasNewRules) clearOldGame(stage);
    if (!saved || hasNewRules) rules.start?.(stage.game);
    return stage;
  } catch (error) {
    stage.region.dispose();
    dropNavigator(stage);
    throw error;
  }
}

/** Starts a world: new, with its props and no players, or where its save left off. */
export async function createSimulation(world: World): Promise<Simulation> {
  return simulationOf(await startStage(world));
}

const stages = new WeakMap<Simulation, Stage>();

export function stageOf(sim: Simulation): Stage {
  const stage = stages.get(sim);
  if (!stage) throw new Error('This simulation did not come from createSimulation.');
  return stage;
}

export function simulationOf(stage: Stage): Simulation {
  const { state, world } = stage;
  const unclaimed = new Set(state.players.filter(({ isBot }) => !isBot));
  const player = (id: number) => findPlayer(stage, id);
  let disposed = false;

  const begin = (): void => {
    if (disposed) throw new Error('This simulation has been disposed.');
    // A new list, so that a host may keep the last one.
    if (stage.events.length > 0) stage.events = [];
  };

  const sim: Simulation = {
    ...createCasts(stage),
    world,
    state,
    rules: summarizeRules(stage.rules),
    get events() {
      return stage.events;
    },
    addPlayer() {
      begin();
      const [saved] = unclaimed;
      if (!saved) return addPlayer(stage).id;
      unclaimed.delete(saved);
      announceTeleport(stage, saved);
      return saved.id;
    },
    removePlayer(id) {
      begin();
      unclaimed.delete(player(id));
      removePlayer(stage, player(id));
    },
    player,
    prop: (id) => stage.props.find(id),
    model: (name) => world.catalog.model(name),
    step(commands = []) {
      // Checked first, so that a refused tick changes nothing.
      for (const command of commands) player(command.player);
      begin();
      for (const command of commands) runCommand(stage, player(command.player), command);
      advanceWorld(stage);
    },
    apply(command) {
      begin();
      applyCommand(stage, player(command.player), command);
    },
    applyImpulse(id, impulse, point) {
      begin();
      return applyImpulse(stage, id, impulse, point);
    },
    aim: (id) => describeAim(stage, player(id)),
    blockAim: (id) => describeBlockAim(stage, player(id)),
    entityPosition: (id) => placeOf(stage, stage.entities.get(id))?.position,
    hud: (id) => stage.rules.hud?.(stage.game, player(id)) ?? {},
    complete: (text) => completeConsoleLine(stage, text),
    hash: () => hashData([state, layerStates(world)]),
    dispose() {
      if (!disposed) stage.region.dispose();
      dropNavigator(stage);
      disposed = true;
    },
  };
  stages.set(sim, stage);
  return sim;
}
