import { signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { describeUnknown } from '../../core/suggest.ts';
import { splitLine } from '../../sim/console/console.ts';
import type { MissingAsset } from '../../world/layer-assets.ts';
import { BLOCK_FORMATS } from '../saves/download.ts';
import type { Settings } from '../settings.ts';
import { Completion } from './completion.ts';
import { History } from './history.ts';
import { type PageCommand, pageCommands } from './page-commands.ts';

const MAX_ENTRIES = 500;

export interface ConsoleEntry {
  id: number;
  kind: 'typed' | 'answer' | 'failure';
  text: string;
}

/** What the console needs from the app around it. */
export interface ConsoleHost {
  readonly settings: Settings;
  missing(): readonly MissingAsset[];
  complete(text: string): string[];
  /** Gives the player their selection of blocks as a file. */
  download?(format: 'vox' | 'schem'): void;
  /** More of the page's commands, by name. */
  readonly commands?: Readonly<Record<string, PageCommand>>;
  /** Passes a line on to the simulation. */
  send(line: string): void;
}

function exportCommand(host: ConsoleHost): PageCommand {
  return {
    help: 'downloads the selected blocks: vox or schem',
    choices: BLOCK_FORMATS,
    run(argument) {
      const format = BLOCK_FORMATS.find((known) => known === argument.replace(/^\./, ''));
      if (!format) throw new InputError(`export takes one of: ${BLOCK_FORMATS.join(', ')}.`);
      return void host.download?.(format);
    },
  };
}

/** The console's log. It divides each line between the page and the simulation. */
export class GameConsole {
  readonly entries = signal<readonly ConsoleEntry[]>([]);
  readonly history = new History();
  readonly completion = new Completion((text) => this.#choices(text));
  readonly #host: ConsoleHost;
  readonly #commands: ReadonlyMap<string, PageCommand>;
  #nextId = 0;

  constructor(host: ConsoleHost) {
    this.#host = host;
    const commands = pageCommands(host.settings, { clear: () => (this.entries.value = []), missing: host.missing });
    this.#commands = new Map([...commands, ['export', exportCommand(host)], ...Object.entries(host.commands ?? {})]);
  }

  write(kind: ConsoleEntry['kind'], text: string): void {
    this.entries.value = [...this.entries.value, { id: this.#nextId++, kind, text }].slice(-MAX_ENTRIES);
  }

  /** Runs a line of commands with `;` between them. */
  run(line: string): void {
    this.write('typed', line);
    const forSimulation = splitLine(line).filter((statement) => {
      try {
        return !this.take(statement, (text) => this.write('answer', text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.write('failure', error.message);
        return false;
      }
    });
    if (forSimulation.length > 0) this.#host.send(forSimulation.join(';'));
  }

  /** Carries out a statement if it is the page's, and says whether it was. Throws `InputError` for a bad one. */
  take(statement: string, answer: (text: string) => void): boolean {
    const [name, ...words] = statement.toLowerCase().split(' ');
    const argument = words.join(' ');
    if (name === 'help') return this.#help(argument, answer);
    const command = this.#commands.get(name);
    if (!command && name.startsWith('r_')) throw new InputError(describeUnknown('command', name, this.#named('r_')));
    const text = command?.run(argument, name);
    if (text !== undefined) answer(text);
    return command !== undefined;
  }

  /** Leaves the statement to the simulation wherever that has something to add. */
  #help(start: string, answer: (text: string) => void): boolean {
    const names = this.#named(start).filter((name) => start !== '' || !name.startsWith('r_'));
    if (names.length === 0) return false;
    const rows = names.map((name) => name.padEnd(18) + this.#commands.get(name)!.help);
    if (start === '') rows.push(`${'help r_'.padEnd(18)}lists the switches for drawing`);
    answer(rows.join('\n'));
    return start !== '' && this.#host.complete(start).length === 0;
  }

  #named(start: string): string[] {
    return [...this.#commands.keys()].filter((name) => name.startsWith(start));
  }

  #choices(text: string): string[] {
    const typed = text.trimStart().toLowerCase();
    const [name, word] = typed.split(/\s+/);
    const lines = (this.#commands.get(name)?.choices ?? []).map((choice) => `${name} ${choice}`);
    const own = word === undefined ? this.#named(typed) : lines.filter((line) => line.startsWith(typed));
    return [...new Set([...own, ...this.#host.complete(text)])].sort();
  }
}
