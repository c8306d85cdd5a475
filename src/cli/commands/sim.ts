import type { Command } from 'commander';
import type { ScriptReport } from '../../engine/index.ts';
import { mountOption, worldArgument } from '../options.ts';
import { print, printJson, showProgress, tell } from '../output.ts';

interface SimFlags {
  script: string;
  mount?: string[];
  json?: boolean;
}

function describeVector(vector: readonly number[]): string {
  return vector.map((value) => (Math.round(value * 1000) / 1000).toFixed(3).padStart(9)).join(' ');
}

function describeRun({ hash, steps }: ScriptReport): string {
  const lines = [`step     tick  ${'feet (m)'.padStart(29)}  ${'velocity (m/s)'.padStart(29)}  grounded`];
  for (const [index, { tick, player }] of steps.entries()) {
    const counts = `${String(index + 1).padStart(4)} ${String(tick).padStart(8)}`;
    const motion = `${describeVector(player.position)}  ${describeVector(player.velocity)}`;
    lines.push(`${counts}  ${motion}  ${player.grounded ? 'yes' : 'no'}`);
  }
  const props = Object.entries(steps.at(-1)?.props ?? {});
  if (props.length > 0) lines.push('', 'props at the end');
  for (const [id, { position, velocity }] of props) {
    lines.push(`${id.padEnd(13)}  ${describeVector(position)}  ${describeVector(velocity)}`);
  }
  return [...lines, '', `hash ${hash}`].join('\n');
}

async function sim(pathOrName: string, flags: SimFlags): Promise<void> {
  const { createSimulation, readScript, runScript } = await import('../../engine/index.ts');
  const { fileSource, openLocalWorld } = await import('../../server/index.ts');
  const script = await readScript(await fileSource(flags.script));
  const world = await openLocalWorld(pathOrName, { mounts: flags.mount, onProgress: showProgress });
  const result = runScript(await createSimulation(world), script, { onConsole: tell });
  if (flags.json) printJson(result);
  else print(describeRun(result));
}

export function addSim(program: Command): void {
  program
    .command('sim')
    .description('run scripted input with no browser')
    .addArgument(worldArgument())
    .requiredOption('--script <file>', 'the steps to run')
    .addOption(mountOption())
    .option('--json', 'print the state after each step as one JSON object')
    .action(sim);
}
