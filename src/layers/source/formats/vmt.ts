import { InputError } from '../../../core/errors.ts';
import { type ByteSource, normalizePath, readAll } from '../../../core/files.ts';
import type { Triple } from '../../../core/vec3.ts';
import { decodeText } from './bytes.ts';
import { type KeyValues, parseKeyValues } from './key-values.ts';

/** A material file as a PC with a recent GPU and LDR lighting reads it. */
export interface Vmt {
  /** In lower case. */
  shader: string;
  /** By lower-case name, with its `$`. */
  parameters: Map<string, string>;
  /** Set in a patch: the path of the material whose parameters it changes. */
  include?: string;
}

const GREATEST_BYTES = 1024 * 1024;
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

/** Plain keys first, so that a conditional one wins wherever it stands. */
function collect(parameters: Map<string, string>, block: KeyValues, appliesBlock: (name: string) => boolean): void {
  for (const [key, value] of block) {
    if (typeof value === 'string' && !key.includes('?')) parameters.set(key, value.trim());
  }
  for (const [key, value] of block) {
    const [condition, name] = key.split('?');
    if (typeof value !== 'string') {
      if (appliesBlock(key)) collect(parameters, value, appliesBlock);
    } else if (name !== undefined && holds(condition)) parameters.set(name, value.trim());
  }
}

export function parseVmt(text: string, file: string): Vmt {
  const root = parseKeyValues(text, file).find(([, value]) => typeof value !== 'string');
  if (!root?.[0]) {
    throw new InputError('This is not a material: it should hold a shader name and then { parameters }.', { file });
  }
  const [shader, body] = root as [string, KeyValues];
  const ownBlocks = shader === 'patch' ? ['insert', 'replace'] : [`${shader}_dx9`, `${shader}_dx90`];
  const parameters = new Map<string, string>();
  collect(parameters, body, (name) => ownBlocks.includes(name) || holds(name));
  if (shader !== 'patch') return { shader, parameters };

  const include = parameters.get('include');
  if (!include) throw new InputError('This patch has no "include" to name the material that it changes.', { file });
  parameters.delete('include');
  return { shader, parameters, include: normalizePath(include) };
}

/** One material file. A patch is given as it stands, with its `include`. */
export async function readVmt(source: ByteSource): Promise<Vmt> {
  if (source.size > GREATEST_BYTES) throw new InputError('A material may have at most 1 MB.', { file: source.name });
  return parseVmt(decodeText(await readAll(source)), source.name);
}

function numbersIn(text: string): number[] {
  return (text.match(/-?(\d+\.?\d*|\.\d+)/g) ?? []).map(Number).filter(Number.isFinite);
}

export function numberParameter({ parameters }: Vmt, name: string, fallback = 0): number {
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
