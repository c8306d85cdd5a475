import { blame, type Document } from '../../core/document.ts';
import type { KeyPath } from '../../core/schema.ts';
import type { World } from '../../world/world.ts';
import { isGridLayer } from '../../world/world-blocks.ts';
import { areRunsSound } from '../blocks/edit-cells.ts';
import { createEntityState } from '../entities/behaviours.ts';
import type { Blueprint, PlayerState, SimulationState } from '../state.ts';
import { adaptState } from './adapt-state.ts';

/** Checks what a schema cannot: that a saved state's ids and names lead somewhere in its world. */
export function checkState(document: Document, state: SimulationState, world: World): void {
  const demand = (condition: boolean, path: KeyPath, problem: string): void => {
    if (!condition) throw document.error(['state', ...path], `${problem} The save is damaged.`);
  };
  const checkModels = ({ props }: Blueprint, path: KeyPath): void => {
    for (const [index, { model }] of props.entries())
      blame(document, ['state', ...path, 'props', index], () => world.catalog.model(model));
  };
  const checkLinks = (blueprint: Blueprint, path: KeyPath): Set<string> => {
    const { props, constraints, thrusters } = blueprint;
    const all = [...props, ...constraints, ...thrusters];
    const solid = new Set(props.filter(({ role }) => role !== 'pickup').map(({ id }) => id));
    demand(new Set(['', ...all.map(({ id }) => id)]).size === all.length + 1, path, 'Two things have the same id.');
    checkModels(blueprint, path);
    for (const [index, { a, b }] of constraints.entries()) {
      demand(
        a !== b && solid.has(a) && (b === '' || solid.has(b)),
        [...path, 'constraints', index],
        'It joins a prop that is not there.',
      );
    }
    for (const [index, { prop }] of thrusters.entries())
      demand(solid.has(prop), [...path, 'thrusters', index], 'Its prop is not there.');
    return solid;
  };

  const checkBlocks = ({ tool, builder, undo, redo }: PlayerState, path: KeyPath): void => {
    const { grid } = world.blocks;
    demand(tool !== 'blocks' || grid !== undefined, path, 'It holds blocks, but its world has none.');
    for (const name of builder.hotbar) blame(document, ['state', ...path, 'builder'], () => grid?.type(name));
    for (const blocks of [...undo, ...redo].flatMap((edit) => edit.blocks ?? [])) {
      const own = world.layers.filter(isGridLayer).find(({ id }) => id === blocks.layer)?.layer.grid;
      demand(own !== undefined && areRunsSound(blocks), path, 'Its history names cells that are not there.');
      for (const name of blocks.palette) blame(document, ['state', ...path], () => own?.type(name));
    }
  };

  adaptState(state, world);
  for (const [index, player] of state.players.entries()) checkBlocks(player, ['players', index]);
  const solid = checkLinks(state, []);
  for (const [index, { grip, groundProp, mode, toolgun, undo, redo }] of state.players.entries()) {
    const named = [grip?.prop, groundProp, toolgun.pick?.prop].every((id) => !id || solid.has(id));
    demand(named && (mode !== 'seated' || groundProp !== ''), ['players', index], 'It names a prop that is not there.');
    if (toolgun.clipboard) checkLinks(toolgun.clipboard, ['players', index, 'toolgun', 'clipboard']);
    for (const { restore } of [...undo, ...redo]) checkModels(restore, ['players', index]);
  }

  const bots = state.players.flatMap(({ id, isBot }) => (isBot ? id : []));
  demand(
    bots.length === state.bots.length && bots.every((id, index) => state.bots[index].player === id),
    ['bots'],
    'Each bot needs one mind.',
  );
  for (const [index, { route }] of state.bots.entries())
    demand(route.length !== 1, ['bots', index, 'route'], 'A route has two ends.');

  const movers = new Set(state.props.filter(({ role }) => role === 'mover').map(({ id }) => id));
  demand(
    state.entities.length === world.entities.length,
    ['entities'],
    `Its world has ${world.entities.length} entities.`,
  );
  for (const [index, definition] of world.entities.entries()) {
    const { id, data, removed } = state.entities[index];
    const fits = Object.entries(createEntityState(definition).data).every(
      ([key, usual]) => typeof data[key] === typeof usual || (key === 'activator' && typeof data[key] === 'string'),
    );
    demand(
      id === definition.id && fits && (!('size' in definition) || movers.has(id) !== removed),
      ['entities', index],
      `It is not the world's "${definition.id}".`,
    );
  }
}
