import { InputError } from '../../../core/errors.ts';
import { type ByteSource, normalizePath, readAll } from '../../../core/files.ts';
import { describeSlips } from '../../../core/suggest.ts';
import type { Triple } from '../../../core/vec3.ts';
import { decodeText } from './bytes.ts';
import { type KeyValues, parseKeyValues } from './key-values.ts';

/** Something that changes a material as the game runs, such as `texturescroll`. Its name and keys are in lower case. */
export interface MaterialProxy {
  name: string;
  parameters: Map<string, string>;
}

/** A material file as a PC with a recent GPU and LDR lighting reads it. */
export interface Vmt {
  /** In lower case. */
  shader: string;
  /** By lower-case name, with its `$`. */
  parameters: Map<string, string>;
  proxies: MaterialProxy[];
  /** Set in a patch: the path of the material whose parameters it changes. */
  include?: string;
}

export const GREATEST_BYTES = 1024 * 1024;
const DIRECTX_LEVEL = 95;
const GPU_LEVEL = 3;

function holds(condition: string): boolean {
  if (condition.startsWith('!')) return !holds(condition.replace(/^!+/, ''));
  const [, gpu, relation, directX, level] = /^(gpu)?([<>]=?)(dx)?(\d+)(?:_20b)?$/.exec(condition) ?? [];
  if (!gpu && !directX) return condition === 'ldr';
  // "<dx90_20b" and the like also lie below ours.
  const difference = (gpu ? GPU_LEVEL : DIRECTX_LEVEL) - Number(level);
  return difference === 0 ? relation.endsWith('=') : difference > 0 === relation.startsWith('>');
}

function readProxy(name: string, pairs: string | KeyValues): MaterialProxy {
  const parameters = new Map<string, string>();
  for (const [key, value] of typeof pairs === 'string' ? [] : pairs)
    if (typeof value === 'string') parameters.set(key, value.trim());
  return { name, parameters };
}

/** Plain keys first, so that a conditional one wins wherever it stands. */
function collect(
  into: Pick<Vmt, 'parameters' | 'proxies'>,
  block: KeyValues,
  appliesBlock: (name: string) => boolean,
): void {
  const { parameters, proxies } = into;
  for (const [key, value] of block) {
    if (typeof value === 'string' && !key.includes('?')) parameters.set(key, value.trim());
  }
  for (const [key, value] of block) {
    const [condition, name] = key.split('?');
    if (typeof value !== 'string') {
      if (appliesBlock(key)) collect(into, value, appliesBlock);
      else if (key === 'proxies') for (const [proxy, pairs] of value) proxies.push(readProxy(proxy, pairs));
    } else if (name !== undefined && holds(condition)) parameters.set(name, value.trim());
  }
}

function parseVmt(text: string, file: string): Vmt {
  const root = parseKeyValues(text, file).find(([, value]) => typeof value !== 'string');
  if (!root?.[0]) {
    throw new InputError('This is not a material: it should hold a shader name and then { parameters }.', { file });
  }
  const [shader, body] = root as [string, KeyValues];
  const ownBlocks = shader === 'patch' ? ['insert', 'replace'] : [`${shader}_dx9`, `${shader}_dx90`];
  const parameters = new Map<string, string>();
  const proxies: MaterialProxy[] = [];
  collect({ parameters, proxies }, body, (name) => ownBlocks.includes(name) || holds(name));
  if (shader !== 'patch') return { shader, parameters, proxies };

  const include = parameters.get('include');
  if (!include) {
    const [slip] = describeSlips([...parameters.keys()], ['include']);
    throw new InputError(slip ?? 'This patch has no "include" to name the material that it changes.', { file });
  }
  parameters.delete('include');
  return { shader, parameters, proxies, include: normalizePath(include) };
}

/** One material file. A patch is given as it stands, with its `include`. */
export async function readVmt(source: ByteSource): Promise<Vmt> {
  if (source.size > GREATEST_BYTES) throw new InputError('A material may have at most 1 MB.', { file: source.name });
  return parseVmt(decodeText(await readAll(source)), source.name);
}

/** The commonest. The games take any name, since proxies make up their own. */
const USUAL_PARAMETERS =
  `basetexture basetexturetransform bumpmap normalmap detail detailscale envmap envmapmask envmaptint
  translucent alphatest additive nocull selfillum surfaceprop`
    .split(/\s+/)
    .map((name) => `$${name}`);

/** A sentence for each parameter that looks mistyped. */
export function slipsIn({ parameters }: Vmt, known = USUAL_PARAMETERS): string[] {
  return describeSlips([...parameters.keys()], known);
}

/** False for the pictures that the game makes as it runs, and for the numbers that switch a texture off. */
export function isFileName(value: string | undefined): value is string {
  return !!value && !/^(_rt_|env_cubemap$|[01]$)/i.test(value);
}

function numbersIn(text: string): number[] {
  return (text.match(/-?(\d+\.?\d*|\.\d+)/g) ?? []).map(Number).filter(Number.isFinite);
}

export function numberParameter({ parameters }: Pick<Vmt, 'parameters'>, name: string, fallback = 0): number {
  return numbersIn(parameters.get(name) ?? '')[0] ?? fallback;
}

/** `[1 .5 0]`, `{255 128 0}` or one number for all, as three numbers where 1 is white. */
export function colorParameter({ parameters }: Vmt, name: string): Triple | undefined {
  const text = parameters.get(name) ?? '';
  const [red, green = red, blue = green] = numbersIn(text).map(
    (part) => Math.max(0, part) / (text[0] === '{' ? 255 : 1),
  );
  return red === undefined ? undefined : [red, green, blue];
}

export interface UvTransform {
  center: readonly [number, number];
  scale: readonly [number, number];
  /** Degrees. */
  rotate: number;
  translate: readonly [number, number];
}

export function transformParameter({ parameters }: Vmt, name: string): UvTransform | undefined {
  const text = parameters.get(name)?.toLowerCase();
  if (text === undefined) return undefined;
  const pair = (word: string, fallback: number): [number, number] => {
    const [first = fallback, second = first] = numbersIn(new RegExp(`${word}([^a-z]*)`).exec(text)?.[1] ?? '');
    return [first, second];
  };
  return {
    center: pair('center', 0.5),
    scale: pair('scale', 1),
    rotate: pair('rotate', 0)[0],
    translate: pair('translate', 0),
  };
}
