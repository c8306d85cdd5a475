import type { Command } from 'commander';
import type { WorldChanges } from '../../engine/world-changes.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../server/listen.ts';
import { offerGames } from '../offer-games.ts';
import {
  fovOption,
  gameOption,
  levelSeedOption,
  mountOption,
  parseHost,
  parsePort,
  rulesOption,
  worldArgument,
} from '../options.ts';
import { print, showProgress, tell, warn, warnOfMissing } from '../output.ts';

interface PlayFlags extends WorldChanges {
  mount?: string[];
  game?: string;
  port?: number;
  host: string;
  open: boolean;
  fov?: number;
}

async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import('open');
  const giveUp = () => tell('No browser could be started. Open the address yourself.');
  await open(url).then((child) => child.on('error', giveUp), giveUp);
}

const onReload = (problem?: string) => tell(problem === undefined ? 'Reloaded.' : `error: ${problem}`);

async function play(world: string | undefined, { mount = [], open, ...settings }: PlayFlags): Promise<void> {
  const { serveWorld } = await import('../../server/serve-world.ts');
  const serve = (mounts: string[]) =>
    serveWorld(world, { ...settings, mounts, watch: true, onReload, onProgress: showProgress, onWarning: warn });
  let server = await serve(mount);
  warnOfMissing(server.missing);
  const accepted = await offerGames(
    server.missing.map(({ path }) => path),
    true,
  );
  if (accepted.length > 0) {
    await server.close();
    server = await serve([...mount, ...accepted]);
    warnOfMissing(server.missing);
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.close().then(() => process.exit(0)));
  tell(`Serving ${world ?? settings.game ?? 'the start screen'}. Press Ctrl+C to stop.`);
  print(server.url);
  if (open) await openBrowser(server.url);
}

export function addPlay(program: Command): void {
  program
    .command('play')
    .description('serve a world and open it in the browser')
    .addArgument(worldArgument())
    .addOption(gameOption())
    .addOption(rulesOption())
    .addOption(levelSeedOption())
    .addOption(mountOption())
    .option('--port <number>', `0 for any free one (default: ${DEFAULT_PORT}, or the next free one)`, parsePort)
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in', parseHost, DEFAULT_HOST)
    .option('--no-open', 'do not open the browser')
    .addOption(fovOption())
    .action(play);
}
