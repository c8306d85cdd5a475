import { useEffect } from 'preact/hooks';
import { keyName } from '../../input/key-names.ts';
import { Dialog } from '../../ui/dialog.tsx';
import type { Editor } from '../editor.ts';
import { BrushPanel } from './brush-panel.tsx';
import { IconButton, Tabs } from './controls.tsx';
import { LevelPanel } from './level-panel.tsx';
import { RulesPanel } from './rules-panel.tsx';
import { ExportSheet, OpenSheet, ShareSheet } from './sheets.tsx';
import { listenToShortcuts } from './shortcuts.ts';
import { Stage } from './stage.tsx';
import { EDITOR_STYLES } from './styles.ts';

const PANELS = { brush: 'Brushes', level: 'Level', rules: 'Rules' };
const SHEETS = { open: OpenSheet, share: ShareSheet, export: ExportSheet };
const STORAGE = {
  untouched: 'Level editor',
  saving: 'Saving…',
  saved: 'Saved in this browser',
  failed: 'This browser would not keep it. Save a file.',
};

function Header({ editor }: { editor: Editor }) {
  const { drafting, sheet, storage, session } = editor;
  const playKey = keyName(session.settings.bindings.value.editor);
  return (
    <header>
      <IconButton icon="back" label="Leave the editor" onClick={() => editor.leave()} />
      <hgroup>
        <h1>{drafting.facts.value?.name ?? 'Level'}</h1>
        <p class={storage.value === 'failed' ? 'py-failure' : undefined}>{STORAGE[storage.value]}</p>
      </hgroup>
      <IconButton
        icon="undo"
        label="Undo"
        keys="Ctrl+Z"
        disabled={drafting.past.value.length === 0}
        onClick={() => editor.travel('undo')}
      />
      <IconButton
        icon="redo"
        label="Redo"
        keys="Ctrl+Y"
        disabled={drafting.future.value.length === 0}
        onClick={() => editor.travel('redo')}
      />
      <nav>
        <IconButton icon="open" label="Open" onClick={() => (sheet.value = 'open')}>
          Open
        </IconButton>
        <IconButton icon="save" label="Save" keys="Ctrl+S" onClick={() => editor.download()}>
          Save
        </IconButton>
        <IconButton icon="share" label="Share" onClick={() => (sheet.value = 'share')}>
          Share
        </IconButton>
        <IconButton icon="export" label="Export" onClick={() => (sheet.value = 'export')}>
          Export
        </IconButton>
      </nav>
      <IconButton
        icon="play"
        label="Play"
        keys={playKey}
        class="py-primary"
        disabled={editor.launching.value}
        onClick={() => editor.play()}
      >
        Play <kbd>{playKey}</kbd>
      </IconButton>
    </header>
  );
}

export function EditorScreen({ editor }: { editor: Editor }) {
  const { panel, sheet } = editor;
  const OpenedSheet = sheet.value && SHEETS[sheet.value];
  useEffect(() => listenToShortcuts(editor), [editor]);
  return (
    <Dialog label="Level editor" class="py-editor" modal={false}>
      <style>{EDITOR_STYLES}</style>
      <div data-panel={panel.value} inert={OpenedSheet !== undefined}>
        <Header editor={editor} />
        <BrushPanel editor={editor} />
        <Stage editor={editor} />
        <Tabs label="Panel" tabs={PANELS} value={panel.value} onChange={(tab) => (panel.value = tab)} />
        {panel.value === 'rules' ? <RulesPanel editor={editor} /> : <LevelPanel editor={editor} />}
      </div>
      {OpenedSheet && <OpenedSheet editor={editor} />}
    </Dialog>
  );
}
