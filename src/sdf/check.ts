import { InputError } from '../core/errors.ts';
import { describeUnknown } from '../core/suggest.ts';
import { FIELDS, type Field, findFault } from './fields.ts';
import {
  childrenOf,
  isJoin,
  nodeOf,
  type ParameterValues,
  type Scalar,
  SHAPE_LIMITS,
  type ShapeLike,
  type ShapeNode,
  type ShapeParameter,
} from './tree.ts';

const checked = new WeakMap<ShapeNode, readonly ShapeParameter[]>();

/** Checks every number of a tree, however it was made, and gives its parameters in order of first use. */
export function checkTree(root: ShapeNode): readonly ShapeParameter[] {
  const known = checked.get(root);
  if (known) return known;
  const parameters = new Map<string, ShapeParameter>();
  let count = 0;

  function note(scalar: Scalar): void {
    if (typeof scalar !== 'object') return;
    const { name, value, min, max } = scalar;
    const first = parameters.get(name) ?? { name, value, min, max };
    if (first.value !== value || first.min !== min || first.max !== max)
      throw new InputError(`Two different parameters are named ${JSON.stringify(name)}.`);
    parameters.set(name, first);
  }

  function visit(node: ShapeNode, depth: number): void {
    if (++count > SHAPE_LIMITS.nodes) throw new InputError(`A shape has at most ${SHAPE_LIMITS.nodes} nodes.`);
    if (depth > SHAPE_LIMITS.depth) throw new InputError(`Shapes nest at most ${SHAPE_LIMITS.depth} deep.`);
    if (!Object.hasOwn(FIELDS, node?.kind))
      throw new InputError(describeUnknown('shape', String(node?.kind), Object.keys(FIELDS)));
    for (const [key, field] of Object.entries<Field>(FIELDS[node.kind])) {
      const value = (node as unknown as Record<string, Scalar | Scalar[]>)[key];
      const fault = findFault(field, value);
      if (fault) throw new InputError(`${node.kind}.${key}: ${fault}`);
      if (field.type === 'scalar' || field.type === 'vector') [value].flat().forEach(note);
    }
    if (isJoin(node) && !(node.of?.length > 0)) throw new InputError(`${node.kind}: Give at least one shape.`);
    for (const child of childrenOf(node)) visit(child, depth + 1);
  }

  visit(root, 0);
  if (parameters.size > SHAPE_LIMITS.parameters)
    throw new InputError(`A shape has at most ${SHAPE_LIMITS.parameters} parameters.`);
  checked.set(root, [...parameters.values()]);
  return checked.get(root)!;
}

export function shapeParameters(shape: ShapeLike): readonly ShapeParameter[] {
  return checkTree(nodeOf(shape));
}

export function checkNames(parameters: readonly ShapeParameter[], values: ParameterValues): void {
  for (const name of Object.keys(values)) {
    if (parameters.some((parameter) => parameter.name === name)) continue;
    const names = parameters.map((parameter) => parameter.name);
    throw new InputError(describeUnknown('parameter', name, names));
  }
}
