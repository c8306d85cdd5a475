import type { Description } from '../../assets/gltf/description.ts';
import { InputError } from '../../core/errors.ts';
import { memberOf } from '../../core/schema.ts';
import { describeUnknown } from '../../core/suggest.ts';

/** By the ending of a node's name. Those with `col` are Godot's, which many files already have. */
const KINDS = {
  col: 'solid',
  convcol: 'solid',
  colonly: 'unseen',
  convcolonly: 'unseen',
  nocol: 'scenery',
  noimp: 'ignored',
  clip: 'clip',
  water: 'water',
  ladder: 'ladder',
  spawn: 'spawn',
  prop: 'prop',
  rigid: 'prop',
  trigger: 'trigger',
  pickup: 'pickup',
  marker: 'marker',
  door: 'door',
  platform: 'platform',
  button: 'button',
  rotor: 'rotor',
} as const;

export interface Role {
  kind: (typeof KINDS)[keyof typeof KINDS];
  /** The node's name, without the role. */
  id: string;
  /** Its custom properties. */
  keys: Record<string, unknown>;
}

const known = (word: string) => (Object.hasOwn(KINDS, word) ? KINDS[word as keyof typeof KINDS] : undefined);

/** A mesh that is merely called `Door`, or `Old_ladder`, is not meant to move or be climbed. These are safe as a first word. */
const AS_FIRST_WORD = /^(spawn|trigger|prop|pickup|marker)(?=$|[-_. \d])/i;

function kindInExtras(name: string, extras: Record<string, unknown>): Role['kind'] | undefined {
  const said = memberOf(extras, 'propyard');
  if (said !== undefined) {
    const kind = known(String(said).trim().toLowerCase());
    if (kind) return kind;
    throw new InputError(describeUnknown('role', String(said), Object.keys(KINDS)), {
      place: `node ${JSON.stringify(name)}`,
    });
  }
  // Other tools use these keys too, so a value that means nothing here is passed over.
  const collision = String(memberOf(extras, 'collision')).trim().toLowerCase();
  if (/^(false|0|none|no|only)$/.test(collision)) return collision === 'only' ? 'unseen' : 'scenery';
  const flagged = ['spawn', 'trigger', 'prop', 'pickup'].find((key) => memberOf(extras, key));
  return known(flagged ?? String(memberOf(extras, 'type')).trim().toLowerCase());
}

/** Undefined if neither its name nor its custom properties give it one. */
export function roleOf({ name: written, extras }: Description['nodes'][number]): Role | undefined {
  const name = written.trim();
  // Blender numbers copies after the ending: `crate-prop.001`.
  const [, stem, sign, ending = '', copy = ''] = /^(.*)([-_$])([a-z]+)(\.\d+)?$/i.exec(name) ?? [];
  const byEnding = sign !== '_' || /col/i.test(ending) ? known(ending.toLowerCase()) : undefined;
  const kind = kindInExtras(name, extras) ?? byEnding ?? known(AS_FIRST_WORD.exec(name)?.[1].toLowerCase() ?? '');
  return kind && { kind, id: ((byEnding ? stem + copy : name) || kind).slice(0, 80), keys: extras };
}
