import type { Command } from 'commander';
import { print, printJson, tell } from '../output.ts';

async function games({ json }: { json?: boolean }): Promise<void> {
  const { findSteamGames } = await import('../../server/steam.ts');
  const found = await findSteamGames();
  if (found.length === 0)
    tell('No Source game was found in Steam. If Steam is somewhere unusual, set PROPYARD_STEAM to its folder.');
  for (const game of found) {
    if (json) printJson(game);
    else print(`--mount steam:${game.appId.padEnd(8)} ${game.name} (${game.folder})`);
  }
}

export function addGames(program: Command): void {
  program
    .command('games')
    .description('list the Source games that Steam has installed, for --mount')
    .option('--json', 'print one JSON object for each')
    .action(games);
}
