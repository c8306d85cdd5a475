import { useEffect } from 'preact/hooks';
import { MESH_FORMATS } from '../../sdf/index.ts';
import { settingOf } from '../../sdf/tree.ts';
import { CodePanel } from '../editor/ui/code-panel.tsx';
import { IconButton } from '../editor/ui/controls.tsx';
import { EDITOR_STYLES } from '../editor/ui/styles.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Choices, capitalize, OpenButton, Slider } from '../ui/fields.tsx';
import { EXAMPLES } from './examples.ts';
import { RESOLUTIONS, type ShapeEditor } from './shape-editor.ts';
import { ShapeView } from './shape-view.tsx';
import { SHAPE_STYLES } from './styles.ts';

interface Props {
  editor: ShapeEditor;
}

function Sliders({ editor: { current, values, text } }: Props) {
  const lineOf = ({ name }: { name: string }) => text.value.indexOf(` ${name}:`);
  const parameters = current.value?.shader.parameters.toSorted((a, b) => lineOf(a) - lineOf(b)) ?? [];
  return (
    <section class="py-sliders" aria-label="Parameters">
      <h3>Parameters</h3>
      {parameters.length === 0 && (
        <p>List a name under “parameters” and use it in place of a number, to get a slider.</p>
      )}
      {parameters.map((parameter) => (
        <Slider
          key={parameter.name}
          label={parameter.name}
          min={parameter.min}
          max={parameter.max}
          step={10 ** Math.floor(Math.log10((parameter.max - parameter.min || 1) / 50))}
          value={settingOf(parameter, values.value)}
          onChange={(value) => (values.value = { ...values.value, [parameter.name]: value })}
        />
      ))}
    </section>
  );
}

function Examples({ editor }: Props) {
  const draft = editor.draft.value;
  return (
    <section aria-label="Examples">
      <h3>Examples</h3>
      <div class="py-choices py-thirds">
        {Object.entries(EXAMPLES).map(([name, text]) => (
          <button
            key={name}
            type="button"
            aria-pressed={editor.text.value === text}
            onClick={() => editor.open(name, text)}
          >
            {capitalize(name)}
          </button>
        ))}
      </div>
      {draft && (
        <button type="button" class="py-button" onClick={() => editor.open(draft.name, draft.text)}>
          Back to my text
        </button>
      )}
    </section>
  );
}

function Export({ editor }: Props) {
  const { resolution, outcome } = editor;
  return (
    <section aria-label="Export">
      <h3>Export a mesh</h3>
      <Choices
        label="Cells along the longest side"
        choices={RESOLUTIONS}
        value={resolution.value}
        onChange={(cells) => (resolution.value = cells)}
      />
      <div class="py-thirds">
        {MESH_FORMATS.map((format) => (
          <button key={format} type="button" class="py-button" onClick={() => editor.export(format)}>
            .{format}
          </button>
        ))}
      </div>
      <p role="status">{outcome.value ?? 'Closed, with sharp edges, in metres.'}</p>
    </section>
  );
}

export function ShapeScreen({ editor }: Props) {
  const { session } = editor;
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!session.root.contains(event.target as Node)) return;
      if (event.key === 'Escape' && event.target instanceof HTMLTextAreaElement) event.target.blur();
      else if (event.key === 'Escape') session.editors.leave();
      else if (event.key === 's' && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        editor.download();
      }
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [editor]);
  return (
    <Dialog label="Shape editor" class="py-editor" modal={false}>
      <style>{EDITOR_STYLES + SHAPE_STYLES}</style>
      <div class="py-shapes">
        <header>
          <IconButton icon="back" label="Leave the editor" onClick={() => session.editors.leave()} />
          <hgroup>
            <h1>{capitalize(editor.name.value)}</h1>
            <p>Shape editor</p>
          </hgroup>
          <OpenButton accept=".yaml,.yml,.json,.png" onFiles={(files) => editor.openFiles(files)}>
            Open…
          </OpenButton>
          <IconButton icon="save" label="Save" keys="Ctrl+S" onClick={() => editor.download()}>
            Save
          </IconButton>
          <IconButton
            icon="play"
            label="Spawn as prop"
            class="py-primary"
            disabled={session.worlds.loading.value !== undefined || (session.game.value && !session.allowed.spawn)}
            onClick={() => editor.spawn()}
          >
            Spawn as prop
          </IconButton>
        </header>
        <CodePanel
          label="Shape"
          fieldLabel="The shape, as YAML"
          hint="The shape follows as you type. Drag the view to turn it."
          text={editor.text.value}
          fault={editor.fault.value}
          onInput={(text) => editor.type(text)}
        />
        <ShapeView editor={editor} />
        <aside class="py-facts py-scroll">
          <Sliders editor={editor} />
          <Examples editor={editor} />
          <Export editor={editor} />
        </aside>
      </div>
    </Dialog>
  );
}
