import type { Command } from 'commander';
import { print, tell } from '../output.ts';

async function create(folder: string): Promise<void> {
  const { newProject } = await import('../../server/games/new-project.ts');
  await newProject(folder);
  tell('Your game is ready. In its folder, run "npm install" and then "npm run dev".');
  print(folder);
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('start a multiplayer game of your own')
    .argument('<folder>', 'a new or empty folder')
    .action(create);
}
