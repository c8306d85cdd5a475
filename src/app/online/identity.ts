import { createKey } from '../../client/connection.ts';
import { recall, remember } from '../storage.ts';

const MOODS = 'Brisk Bold Calm Clever Dizzy Eager Fuzzy Gentle Jolly Keen Lucky Merry Nimble Plucky Rusty Sunny'.split(
  ' ',
);
const BEASTS =
  'Badger Crane Dingo Ferret Gecko Heron Koala Lemur Marten Newt Otter Puffin Quail Stoat Tapir Wren'.split(' ');

/** A tab renews its hold on a key this often, in milliseconds. A hidden one's timers may run only once a minute. */
const RENEWAL = 20_000;
const HOLD = 150_000;

export function chooseNick(): string {
  const stored = recall('nick');
  if (typeof stored === 'string' && stored.trim() !== '') return stored;
  const nick = [MOODS, BEASTS].map((words) => words[Math.floor(Math.random() * words.length)]).join(' ');
  remember('nick', nick);
  return nick;
}

/** What one tab knows of one server, which outlasts a reload. Servers never learn each other's secrets. */
export class Identity {
  /** By this the server knows the player again. No two open tabs have the same. */
  readonly key: string;
  readonly #server: string;
  readonly #slot: number;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #lifetime = new AbortController();

  constructor(server: string) {
    this.#server = server;
    const stored = (slot: number) => (recall(`key.${server}.${slot}`) ?? {}) as { key?: unknown; heldUntil?: unknown };
    const isFree = (slot: number) => !(Number(stored(slot).heldUntil) > Date.now());
    // A duplicated tab remembers the slot of its original, but finds it held.
    let slot = Number(this.recall('slot')) || 0;
    if (!isFree(slot)) for (slot = 0; !isFree(slot); ) slot++;
    const { key } = stored(slot);
    this.key = typeof key === 'string' && /^[0-9a-f]{32}$/.test(key) ? key : createKey();
    this.#slot = slot;
    this.remember('slot', String(slot));
    this.#hold(HOLD);
    this.#timer = setInterval(() => this.#hold(HOLD), RENEWAL);
    const { signal } = this.#lifetime;
    addEventListener('pagehide', () => this.#hold(0), { signal });
    addEventListener('pageshow', () => this.#hold(HOLD), { signal });
  }

  recall(name: 'slot' | 'password' | 'adminToken'): string | undefined {
    try {
      return sessionStorage.getItem(`propyard.${name}.${this.#server}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  remember(name: 'slot' | 'password' | 'adminToken', value: string | undefined): void {
    try {
      if (value) sessionStorage.setItem(`propyard.${name}.${this.#server}`, value);
    } catch {}
  }

  dispose(): void {
    clearInterval(this.#timer);
    this.#lifetime.abort();
    this.#hold(0);
  }

  #hold(milliseconds: number): void {
    remember(`key.${this.#server}.${this.#slot}`, {
      key: this.key,
      heldUntil: milliseconds && Date.now() + milliseconds,
    });
  }
}
