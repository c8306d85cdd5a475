import type { Command } from 'commander';
import { gameOption, mountOption } from '../options.ts';
import { print, printJson, showProgress, warn } from '../output.ts';

async function replay(file: string, flags: { mount?: string[]; game?: string; json?: boolean }): Promise<void> {
  const { rerunRecording } = await import('../../engine/recordings.ts');
  const { fileSource } = await import('../../server/disk.ts');
  const { openMounts } = await import('../../server/local-world.ts');
  const { filesAround } = await import('../../server/confined-files.ts');
  const source = await fileSource(file);
  if (flags.game !== undefined) await (await import('../../server/games/load-game.ts')).loadGame(flags.game, warn);
  const mounts = await openMounts({ mounts: flags.mount, onWarning: warn });
  const files = await filesAround(file, flags.mount, { outside: 'game files' });
  const report = await rerunRecording(source, { files, mounts, onProgress: showProgress });
  const { ticks, hash, firstDifference, isCut } = report;
  if (isCut) warn(`${file} is cut short, so only its whole parts were run.`);
  if (firstDifference !== null) process.exitCode = 1;
  if (flags.json) return printJson(report);
  print(
    firstDifference === null
      ? `All ${ticks} ticks agree with the recording.`
      : `Tick ${firstDifference} is the first that differs from the recording.`,
  );
  print(`hash ${hash}`);
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description("run a recording's commands again, and compare each tick")
    .argument('<file>', 'a recording')
    .addOption(gameOption())
    .addOption(mountOption())
    .option('--json', 'print the result as one JSON object')
    .action(replay);
}
