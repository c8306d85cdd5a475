import type { World } from '../../world/world.ts';
import { BLOCK_COMMANDS } from './block-commands.ts';
import { splitStatements } from './console.ts';

/** Loads what a console line needs to build with blocks, since a tick cannot wait. Undefined if all is at hand. */
export function loadBlocksFor({ blocks }: World, line: string): Promise<void> | undefined {
  const files: string[] = [];
  let builds = false;
  for (const [written, word = ''] of splitStatements(line)) {
    const name = written.toLowerCase();
    builds ||= Object.hasOwn(BLOCK_COMMANDS, name) || (name === 'give' && word.toLowerCase() === 'blocks');
    if (name === 'paste' && word && !blocks.structure(word)) files.push(word);
  }
  if (files.length === 0 && (!builds || blocks.grid)) return undefined;
  return Promise.all([blocks.prepare(), ...files.map((file) => blocks.requireStructure(file))]).then(() => {});
}
