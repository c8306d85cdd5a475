import type { World } from '../../world/world.ts';
import { BLOCK_COMMANDS } from './block-commands.ts';
import { splitStatements } from './console.ts';

/** Loads what a console line needs to build with blocks or clay, since a tick cannot wait. Undefined if all is at hand. */
export function loadBlocksFor({ blocks, clay }: World, line: string): Promise<void> | undefined {
  const files: string[] = [];
  let builds = false;
  let sculpts = false;
  for (const [written, word = ''] of splitStatements(line)) {
    const name = written.toLowerCase();
    sculpts ||= name === 'clay' || (name === 'give' && word.toLowerCase() === 'clay');
    builds ||= Object.hasOwn(BLOCK_COMMANDS, name) || (name === 'give' && word.toLowerCase() === 'blocks');
    if (name === 'paste' && word && !blocks.structure(word)) files.push(word);
  }
  const loads: Promise<unknown>[] = files.map((file) => blocks.requireStructure(file));
  if (builds && !blocks.grid) loads.push(blocks.prepare());
  if (sculpts && !clay.isReady) loads.push(clay.prepare());
  return loads.length > 0 ? Promise.all(loads).then(() => {}) : undefined;
}
