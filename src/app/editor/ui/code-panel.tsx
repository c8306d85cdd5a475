import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';

/** Longer text is shown without colours, which would slow the typing. */
const MOST_COLORED_LINES = 1500;

/** Each line with its key or comment marked. Rows of a drawing are neither, though they may start with `#`. */
function colorLines(lines: string[]) {
  let drawingIndent = Infinity;
  return lines.map((line) => {
    const indent = line.search(/\S|$/);
    if (indent > drawingIndent || indent === line.length) return <u key={line}>{`${line}\n`}</u>;
    drawingIndent = /[|>][-+]? *$/.test(line) ? indent : Infinity;
    const [, key = '', rest, comment] = /^( *(?:- )?[\w$-]+:(?= |$))?(.*?)((?:^ *| )#[^"']*)?$/s.exec(line)!;
    return [<b key="key">{key}</b>, rest, <i key="comment">{comment}</i>, '\n'];
  });
}

export interface CodeFault {
  message: string;
  line?: number;
  column?: number;
}

interface Props {
  label: string;
  fieldLabel: string;
  /** Shown below the text while it has no fault. */
  hint: string;
  text: string;
  fault?: CodeFault;
  onInput(text: string): void;
  onBlur?(): void;
}

/** YAML to edit. A fault is marked at its line and column, with its message below. */
export function CodePanel({ label, fieldLabel, hint, text, fault, onInput, onBlur }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const mark = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => text.split('\n'), [text]);
  const colored = useMemo(() => (lines.length > MOST_COLORED_LINES ? text : colorLines(lines)), [text]);

  useLayoutEffect(() => {
    if (document.activeElement !== field.current) mark.current?.scrollIntoView({ block: 'center', inline: 'start' });
  }, [fault]);

  function goToFault(): void {
    const { line = 1, column = 1 } = fault ?? {};
    const offset = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
    field.current!.focus({ preventScroll: true });
    field.current!.setSelectionRange(offset, offset);
    mark.current?.scrollIntoView({ block: 'center' });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = text.slice(0, field.current!.selectionStart);
    const [indent] = /^ */.exec(before.slice(before.lastIndexOf('\n') + 1))!;
    // Unlike setting the value, this keeps the field's own undo.
    if (indent && document.execCommand('insertText', false, `\n${indent}`)) event.preventDefault();
  }

  return (
    <section class="py-rules" aria-label={label}>
      <div class="py-scroll">
        <div class="py-code">
          <pre class="py-gutter" aria-hidden="true">
            {lines.map((_, index) => index + 1).join('\n')}
          </pre>
          <pre aria-hidden="true">{colored}</pre>
          <textarea
            ref={field}
            aria-label={fieldLabel}
            aria-invalid={fault?.line !== undefined}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            value={text}
            onInput={({ currentTarget }) => onInput(currentTarget.value)}
            onBlur={onBlur}
            onKeyDown={onKeyDown}
          />
          {fault?.line !== undefined && (
            <div
              ref={mark}
              class="py-code-fault"
              style={{ '--line-number': fault.line - 1, '--column': fault.column! - 1 }}
            >
              <p>{fault.message}</p>
            </div>
          )}
        </div>
      </div>
      <footer class={fault && 'py-failure'}>
        {fault?.line !== undefined ? (
          <button type="button" onClick={goToFault}>
            Go to the error at line {fault.line}, column {fault.column}
          </button>
        ) : (
          (fault?.message ?? hint)
        )}
      </footer>
    </section>
  );
}
