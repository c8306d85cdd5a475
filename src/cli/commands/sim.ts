import type { Command } from 'commander';
import type { ScriptFile, ScriptReport } from '../../engine/index.ts';
import type { WorldChanges } from '../../engine/world-changes.ts';
import { isPageStatement } from '../../server/page-settings.ts';
import { gameOption, levelSeedOption, mountOption, rulesOption, worldArgument } from '../options.ts';
import { print, printJson, showProgress, tell, warn } from '../output.ts';

interface SimFlags extends WorldChanges {
  script?: string;
  save?: string;
  record?: string;
  mount?: string[];
  game?: string;
  json?: boolean;
}

const NO_STEPS: ScriptFile = { version: 1, steps: [] };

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

async function sim(pathOrName: string | undefined, flags: SimFlags): Promise<void> {
  const { createSimulation, loadScript, readScript, recordGame, runScript } = await import('../../engine/index.ts');
  const { fileSource, openLocalWorld, recordingFile } = await import('../../server/index.ts');
  const { checkSaveTarget, saveToDisk } = await import('../../server/save-to-disk.ts');
  if (flags.save !== undefined) await checkSaveTarget(flags.save);
  const script = flags.script === undefined ? NO_STEPS : await readScript(await fileSource(flags.script));
  const { mount, game, rules, seed } = flags;
  const world = await openLocalWorld(pathOrName, {
    mounts: mount,
    game,
    rules,
    seed,
    onProgress: showProgress,
    onWarning: warn,
  });
  await loadScript(world, script);
  const simulation = await createSimulation(world);
  const file = flags.record === undefined ? undefined : await recordingFile(flags.record);
  const recorded = file && (await recordGame(simulation, file));
  // What concerns only the picture is passed over, so that one script serves both `sim` and `shot`.
  const result = runScript(recorded?.simulation ?? simulation, script, { onConsole: tell, onLine: isPageStatement });
  await recorded?.finish();
  await file?.close();
  if (flags.save !== undefined) await saveToDisk(simulation, flags.save);
  if (flags.json) printJson(result);
  else print(describeRun(result));
}

export function addSim(program: Command): void {
  program
    .command('sim')
    .description('run scripted input with no browser')
    .addArgument(worldArgument())
    .option('--script <file>', 'the steps to run; without it no time passes')
    .option('--save <file>', 'write a save of the final state')
    .option('--record <file>', 'write a recording, for replay and for the app')
    .addOption(gameOption())
    .addOption(rulesOption())
    .addOption(levelSeedOption())
    .addOption(mountOption())
    .option('--json', 'print the state after each step as one JSON object')
    .action(sim);
}
