#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { InputError } from '../core/errors.ts';
import { addBuild } from './commands/build.ts';
import { addCheck } from './commands/check.ts';
import { addExport } from './commands/export.ts';
import { addGames } from './commands/games.ts';
import { addGenerate } from './commands/generate.ts';
import { addInspect } from './commands/inspect.ts';
import { addMesh } from './commands/mesh.ts';
import { addNew } from './commands/new.ts';
import { addPlay } from './commands/play.ts';
import { addReplay } from './commands/replay.ts';
import { addServe } from './commands/serve.ts';
import { addShot } from './commands/shot.ts';
import { addSim } from './commands/sim.ts';
import { addSwarm } from './commands/swarm.ts';
import { addWfc } from './commands/wfc.ts';
import { tell } from './output.ts';

const FAILED = 1;
const BAD_INPUT = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  tell(`error: ${process.env.PROPYARD_DEBUG ? stack : message}`);
  return error instanceof InputError ? BAD_INPUT : FAILED;
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : report(error)));
process.stderr.on('error', () => {});

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const program = new Command('propyard')
  .description('A first-person sandbox for the browser that plays Source maps.')
  .version(version)
  .exitOverride();
for (const add of [
  addPlay,
  addInspect,
  addSim,
  addShot,
  addCheck,
  addExport,
  addGames,
  addWfc,
  addGenerate,
  addMesh,
  addServe,
  addSwarm,
  addReplay,
  addBuild,
  addNew,
])
  add(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
