import { Registry } from '../../core/registry.ts';
import { crypt } from './crypt.ts';
import { keep } from './keep.ts';
import { mine } from './mine.ts';
import { track } from './track.ts';

/** The text of each, as a user would write it. */
export const builtInRules = new Registry<string>('rules');
for (const [name, text] of Object.entries({ crypt, mine, keep, track })) builtInRules.add(name, text);
