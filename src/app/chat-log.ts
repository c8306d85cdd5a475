import { signal } from '@preact/signals';
import type { ChatLine } from '../net/protocol.ts';
import type { Session } from './session.ts';

const MOST_LINES = 50;

export interface HeardLine extends ChatLine {
  id: number;
  team: string;
}

/** What has been said in a room or a recording. The console keeps it too. */
export class ChatLog {
  readonly lines = signal<readonly HeardLine[]>([]);
  readonly #session: Session;
  #nextId = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  readonly add = (line: ChatLine): void => {
    const { game, console } = this.#session;
    const team = game.value?.simulation.state.players.find(({ id }) => id === line.player)?.team ?? '';
    this.lines.value = [...this.lines.value, { ...line, team, id: this.#nextId++ }].slice(-MOST_LINES);
    console.write('answer', line.player === 0 ? line.text : `${line.nick}: ${line.text}`);
  };

  clear(): void {
    this.lines.value = [];
  }
}
