import { signal } from '@preact/signals';
import type { Editor, EditorScreen } from './editor/index.ts';
import type { Menu, Session } from './session.ts';
import type { ShapeEditor, ShapeScreen } from './shape-editor/index.ts';

/** The level editor and the shape editor. Each is loaded when it is first opened, and then kept as it was left. */
export class Editors {
  readonly level = signal<{ model: Editor; Screen: typeof EditorScreen } | undefined>(undefined);
  readonly shape = signal<{ model: ShapeEditor; Screen: typeof ShapeScreen } | undefined>(undefined);
  /** Which of the two the `editor` menu shows. */
  readonly shown = signal<'level' | 'shape'>('level');
  readonly #session: Session;
  #menuBehind: Menu = 'start';
  #isDisposed = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The one that dropped files go to. */
  get opened(): Editor | ShapeEditor | undefined {
    return this[this.shown.value].value?.model;
  }

  /** With `link`, it shows what that shared link holds. */
  async openLevel(link?: string): Promise<void> {
    const session = this.#session;
    const menu = session.outerMenu;
    if (!session.hasStartScreen.value) return;
    if (menu !== 'editor') this.#menuBehind = menu === 'start' || session.worlds.isFromEditor ? 'start' : 'pause';
    session.saves.autosave();
    await this.#open('level', async () => {
      const { Editor, EditorScreen } = await import('./editor/index.ts');
      if (this.#isDisposed) return;
      this.level.value ??= { model: new Editor(session), Screen: EditorScreen };
      await this.level.value.model.enter(link);
    });
  }

  openShape(): Promise<void> {
    this.#menuBehind = this.#session.outerMenu === 'start' ? 'start' : 'pause';
    return this.#open('shape', async () => {
      const { ShapeEditor, ShapeScreen } = await import('./shape-editor/index.ts');
      this.shape.value ??= { model: new ShapeEditor(this.#session), Screen: ShapeScreen };
    });
  }

  leave(): void {
    this.#session.show(this.#session.game.value ? this.#menuBehind : 'start');
  }

  dispose(): void {
    this.#isDisposed = true;
    this.level.value?.model.dispose();
  }

  async #open(which: 'level' | 'shape', load: () => Promise<void>): Promise<void> {
    const session = this.#session;
    session.problem.value = undefined;
    this.shown.value = which;
    session.show('editor');
    await load().catch((error) => {
      this.leave();
      session.fail(error);
    });
  }
}
