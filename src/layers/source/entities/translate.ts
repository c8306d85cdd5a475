import { inCircles } from '../../../core/circles.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { EntityFile } from '../../../world/entity-definition.ts';
import type { Layer } from '../../../world/layer.ts';
import type { PropFile } from '../../../world/prop-definition.ts';
import { type Entity, hasSpawnFlag, nameOf, parentOf } from '../formats/entities.ts';
import type { LoadedMap } from '../load-map.ts';
import type { MapContent } from '../map-content.ts';
import { type Group, groupOf, isIgnored } from './classes.ts';
import { translateButton, translateDoor } from './doors.ts';
import { createNameTest, templateMembers } from './live-brushes.ts';
import * as logic from './logic.ts';
import type { Look } from './looks.ts';
import * as solids from './solids.ts';
import { translateSound } from './sounds.ts';
import type { Subject } from './subject.ts';
import { translateTrigger } from './triggers.ts';
import { Wardrobe } from './wardrobe.ts';
import { Wiring } from './wiring.ts';

const WITH_LOOKS: Partial<Record<Group, (subject: Subject, look: Look) => EntityFile>> = {
  door: translateDoor,
  button: translateButton,
  rotor: solids.translateRotor,
  train: solids.translateTrain,
  brush: solids.translateBrush,
  conveyor: solids.translateConveyor,
  breakable: solids.translateBreakable,
  ornament: solids.translateOrnament,
};

const UNSEEN: Partial<Record<Group, (subject: Subject) => EntityFile | undefined>> = {
  waypoint: solids.translateWaypoint,
  trigger: translateTrigger,
  marker: logic.translateMarker,
  filter: logic.translateFilter,
  relay: logic.translateRelay,
  timer: logic.translateTimer,
  counter: logic.translateCounter,
  choice: logic.translateChoice,
  comparison: logic.translateComparison,
  message: logic.translateMessage,
  light: logic.translateLight,
  sound: translateSound,
};

/** A map's loose props take at most this share of a world's, so that players always have room to build. */
const MOST_PROPS = LIMITS.props / 4;
/** Room for the helpers of the last entity, and for a world file's own. */
const MOST_ENTITIES = LIMITS.entities - 1000;
/** A template with this flag leaves its members in the map. */
const KEEPS_MEMBERS = 1;

export type Translation = Required<Pick<Layer, 'entities' | 'props' | 'models' | 'assemblies' | 'ignored'>>;

/** A kinematic body on a loose one would push its own parent about. */
function loosenRiders(entities: EntityFile[]): void {
  const loose = new Set(entities.filter(({ type }) => type === 'body').map(({ name }) => name));
  for (const entity of entities) {
    if (entity.parent === undefined || !loose.has(entity.parent) || !('blocks' in entity)) continue;
    entity.blocks = entity.blocks?.filter((what) => what !== 'props');
  }
}

/** A map's entities as ours. Which there are, and in what order, does not depend on what is mounted. */
export async function translateEntities(map: LoadedMap, content: MapContent): Promise<Translation> {
  const { entities: written, entityBrushes } = map.space;
  const ignored = new Map<string, number>();
  const ignore = (what: string) => void ignored.set(what, (ignored.get(what) ?? 0) + 1);
  const wiring = new Wiring(written, ignore);
  const wardrobe = new Wardrobe(map, content);
  await wardrobe.load(written.filter((entity) => entity.classname.includes('prop') && groupOf(entity)));
  const templates = written.filter(
    (entity) => entity.classname === 'point_template' && !hasSpawnFlag(entity, KEEPS_MEMBERS),
  );
  const isStored = createNameTest(templates.flatMap(templateMembers));
  const teleports = written.filter(({ classname }) => classname.includes('teleport'));
  const isDestination = createNameTest(
    teleports.flatMap((entity) => [nameOf(entity, 'target') ?? '', nameOf(entity, 'landmark') ?? '']),
  );
  // Saves find a map by its contents, so its models are not named after its file.
  const modelPrefix = `map-${map.bsp.source.size}`;
  const entities: EntityFile[] = [];
  const props: PropFile[] = [];
  let looseCount = 0;

  function translate(subject: Subject, group: Group, index: number): EntityFile | undefined {
    const { entity, brushes } = subject;
    if (UNSEEN[group]) return UNSEEN[group](subject);
    const look = wardrobe.lookOf(entity, group, `${modelPrefix}*${index}`, brushes);
    if (!look || group !== 'body') return look && WITH_LOOKS[group]!(subject, look);
    const prop = solids.translateProp(entity, look, look.model in wardrobe.assemblies);
    if (looseCount++ >= MOST_PROPS) ignore(entity.classname);
    else if (nameOf(entity) || entity.outputs.length > 0) return { type: 'body', prop };
    else props.push(prop);
    return undefined;
  }

  written.forEach((entity: Entity, index) => {
    const group = groupOf(entity);
    if (isIgnored(entity.classname) || (group && entities.length >= MOST_ENTITIES))
      ignore(entity.classname || '(no class)');
    if (entities.length >= MOST_ENTITIES) return;
    const [tag, name] = [`#${index}`, nameOf(entity)];
    const on = group && entity.outputs.length > 0 ? wiring.connectionsOf(entity, group) : {};
    const subject: Subject = { entity, tag, name: name ?? tag, brushes: entityBrushes.get(index), on, helpers: [] };
    // Anything that has a name can be teleported to.
    const made = (group && translate(subject, group, index)) ?? (isDestination(name) && logic.translateMarker(subject));
    if (!made) return;
    const common = {
      name: subject.helpers.length > 0 ? subject.name : name,
      parent: parentOf(entity),
      present: !isStored(name),
    };
    const isWired = Object.keys(on).length > 0 && (made.type !== 'marker' || group === 'marker');
    entities.push(Object.assign(made, common, isWired && { on }), ...subject.helpers);
  });
  loosenRiders(entities);
  const byName = new Map(entities.toReversed().map((entity) => [entity.name, entity]));
  for (const _ of inCircles(entities, ({ parent }) => (parent === undefined ? undefined : byName.get(parent))))
    ignore('(a parent that leads round in a circle)');
  const { models, assemblies } = wardrobe;
  return {
    entities,
    props,
    models,
    assemblies,
    ignored: Object.fromEntries([...ignored].sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
