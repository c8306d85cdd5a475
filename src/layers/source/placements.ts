import { type Rgb, srgbToLinear } from '../../core/color.ts';
import { clamp } from '../../core/math.ts';
import { brushModelOf, type Entity, hasSpawnFlag, nameOf, numberOf, numbersOf, tripleOf } from './formats/entities.ts';
import { checkIndex, type Lump } from './formats/lump.ts';
import { createFrame, type Frame } from './frame.ts';

/**
 * What a model's brushes do. `brushes` follows each brush's own contents; `unlessTools` does too, but leaves out
 * those with only tool textures, which is how the volumes of classes that we do not know are made.
 * `volume` keeps every brush as a solid, and `anyBrushes` keeps them all with their own contents.
 */
export type Filling = 'brushes' | 'unlessTools' | 'water' | 'ladder' | 'propClip' | 'volume' | 'anyBrushes' | 'nothing';

/** Red, green, blue and opacity; they multiply the material's. */
export type Tint = readonly [...Rgb, number];

/** The world, or a brush entity, as it is when the map starts. */
export interface Placement {
  model: number;
  frame: Frame;
  filling: Filling;
  isDrawn: boolean;
  tint?: Tint;
}

const VOLUME =
  /^(trigger_|env_|fog_|func_(buyzone|bomb_target|hostage_rescue|respawnroom|areaportal|occluder|precipitation|dust|smokevolume|vehicleclip|viscluster|nav_|no_?build|no_defuse|regenerate|capturezone|tank$|traincontrols))/;

const ALWAYS_SOLID =
  /^(func_(brush|wall|door|breakable|button|rot_button|physbox|movelinear|rotating|train|tracktrain|tanktrain|plat|conveyor|lod|monitor|reflective_glass|pushable|elevator)|momentary_rot_button)/;

const FILLINGS = new Map<string, Filling>([
  ['func_illusionary', 'nothing'],
  ['func_water', 'water'],
  ['func_water_analog', 'water'],
  ['func_ladder', 'ladder'],
  ['func_simpleladder', 'ladder'],
  ['func_clip_vphysics', 'propClip'],
]);

/** The spawn flags that let players through. */
const PASSABLE_FLAGS = new Map([
  ['func_door', 4 | 8],
  ['func_door_rotating', 4 | 8],
  ['func_movelinear', 8],
  ['func_tracktrain', 8],
  ['func_train', 8],
  ['func_rotating', 64],
  ['func_conveyor', 2],
  ['func_rot_button', 1],
  ['momentary_rot_button', 1],
]);

const Solidity = { Never: 1, Always: 2 } as const;
const RenderMode = { Normal: 0, None: 10 } as const;

export function startsDisabled(entity: Entity): boolean {
  return (
    numberOf(entity, 'startdisabled') !== 0 || (entity.classname === 'func_wall_toggle' && hasSpawnFlag(entity, 1))
  );
}

export function fillingOf(entity: Entity, isDisabled = startsDisabled(entity)): Filling {
  const { classname } = entity;
  const solidity = numberOf(entity, classname === 'func_lod' ? 'solid' : 'solidity');
  if (solidity === Solidity.Never || hasSpawnFlag(entity, PASSABLE_FLAGS.get(classname) ?? 0)) return 'nothing';
  if (solidity !== Solidity.Always && isDisabled) return 'nothing';
  return FILLINGS.get(classname) ?? (ALWAYS_SOLID.test(classname) ? 'brushes' : 'unlessTools');
}

const share = (byte: number) => clamp(byte / 255, 0, 1);

export function tintOf(entity: Entity): Tint | undefined {
  const color = numbersOf(entity, 'rendercolor').slice(0, 3);
  // Black was the editor's default for years, and the games take it as no tint.
  const isTinted = color.length === 3 && color.some((part) => part < 255) && color.some((part) => part > 0);
  const opacity = numberOf(entity, 'rendermode') === RenderMode.Normal ? 1 : share(numberOf(entity, 'renderamt', 255));
  if (!isTinted && opacity === 1) return undefined;
  const [red, green, blue] = isTinted ? color.map((part) => srgbToLinear(share(part))) : [1, 1, 1];
  return [red, green, blue, opacity];
}

export function isInvisible(entity: Entity): boolean {
  return numberOf(entity, 'rendermode') === RenderMode.None || tintOf(entity)?.[3] === 0;
}

export const frameOf = (entity: Entity) => createFrame(tripleOf(entity, 'origin'), tripleOf(entity, 'angles'));

/** The names of the brushes that cover a window from afar, and fade out as the player comes near. */
export function findCovers(entities: readonly Entity[]): Set<string> {
  const windows = entities.filter(({ classname }) => classname === 'func_areaportalwindow');
  return new Set(windows.flatMap((entity) => nameOf(entity, 'target') ?? []));
}

/** The world, then every brush entity that is seen or felt. Those in `live` are props, and no part of the map. */
export function placeModels(
  entities: readonly Entity[],
  modelCount: number,
  entityLump: Lump,
  live: ReadonlySet<Entity> = new Set(),
): Placement[] {
  const covers = findCovers(entities);
  const placements: Placement[] = [
    { model: 0, frame: createFrame([0, 0, 0], [0, 0, 0]), filling: 'brushes', isDrawn: true },
  ];
  for (const entity of entities) {
    const model = brushModelOf(entity);
    if (model === 0 || VOLUME.test(entity.classname)) continue;
    const isHidden = isInvisible(entity) || startsDisabled(entity) || covers.has(nameOf(entity) ?? '');
    placements.push({
      model: checkIndex(entityLump, model, modelCount, 'brush model'),
      frame: frameOf(entity),
      filling: live.has(entity) ? 'nothing' : fillingOf(entity),
      isDrawn: !isHidden && !live.has(entity),
      tint: tintOf(entity),
    });
  }
  return placements;
}
