import type { Signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { QUALITIES, VIEW_DISTANCE, VIEW_SWITCHES, type ViewSwitchName } from '../../render/view-settings.ts';
import { FOV, numberIn, type PAGE_COMMANDS } from '../../server/page-settings.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { CAMERAS, SENSITIVITY, type Settings, VOLUME } from '../settings.ts';

/** A console command that concerns this page rather than the simulation. */
export interface PageCommand {
  help: string;
  choices?: readonly string[];
  /** Gives the answer to show, if any. Throws `InputError` to refuse. */
  run(argument: string, name: string): string | undefined;
}

function numberCommand(help: string, setting: Signal<number>, range: { min: number; max: number }): PageCommand {
  return {
    help,
    run(argument, name) {
      const value = argument === '' ? setting.value : numberIn(argument, range);
      if (value === undefined) throw new InputError(`${name} takes a number from ${range.min} to ${range.max}.`);
      setting.value = value;
      return `${name} ${value}`;
    },
  };
}

function choiceCommand<Choice extends string>(
  help: string,
  setting: Signal<Choice>,
  choices: readonly Choice[],
): PageCommand {
  return {
    help,
    choices,
    run(argument, name) {
      const value = argument === '' ? setting.value : choices.find((choice) => choice === argument);
      if (value === undefined) throw new InputError(`${name} takes one of: ${choices.join(', ')}.`);
      setting.value = value;
      return `${name} ${value}`;
    },
  };
}

export function switchCommand(help: string, get: () => boolean, set: (on: boolean) => void): PageCommand {
  return {
    help,
    choices: ['0', '1'],
    run(argument, name) {
      if (!/^(0|1|off|on|)$/.test(argument)) throw new InputError(`${name} takes 0 or 1.`);
      set(argument === '' ? !get() : argument === '1' || argument === 'on');
      return `${name} ${Number(get())}`;
    },
  };
}

function describeMissing({ kind, path, problem }: MissingAsset): string {
  return `${kind} ${path}${problem ? `: ${problem}` : ''}`;
}

export function pageCommands(
  settings: Settings,
  page: { clear(): void; missing(): readonly MissingAsset[] },
): ReadonlyMap<string, PageCommand> {
  const { debug, switches } = settings;
  const own: Record<(typeof PAGE_COMMANDS)[number], PageCommand> = {
    camera: choiceCommand('first person, or from behind', settings.camera, CAMERAS),
    clear: { help: 'empties this log', run: () => void page.clear() },
    debug: switchCommand(
      'frame time, position, draw calls and events',
      () => debug.value,
      (on) => (debug.value = on),
    ),
    fov: numberCommand('the field of view, in degrees', settings.fov, FOV),
    missing: {
      help: 'lists the missing assets',
      run: () => page.missing().map(describeMissing).join('\n') || 'Nothing is missing.',
    },
    quality: choiceCommand(QUALITIES.join(', '), settings.quality, QUALITIES),
    sensitivity: numberCommand("the mouse's speed", settings.sensitivity, SENSITIVITY),
    viewdistance: numberCommand(
      'metres of an endless world, or 0 to follow the quality',
      settings.viewDistance,
      VIEW_DISTANCE,
    ),
    music_volume: numberCommand('from 0 to 1', settings.musicVolume, VOLUME),
    volume: numberCommand('from 0 to 1', settings.volume, VOLUME),
  };
  const commands = new Map<string, PageCommand>(Object.entries(own));
  for (const [key, { variable, help, default: usual }] of Object.entries(VIEW_SWITCHES)) {
    const get = () => switches.value[key as ViewSwitchName] ?? usual;
    commands.set(
      variable,
      switchCommand(help, get, (on) => (switches.value = { ...switches.value, [key]: on })),
    );
  }
  return commands;
}
