import { batch, effect, signal } from '@preact/signals';
import { InputError } from '../core/errors.ts';
import type { AppOptions, FreeCamera, JoinOptions } from './app-types.ts';
import { CombatFeed } from './combat-feed.ts';
import { GameConsole } from './console/game-console.ts';
import { LineQueue } from './console/line-queue.ts';
import { sessionCommands } from './console/session-commands.ts';
import { DebugFigures } from './debug-figures.ts';
import { Editors } from './editors.ts';
import type { Game, Picture } from './game.ts';
import { Controls } from './input/controls.ts';
import { lockPointer } from './input/pointer-lock.ts';
import { Worlds } from './loading/worlds.ts';
import type { Mode } from './mode.ts';
import { Notices } from './notices.ts';
import { downloadSelection } from './saves/download.ts';
import { stopRecording } from './saves/recording.ts';
import type { Slot } from './saves/save-store.ts';
import { Saves } from './saves/saves.ts';
import { Settings } from './settings.ts';
import { readStatus, type Status } from './status.ts';

/** `ready` is the cover of a world that has just opened. All but `spawn` stop the game, unless it is a room's. */
export type Menu =
  | 'start'
  | 'ready'
  | 'pause'
  | 'worlds'
  | 'settings'
  | 'missing'
  | 'check'
  | 'spawn'
  | 'editor'
  | 'game'
  | 'scores'
  | 'weapon';

const INNER_MENUS: readonly (Menu | undefined)[] = ['worlds', 'settings', 'missing', 'check', 'game', 'scores'];

/** All that the page shows, as signals, and the actions that change it. */
export class Session {
  readonly root: HTMLElement;
  readonly manual: boolean;
  readonly hud: boolean;
  readonly settings = new Settings();
  readonly controls = new Controls();
  readonly saves = new Saves();
  readonly notices = new Notices();
  readonly combat = new CombatFeed();
  readonly figures = new DebugFigures();
  readonly worlds: Worlds = new Worlds(this);
  readonly editors: Editors = new Editors(this);
  readonly console: GameConsole;

  readonly game = signal<Game | undefined>(undefined);
  readonly status = signal<Status | undefined>(undefined);
  readonly menu = signal<Menu | undefined>(undefined);
  readonly problem = signal<string | undefined>(undefined);
  /** What the player used last. */
  readonly device = signal<'mouse' | 'touch' | 'gamepad'>(matchMedia('(pointer: coarse)').matches ? 'touch' : 'mouse');
  readonly locked = signal(false);
  readonly lockRefused = signal(false);
  readonly consoleOpen = signal(false);
  readonly chatOpen = signal(false);
  readonly mode = signal<Mode | undefined>(undefined);
  /** False for a game that offers no way to other worlds. It outlasts that game, should it fail. */
  readonly hasStartScreen = signal(true);
  readonly dragging = signal(false);
  readonly contextLost = signal(false);
  /** These count up, to have something shown afresh. */
  readonly hurts = signal(0);
  readonly modelsAdded = signal(0);
  /** Whether a paused game must be drawn again. */
  stale = true;
  /** The key that opened the spawn menu is still down, which keeps the menu open. */
  spawnKeyHeld = false;
  /** The server that this page has joined, and can go back to. */
  invitation?: JoinOptions;

  readonly #onOpen: AppOptions['onOpen'];
  readonly #stopEffects: (() => void)[];
  readonly #lines = new LineQueue(
    () => this.game.value,
    (message) => this.#say(message, true),
  );
  #outerMenu: Menu = 'pause';
  #menuBehindConsole?: Menu;
  #isDisposed = false;
  /** We let go of the mouse ourselves, so the end of the lock is no reason to pause. */
  #unlocking = false;

  constructor(root: HTMLElement, { manual = false, hud = true, onOpen }: AppOptions) {
    this.root = root;
    this.manual = manual;
    this.hud = hud;
    this.#onOpen = onOpen;
    if (!manual) this.menu.value = 'ready';
    this.console = new GameConsole({
      settings: this.settings,
      missing: () => this.game.value?.view.missing ?? [],
      complete: (text) => {
        const simulation = this.game.value?.simulation;
        // The mounted models are listed only once somebody looks for one.
        if (/^\s*(spawn|viewmodel)\b/i.test(text)) simulation?.world.catalog.listMounted().catch(() => {});
        return [...(simulation?.complete(text) ?? []), ...(this.mode.value?.complete?.(text) ?? [])];
      },
      commands: sessionCommands(this),
      download: (format) => this.downloadBlocks(format),
      send: (line) => {
        this.mode.value?.noteLine?.(line);
        if (!this.game.value) this.console.write('failure', 'No world is open.');
        else
          this.#lines.admit(line, () =>
            this.isStopped || this.game.value?.replay ? this.#apply(line) : this.controls.run(line),
          );
      },
    });
    this.#stopEffects = [
      effect(() => this.game.value?.view.configure(this.settings.view.value)),
      effect(() => this.game.value?.audio.setVolume(this.settings.volume.value)),
      effect(() => this.game.value?.audio.setMusicVolume(this.settings.musicVolume.value)),
      effect(() => void (this.isStopped && this.game.value?.audio.suspend())),
    ];
  }

  get isPaused(): boolean {
    return this.menu.value !== undefined && this.menu.value !== 'spawn';
  }

  /** The menu that shows, or the one that it was opened from. */
  get outerMenu(): Menu | undefined {
    return INNER_MENUS.includes(this.menu.value) ? this.#outerMenu : this.menu.value;
  }

  /** Whether time stands still. A room does not wait for anyone's menu. */
  get isStopped(): boolean {
    return this.isPaused && !this.game.value?.room;
  }

  /** While a result shows, Enter belongs to its buttons. */
  get canChat(): boolean {
    return this.game.value?.room !== undefined && !this.status.value?.rules.result?.actions?.length;
  }

  /** Whether input goes to the player. */
  get isPlaying(): boolean {
    return this.game.value !== undefined && this.menu.value === undefined && !this.consoleOpen.value;
  }

  /** What the game's rules leave to the player. All of it travels as console lines. */
  get allowed(): { spawn: boolean; tools: boolean; noclip: boolean } {
    const game = this.game.value;
    const allow = game?.simulation.rules.allow;
    if (!game || !allow?.console || game.replay) return { spawn: false, tools: false, noclip: false };
    return game.room && !game.room.rules.cheats && !game.isAdmin ? { ...allow, noclip: false } : allow;
  }

  /** A room's admin keeps the console, for the room's own commands. */
  get hasConsole(): boolean {
    const game = this.game.value;
    return !game || game.simulation.rules.allow.console || game.isAdmin;
  }

  /** `locked` follows an event that comes up to a frame later, so input asks this instead. */
  hasLock(): boolean {
    return (this.root.getRootNode() as Document).pointerLockElement === this.root;
  }

  fail(error: unknown): void {
    this.problem.value = error instanceof Error ? error.message : String(error);
    this.console.write('failure', this.problem.value);
    const isExpected = error instanceof InputError || (error as Error | undefined)?.name === 'UnsolvableError';
    if (!isExpected) console.error(error);
  }

  /** Resolves when the player is in the room. */
  async join(options = this.invitation!): Promise<void> {
    this.invitation = options;
    const { goOnline } = await import('./online/index.tsx').catch((error) => {
      this.fail(error);
      throw error;
    });
    if (!this.#isDisposed) await goOnline(this, options);
  }

  setMode(mode: Mode | undefined): void {
    this.mode.value?.dispose?.();
    this.mode.value = mode;
  }

  /** From a room to the start screen. */
  leaveMode(): void {
    this.setMode(undefined);
    this.stop();
  }

  openChat(): void {
    this.controls.releaseAll();
    this.chatOpen.value = this.game.value?.room !== undefined;
  }

  tick(game: Game): void {
    game.tick(this.controls);
    this.#hear(game);
  }

  /** Runs a line in the next tick, or in the first after what it needs has been read. */
  runSoon(line: string): void {
    this.#lines.admit(line, () => this.controls.run(line));
  }

  /** Runs a line for the simulation without waiting for a tick. */
  runNow(line: string): void {
    this.#lines.admit(line, () => this.#apply(line));
  }

  downloadBlocks(format: 'vox' | 'schem'): void {
    const game = this.game.value;
    if (game) downloadSelection(game, format).catch((error) => this.#say(error.message, true));
  }

  #apply(line: string): void {
    const game = this.game.value!;
    game.apply(line, this.controls);
    this.controls.face(game.me);
    this.#hear(game);
    this.refreshStatus(game);
    this.stale = true;
  }

  refreshStatus(game: Game): void {
    const status = readStatus(game);
    if (JSON.stringify(status) !== JSON.stringify(this.status.peek())) this.status.value = status;
  }

  draw(game: Game, alpha: number, freeCamera?: FreeCamera): void {
    const { yaw, pitch } = this.controls;
    const { player } = game;
    const [fov, camera] = [this.settings.fov.value, this.settings.camera.value];
    this.refreshStatus(game);
    this.stale = false;
    if (this.contextLost.value) return;
    game.audio.listen({ player, yaw, pitch });
    const mode = this.mode.value;
    const viewmodel = this.hud && !this.isPaused;
    game.view.draw({ player, alpha, yaw, pitch, fov, camera, viewmodel, ...mode?.frame?.(alpha), ...freeCamera });
    mode?.refresh?.();
  }

  /** Shuts every menu. Play goes on even if the browser keeps the mouse, and the next click asks again. */
  async play(): Promise<void> {
    const game = this.game.value;
    if (!game || this.contextLost.value || this.worlds.waiting.value) return;
    this.menu.value = this.problem.value = this.#menuBehindConsole = undefined;
    this.consoleOpen.value = this.lockRefused.value = false;
    game.audio.resume();
    if (this.device.value !== 'mouse' || game.replay) return;
    if (!this.hasLock() || this.#unlocking) this.lockRefused.value = !(await lockPointer(this.root));
  }

  show(wanted: Menu): void {
    const menu = wanted === 'start' && !this.hasStartScreen.value ? 'ready' : wanted;
    if (!INNER_MENUS.includes(this.menu.value))
      this.#outerMenu = this.menu.value ?? (this.game.value ? 'pause' : 'start');
    this.menu.value = menu;
    this.consoleOpen.value = false;
    this.#letGo();
    if (menu === 'pause') this.saves.autosave();
    if (menu === 'start' || menu === 'worlds') this.saves.refresh();
  }

  /** Escape: one step out of wherever the player is. */
  back(): void {
    const menu = this.menu.value;
    if (this.consoleOpen.value) this.showConsole(false);
    else if (this.worlds.waiting.value) this.worlds.cancel();
    else if (INNER_MENUS.includes(menu)) this.show(this.#outerMenu);
    else if (menu === 'editor') this.editors.leave();
    else if (menu === 'pause' || menu === 'spawn' || menu === 'weapon') this.play();
    else if (menu !== 'start' && this.game.value) this.show('pause');
  }

  /** Lets the player point at buttons while play goes on. */
  freeMouse(): void {
    this.#letGo();
  }

  /** Something has taken the player away: stop, and keep their work. */
  interrupt(): void {
    if (this.game.value && !this.isPaused) this.show('pause');
    else this.saves.autosave();
  }

  showConsole(open: boolean): void {
    if (open && !this.hasConsole) return;
    if (open) {
      this.#menuBehindConsole = this.menu.value;
      if (this.menu.value === 'spawn') this.menu.value = this.#menuBehindConsole = undefined;
      this.consoleOpen.value = true;
      this.#letGo();
    } else {
      this.consoleOpen.value = false;
      if (!this.#menuBehindConsole) this.play();
    }
  }

  onLockChange(): void {
    const [had, has] = [this.locked.value, this.hasLock()];
    const asked = this.#unlocking;
    this.locked.value = has;
    this.#unlocking = false;
    // A menu was opened while the request for this lock was on its way.
    if (has && (!this.isPlaying || this.game.value?.replay)) this.#letGo();
    else if (had && !has && !asked && this.isPlaying) this.show('pause');
  }

  /** Puts a newly loaded game in the place of the present one. */
  adopt(game: Game, slot?: Slot): void {
    this.saves.autosave();
    const isFirst = this.game.value === undefined;
    batch(() => {
      this.#replaceGame(game, slot);
      this.controls.face(game.me);
      this.refreshStatus(game);
      this.hasStartScreen.value = game.simulation.rules.allow.startScreen;
      const keepsMenu = isFirst && this.hasStartScreen.value && this.menu.value !== 'pause' && !slot && game.isAlone;
      if (this.menu.value && !keepsMenu) this.menu.value = this.manual && game.room ? undefined : 'ready';
    });
    if (!this.menu.value && !this.manual) game.audio.resume();
    if (game.replay) this.#letGo();
    this.#watchContext(game);
    this.#onOpen?.(game.simulation.world);
  }

  /** Goes on with another view of the same game. */
  replacePicture(game: Game, picture: Picture): void {
    const old = game.picture.value;
    old.canvas.replaceWith(picture.canvas);
    game.picture.value = picture;
    old.dispose();
    this.contextLost.value = false;
    this.#watchContext(game);
    this.stale = true;
  }

  #watchContext(game: Game): void {
    const { canvas } = game;
    const onContext = ({ type }: Event) => {
      if (this.game.value?.canvas !== canvas) return;
      this.contextLost.value = type === 'webglcontextlost';
      this.stale = true;
      this.interrupt();
    };
    for (const type of ['webglcontextlost', 'webglcontextrestored']) canvas.addEventListener(type, onContext);
  }

  /** Ends the world in play without saving it, since it may be broken. */
  stop(): void {
    batch(() => {
      this.#replaceGame(undefined);
      this.show('start');
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.setMode(undefined);
    this.editors.dispose();
    this.worlds.cancel();
    this.saves.autosave().then(() => this.saves.store.close());
    for (const stop of this.#stopEffects) stop();
    this.#letGo();
    this.#replaceGame(undefined);
  }

  #letGo(): void {
    this.controls.releaseAll();
    if (!this.hasLock()) return;
    this.#unlocking = true;
    document.exitPointerLock();
  }

  #say(text: string, failed: boolean): void {
    this.console.write(failed ? 'failure' : 'answer', text);
    if (!this.consoleOpen.value) this.notices.add(text, failed);
  }

  #hear(game: Game): void {
    for (const event of game.simulation.events) {
      if ('player' in event && event.player !== game.player && event.player !== 0) continue;
      if (event.type === 'console') this.#say(event.text, event.failed);
      else if (event.type === 'notice') this.#say(event.text, false);
      else if (event.type === 'reseed' && game.isAlone) this.worlds.reseed(event.seed);
      else if (event.type === 'warning') this.#say(event.text, true);
      else if ((event.type === 'damage' && event.amount > 0) || event.type === 'death') this.hurts.value++;
    }
    this.combat.hear(game);
    this.figures.logEvents(game);
    this.saves.afterTick();
  }

  #replaceGame(game: Game | undefined, slot?: Slot): void {
    const old = this.game.value;
    if (old?.recording.value) stopRecording(this, old);
    this.game.value = game;
    // A room's mode outlasts its games, until a game of another kind is opened.
    if (game ? !game.room : old?.replay) this.setMode(game?.createMode?.(this, game));
    old?.canvas.remove();
    old?.dispose();
    if (game) this.root.prepend(game.canvas);
    this.saves.track(game, slot);
    this.controls.reset();
    this.figures.clear();
    this.combat.clear();
    this.hurts.value = 0;
    this.contextLost.value = false;
    this.stale = true;
  }
}
