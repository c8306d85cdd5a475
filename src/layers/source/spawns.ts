import { Contents } from '../../collision/contents.ts';
import type { Solids } from '../../collision/solids.ts';
import { createTrace, resetTrace, setBoxShape } from '../../collision/trace.ts';
import { isEmptyBounds } from '../../core/bounds.ts';
import { fromSourcePoint, fromSourceYaw, SOURCE_UNIT } from '../../core/units.ts';
import { addScaled, setVec3, vec3 } from '../../core/vec3.ts';
import type { Spawn } from '../../world/layer.ts';
import { type Entity, numberOf, tripleOf } from './formats/entities.ts';
import type { Tree } from './formats/tree-lumps.ts';

/** Best first. */
const SPAWN_CLASSES = [
  'info_player_start',
  'info_player_deathmatch',
  'info_player_teamspawn',
  'info_player_counterterrorist',
  'info_player_terrorist',
  'info_player_combine',
  'info_player_rebel',
  'info_player_attacker',
  'info_player_defender',
  'info_survivor_position',
];

/** Each is tried only if nothing better was found. */
const OTHER_SPAWN_CLASSES = [/^info_player_|spawn_?point$|player_?spawn$/, /^info_(teleport_destination|landmark)$/];

const TEAM_CLASSES = { red: /_(terrorist|rebel|attacker|axis)$/, blue: /_(counterterrorist|combine|defender|allies)$/ };

function teamOf(entity: Entity): Pick<Spawn, 'team'> {
  const number = numberOf(entity, 'teamnum');
  if (number === 2 || TEAM_CLASSES.red.test(entity.classname)) return { team: 'red' };
  return number === 3 || TEAM_CLASSES.blue.test(entity.classname) ? { team: 'blue' } : {};
}

export function readSpawns(entities: readonly Entity[]): Spawn[] {
  let found = entities
    .filter(({ classname }) => SPAWN_CLASSES.includes(classname))
    .sort((a, b) => SPAWN_CLASSES.indexOf(a.classname) - SPAWN_CLASSES.indexOf(b.classname));
  for (const pattern of OTHER_SPAWN_CLASSES) {
    if (found.length === 0) found = entities.filter(({ classname }) => pattern.test(classname));
  }
  return found.map((entity) => ({
    position: fromSourcePoint(vec3(), ...tripleOf(entity, 'origin')),
    yaw: fromSourceYaw(tripleOf(entity, 'angles')[1]),
    ...teamOf(entity),
  }));
}

const PLAYER_HALF = vec3(16 * SOURCE_UNIT, 36 * SOURCE_UNIT, 16 * SOURCE_UNIT);
const LEAFS_TRIED = 200;
const LEAST_FLOOR_NORMAL = 0.7;

/** For a map with no spawns: the floor below its roomiest leaf that a player fits in, or else the top of it all. */
export function findOpenSpot({ leafBounds, leafIsOpen }: Tree, solids: Solids): Spawn {
  const yaw = fromSourceYaw(0);
  if (isEmptyBounds(solids.bounds)) return { position: vec3(), yaw };
  const span = (leaf: number, axis: number) => leafBounds[leaf * 6 + 3 + axis] - leafBounds[leaf * 6 + axis];
  const middle = (leaf: number, axis: number) => leafBounds[leaf * 6 + axis] + span(leaf, axis) / 2;
  const volume = (leaf: number) => span(leaf, 0) * span(leaf, 1) * span(leaf, 2);
  const leafs = [...leafIsOpen.keys()].filter((leaf) => leafIsOpen[leaf]).sort((a, b) => volume(b) - volume(a));

  const { min, max } = solids.bounds;
  const trace = createTrace();
  setBoxShape(trace, PLAYER_HALF);
  trace.mask = Contents.BlocksPlayers;
  trace.skin = SOURCE_UNIT;
  setVec3(trace.delta, 0, min.y - max.y, 0);
  for (const leaf of leafs.slice(0, LEAFS_TRIED)) {
    resetTrace(trace);
    fromSourcePoint(trace.from, middle(leaf, 0), middle(leaf, 1), middle(leaf, 2));
    solids.trace(trace);
    if (trace.depth > 0 || !trace.hit || trace.normal.y < LEAST_FLOOR_NORMAL) continue;
    const position = addScaled(vec3(), trace.from, trace.delta, trace.fraction);
    position.y -= PLAYER_HALF.y;
    return { position, yaw };
  }
  return { position: vec3((min.x + max.x) / 2, max.y + SOURCE_UNIT, (min.z + max.z) / 2), yaw };
}
