import { signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { baseName, blobSource, memoryFiles, stackFiles } from '../../core/files.ts';
import { memberOf } from '../../core/schema.ts';
import { builtInWorlds } from '../../engine/built-ins.ts';
import { NeededFileError, saveGame } from '../../engine/index.ts';
import { takesSeed } from '../../engine/world-changes.ts';
import { isArchive } from '../../layers/source/mounts/names.ts';
import { worldOrigins } from '../../sim/world-origin.ts';
import type { Progress } from '../../world/layer.ts';
import type { FirstWorld, WorldChoice } from '../app-types.ts';
import { type Game, spawnLine } from '../game.ts';
import type { Slot } from '../saves/save-store.ts';
import type { Session } from '../session.ts';
import type { LoadOptions } from './assemble-game.ts';
import { chooseDropped, isModel, isModelDrop, isShapeDrop, isVoxelDrop, listMaps } from './dropped-files.ts';
import type { GivenFolder } from './given-folders.ts';
import { keepPlace } from './keep-place.ts';
import { loadGame } from './load-game.ts';

/** A world to open, and what to do about saving it. */
interface Opening extends FirstWorld {
  slot?: Slot;
  /** Its files came from the player, and are to be kept. */
  dropped?: boolean;
  fromEditor?: boolean;
  /** It is the game in play, opened again to be recorded. */
  record?: boolean;
  findByHash?: LoadOptions['findByHash'];
  /** For a room, whose world the server chooses. */
  enterRoom?(options: LoadOptions): Promise<Game>;
}

const SCENE = 'the world in play.json';

/** For a click or a drop, whose failure `open` has already shown. */
const shown = () => {};

/** Every way of opening a world. */
export class Worlds {
  readonly loading = signal<Progress | undefined>(undefined);
  /** A save that is waiting for one of its files. */
  readonly waiting = signal<{ error: NeededFileError; opening: Opening; refused?: string } | undefined>(undefined);
  /** The paths of the mounted maps. */
  readonly maps = signal<readonly string[]>([]);
  readonly #session: Session;
  #choice: Opening = {};
  #load?: AbortController;
  #isLoadingRoom = false;
  #first?: Promise<unknown>;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Loads a world while the present one carries on. Of two loads at once the later wins, and the other gives false. */
  async open(choose: () => Opening | Promise<Opening>): Promise<boolean> {
    const session = this.#session;
    this.cancel();
    this.#load = new AbortController();
    const { signal } = this.#load;
    session.problem.value = undefined;
    this.loading.value = { label: 'Opening', fraction: 0 };
    const onProgress = ({ label, fraction }: Progress) => {
      const last = this.loading.value;
      if (last && !signal.aborted) this.loading.value = { label, fraction: Math.max(fraction, last.fraction) };
    };
    let opening: Opening = {};
    try {
      opening = await choose();
      // That is for the session to do.
      if (opening.join) return false;
      if (!signal.aborted) this.#isLoadingRoom = opening.enterRoom !== undefined;
      // Kept even if this first world fails, so that a map dropped in its place has the same mounts.
      if (!session.game.value && !signal.aborted) this.#choose(opening);
      const findByHash = opening.findByHash ?? session.saves.findByHash;
      const options = { signal, onProgress, findByHash, view: session.settings.view.value };
      const game = await (opening.enterRoom?.(options) ?? loadGame(opening, options));
      if (signal.aborted) game.dispose();
      else this.#adopt(game, opening);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      if (error instanceof NeededFileError) {
        this.waiting.value = { error, opening };
        session.interrupt();
      } else {
        session.fail(error);
      }
      throw error;
    } finally {
      if (!signal.aborted) this.loading.value = undefined;
    }
  }

  /** Opens the world that the app starts with. */
  async openFirst(choose: () => Promise<WorldChoice>): Promise<void> {
    const opened = this.open(choose);
    this.#first = opened.catch(shown);
    await opened;
  }

  /** Takes the mounts of a first world that is not opened, since the app starts in the editor. */
  async skipFirst(choose: () => Promise<WorldChoice>): Promise<void> {
    await this.#choose(await choose().catch(() => ({})));
  }

  get isFromEditor(): boolean {
    return this.#choice.fromEditor === true;
  }

  /** Says whether it is now in play. */
  async playFromEditor(choice: WorldChoice): Promise<boolean> {
    const opened = await this.open(() => ({ ...choice, mounts: this.#choice.mounts, fromEditor: true })).catch(shown);
    if (opened) this.#session.play();
    return opened === true;
  }

  /** Opens a save of the game in play, with the same mounts. Says whether it is now in play. */
  async reopen(choose: () => Promise<Opening>): Promise<boolean> {
    return (await this.open(async () => ({ ...(await choose()), mounts: this.#choice.mounts })).catch(shown)) === true;
  }

  cancelRoom(): void {
    if (this.#isLoadingRoom) this.cancel();
  }

  cancel(): void {
    this.#isLoadingRoom = false;
    this.#load?.abort();
    this.loading.value = this.waiting.value = undefined;
  }

  /** Plays a built-in world or a mounted map from its start. One that is waiting untouched need not be loaded again. */
  async playNamed(world: string): Promise<void> {
    const session = this.#session;
    // The world behind the start screen may still be on its way.
    if (this.#choice.world === world && !session.game.value) await this.#first;
    const isPlain = this.#choice.rules === undefined && this.#choice.seed === undefined;
    const isWaiting = isPlain && this.#choice.world === world && session.game.value?.simulation.state.tick === 0;
    if (isWaiting) this.cancel();
    if (isWaiting || (await this.open(() => ({ world, mounts: this.#choice.mounts })).catch(shown))) session.play();
  }

  /** Starts a game on the world in play. Where the player could build, that is the world as they have left it. */
  async playRules(rules: WorldChoice['rules']): Promise<void> {
    const session = this.#session;
    const { simulation } = session.game.value!;
    const { slot: _, ...choice } = this.#choice;
    const choose = async () => {
      if (!session.allowed.spawn || simulation.state.tick === 0) return { ...choice, rules };
      const scene = memoryFiles({ [SCENE]: await saveGame(simulation) });
      const files = choice.files ? stackFiles([scene, choice.files]) : scene;
      return { ...choice, world: SCENE, files, rules, seed: undefined };
    };
    if (await this.open(async () => ({ ...(await choose()), fov: undefined })).catch(shown)) session.play();
  }

  /** Plays the same game on a level from another seed. A save holds only its own level, so there it goes by the name. */
  async reseed(seed: number): Promise<void> {
    const session = this.#session;
    const { world } = session.game.value!.simulation;
    const { file } = worldOrigins.get(world)!;
    const named = builtInWorlds.find(world.name) && { world: world.name, mounts: this.#choice.mounts };
    const choice = takesSeed(file) ? this.#choice : named;
    if (!choice) return session.notices.add('This level was not generated here, so it takes no seed.', true);
    const rules = memberOf(file, 'rules') as WorldChoice['rules'];
    if (!(await this.open(() => ({ ...choice, rules, seed, fov: undefined })).catch(shown))) return;
    session.play();
    session.notices.add(`Seed ${seed}`);
  }

  /** Plays a stored save, or the one before it if the latest will not open. */
  async continueFrom({ id }: Slot): Promise<void> {
    const session = this.#session;
    await session.saves.autosave();
    const stored = await session.saves.store.read(id).catch(() => undefined);
    if (!stored) return session.fail(new InputError('That save is no longer in this browser.'));
    const { mounts } = this.#choice;
    const open = (text: string, slot?: Slot) =>
      this.open(() => ({ world: 'autosave.json', files: memoryFiles({ 'autosave.json': text }), mounts, slot }));
    try {
      if (await open(stored.latest, stored.slot)) session.play();
    } catch (error) {
      if (error instanceof NeededFileError || !(error instanceof InputError) || !stored.previous) return;
      // With no slot, so that the next save does not push the only good one out.
      if (!(await open(stored.previous).catch(shown))) return;
      session.play();
      session.notices.add('The latest save was damaged, so this is the one before it.', true);
    }
  }

  openFiles(files: readonly File[], folders: readonly GivenFolder[] = []): void {
    if (files.length + folders.length === 0) return;
    const game = this.#session.game.value;
    const onlyFiles = folders.length === 0;
    const { menu, allowed } = this.#session;
    // Where a world is being chosen, a voxel or shape file is one.
    const isChoosing = menu.value === 'start' || menu.value === 'worlds' || game?.replay !== undefined;
    const canPaste = allowed.tools && !isChoosing;
    const isWorld = isChoosing && isShapeDrop(files);
    const refusal = this.#session.mode.value?.refusesFiles;
    if (menu.value === 'editor') this.#giveToEditor(files, folders);
    else if (refusal) this.#session.fail(new InputError(refusal));
    else if (onlyFiles && this.waiting.value) this.#supply(files).catch((error) => this.#session.fail(error));
    else if (onlyFiles && game && !isWorld && isModelDrop(files)) this.#addModels(game, files);
    else if (onlyFiles && game && canPaste && isVoxelDrop(files)) this.#paste(game, files[0]);
    else this.#openDrop(files, folders).catch(shown);
  }

  #giveToEditor(files: readonly File[], folders: readonly GivenFolder[]): void {
    if (folders.length > 0) this.#session.fail(new InputError('The editor takes files. Drop those in the folder.'));
    else this.#session.editors.opened?.openFiles(files);
  }

  async #openDrop(files: readonly File[], folders: readonly GivenFolder[]): Promise<void> {
    const session = this.#session;
    const before = this.waiting.value?.opening ?? this.#choice;
    const menu = session.menu.value;
    const onWarning = (text: string) => session.notices.add(text, true);
    const choose = async () => ({ ...(await chooseDropped({ files, folders, onWarning }, before)), dropped: true });
    if (!(await this.open(choose)) || !files.every(({ name }) => isArchive(name))) return;
    session.notices.add(`Mounted ${[...folders, ...files].map(({ name }) => name).join(', ')}.`);
    // The list of worlds now has its maps.
    if (this.#choice.world === before.world && (menu === 'start' || menu === 'worlds')) session.show(menu);
  }

  async #supply(files: readonly File[]): Promise<void> {
    const waiting = this.waiting.value!;
    const hashes = await Promise.all(files.map((file) => this.#session.saves.offer(file)));
    if (this.waiting.value !== waiting) return;
    if (hashes.includes(waiting.error.needed.hash)) {
      await this.open(() => ({ ...waiting.opening, dropped: true })).catch(shown);
    } else {
      this.waiting.value = { ...waiting, refused: baseName(files[0].name) };
    }
  }

  async #paste(game: Game, file: File): Promise<void> {
    const session = this.#session;
    session.problem.value = undefined;
    try {
      const name = await game.simulation.world.blocks.addStructure(blobSource(file.name, file));
      if (session.game.value !== game) return;
      session.runNow(`paste "${name}"`);
      if (!session.isPlaying) session.play();
    } catch (error) {
      if (session.game.value === game) session.fail(error);
    }
  }

  async #addModels(game: Game, files: readonly File[]): Promise<void> {
    const session = this.#session;
    const { world } = game.simulation;
    session.problem.value = undefined;
    try {
      if (!session.allowed.spawn) throw new InputError('This game does not allow new props.');
      const companions = files.filter(({ name }) => !isModel(name)).map((file) => blobSource(file.name, file));
      for (const file of files.filter(({ name }) => isModel(name))) {
        // The console could not spell a name with a quotation mark in it.
        const name = await world.addModel(blobSource(file.name.replaceAll('"', "'"), file), companions);
        await game.load(spawnLine(name));
        if (session.game.value !== game) return;
        session.runNow(spawnLine(name));
        session.modelsAdded.value++;
        session.notices.add(`${file.name} is now in the spawn menu.`);
        session.saves.keepFiles(world);
      }
    } catch (error) {
      if (session.game.value === game) session.fail(error);
    } finally {
      game.jobs.rest();
    }
  }

  async #choose(choice: WorldChoice): Promise<void> {
    const { mounts } = choice;
    const isNew = mounts !== this.#choice.mounts;
    this.#choice = choice;
    const maps = isNew && (await listMaps(mounts ?? []).catch(shown));
    if (maps && mounts === this.#choice.mounts) this.maps.value = maps;
  }

  #adopt(game: Game, opening: Opening): void {
    const session = this.#session;
    if (!opening.record) this.#choose(opening);
    session.settings.withoutSaving(() => (session.settings.fov.value = opening.fov ?? session.settings.fov.value));
    if (opening.keepsPlace) keepPlace(session.game.value, game);
    session.adopt(game, opening.slot);
    if (opening.dropped) session.saves.keepFiles(game.simulation.world);
  }
}
