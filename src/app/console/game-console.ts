import { type Signal, signal } from '@preact/signals';
import { FOV, numberIn } from '../../server/page-settings.ts';
import type { MissingAsset } from '../../world/layer.ts';
import { Completion } from './completion.ts';
import { History } from './history.ts';

const MAX_ENTRIES = 500;

export const SENSITIVITY = { default: 3, min: 0.01, max: 100 } as const;

export interface ConsoleEntry {
  id: number;
  kind: 'typed' | 'answer' | 'failure';
  text: string;
}

/** What the console needs from the app around it. */
export interface ConsoleHost {
  readonly fov: Signal<number>;
  readonly sensitivity: Signal<number>;
  missing(): readonly MissingAsset[];
  complete(text: string): string[];
  /** Passes a line on to the simulation. */
  send(line: string): void;
}

function describeMissing({ kind, path, problem }: MissingAsset): string {
  return `${kind} ${path}${problem ? `: ${problem}` : ''}`;
}

/** The console's log, and the commands that concern this page rather than the simulation. */
export class GameConsole {
  readonly entries = signal<readonly ConsoleEntry[]>([]);
  readonly history = new History();
  readonly completion = new Completion((text) => this.#choices(text));
  readonly #host: ConsoleHost;
  readonly #commands: ReadonlyMap<string, (argument: string) => void>;
  #nextId = 0;

  constructor(host: ConsoleHost) {
    this.#host = host;
    this.#commands = new Map<string, (argument: string) => void>([
      ['clear', () => (this.entries.value = [])],
      ['fov', (argument) => this.#set('fov', FOV, argument)],
      ['missing', () => this.write('answer', host.missing().map(describeMissing).join('\n') || 'Nothing is missing.')],
      ['sensitivity', (argument) => this.#set('sensitivity', SENSITIVITY, argument)],
    ]);
  }

  write(kind: ConsoleEntry['kind'], text: string): ConsoleEntry {
    const entry = { id: this.#nextId++, kind, text };
    this.entries.value = [...this.entries.value, entry].slice(-MAX_ENTRIES);
    return entry;
  }

  /** Runs a line of commands with `;` between them. */
  run(line: string): void {
    this.write('typed', line);
    const forSimulation = line.split(';').filter((part) => {
      const [name, ...words] = part.trim().split(/\s+/);
      const command = this.#commands.get(name.toLowerCase());
      command?.(words.join(' '));
      return !command;
    });
    if (forSimulation.length > 0) this.#host.send(forSimulation.join(';'));
    if (/^\s*help\s*$/i.test(line)) this.write('answer', `In this page: ${[...this.#commands.keys()].join(', ')}`);
  }

  #set(name: 'fov' | 'sensitivity', range: { min: number; max: number }, argument: string): void {
    const setting = this.#host[name];
    const value = argument === '' ? setting.value : numberIn(argument.replace(/^"(.*)"$/, '$1'), range);
    if (value === undefined) this.write('failure', `${name} takes a number from ${range.min} to ${range.max}.`);
    else this.write('answer', `${name} ${value}`);
    setting.value = value ?? setting.value;
  }

  #choices(text: string): string[] {
    const own = [...this.#commands.keys()].filter((name) => name.startsWith(text.trimStart().toLowerCase()));
    return [...new Set([...own, ...this.#host.complete(text)])].sort();
  }
}
