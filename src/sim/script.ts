import * as z from 'zod';
import { blame, check, type Document, documentOf, readYaml } from '../core/document.ts';
import { InputError } from '../core/errors.ts';
import type { ByteSource } from '../core/files.ts';
import { LIMITS } from '../core/limits.ts';
import { DEGREE } from '../core/math.ts';
import { versionSchema } from '../core/schema.ts';
import { toTriple } from '../core/vec3.ts';
import type { World } from '../world/world.ts';
import { Button, type ButtonName, createCommand } from './command.ts';
import { splitLine } from './console/console.ts';
import { loadBlocksFor } from './console/load-blocks.ts';
import { modelsNamedIn } from './console/named-models.ts';
import type { Simulation } from './simulation.ts';

const buttonSchema = z.enum(Object.keys(Button) as ButtonName[]);
const degrees = z.number().min(-1e6).max(1e6);

export const scriptSchema = z.strictObject({
  version: versionSchema,
  steps: z.array(
    z.strictObject({
      run: z
        .union([z.string(), z.array(z.string())], { error: 'Expected a console line, or a list of them.' })
        .optional(),
      look: z.tuple([degrees, degrees], { error: 'Expected [yaw, pitch], in degrees.' }).optional(),
      hold: z
        .union([buttonSchema, z.array(buttonSchema)], { error: 'Expected a list such as [forward, jump].' })
        .optional(),
      wheel: z.number().optional(),
      turn: z.tuple([degrees, degrees], { error: 'Expected [yaw, pitch], in degrees.' }).optional(),
      ticks: z.int().min(0).max(LIMITS.scriptTicks).default(1),
    }),
  ),
});

/** A script as plain data. */
export type ScriptFile = z.input<typeof scriptSchema>;

/** A script that has been read and checked, and can point to its own lines. */
export interface Script {
  readonly document: Document;
}

type Triple = [number, number, number];

/** The state after one step of a script. */
export interface StepReport {
  tick: number;
  player: { position: Triple; velocity: Triple; grounded: boolean; health: number };
  props: Record<string, { position: Triple; velocity: Triple }>;
}

export interface ScriptReport {
  hash: string;
  steps: StepReport[];
}

export interface RunScriptOptions {
  /** Who plays it; a new player if left out. */
  player?: number;
  /** Called after each `step` and `apply` of the simulation. */
  onTick?(): void;
  /** Takes the answers of console lines, and the simulation's notices and warnings. */
  onConsole?(text: string): void;
  /** Is offered each console statement first, and returns true to take it. Throws `InputError` to refuse it. */
  onLine?(line: string): boolean;
}

function checkScript(document: Document): z.output<typeof scriptSchema>['steps'] {
  const { steps } = check(document, scriptSchema);
  if (steps.reduce((sum, { ticks }) => sum + ticks, 0) > LIMITS.scriptTicks) {
    throw document.error(['steps'], `A script runs for at most ${LIMITS.scriptTicks} ticks in all.`);
  }
  return steps;
}

export async function readScript(source: ByteSource): Promise<Script> {
  const document = await readYaml(source);
  checkScript(document);
  return { document };
}

/** Reads the models and blocks that the script's console lines need, since a tick cannot wait. Gives the models' names. */
export async function loadScript(world: World, script: Script | ScriptFile): Promise<string[]> {
  const document = 'document' in script ? script.document : documentOf(script, 'script');
  const names = new Set<string>();
  for (const [index, { run = [] }] of checkScript(document).entries()) {
    try {
      for (const line of [run].flat()) {
        await loadBlocksFor(world, line);
        for (const name of modelsNamedIn(line)) {
          names.add(name);
          await world.catalog.require(name);
        }
      }
    } catch (error) {
      throw error instanceof InputError && !error.file ? document.error(['steps', index, 'run'], error.problem) : error;
    }
  }
  return [...names];
}

function report(sim: Simulation, id: number): StepReport {
  const { position, velocity, grounded, health } = sim.player(id);
  return {
    tick: sim.state.tick,
    player: { position: toTriple(position), velocity: toTriple(velocity), grounded, health },
    props: Object.fromEntries(
      sim.state.props.map((prop) => [
        prop.id,
        { position: toTriple(prop.position), velocity: toTriple(prop.velocity) },
      ]),
    ),
  };
}

/** Plays a script. A console line that is refused ends it with an `InputError`. */
export function runScript(sim: Simulation, script: Script | ScriptFile, options: RunScriptOptions = {}): ScriptReport {
  const document = 'document' in script ? script.document : documentOf(script, 'script');
  const steps = checkScript(document);
  const id = options.player ?? sim.addPlayer();
  const player = sim.player(id);

  const reports = steps.map(({ run = [], look, hold = [], wheel = 0, turn = [0, 0], ticks }, index) => {
    const view = () =>
      look ? { yaw: look[0] * DEGREE, pitch: look[1] * DEGREE } : { yaw: player.yaw, pitch: player.pitch };
    const lines = blame(document, ['steps', index, 'run'], () =>
      [run]
        .flat()
        .flatMap(splitLine)
        .filter((line) => !options.onLine?.(line)),
    );
    sim.apply(createCommand(id, { ...view(), run: lines }));
    options.onTick?.();
    for (const event of sim.events) {
      if (event.type !== 'console') continue;
      if (event.failed) throw document.error(['steps', index, 'run'], event.text);
      options.onConsole?.(event.text);
    }

    // `look` is applied again, as it outranks a line that turns the player.
    const command = createCommand(id, {
      ...view(),
      wheel,
      turnYaw: (turn[0] * DEGREE) / (ticks || 1),
      turnPitch: (turn[1] * DEGREE) / (ticks || 1),
    });
    for (const name of [hold].flat()) command.buttons |= Button[name];
    sim.apply(command);
    for (let tick = 0; tick < ticks; tick++) {
      sim.step([command]);
      for (const event of sim.events)
        if (event.type === 'warning' || event.type === 'notice') options.onConsole?.(event.text);
      options.onTick?.();
      command.yaw = player.yaw;
      command.pitch = player.pitch;
      command.wheel = 0;
    }
    return report(sim, id);
  });
  return { hash: sim.hash(), steps: reports };
}
