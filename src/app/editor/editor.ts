import { effect, signal } from '@preact/signals';
import { InputError } from '../../core/errors.ts';
import { builtInRules } from '../../generate/built-in/index.ts';
import { parseSeed } from '../../generate/seed.ts';
import type { WorldFile } from '../../world/world-file.ts';
import { keyName } from '../input/key-names.ts';
import { downloadText } from '../saves/download.ts';
import type { Session } from '../session.ts';
import { Comparing } from './comparing.ts';
import { blankDesign, usable, type Work } from './design.ts';
import { readLink, writeDesign, writeLink } from './design-file.ts';
import { filesOf, workFromFiles } from './design-files.ts';
import { DesignStore } from './design-store.ts';
import { Drafting, type Made } from './drafting.ts';
import { type ExportFormat, fileStem } from './exports.ts';
import { Painting } from './painting.ts';
import { Watching } from './watching.ts';
import { WorkshopClient } from './workshop-client.ts';

/** A pause in typing after which the rules are read. */
const TYPING_MS = 300;
const AUTOSAVE_MS = 500;

export type Mode = 'paint' | 'watch' | 'seeds';
export type EditorSheet = 'open' | 'share' | 'export';

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** The level editor's state and actions. It outlives its screen, so work waits there while its level is played. */
export class Editor {
  readonly session: Session;
  readonly store = new DesignStore();
  readonly #orders = new WorkshopClient();
  /** For watching and comparing, which must not hold up the level itself. */
  readonly #sideOrders = new WorkshopClient();
  readonly drafting = new Drafting(this.#orders, blankDesign(builtInRules.get('crypt')));
  readonly painting = new Painting(this.drafting);

  readonly watching = signal<Watching | undefined>(undefined);
  readonly comparing = signal<Comparing | undefined>(undefined);
  readonly sheet = signal<EditorSheet | undefined>(undefined);
  /** A wide screen always has the brushes on show, and takes `brush` to mean `level`. */
  readonly panel = signal<'brush' | 'level' | 'rules'>('brush');
  /** The step of the route that the curve is pointed at. */
  readonly routeStep = signal<number | undefined>(undefined);
  readonly storage = signal<'untouched' | 'saving' | 'saved' | 'failed'>('untouched');
  readonly id = signal(newId());
  readonly launching = signal(false);

  readonly #lifetime = new AbortController();
  readonly #stopSaving: () => void;
  #hasOpened = false;
  #isTyping = false;
  #typingTimer?: ReturnType<typeof setTimeout>;
  #saveTimer?: ReturnType<typeof setTimeout>;

  constructor(session: Session) {
    this.session = session;
    const { past, future } = this.drafting;
    this.#stopSaving = effect(() => {
      // Read for the sake of running again when it changes.
      void this.drafting.work;
      if (past.value.length + future.value.length === 0) return;
      this.storage.value = 'saving';
      clearTimeout(this.#saveTimer);
      this.#saveTimer = setTimeout(() => this.save(), AUTOSAVE_MS);
    });
    const { signal } = this.#lifetime;
    document.addEventListener('visibilitychange', () => this.#flush(), { signal });
  }

  get mode(): Mode {
    return this.watching.value ? 'watch' : this.comparing.value ? 'seeds' : 'paint';
  }

  get name(): string {
    return this.drafting.facts.peek()?.name ?? 'Level';
  }

  /** Shows what a link holds, or else what was last worked on. */
  async enter(link?: string): Promise<void> {
    const isFirst = !this.#hasOpened;
    this.#hasOpened = true;
    if (link && (await this.#attempt(async () => this.#openGiven(await readLink(link))))) return;
    if (!isFirst) return;
    const id = this.id.value;
    const [latest] = await this.store.list().catch(() => []);
    if (id !== this.id.value) return;
    if (!latest || !(await this.openStored(latest.id))) this.drafting.refresh();
  }

  open(work: Work, id?: string): void {
    this.#flush();
    this.setMode('paint');
    this.#isTyping = false;
    this.sheet.value = undefined;
    this.id.value = id ?? newId();
    this.painting.tool.value = 'brush';
    this.painting.erases.value = false;
    this.drafting.open(work);
    this.storage.value = id ? 'saved' : 'untouched';
  }

  openBuiltIn(name: string): void {
    this.open({ design: blankDesign(builtInRules.get(name)) });
  }

  openStored(id: string): Promise<boolean> {
    return this.#attempt(async () => {
      await this.#flush();
      const work = await this.store.read(id);
      if (!work) throw new InputError('That level is no longer in this browser.');
      this.open(work, id);
    });
  }

  async openFiles(files: readonly File[]): Promise<void> {
    const { drafting } = this;
    if (files.length === 0) return;
    await this.#attempt(async () => {
      const isLacking = !drafting.hasRules;
      const { isNew, ...work } = await workFromFiles(files, drafting.design.value, isLacking);
      if (isNew) return this.#openGiven(work);
      this.sheet.value = undefined;
      const { design, snapshot } = drafting.work;
      const isArt = files.every(({ name }) => /\.(png|jpe?g|glb)$/i.test(name) && !Object.hasOwn(design.files, name));
      // A level that came by link has been waiting for its files, and art that was missing changes no cell.
      this.change({ design: work.design, snapshot: isLacking || isArt ? snapshot : undefined });
      this.session.notices.add(`The rules can now use ${files.map(({ name }) => name).join(', ')}.`);
    });
  }

  /** One undo step. */
  change(work: Work): void {
    this.setMode('paint');
    this.drafting.checkpoint();
    this.drafting.show(work);
  }

  travel(way: 'undo' | 'redo'): void {
    this.painting.end();
    this.setMode('paint');
    this.#isTyping = false;
    this.drafting[way]();
  }

  setSeed(text: string): void {
    this.#attempt(async () => {
      const [design, seed] = [this.drafting.design.value, String(parseSeed(text))];
      if (seed !== design.seed) this.change({ design: { ...design, seed } });
    });
  }

  /** Makes the level from its seed alone, keeping nothing. */
  async regrow(): Promise<void> {
    const { drafting } = this;
    const keeps = drafting.keeps.value;
    drafting.keeps.value = false;
    this.change({ design: { ...drafting.design.value } });
    await drafting.settled();
    drafting.keeps.value = keeps;
  }

  /** All that is typed until `stopTyping` is one undo step. */
  type(text: string): void {
    const { drafting } = this;
    this.setMode('paint');
    if (!this.#isTyping) drafting.checkpoint();
    this.#isTyping = true;
    drafting.design.value = { ...drafting.design.value, text };
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => drafting.work.snapshot || drafting.refresh(), TYPING_MS);
  }

  stopTyping(): void {
    this.#isTyping = false;
  }

  setMode(mode: Mode): void {
    if (mode === this.mode) return;
    const design = this.drafting.design.value;
    const from = [this.#sideOrders, design, this.drafting.rulesNumber(design)] as const;
    this.watching.value?.stop();
    this.comparing.value?.stop();
    this.#sideOrders.dispose();
    this.watching.value = mode === 'watch' ? new Watching(...from) : undefined;
    this.comparing.value = mode === 'seeds' ? new Comparing(...from) : undefined;
    this.watching.value?.play();
    this.comparing.value?.show(0);
  }

  /** Keeps the work in this browser, and says whether it could. */
  async save(): Promise<boolean> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    const id = this.id.value;
    const isStored = await this.store.write(id, this.name, this.drafting.work).then(
      () => true,
      () => false,
    );
    if (id === this.id.value && this.#saveTimer === undefined) this.storage.value = isStored ? 'saved' : 'failed';
    return isStored;
  }

  /** Keeps the work in this browser, and downloads it as rules. */
  async download(): Promise<void> {
    await this.#attempt(async () => {
      const { work, facts } = await this.#finished();
      await this.save();
      const name = `${fileStem(facts.name)}.rules.yaml`;
      downloadText(name, await writeDesign(work, facts));
      const others = Object.keys(work.design.files);
      this.session.notices.add(`Saved ${name}.${others.length > 0 ? ` Keep it beside ${others.join(', ')}.` : ''}`);
    });
  }

  async link(): Promise<string> {
    const { work, facts } = await this.#finished();
    return `${location.href.replace(/#.*/, '')}#editor=${await writeLink(work, facts)}`;
  }

  async export({ ending, write }: ExportFormat): Promise<void> {
    await this.#attempt(async () => {
      const { level, design } = await this.#onScreen();
      const stem = `${fileStem(level.name)}-${level.seed}`;
      const { content, others } = await write(level, stem, filesOf(design.files));
      const all = Object.entries({ [stem + ending]: content, ...others });
      for (const [name, data] of all) downloadText(name, data as string | Uint8Array<ArrayBuffer>);
      this.session.notices.add(`Exported ${all.map(([name]) => name).join(' and ')}.`);
    });
  }

  async play(): Promise<void> {
    if (this.launching.value) return;
    const { session } = this;
    this.launching.value = true;
    await this.#attempt(async () => {
      const { level, design } = await this.#onScreen();
      this.#flush();
      const world: WorldFile = { version: 1, name: level.name, layers: [{ kind: 'level', level }] };
      if (!(await session.worlds.playFromEditor({ world, files: filesOf(design.files) }))) return;
      if (session.device.value === 'mouse')
        session.notices.add(`${keyName(session.settings.bindings.value.editor)} goes back to the editor.`);
    });
    this.launching.value = false;
  }

  leave(): void {
    this.setMode('paint');
    this.#flush();
    this.session.worlds.cancel();
    this.session.editors.leave();
  }

  dispose(): void {
    this.#lifetime.abort();
    this.#stopSaving();
    this.setMode('paint');
    clearTimeout(this.#typingTimer);
    this.#flush().then(() => this.store.close());
    this.#orders.dispose();
  }

  /** What came from outside is stored even if it is never changed, so that a reload finds it. */
  #openGiven(work: Work): void {
    this.open(work);
    const id = this.id.value;
    this.drafting.settled().then(() => id === this.id.value && this.save());
  }

  async #flush(): Promise<void> {
    if (this.#saveTimer !== undefined) await this.save();
  }

  /** The level that is on show once the generator has caught up. */
  async #onScreen(): Promise<Made> {
    const watching = this.watching.value;
    if (watching?.snapshot.value) this.change({ design: { ...watching.design }, snapshot: watching.snapshot.value });
    this.painting.end();
    this.setMode('paint');
    const made = (await this.drafting.settled()) ?? this.drafting.made.value;
    if (!made) throw new InputError('There is no level yet. The rules say why.');
    return made;
  }

  /** The work as it can be handed on. Rules that nothing meets can be, but not rules that cannot be read. */
  async #finished() {
    const { drafting } = this;
    if (!drafting.hasRules) drafting.refresh();
    await drafting.settled();
    const { design, snapshot } = drafting.work;
    const facts = drafting.facts.value;
    if (!facts || !drafting.hasRules) throw new InputError('The rules have an error. Put that right first.');
    return { work: { design: usable(design, facts), snapshot }, facts };
  }

  async #attempt(action: () => Promise<void>): Promise<boolean> {
    this.session.problem.value = undefined;
    try {
      await action();
      return true;
    } catch (error) {
      this.session.fail(error);
      return false;
    }
  }
}
