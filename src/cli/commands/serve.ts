import { type Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../server/listen.ts';
import { type HostWorldOptions, ROOM_DEFAULTS } from '../../server/rooms/options.ts';
import {
  gameOption,
  levelSeedOption,
  mountOption,
  parseHost,
  parsePort,
  repeatable,
  rulesOption,
  wholeNumber,
  worldArgument,
} from '../options.ts';
import { print, showProgress, tell, warn } from '../output.ts';

interface ServeFlags extends HostWorldOptions {
  mount?: string[];
  allowOrigin?: string[];
  autosave: number;
  grace: number;
  rewind: number;
  budget: number;
  fileRate: number;
}

async function serve(world: string | undefined, flags: ServeFlags): Promise<void> {
  const { hostWorld } = await import('../../server/rooms/host-world.ts');
  const { mount, allowOrigin, autosave, grace, rewind, budget, fileRate, ...options } = flags;
  if (options.adminToken !== undefined && options.adminToken.trim().length < 8)
    throw new InputError('An admin token has 8 characters or more.');
  const server = await hostWorld(world, {
    ...options,
    ...{ mounts: mount, allowOrigins: allowOrigin, autosaveSeconds: autosave, graceSeconds: grace, rewindMs: rewind },
    ...{ bytesPerSecond: budget, fileBytesPerSecond: fileRate * 1000 },
    ...{ onProgress: showProgress, onWarning: warn, onLog: tell },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => server.close().then((isSaved) => process.exit(isSaved ? 0 : 1)));
  tell(`Serving ${world ?? options.game ?? 'yard'}. Press Ctrl+C to ${options.saves ? 'save and ' : ''}stop.`);
  if (server.link !== server.url) tell(`On this machine it is at ${server.url}`);
  else if (options.host === DEFAULT_HOST)
    tell('Only this machine can join. For friends, add --host 0.0.0.0 or --public-url.');
  if (options.adminToken === undefined) tell(`To be an admin, run "admin ${server.adminToken}" in the game's console.`);
  print(server.link);
}

export function addServe(program: Command): void {
  const secret = (flags: string, text: string, variable: string) => new Option(flags, text).env(variable);
  program
    .command('serve')
    .description('host a world for friends to join with a link')
    .addArgument(worldArgument())
    .option('--port <number>', `0 for any free one (default: ${DEFAULT_PORT}, or the next free one)`, parsePort)
    .option('--host <address>', 'where to listen; 0.0.0.0 lets other machines in', parseHost, DEFAULT_HOST)
    .option('--public-url <url>', "a tunnel's or proxy's address, to admit and to print")
    .option('--allow-origin <origin>', 'admit a page hosted elsewhere; repeatable', repeatable)
    .addOption(secret('--redis <url>', 'share rooms with other processes', 'PROPYARD_REDIS'))
    .addOption(secret('--password <word>', 'what players must give to join', 'PROPYARD_PASSWORD'))
    .addOption(
      secret(
        '--admin-token <token>',
        'for kicking, cheats and changing the world; random by default',
        'PROPYARD_ADMIN_TOKEN',
      ),
    )
    .addOption(gameOption())
    .addOption(rulesOption())
    .addOption(levelSeedOption())
    .addOption(mountOption())
    .option('--share-mounts', 'use the mounts, and give their files to everyone who joins')
    .option('--saves <folder>', 'where rooms are saved', String(ROOM_DEFAULTS.saves))
    .option('--no-saves', 'save nothing')
    .option('--autosave <seconds>', 'between saves', wholeNumber(1, 86_400), ROOM_DEFAULTS.autosaveSeconds)
    .option('--fresh', 'start the first room anew, and put its save aside')
    .option('--record <file>', 'record the first room')
    .option('--max-players <count>', 'in each room', wholeNumber(1, 256), ROOM_DEFAULTS.maxPlayers)
    .option('--max-rooms <count>', 'open at once', wholeNumber(1, 10_000), ROOM_DEFAULTS.maxRooms)
    .option('--prop-limit <count>', 'for each player', wholeNumber(0, 10_000), ROOM_DEFAULTS.propLimit)
    .option('--ownership', "keep players' hands off each other's props")
    .option('--cheats', 'let everyone noclip, teleport, fill and so on')
    .option('--no-player-collision', 'let players walk through each other')
    .option('--secret-spread', "keep the seed of weapons' spread from clients")
    .option(
      '--rewind <ms>',
      'the cap on lag compensation; 0 turns it off',
      wholeNumber(0, 1000),
      ROOM_DEFAULTS.rewindMs,
    )
    .option(
      '--snapshot-rate <count>',
      'a second; fewer cost the server less',
      wholeNumber(10, 100),
      ROOM_DEFAULTS.snapshotRate,
    )
    .option('--budget <bytes>', 'a second, for each player', wholeNumber(2000, 1e8), ROOM_DEFAULTS.bytesPerSecond)
    .option(
      '--file-rate <kB>',
      'a second, for all downloads',
      wholeNumber(10, 1e7),
      ROOM_DEFAULTS.fileBytesPerSecond / 1000,
    )
    .option(
      '--grace <seconds>',
      "that a dropped player's place is kept",
      wholeNumber(1, 3600),
      ROOM_DEFAULTS.graceSeconds,
    )
    .action(serve);
}
