import type { Command } from 'commander';
import { bytesSource } from '../../core/files.ts';
import { filesAround } from '../../server/confined-files.ts';
import { mountOption } from '../options.ts';
import { print, printJson, showProgress } from '../output.ts';

function isGroup(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Aligned `key  value` lines, with nested facts indented. */
function describeFacts(facts: object, indent = ''): string[] {
  const entries = Object.entries(facts).filter(([, value]) => value !== undefined);
  const width = entries.reduce((widest, [key]) => Math.max(widest, key.length), 0);
  return entries.flatMap(([key, value]) => {
    const isList = Array.isArray(value) && !value.some(isGroup);
    if (isGroup(value) && !isList) return [indent + key, ...describeFacts(value, `${indent}  `)];
    return `${indent}${key.padEnd(width)}  ${isList ? value.join(', ') || 'none' : value}`;
  });
}

async function inspect(file: string, { json, mount }: { json?: boolean; mount?: string[] }): Promise<void> {
  const { fileSource, openLocalWorld } = await import('../../server/index.ts');
  const { builtInWorlds } = await import('../../engine/built-ins.ts');
  const { inspectFile } = await import('../../engine/index.ts');
  const builtIn = await builtInWorlds.find(file)?.load();
  const source = builtIn
    ? bytesSource(`${file.trim()}.json`, new TextEncoder().encode(JSON.stringify(builtIn)))
    : await fileSource(file);
  const facts = await inspectFile(source, { files: await filesAround(file, mount, { outside: 'game files' }) });
  // Only opening a world shows whether the files that it names are there and sound.
  if (facts.type === 'world') (await openLocalWorld(file, { mounts: mount, onProgress: showProgress })).dispose();
  if (json) printJson(facts);
  else print(describeFacts(facts).join('\n'));
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('print facts about a file')
    .argument(
      '<file>',
      "a .bsp, .bsp.bz2, .vtf, .vmt, .vpk, .gma, .zip, .mdl, .glb, voxel file, world file, script or save, or a built-in world's name",
    )
    .addOption(mountOption())
    .option('--json', 'print one JSON object')
    .action(inspect);
}
