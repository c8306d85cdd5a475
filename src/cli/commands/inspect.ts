import type { Command } from 'commander';
import { print, printJson } from '../output.ts';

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

async function inspect(file: string, { json }: { json?: boolean }): Promise<void> {
  const { fileSource } = await import('../../server/disk.ts');
  const source = await fileSource(file);
  const { inspectFile } = await import('../../engine/index.ts');
  const facts = await inspectFile(source);
  if (json) printJson(facts);
  else print(describeFacts(facts).join('\n'));
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('print facts about a file')
    .argument('<file>', 'a .bsp, .bsp.bz2, .vtf, .vmt, .vpk or world file')
    .option('--json', 'print one JSON object')
    .action(inspect);
}
