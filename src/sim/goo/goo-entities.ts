import type { EntityDefinition } from '../../world/entity-definition.ts';
import type { Behaviour, Entity } from '../entities/entity.ts';
import { isConnected } from '../entities/signals.ts';
import type { Stage } from '../stage.ts';
import { removeOrigin } from './blobs.ts';
import { addDrip, addLava } from './drips.ts';
import { addBeam, addSmoke, addSnow } from './effects.ts';
import { type Blob, MOST_BLOBS } from './goo-state.ts';
import { addSlime } from './slimes.ts';

type Nothing = Record<string, never>;

/** Seconds. It stands in for ever. */
const LASTING = 1e9;

const originOf = ({ index }: Pick<Entity, 'index'>) => -1 - index;

function spawnSlime(stage: Stage, entity: Entity<'slime', Nothing>): void {
  const { definition } = entity;
  // Slimes that nobody keeps count of have no name, so that they merge with any other.
  const name = definition.name ?? (isConnected(entity, 'died') ? definition.id : '');
  if (stage.state.goo.slimes.length < MOST_BLOBS.slimes) addSlime(stage, originOf(entity), { ...definition, name });
  else stage.warnRarely('slimes', `"${definition.id}" made no slime: a world holds at most ${MOST_BLOBS.slimes}.`);
}

const slime: Behaviour<'slime', Nothing> = {
  data: () => ({}),
  start(stage, entity) {
    removeOrigin(stage, originOf(entity));
    if (entity.state.enabled && !entity.definition.waits) spawnSlime(stage, entity);
  },
  input: spawnSlime,
};

/** For an entity that gives something off every `interval` seconds. */
function emitter<Type extends 'spout' | 'smoke'>(
  emit: (stage: Stage, origin: number, definition: EntityDefinition<Type>) => void,
): Behaviour<Type, Nothing> {
  return {
    data: () => ({}),
    tick(stage, entity) {
      const { interval } = entity.definition as EntityDefinition<'spout' | 'smoke'>;
      const isDue = (stage.state.tick + entity.index * 7) % Math.max(1, stage.ticksIn(interval)) === 0;
      if (isDue) emit(stage, originOf(entity), entity.definition);
      return true;
    },
  };
}

/** For an entity that keeps one blob up while it is enabled. */
function keeper<Type extends 'lava' | 'snow' | 'beam'>(
  list: 'drips' | 'snow' | 'beams',
  make: (stage: Stage, origin: number, definition: EntityDefinition<Type>) => void,
): Behaviour<Type, Nothing> {
  const keep = (stage: Stage, entity: Entity<Type, Nothing>) => {
    const origin = originOf(entity);
    const isKept = (stage.state.goo[list] as Blob[]).some((blob) => blob.origin === origin);
    if (entity.state.enabled && !isKept) make(stage, origin, entity.definition);
  };
  return { data: () => ({}), start: keep, switched: keep };
}

/** A world opens with its plumes already risen. */
function startSmoke(stage: Stage, entity: Entity<'smoke', Nothing>): void {
  const { definition, state } = entity;
  const interval = Math.max(1, stage.ticksIn(definition.interval));
  const puffs = Math.min(Math.floor((stage.ticksIn(definition.seconds) - 1) / interval), MOST_BLOBS.smoke / 4);
  if (stage.state.tick > 0 || !state.enabled) return;
  for (let puff = puffs; puff > 0; puff--) addSmoke(stage, originOf(entity), definition, puff * interval);
}

export const GOO_BEHAVIOURS = {
  slime,
  spout: emitter<'spout'>(addDrip),
  smoke: { ...emitter<'smoke'>(addSmoke), start: startSmoke },
  lava: keeper<'lava'>('drips', addLava),
  snow: keeper<'snow'>('snow', addSnow),
  beam: keeper<'beam'>('beams', (stage, origin, beam) => addBeam(stage, origin, { ...beam, seconds: LASTING })),
};
