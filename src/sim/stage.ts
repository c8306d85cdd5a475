import { InputError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { models } from '../world/registries.ts';
import type { World } from '../world/world.ts';
import { Move } from './movement/move.ts';
import type { Rapier } from './physics/rapier.ts';
import { Region } from './physics/region.ts';
import { createPropShape } from './props/prop-shape.ts';
import { PropTable } from './props/prop-table.ts';
import type { PropState, SimulationEvent, SimulationState } from './state.ts';

/** The state and what is derived from it: all that tools and console commands work on. */
export class Stage {
  readonly world: World;
  readonly state: SimulationState;
  events: SimulationEvent[] = [];
  readonly props = new PropTable();
  readonly region: Region;
  readonly move: Move;

  constructor(world: World, rapier: Rapier) {
    this.world = world;
    this.state = { tick: 0, movement: { ...world.movement }, players: [], props: [], nextPlayerId: 1, nextPropId: 1 };
    this.region = new Region(rapier, world, world.spawns[0].position);
    this.move = new Move({ layers: world, props: this.props, settings: this.state.movement, tick: world.tick });
  }

  /** An id such as `cube-3` that no prop has, nor any in `reserved`. */
  newPropId(model: string, reserved?: ReadonlySet<string | undefined>): string {
    for (;;) {
      const id = `${model.trim().toLowerCase()}-${this.state.nextPropId++}`;
      if (!this.props.find(id) && !reserved?.has(id)) return id;
    }
  }

  addProp(prop: PropState): void {
    if (this.state.props.length >= LIMITS.props) throw new InputError(`A world holds at most ${LIMITS.props} props.`);
    const shape = createPropShape(models.get(prop.model), prop.size);
    this.state.props.push(prop);
    this.props.add(prop, shape);
    this.region.addProp(prop, shape);
    this.events.push({ type: 'spawn', prop: prop.id });
  }

  removeProp(prop: PropState): void {
    const { id } = prop;
    for (const player of this.state.players) {
      if (player.grip?.prop === id) player.grip = null;
      if (player.groundProp === id) player.groundProp = '';
      player.spawned = player.spawned.filter((spawned) => spawned !== id);
    }
    this.state.props.splice(this.state.props.indexOf(prop), 1);
    this.props.remove(id);
    this.region.removeProp(id);
    this.events.push({ type: 'remove', prop: id });
  }
}
