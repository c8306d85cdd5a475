import { signal } from '@preact/signals';
import { type ByteSource, baseName, blobSource, readAll } from '../../core/files.ts';
import { hashFile, saveGame } from '../../engine/index.ts';
import type { World } from '../../world/world.ts';
import type { Game } from '../game.ts';
import { SaveStore, type Slot } from './save-store.ts';

/** Of play, between autosaves. */
const AUTOSAVE_SECONDS = 20;

/** The game in play, and how far it has been saved. */
interface Tracked {
  game: Game;
  slot?: Slot;
  /** A world that was only opened and looked at is not worth a slot, and would bury the ones that are. */
  built: boolean;
  history: number;
  unsaved: boolean;
  triedAtTick: number;
}

const historyLength = ({ me }: Game) => me.undo.length + me.redo.length * 1000;

function describeFailure(error: unknown): string {
  const { name, message } = error as Error;
  if (name === 'QuotaExceededError') return "The browser's storage is full.";
  return name === 'SecurityError' ? 'The browser does not let this page store anything.' : `${message}`;
}

/** Saving in the browser. Each opened world writes to a slot of its own, so none can replace another's work. */
export class Saves {
  readonly store = new SaveStore();
  readonly slots = signal<readonly Slot[]>([]);
  /** Why the last write failed, until one succeeds. */
  readonly failure = signal<string | undefined>(undefined);
  /** Files that were dropped for a save, in case storage cannot keep them. */
  readonly #offered = new Map<string, ByteSource>();
  #tracked?: Tracked;
  #queue: Promise<unknown> = Promise.resolve();

  async refresh(): Promise<void> {
    await this.#queue;
    this.slots.value = await this.store.list().catch(() => []);
  }

  /** Starts on a newly opened game. With a slot, it was continued from there. */
  track(game: Game | undefined, slot?: Slot): void {
    this.#tracked = undefined;
    // A room is saved by its server.
    if (!game?.isAlone) return;
    this.#tracked = {
      game,
      slot,
      built: slot !== undefined,
      history: historyLength(game),
      unsaved: false,
      triedAtTick: game.simulation.state.tick,
    };
  }

  /** Where the game in play was last saved. */
  get slot(): Slot | undefined {
    return this.#tracked?.slot;
  }

  afterTick(): void {
    const tracked = this.#tracked;
    if (!tracked) return;
    const { events, state, world } = tracked.game.simulation;
    tracked.unsaved = true;
    tracked.built ||=
      historyLength(tracked.game) !== tracked.history ||
      events.some(({ type }) => type === 'edit' || type === 'grab' || type === 'unfreeze' || type === 'pickup');
    if ((state.tick - tracked.triedAtTick) * world.tick >= AUTOSAVE_SECONDS) this.autosave();
  }

  /** Saves if there is anything new worth keeping, and resolves when all writes have ended. */
  async autosave(): Promise<void> {
    if (this.#tracked?.built && this.#tracked.unsaved) this.save();
    await this.#queue;
  }

  /** Takes the state at once, and says whether it was stored. */
  async save(): Promise<boolean> {
    const tracked = this.#tracked;
    if (!tracked) return false;
    const { simulation } = tracked.game;
    const { world, state } = simulation;
    Object.assign(tracked, { built: true, unsaved: false, triedAtTick: state.tick });
    const facts = { world: world.name, props: state.props.filter(({ role }) => role === 'prop').length };
    const text = saveGame(simulation);
    text.catch(() => {});

    const stored = await this.#enqueue('The game could not be saved.', async () => {
      const files = (await world.usedFiles()).map(({ hash }) => hash);
      tracked.slot = await this.store.write(await text, { ...facts, files }, tracked.slot);
      this.failure.value = undefined;
    });
    if (stored) this.keepFiles(world);
    else tracked.unsaved = true;
    await this.refresh();
    return stored;
  }

  async delete(id: number): Promise<void> {
    this.#enqueue('The save could not be deleted.', () => this.store.delete(id));
    await this.refresh();
  }

  keepFiles(world: World): void {
    this.#enqueue("The world's files could not be kept, so a save will ask for them.", async () => {
      for (const { hash, name, source } of await world.usedFiles()) {
        if (await this.store.file(hash)) continue;
        const bytes = (await readAll(source)) as Uint8Array<ArrayBuffer>;
        await this.store.keepFile(hash, baseName(name), new Blob([bytes]));
      }
    });
  }

  /** Makes a file findable by its hash, and gives that. */
  async offer(file: File): Promise<string> {
    const source = blobSource(file.name, file);
    const hash = await hashFile(source);
    this.#offered.set(hash, source);
    return hash;
  }

  readonly findByHash = async (hash: string): Promise<ByteSource | undefined> => {
    await this.#queue;
    const kept = await this.store.file(hash).catch(() => undefined);
    return this.#offered.get(hash) ?? (kept && blobSource(kept.name, kept.blob));
  };

  /** One write at a time, in order. */
  #enqueue(problem: string, write: () => Promise<void>): Promise<boolean> {
    const done = this.#queue.then(write).then(
      () => true,
      (error) => {
        this.failure.value = `${problem} ${describeFailure(error)}`;
        return false;
      },
    );
    this.#queue = done;
    return done;
  }
}
