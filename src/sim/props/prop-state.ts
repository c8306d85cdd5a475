import { Contents } from '../../collision/contents.ts';
import { DEGREE } from '../../core/math.ts';
import { quat, quatFromAngles } from '../../core/quat.ts';
import { fromTriple, scale, vec3 } from '../../core/vec3.ts';
import { BODY_PRESETS, type BodySettings } from '../../world/body-settings.ts';
import { type Catalog, catalogName } from '../../world/catalog.ts';
import { type PropDefinition, propSize } from '../../world/prop-definition.ts';
import type { PropState } from '../state.ts';

const WATER_DENSITY = 1000;

/** The prop's own keys win, then its preset or, if it names none, what its model says. */
export function createPropState(catalog: Catalog, id: string, definition: PropDefinition): PropState {
  const model = catalog.model(definition.model);
  const size = propSize(model, definition);
  const own = definition.preset ? {} : (model.body ?? {});
  const preset = BODY_PRESETS[definition.preset ?? own.preset ?? 'crate'];
  const setting = <Key extends keyof BodySettings>(key: Key) =>
    (definition[key] ?? (own as Partial<BodySettings>)[key] ?? preset[key]) as BodySettings[Key];
  const mass = setting('mass');
  const [pitch, yaw, roll] = definition.rotate ?? [0, 0, 0];
  const moving = !definition.frozen;
  return {
    id,
    model: catalogName(definition.model),
    role: 'prop',
    size,
    color: definition.color ?? [1, 1, 1],
    position: fromTriple(definition.at),
    rotation: quatFromAngles(quat(), yaw * DEGREE, pitch * DEGREE, roll * DEGREE),
    velocity: definition.velocity && moving ? fromTriple(definition.velocity) : vec3(),
    spin: definition.spin && moving ? scale(vec3(), fromTriple(definition.spin), DEGREE) : vec3(),
    mass,
    linearDrag: setting('linearDrag'),
    levelDrag: setting('levelDrag'),
    angularDrag: setting('angularDrag'),
    gravityScale: setting('gravityScale'),
    bounce: setting('bounce'),
    friction: setting('friction'),
    // A crate made heavier than the water that it could hold sinks, unless the file says otherwise.
    buoyancy: definition.buoyancy ?? Math.min(setting('buoyancy'), (WATER_DENSITY * size.x * size.y * size.z) / mass),
    lock: [...setting('lock')],
    collision: setting('collision'),
    frozen: definition.frozen,
    frozenBy: 0,
    owner: 0,
    health: definition.health ?? null,
    blocks: Contents.Solid,
    hidden: false,
    animation: null,
  };
}
