import { useEffect, useRef, useState } from 'preact/hooks';
import { builtInRules } from '../../../generate/built-in/index.ts';
import { Sheet } from '../../ui/dialog.tsx';
import { capitalize, OpenButton } from '../../ui/fields.tsx';
import { WorldPicture } from '../../ui/world-picture.tsx';
import { EDITOR_ENDINGS } from '../design-files.ts';
import type { StoredDesign } from '../design-store.ts';
import type { Editor } from '../editor.ts';
import { EXPORT_FORMATS } from '../exports.ts';

interface Props {
  editor: Editor;
}

const METHODS = new Map(
  Object.entries({
    crypt: 'Learnt from a drawing',
    mine: 'A grid of rooms, side on',
    keep: 'Sections, keys and locks',
    track: 'A closed circuit',
  }),
);

const closing = (editor: Editor) => () => (editor.sheet.value = undefined);

export function OpenSheet({ editor }: Props) {
  const [stored, setStored] = useState<StoredDesign[]>([]);
  const [doubted, setDoubted] = useState<string>();
  const list = () => editor.store.list().then(setStored, () => {});
  useEffect(() => void list(), [editor.storage.value]);
  return (
    <Sheet title="Open a level" onBack={closing(editor)}>
      <div class="py-scroll py-chooser">
        <h3>Start from</h3>
        <div class="py-cards">
          {builtInRules.names().map((name) => (
            <button key={name} type="button" class="py-card" onClick={() => editor.openBuiltIn(name)}>
              <WorldPicture name={name} />
              <b>{capitalize(name)}</b>
              <span>{METHODS.get(name)}</span>
            </button>
          ))}
        </div>
        {stored.length > 0 && <h3>In this browser</h3>}
        <ul class="py-slots" aria-label="Saved levels">
          {stored.map(({ id, name, savedAt }) => (
            <li key={id}>
              <button type="button" class="py-button" onClick={() => editor.openStored(id)}>
                <b>{name}</b>
                <small>
                  {id === editor.id.value && 'Open now · '}
                  {new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
                </small>
              </button>
              <button
                type="button"
                class={doubted === id ? 'py-button py-failure' : 'py-button py-quiet'}
                onBlur={() => setDoubted(undefined)}
                onClick={() => (doubted === id ? editor.store.delete(id).then(list, list) : setDoubted(id))}
              >
                {doubted === id ? 'Really delete' : 'Delete'}
              </button>
            </li>
          ))}
        </ul>
      </div>
      <footer>
        <OpenButton accept={EDITOR_ENDINGS} onFiles={(files) => editor.openFiles(files)}>
          Choose files…
        </OpenButton>
        <span>Rules, or a Tiled or LDtk map to learn from, with its tilesets and images</span>
      </footer>
    </Sheet>
  );
}

export function ShareSheet({ editor }: Props) {
  const [link, setLink] = useState('');
  const [problem, setProblem] = useState('');
  const [copied, setCopied] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => void editor.link().then(setLink, ({ message }) => setProblem(message)), []);
  const files = Object.keys(editor.drafting.design.value.files);

  async function copy(): Promise<void> {
    field.current!.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setProblem('The browser would not copy it. It is selected, so copy it yourself.');
    }
  }

  return (
    <Sheet title="Share" narrow onBack={closing(editor)}>
      <div class="py-share py-scroll">
        <p>The link holds the rules, paint, pins and this very level. Nothing is uploaded.</p>
        <div>
          <input
            ref={field}
            readOnly
            aria-label="Link"
            value={link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <button type="button" class="py-button py-primary" disabled={!link} onClick={copy}>
            {copied ? 'Copied' : 'Copy'}
          </button>
        </div>
        {files.length > 0 && (
          <p class="py-caution">
            Your files do not travel in a link. Send {files.join(', ')} too, to be dropped on the editor once the link
            is open.
          </p>
        )}
        {/^(localhost|127\.|\[::1\])/.test(location.host) && (
          <p>
            This address is your own machine’s. Others can put the part from # after the address of their own Propyard.
          </p>
        )}
        {problem && (
          <p class="py-failure" role="alert">
            {problem}
          </p>
        )}
      </div>
    </Sheet>
  );
}

export function ExportSheet({ editor }: Props) {
  return (
    <Sheet title="Export" narrow onBack={closing(editor)}>
      <ul class="py-slots py-scroll">
        {EXPORT_FORMATS.map((format) => (
          <li key={format.ending}>
            <button type="button" class="py-button" onClick={() => editor.export(format)}>
              <b>
                {format.title} <code>{format.ending}</code>
              </b>
              <small>{format.note}</small>
            </button>
          </li>
        ))}
      </ul>
    </Sheet>
  );
}
