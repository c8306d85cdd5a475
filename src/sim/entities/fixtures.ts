import { createTrace, resetTrace, setSphereShape } from '../../collision/trace.ts';
import { addScaled, copyVec3, fromTriple } from '../../core/vec3.ts';
import { breakProp, damageProp } from '../health.ts';
import { addDefinedProp } from '../props/spawn.ts';
import type { Stage } from '../stage.ts';
import type { Activator, PropState, Signal } from '../state.ts';
import { type Behaviour, type Entity, numberIn } from './entity.ts';
import { addEntityProp, blocksOf, moveCarried } from './entity-prop.ts';
import { offerOutput } from './signals.ts';

/** The damage of one `use` on a fixture that can be struck. */
const STRIKE = 25;
/** How far beyond a prop's own reach its blow is felt, in metres. It has bounced back by the time the blow is known. */
const BLOW_REACH = 0.15;

const _trace = createTrace();

function takeDamageInput(stage: Stage, prop: PropState, signal: Signal): void {
  const { input, activator } = signal;
  const amount = numberIn(signal);
  if (input === 'break' || (input === 'sethealth' && amount <= 0)) breakProp(stage, prop, activator);
  else if (input === 'sethealth') prop.health = amount;
  else damageProp(stage, prop, input === 'heal' ? -amount : amount, activator);
}

/** `way` is 1, or −1 for a conveyor in reverse. `breaksIn` counts ticks down once a player has overloaded it. */
type FixtureData = { way: number; breaksIn: number; activator: Activator };

/** A disabled one is neither seen nor felt. */
function switchFixture(stage: Stage, entity: Entity<'fixture'>): void {
  const { id, enabled } = entity.state;
  stage.props.find(id)!.hidden = !enabled || !entity.definition.visible;
  stage.region.setBlocks(id, enabled ? blocksOf(entity) : 0);
}

export const fixture: Behaviour<'fixture', FixtureData> = {
  data: () => ({ way: 1, breaksIn: 0, activator: 0 }),
  start(stage, entity) {
    addEntityProp(stage, entity);
    stage.props.find(entity.state.id)!.health = entity.definition.health ?? null;
    switchFixture(stage, entity);
  },
  switched: switchFixture,
  tick(stage, { state: { id, data } }) {
    if (data.breaksIn > 0 && --data.breaksIn === 0) breakProp(stage, stage.props.find(id)!, data.activator);
    return data.breaksIn > 0;
  },
  input(stage, { state: { id, data } }, signal) {
    if (signal.input === 'reverse') data.way = -data.way;
    else takeDamageInput(stage, stage.props.find(id)!, signal);
  },
  offers: ({ definition }) => (definition.usable && definition.health ? 'strike' : undefined),
  use(stage, { state: { id } }, player) {
    const prop = stage.props.find(id)!;
    const { material } = stage.props.shapeOf(id);
    stage.events.push({ type: 'impact', prop: id, position: { ...player.position }, material, speed: 6, mass: 12 });
    damageProp(stage, prop, STRIKE, player.id);
  },
  touch(stage, { definition: { conveys, bearsTouch, bearsWeight }, state: { id, data } }, player) {
    const stands = player.groundProp === id;
    if (stands && conveys) {
      addScaled(player.drift, player.drift, fromTriple(conveys), data.way).y = 0;
    }
    const bears = (stands ? bearsWeight : undefined) ?? bearsTouch;
    if (bears === undefined || data.breaksIn > 0) return;
    data.breaksIn = Math.max(1, stage.ticksIn(bears));
    data.activator = player.id;
  },
};

/** Passes a prop's hard blow on to the breakable fixtures that it is up against. */
export function strikeFixtures(stage: Stage, prop: PropState, amount: number): void {
  setSphereShape(_trace, stage.props.shapeOf(prop.id).radius + BLOW_REACH);
  copyVec3(_trace.from, prop.position);
  for (const other of stage.state.props.filter(({ role, health }) => role === 'mover' && health !== null)) {
    resetTrace(_trace);
    stage.props.traceOne(_trace, other.id);
    if (_trace.depth > 0 && other.blocks !== 0) damageProp(stage, other, amount, prop.id);
  }
}

/** A loose prop that takes inputs. Players can do all that they can with any other, which includes removing it. */
export const body: Behaviour<'body', Record<string, never>> = {
  data: () => ({}),
  start(stage, entity) {
    addDefinedProp(stage, { ...entity.definition.prop, id: entity.state.id });
    moveCarried(stage, entity, true);
  },
  tick(stage, entity) {
    moveCarried(stage, entity);
    return entity.carried.length > 0;
  },
  input(stage, { state: { id } }, signal) {
    const prop = stage.props.find(id);
    if (!prop) return;
    if (signal.input.endsWith('freeze')) stage.region.setFrozen(id, signal.input === 'freeze');
    else takeDamageInput(stage, prop, signal);
  },
  offers: ({ definition }) => (definition.on?.used?.length ? 'use' : undefined),
  use: (stage, entity, player) => offerOutput(stage, entity, 'used', player.id),
};
