import { InputError } from '../core/errors.ts';
import { hashData } from '../core/hash.ts';
import { models } from '../world/registries.ts';
import type { World } from '../world/world.ts';
import { castBox, castRay, castSphere, checkGround } from './casts.ts';
import { completeConsoleLine } from './console/console.ts';
import { loadRapier } from './physics/rapier.ts';
import { addPlayer, removePlayer } from './players.ts';
import { createPropState } from './props/prop-state.ts';
import type { Simulation } from './simulation.ts';
import { Stage } from './stage.ts';
import type { PlayerState } from './state.ts';
import { advanceWorld, applyCommand, runCommand } from './tick.ts';

/** Starts a world with its props and no players. Several simulations may share one world. */
export async function createSimulation(world: World): Promise<Simulation> {
  const stage = new Stage(world, await loadRapier());
  const { state } = stage;
  const givenIds = new Set(world.props.map(({ id }) => id));
  for (const definition of world.props) {
    stage.addProp(createPropState(definition.id ?? stage.newPropId(definition.model, givenIds), definition));
  }
  let disposed = false;

  const player = (id: number): PlayerState => {
    for (const candidate of state.players) if (candidate.id === id) return candidate;
    throw new InputError(`There is no player ${id}. Ids come from addPlayer().`);
  };
  const begin = (): void => {
    if (disposed) throw new Error('This simulation has been disposed.');
    // A new list, so that a host may keep the last one.
    if (stage.events.length > 0) stage.events = [];
  };

  return {
    world,
    state,
    get events() {
      return stage.events;
    },
    addPlayer() {
      begin();
      return addPlayer(stage).id;
    },
    removePlayer(id) {
      begin();
      removePlayer(stage, player(id));
    },
    player,
    prop: (id) => stage.props.find(id),
    model: (name) => models.get(name),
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
    complete: completeConsoleLine,
    hash: () => hashData(state),
    castRay: (cast) => castRay(stage, cast),
    castSphere: (cast) => castSphere(stage, cast),
    castBox: (cast) => castBox(stage, cast),
    checkGround: (check) => checkGround(stage, check),
    dispose() {
      if (!disposed) stage.region.dispose();
      disposed = true;
    },
  };
}
