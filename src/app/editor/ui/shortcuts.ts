import { clamp } from '../../../core/math.ts';
import { steerMenu } from '../../ui/menu-focus.ts';
import { seedAfter } from '../comparing.ts';
import type { Editor } from '../editor.ts';
import { LARGEST_BRUSH } from '../painting.ts';

function actionFor(editor: Editor, event: KeyboardEvent): (() => unknown) | undefined {
  const { painting, drafting, sheet, session } = editor;
  const { code, shiftKey, repeat } = event;
  const key = event.key.toLowerCase();
  const target = event.target as HTMLElement;
  const isTyping = target.matches('textarea, select, input:not([type=range], [type=checkbox])');
  if (key === 'escape') {
    if (sheet.value) return () => (sheet.value = undefined);
    return () =>
      isTyping ? target.blur() : editor.launching.value ? session.worlds.cancel() : editor.setMode('paint');
  }
  if (sheet.value) return void steerMenu(session.root, event);
  if (event.ctrlKey || event.metaKey) {
    if (key === 's') return () => repeat || editor.download();
    if (key === 'enter') return () => editor.play();
    if (isTyping || (key !== 'z' && key !== 'y')) return undefined;
    return () => editor.travel(key === 'y' || shiftKey ? 'redo' : 'undo');
  }
  if (isTyping || event.altKey) return undefined;
  if (code === session.settings.bindings.value.editor) return () => repeat || editor.play();
  if (code === 'BracketLeft' || code === 'BracketRight')
    return () =>
      (painting.size.value = clamp(painting.size.value + (code === 'BracketLeft' ? -2 : 2), 1, LARGEST_BRUSH));
  if (painting.isStroking) return undefined;
  const layer = drafting.facts.value?.layers[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
  if (layer !== undefined) return () => painting.choose(layer);
  if (key === 'b' || key === 't') return () => (painting.tool.value = key === 'b' ? 'brush' : 'pin');
  if (key === 'e') return () => (painting.erases.value = !painting.erases.value);
  return key === 'n' ? () => editor.setSeed(seedAfter(drafting.design.value.seed)) : undefined;
}

/** Gives the editor its keys, until the function that it returns is called. */
export function listenToShortcuts(editor: Editor): () => void {
  function onKeyDown(event: KeyboardEvent): void {
    const isOurs = event.target === document.body || editor.session.root.contains(event.target as Node);
    const action = isOurs && !event.defaultPrevented && actionFor(editor, event);
    if (!action) return;
    event.preventDefault();
    action();
  }
  window.addEventListener('keydown', onKeyDown);
  return () => window.removeEventListener('keydown', onKeyDown);
}
