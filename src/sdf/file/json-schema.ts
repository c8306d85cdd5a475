import { FIELDS, type Field, PRIMITIVE_FIELDS } from '../fields.ts';
import { AXES, type ShapeNode } from '../tree.ts';
import { JOINS, MODIFIERS, writtenAs } from './words.ts';

const NUMBER = { type: 'number' };
const [SCALAR, NODE] = ['scalar', 'node'].map((name) => ({ $ref: `#/$defs/${name}` }));
const NODES = { type: 'array', items: NODE, minItems: 1 };

const three = (items: object) => ({ type: 'array', items, minItems: 3, maxItems: 3 });
const record = (properties: object, required: string[] = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});
const each = <Key extends string>(keys: readonly Key[], describe: (key: Key) => object) =>
  Object.fromEntries(keys.map((key) => [writtenAs(key), describe(key)]));

function describeField({ type, min, max, fallback }: Field): object {
  const whole = { type: 'integer', minimum: min, maximum: max };
  const schemas = {
    scalar: SCALAR,
    vector: min === 0 ? { anyOf: [three(SCALAR), SCALAR] } : three(SCALAR),
    whole,
    counts: three(whole),
    axis: { enum: AXES },
    color: { anyOf: [{ type: 'string', pattern: '^#?([0-9a-fA-F]{3}){1,2}$' }, three(NUMBER)] },
    map: { type: 'string', description: 'A PNG file.' },
  };
  return { ...schemas[type], default: fallback };
}

function describeKind(kind: ShapeNode['kind']): object {
  const fields = FIELDS[kind];
  const keys = Object.keys(fields);
  const required = keys.filter((key) => fields[key].fallback === undefined);
  const held = kind in PRIMITIVE_FIELDS ? {} : { of: NODE };
  const forms: object[] = [
    record({ ...each(keys, (key) => describeField(fields[key])), ...held }, required.map(writtenAs)),
  ];
  if (required.every((key) => key === keys[0])) forms.push(describeField(fields[keys[0]]));
  if (kind === 'mirror') forms.push({ type: 'array', items: { enum: AXES } });
  return { anyOf: forms };
}

/** For editors. It has the documented spellings; the reader takes a few more. */
export function shapeJsonSchema(): object {
  const range = record({ value: NUMBER, min: NUMBER, max: NUMBER });
  const parameters = { type: 'object', additionalProperties: { anyOf: [NUMBER, range] } };
  const scaled = record({ parameter: { type: 'string' }, times: NUMBER, plus: NUMBER }, ['parameter']);
  return {
    title: 'Propyard shape',
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    ...record({ $schema: { type: 'string' }, version: { const: 1 }, parameters, shape: NODE }, ['version', 'shape']),
    $defs: {
      scalar: { anyOf: [NUMBER, { type: 'string', description: "A parameter's name." }, scaled] },
      node: record({
        ...each(Object.keys(PRIMITIVE_FIELDS) as ShapeNode['kind'][], describeKind),
        ...each(Object.keys(JOINS), (key) =>
          key.startsWith('smooth') ? record({ k: SCALAR, of: NODES }, ['k', 'of']) : NODES,
        ),
        shape: NODE,
        ...each(MODIFIERS, describeKind),
      }),
    },
  };
}
