import * as z from 'zod';
import { rgbFromHex } from './color.ts';
import { LIMITS } from './limits.ts';
import { describeSlips, describeUnknown } from './suggest.ts';

export type KeyPath = readonly (string | number)[];

export type Checked<Output> = { ok: true; value: Output } | { ok: false; path: KeyPath; problem: string };

export const versionSchema = z.literal(1, {
  error: ({ input }) =>
    typeof input === 'number' && input > 1
      ? `This file has version ${input}, from a newer Propyard. This one reads version 1.`
      : input === '1'
        ? 'Write numbers without quotes: "version: 1".'
        : 'Start the file with "version: 1".',
});

function tripleOf(part: z.ZodNumber) {
  return z.tuple([part, part, part], { error: 'Expected three numbers, such as [0, 1.5, -3].' });
}

/** `[x, y, z]`. */
export const vectorSchema = tripleOf(z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate));

/** `[width, height, depth]`. */
export const sizeSchema = tripleOf(z.number().min(0.001).max(10_000));

export const idSchema = z.string().min(1).max(100);

const COLOR_HINT = 'Expected a colour such as "#e8743b", in quotes: without them # starts a comment.';

/** sRGB `"#rrggbb"` or `"#rgb"` in the file, linear `Rgb` once parsed. */
export const colorSchema = z
  .string({ error: COLOR_HINT })
  .regex(/^#?([0-9a-f]{3}){1,2}$/i, COLOR_HINT)
  .transform((text) => {
    const digits = text.replace('#', '');
    return rgbFromHex(Number.parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16));
  });

export function sameWord(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What a record holds under that key, in any letter case. */
export function memberOf(from: unknown, wanted: string): unknown {
  return isRecord(from) ? Object.entries(from).find(([key]) => sameWord(key, wanted))?.[1] : undefined;
}

interface Fault {
  path: KeyPath;
  problem: string;
}

function tidyObject(schema: z.ZodObject, value: Record<string, unknown>, path: KeyPath, faults: Fault[]): unknown {
  const known = Object.keys(schema.shape);
  const takesAnyKey = schema.def.catchall !== undefined && !(schema.def.catchall instanceof z.ZodNever);
  const members = new Map<string, unknown>();
  for (const [written, member] of Object.entries(value)) {
    const key = known.find((name) => sameWord(name, written));
    // Only the first fault is told, but a version must still be seen.
    if (faults.length > 0 && key === undefined) continue;
    if (key === undefined) {
      if (takesAnyKey) members.set(written, member);
      else faults.push({ path: [...path, written], problem: describeUnknown('key', written, known) });
    } else if (members.has(key)) {
      faults.push({ path: [...path, written], problem: `"${key}" is given twice. Keep one.` });
    } else if (member !== null || !schema.shape[key].safeParse(undefined).success) {
      // A key with nothing after it counts as left out.
      members.set(key, tidy(schema.shape[key], member, [...path, key], faults));
    }
  }
  const lacking = takesAnyKey
    ? known.filter((key) => !members.has(key) && schema.shape[key]._zod.optin === undefined)
    : [];
  const others = lacking.length > 0 ? [...members.keys()].filter((key) => !known.includes(key)) : [];
  for (const problem of describeSlips(others, lacking)) faults.push({ path, problem });
  return Object.fromEntries(members);
}

/** For a union of objects that one key tells apart, each of which has an enum there. */
function tidyVariant(
  schema: z.ZodDiscriminatedUnion,
  value: Record<string, unknown>,
  path: KeyPath,
  faults: Fault[],
): unknown {
  const { discriminator } = schema.def;
  const written = memberOf(value, discriminator);
  const namesOf = (option: unknown): string[] => (option as z.ZodObject).shape[discriminator].options;
  const option = schema.options.find((candidate) => namesOf(candidate).some((name) => sameWord(name, String(written))));
  if (option) return tidy(option, value, path, faults);
  const choices = schema.options.flatMap(namesOf);
  const problem =
    written === undefined
      ? (describeSlips(Object.keys(value), [discriminator])[0] ??
        `This key is missing. Choose from: ${choices.join(', ')}.`)
      : describeUnknown(discriminator, String(written), choices);
  faults.push({ path: [...path, discriminator], problem });
  return value;
}

/** Respells keys and choices as the schema has them, so that letter case and stray spaces do not matter. */
function tidy(schema: z.core.$ZodType, value: unknown, path: KeyPath, faults: Fault[]): unknown {
  if (faults.length > 0) return value;
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return tidy(schema.def.innerType, value, path, faults);
  }
  if (schema instanceof z.ZodPipe) return tidy(schema.def.in, value, path, faults);
  if (schema instanceof z.ZodObject && isRecord(value)) return tidyObject(schema, value, path, faults);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => tidy(schema.element, item, [...path, index], faults));
  }
  if (schema instanceof z.ZodRecord && isRecord(value)) {
    const tidyMember = ([key, member]: [string, unknown]) => [
      key,
      tidy(schema.def.valueType, member, [...path, key], faults),
    ];
    return Object.fromEntries(Object.entries(value).map(tidyMember));
  }
  if (schema instanceof z.ZodDiscriminatedUnion) {
    return isRecord(value) ? tidyVariant(schema, value, path, faults) : value;
  }
  if (schema instanceof z.ZodUnion) {
    const type = Array.isArray(value) ? 'array' : typeof value;
    const option = schema.options.find(({ _zod: { def } }) => (def.type === 'enum' ? 'string' : def.type) === type);
    if (!option) return value;
    // Checked here because zod reports only that no option fitted, not what is wrong with the one that was meant.
    const result = checkValue(option as z.ZodType, value);
    if (!result.ok) faults.push({ path: [...path, ...result.path], problem: result.problem });
    return tidy(option, value, path, faults);
  }
  if (schema instanceof z.ZodEnum && typeof value === 'string') {
    const choices = schema.options.map(String);
    const choice = choices.find((name) => sameWord(name, value));
    if (choice === undefined) faults.push({ path, problem: describeUnknown('value', value, choices) });
    return choice;
  }
  if (schema instanceof z.ZodString && typeof value === 'number') return String(value);
  return typeof value === 'string' ? value.trim() : value;
}

const TYPE_WORDS: Record<string, string> = {
  array: 'a list',
  tuple: 'a list',
  object: 'keys with values',
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
};

function describeValue(value: unknown): string {
  if (typeof value === 'object')
    return value === null ? 'nothing' : TYPE_WORDS[Array.isArray(value) ? 'array' : 'object'];
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const unit = issue.origin === 'array' ? ' items' : issue.origin === 'string' ? ' characters' : '';
  if (issue.code === 'too_small')
    return `Expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${unit}.`;
  if (issue.code === 'too_big') return `Expected ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}${unit}.`;
  if (issue.code === 'invalid_value') return `Expected one of: ${issue.values.join(', ')}.`;
  if (issue.code !== 'invalid_type') return undefined;
  const expected = TYPE_WORDS[issue.expected] ?? issue.expected;
  if (issue.input === undefined) return `This key is missing. Add it, with ${expected}.`;
  const isQuoted = issue.expected === 'number' && typeof issue.input === 'string' && /^-?[\d.]+$/.test(issue.input);
  return `Expected ${expected}, but found ${describeValue(issue.input)}.${isQuoted ? ' Take the quotes off.' : ''}`;
}

/** Without this, a list of a million wrong items costs a million reports. zod heeds it, but has no type for it. */
export const FIRST_FAULT = { abortEarly: true } as z.core.ParseContext<z.core.$ZodIssue>;

/** Checks what a person typed against a schema, and words the first problem for them. */
export function checkValue<Output>(schema: z.ZodType<Output>, value: unknown): Checked<Output> {
  const faults: Fault[] = [];
  const result = schema.safeParse(tidy(schema, value, [], faults), { ...FIRST_FAULT, error: wordIssue });
  const issues = (result.error?.issues ?? []).map(({ path, message }) => ({ path: path as KeyPath, problem: message }));
  // A file from a newer release has keys that we do not know; its version is the thing to report.
  const newer = issues.find(({ path, problem }) => path[0] === 'version' && problem.includes('newer'));
  const fault = newer ?? faults[0] ?? issues[0];
  return fault ? { ok: false, ...fault } : { ok: true, value: result.data as Output };
}
