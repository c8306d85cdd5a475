import type { Assembly } from '../../assets/model.ts';
import { type Bounds, emptyBounds, growBounds } from '../../core/bounds.ts';
import { DEGREE } from '../../core/math.ts';
import { copyQuat, multiplyQuat, type Quat, quat, quatFromAngles, rotate } from '../../core/quat.ts';
import { add, fromTriple, setVec3, toTriple, type Vec3, vec3 } from '../../core/vec3.ts';
import type { Catalog } from '../../world/catalog.ts';
import type { PropDefinition } from '../../world/prop-definition.ts';
import { createConstraint, createMotor } from '../constraints/create-constraint.ts';
import type { Blueprint, PropState } from '../state.ts';
import { createPropState } from './prop-state.ts';

export function emptyBlueprint(): Blueprint {
  return { props: [], constraints: [], thrusters: [] };
}

/** Turns the props about the origin, then shifts them. */
export function moveProps(props: readonly PropState[], rotation: Readonly<Quat>, shift: Readonly<Vec3>): void {
  for (const prop of props) {
    add(prop.position, rotate(prop.position, prop.position, rotation), shift);
    multiplyQuat(prop.rotation, rotation, prop.rotation);
  }
}

/** The upright box around the props' own boxes. */
export function boundsOfProps(props: readonly Readonly<PropState>[]): Bounds {
  const bounds = emptyBounds();
  const corner = vec3();
  for (const { size, position, rotation } of props) {
    for (let n = 0; n < 8; n++) {
      setVec3(corner, (n & 1 ? size.x : -size.x) / 2, (n & 2 ? size.y : -size.y) / 2, (n & 4 ? size.z : -size.z) / 2);
      growBounds(bounds, add(corner, rotate(corner, corner, rotation), position));
    }
  }
  return bounds;
}

function assemble(catalog: Catalog, { parts, joints }: Assembly, definition: PropDefinition): Blueprint {
  const props = parts.map(({ model, at, rotation, size, mass }, index) => {
    const { color, frozen, velocity } = definition;
    const part = { model, at: toTriple(at), size: size && toTriple(size), mass, color, frozen, velocity };
    const prop = createPropState(catalog, String(index), part);
    if (rotation) copyQuat(prop.rotation, rotation);
    return prop;
  });
  const constraints = joints.map(({ type, a, b, at, axis = vec3(1, 0, 0), limits, swing, motor }) => {
    const constraint = createConstraint(type, props[a], props[b], at, axis);
    constraint.limits = limits ? [...limits] : null;
    constraint.swing = swing ?? null;
    constraint.motor = motor ? createMotor(constraint, props[b], motor) : null;
    return constraint;
  });
  const [pitch, yaw, roll] = definition.rotate ?? [0, 0, 0];
  moveProps(props, quatFromAngles(quat(), yaw * DEGREE, pitch * DEGREE, roll * DEGREE), fromTriple(definition.at));
  return { props, constraints, thrusters: [] };
}

/** A prop or an assembly, in its place but with ids that mean something only within the blueprint. */
export function createBlueprint(catalog: Catalog, definition: PropDefinition): Blueprint {
  const assembly = catalog.assembly(definition.model);
  if (assembly) return assemble(catalog, assembly, definition);
  return { ...emptyBlueprint(), props: [createPropState(catalog, '0', definition)] };
}

/** Gives everything in the blueprint a new id, and a new owner. */
export function renameBlueprint(blueprint: Blueprint, owner: number, newId: (kind: string) => string): void {
  const ids = new Map([['', '']]);
  for (const prop of blueprint.props) {
    const id = newId(prop.model);
    ids.set(prop.id, id);
    prop.id = id;
    prop.owner = owner;
  }
  for (const constraint of blueprint.constraints) {
    Object.assign(constraint, { id: newId(constraint.type), a: ids.get(constraint.a), b: ids.get(constraint.b) });
    constraint.owner = owner;
    if (constraint.motor) constraint.motor.owner = owner;
  }
  for (const thruster of blueprint.thrusters) {
    Object.assign(thruster, { id: newId('thruster'), prop: ids.get(thruster.prop), owner });
  }
}
