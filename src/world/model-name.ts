import { normalizePath } from '../core/files.ts';

/** What may follow a model's path, as in `models/barrel.mdl#skin=1,body=2`. */
export interface ModelOptions {
  skin?: number;
  body?: number;
  /** 1 for the model as it is held before the eye. */
  view?: number;
  /** One part of a ragdoll, from 1. */
  part?: number;
}

const KEYS = ['skin', 'body', 'view', 'part'] as const;
const OPTIONS = /#((?:skin|body|view|part)=\d{1,9}(?:,(?:skin|body|view|part)=\d{1,9}){0,3})\s*$/i;

export function splitModelName(name: string): { path: string; options: ModelOptions } {
  const match = OPTIONS.exec(name);
  if (!match) return { path: name, options: {} };
  const pairs = match[1].toLowerCase().split(',');
  const options = Object.fromEntries(pairs.map((pair) => [pair.slice(0, 4), Number(pair.slice(5))]));
  return { path: name.slice(0, match.index), options };
}

/** The one spelling of a model with those options. */
export function joinModelName(path: string, options: ModelOptions): string {
  const pairs = KEYS.flatMap((key) => (options[key] ? [`${key}=${options[key]}`] : []));
  return normalizePath(path) + (pairs.length > 0 ? `#${pairs.join(',')}` : '');
}

/** The name of the model as it is held before the eye. */
export function heldName(name: string): string {
  const { path, options } = splitModelName(name);
  return joinModelName(path, { ...options, view: 1 });
}

export function isHeldName(name: string): boolean {
  return name.endsWith('view=1');
}
