import { cloneVec3, setVec3, vec3 } from '../../core/vec3.ts';
import { strikeFixtures } from '../entities/fixtures.ts';
import { damageProp } from '../health.ts';
import type { Stage } from '../stage.ts';
import type { PropState } from '../state.ts';
import { guardFastProp } from './fast-bodies.ts';
import { floatProp } from './water.ts';

/** Props this far below the lowest layer, in metres, are removed. */
const FALL_DEPTH = 1000;
/** A change of velocity in one step, beyond what gravity and drag explain, that counts as an impact. In m/s. */
const IMPACT_SPEED = 0.8;
/** A collapsing tower makes thousands, and nobody could hear more than this. */
const MAX_IMPACTS = 16;
/** An impact damages a breakable prop by this much for each m/s above `HARMLESS_SPEED`. */
const IMPACT_DAMAGE = 10;
const HARMLESS_SPEED = 6;

const _velocity = vec3();

function applyForces(stage: Stage): void {
  const { region, world } = stage;
  for (const active of region.tended) {
    const { prop } = active;
    if (active.nearWater) floatProp(stage, active);
    if (prop.levelDrag === 0) continue;
    const kept = 1 / (1 + prop.levelDrag * world.tick);
    const { x, y, z } = prop.velocity;
    region.setMotion(prop.id, setVec3(_velocity, x * kept, y, z * kept), prop.spin, false);
  }
  for (const active of region.tended) if (active.prop.collision !== 'discrete') guardFastProp(stage, active);
}

function handleOutcomes(stage: Stage): void {
  const { region, world, events } = stage;
  const floor = world.bounds.min.y - FALL_DEPTH;
  const fallen: string[] = [];
  const hurt: [PropState, number][] = [];
  let impacts = 0;
  for (const { prop, shape, jolt } of region.awake) {
    if (prop.position.y < floor) fallen.push(prop.id);
    if (jolt < IMPACT_SPEED * IMPACT_SPEED) continue;
    const { x, y, z } = prop.velocity;
    const smooth =
      (Math.abs(world.gravity * prop.gravityScale) + prop.linearDrag * (Math.abs(x) + Math.abs(y) + Math.abs(z))) *
      world.tick;
    const speed = Math.sqrt(jolt) - smooth;
    // A held prop is pressed on by the beam in every tick.
    if (speed < IMPACT_SPEED * (stage.state.players.some(({ grip }) => grip?.prop === prop.id) ? 4 : 1)) continue;
    if (speed > HARMLESS_SPEED) hurt.push([prop, (speed - HARMLESS_SPEED) * IMPACT_DAMAGE]);
    if (impacts++ >= MAX_IMPACTS) continue;
    events.push({
      type: 'impact',
      prop: prop.id,
      position: cloneVec3(prop.position),
      material: shape.material,
      speed,
      mass: prop.mass,
    });
  }
  if (fallen.length > 0) stage.remove(fallen);
  for (const [prop, amount] of hurt) {
    if (stage.entities.hasBreakables && stage.props.find(prop.id)) strikeFixtures(stage, prop, amount);
    damageProp(stage, prop, amount);
  }
}

/** One step of the rigid-body engine, with what we add before it and learn after it. */
export function stepProps(stage: Stage): void {
  if (stage.state.props.length === 0) return;
  applyForces(stage);
  stage.region.step();
  handleOutcomes(stage);
}
