import { batch, signal } from '@preact/signals';
import { InputError } from '../core/errors.ts';
import { FOV, numberIn } from '../server/page-settings.ts';
import type { Progress } from '../world/layer.ts';
import type { AppOptions, WorldChoice } from './app-types.ts';
import { type ConsoleEntry, GameConsole, SENSITIVITY } from './console/game-console.ts';
import type { Game } from './game.ts';
import { Controls } from './input/controls.ts';
import { lockPointer } from './input/pointer-lock.ts';
import { chooseDropped } from './loading/dropped-files.ts';
import { loadGame } from './loading/load-game.ts';
import { recall } from './storage.ts';

/** All that the page shows, as signals, and the actions that change it. */
export class Session {
  readonly root: HTMLElement;
  readonly manual: boolean;
  readonly hud: boolean;
  readonly controls = new Controls();
  readonly console: GameConsole;

  readonly game = signal<Game | undefined>(undefined);
  readonly loading = signal<Progress | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** The newest answer that came while the console was shut. */
  readonly toast = signal<ConsoleEntry | undefined>(undefined);
  readonly locked = signal(false);
  readonly lockRefused = signal(false);
  readonly consoleOpen = signal(false);
  readonly hintShown = signal(true);
  readonly dragging = signal(false);
  readonly fov = signal<number>(FOV.default);
  readonly sensitivity = signal(numberIn(String(recall('sensitivity')), SENSITIVITY) ?? SENSITIVITY.default);

  readonly #onOpen: AppOptions['onOpen'];
  #choice: WorldChoice = {};
  #load?: AbortController;
  #lockAfterConsole = false;

  constructor(root: HTMLElement, { manual = false, hud = true, onOpen }: AppOptions) {
    this.root = root;
    this.manual = manual;
    this.hud = hud;
    this.#onOpen = onOpen;
    this.console = new GameConsole({
      fov: this.fov,
      sensitivity: this.sensitivity,
      missing: () => this.game.value?.view.missing ?? [],
      complete: (text) => this.game.value?.simulation.complete(text) ?? [],
      send: (line) => (this.game.value ? this.controls.run(line) : this.console.write('failure', 'No world is open.')),
    });
  }

  /** `locked` follows an event that comes up to a frame later, so input asks this instead. */
  hasLock(): boolean {
    return (this.root.getRootNode() as Document).pointerLockElement === this.root;
  }

  /** Loads a world while the present one carries on. Of two loads at once, the later wins. */
  async open(choose: () => WorldChoice | Promise<WorldChoice>): Promise<void> {
    this.#load?.abort();
    this.#load = new AbortController();
    const { signal } = this.#load;
    this.problem.value = undefined;
    this.loading.value = { label: 'Opening', fraction: 0 };
    const onProgress = ({ label, fraction }: Progress) => {
      const shown = this.loading.value;
      if (shown && !signal.aborted) this.loading.value = { label, fraction: Math.max(fraction, shown.fraction) };
    };
    try {
      const choice = await choose();
      // Kept even if this first world fails, so that a map dropped in its place has the same mounts.
      if (!this.game.value && !signal.aborted) this.#choice = choice;
      const game = await loadGame(choice, signal, onProgress);
      if (signal.aborted) game.dispose();
      else this.#adopt(game, choice);
    } catch (error) {
      if (signal.aborted) return;
      this.fail(error);
      throw error;
    } finally {
      if (!signal.aborted) this.loading.value = undefined;
    }
  }

  openFiles(files: readonly File[]): void {
    // `open` has already shown any failure.
    if (files.length > 0) this.open(() => chooseDropped(files, this.#choice)).catch(() => {});
  }

  fail(error: unknown): void {
    this.problem.value = error instanceof Error ? error.message : String(error);
    this.console.write('failure', this.problem.value);
    if (!(error instanceof InputError)) console.error(error);
  }

  tick(game: Game): void {
    game.tick(this.controls, (text, failed) => {
      const entry = this.console.write(failed ? 'failure' : 'answer', text);
      if (!this.consoleOpen.value) this.toast.value = entry;
    });
  }

  draw(game: Game, alpha: number): void {
    const { yaw, pitch } = this.controls;
    game.view.draw({ player: game.player, alpha, yaw, pitch, fov: this.fov.value, viewmodel: this.hud });
  }

  async play(): Promise<void> {
    if (!this.game.value || this.hasLock()) return;
    this.consoleOpen.value = false;
    this.problem.value = undefined;
    this.lockRefused.value = !(await lockPointer(this.root));
  }

  showConsole(open: boolean): void {
    this.consoleOpen.value = open;
    if (open) {
      this.#lockAfterConsole = this.hasLock();
      this.toast.value = undefined;
      this.controls.releaseAll();
      if (this.hasLock()) document.exitPointerLock();
    } else if (this.#lockAfterConsole) {
      lockPointer(this.root);
    }
  }

  /** Ends the world in play. */
  stop(): void {
    if (this.hasLock()) document.exitPointerLock();
    this.#replaceGame(undefined);
  }

  dispose(): void {
    this.#load?.abort();
    this.stop();
  }

  #adopt(game: Game, choice: WorldChoice): void {
    batch(() => {
      this.#replaceGame(game);
      this.#choice = choice;
      this.controls.face(game.simulation.player(game.player));
      this.fov.value = choice.fov ?? this.fov.value;
    });
    this.#onOpen?.(game.simulation.world);
  }

  #replaceGame(game: Game | undefined): void {
    this.game.value?.canvas.remove();
    this.game.value?.dispose();
    this.game.value = game;
    if (game) this.root.prepend(game.canvas);
  }
}
