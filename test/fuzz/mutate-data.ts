// Changes to JSON data. With a JSON schema many of them are valid, and so reach the code behind the reader.
import { below, ODD_NUMBERS, ODD_WORDS, renameWord } from './mutate-bytes.ts';

const NUMBERS = ODD_NUMBERS.split(' ').map(Number).filter(Number.isFinite);
const ANYTHING = [null, true, 0, -1, '', 'x', [], {}, [[]], [null], [{}], { toString: 1, valueOf: 1 }];
const isGroup = (value) => typeof value === 'object' && value !== null;

/** Every member, as `[holder, key]`. Only the start of a long list counts, or it would take most changes. */
function placesIn(data, places = []) {
  for (const key of Object.keys(data).slice(0, Array.isArray(data) ? 12 : undefined)) {
    places.push([data, key]);
    if (isGroup(data[key])) placesIn(data[key], places);
  }
  return places;
}

/** A JSON schema, made ready to invent values from. */
export function grammarOf(root) {
  const records = placesOf(root).filter((schema) => isGroup(schema.properties));
  const resolve = (schema) =>
    schema?.$ref
      ? resolve(
          schema.$ref
            .split('/')
            .slice(1)
            .reduce((at, key) => at[key], root),
        )
      : schema;

  function invent(dice, given, words, depth = 0) {
    const schema = resolve(given);
    const inner = (part) => invent(dice, part, words, depth + 1);
    if (!isGroup(schema) || depth > 8) return 1;
    if ('const' in schema) return schema.const;
    if (schema.enum) return dice.pick(schema.enum);
    if (schema.anyOf ?? schema.oneOf) return inner(dice.pick(schema.anyOf ?? schema.oneOf));
    if (schema.type === 'boolean') return dice.chance(0.5);
    if (schema.type === 'string') return dice.pick(dice.chance(0.8) ? words : ODD_WORDS) ?? '#fff';
    if (schema.type === 'array')
      return (schema.prefixItems ?? Array(Math.max(schema.minItems ?? 0, below(dice, 3))).fill(schema.items)).map(
        inner,
      );
    if (schema.type === 'object') {
      const members = Object.entries(schema.properties ?? { [dice.pick(words)]: schema.additionalProperties });
      const chosen = members.filter(([key]) => schema.required?.includes(key) || dice.chance(1 / members.length));
      return Object.fromEntries(chosen.map(([key, part]) => [key, inner(part)]));
    }
    const { minimum = schema.exclusiveMinimum ?? -1e308, maximum = schema.exclusiveMaximum ?? 1e308 } = schema;
    return dice.pick([minimum, maximum, Math.min(Math.max(dice.pick([0, 1, 2, 1e-300]), minimum), maximum)]);
  }

  const fits = (record, { properties }) =>
    Object.entries(record).every(
      ([key, value]) => Object.hasOwn(properties, key) && (properties[key].enum?.includes(value) ?? true),
    );

  /** Gives one of a record's keys, perhaps one that it lacks, a value at the edge of what is allowed. */
  return (dice, record, words) => {
    const schema = dice.pick(records.filter((candidate) => fits(record, candidate)));
    const [key, part] = dice.pick(Object.entries(schema?.properties ?? {})) ?? [];
    if (key === undefined) return;
    const value = invent(dice, part, words);
    record[key] = Array.isArray(record[key]) && isGroup(record[key][0]) ? record[key].concat(value) : value;
  };
}

function placesOf(schema) {
  return isGroup(schema) ? [schema, ...Object.values(schema).flatMap(placesOf)] : [];
}

export function mutateData(dice, given, grammar) {
  if (dice.chance(0.12)) return JSON.parse(renameWord(dice, JSON.stringify(given)));
  const data = structuredClone(given);
  const isValid = dice.chance(0.55);
  for (let left = dice.pick(grammar && isValid ? [1, 2, 3, 5] : [1, 1, 2, 3]); left > 0; left--) {
    const places = placesIn(data);
    if (places.length === 0) break;
    const values = places.map(([holder, key]) => holder[key]);
    const words = values.filter((value) => typeof value === 'string' && value.length < 100);
    if (grammar && isValid) {
      grammar(dice, dice.pick([data, ...values.filter((value) => isGroup(value) && !Array.isArray(value))]), words);
      continue;
    }
    const [holder, key] = dice.pick(places);
    const [old, roll] = [holder[key], dice.between(0, 1)];
    const set = (name, value) =>
      Object.defineProperty(holder, name, {
        value: structuredClone(value),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    if (roll < 0.45 && typeof old === 'number') set(key, dice.pick([...NUMBERS, old + 1, old - 1, -old]));
    else if (roll < 0.35 && typeof old === 'string') set(key, dice.pick(ODD_WORDS));
    else if (roll < 0.65) set(key, dice.pick(values.filter((value) => typeof value === typeof old)));
    else if (roll < 0.8) set(key, dice.pick(ANYTHING));
    else if (Array.isArray(holder)) holder.splice(Number(key), 1, ...(roll < 0.9 ? [] : [old, structuredClone(old)]));
    else if (delete holder[key] && roll > 0.92) set(dice.pick([...ODD_WORDS, dice.pick(places)[1]]), old);
  }
  return data;
}
