import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameConsole } from '../console/game-console.ts';

/** A mounted game offers ten thousand models. */
const MOST_CHOICES = 100;

export function ConsolePanel({ model }: { model: GameConsole }) {
  const [text, setText] = useState('');
  const box = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const { history, completion } = model;
  const entries = model.entries.value;

  useLayoutEffect(() => {
    const input = box.current!;
    input.focus();
    // Selecting text in the log takes the focus away. Typing brings it back, but Ctrl+C must still copy.
    const refocus = ({ ctrlKey, metaKey, key, target }: KeyboardEvent) => {
      const isFree = target === document.body || log.current?.contains(target as Node);
      if (isFree && !ctrlKey && !metaKey && key !== 'Shift') input.focus();
    };
    window.addEventListener('keydown', refocus);
    return () => window.removeEventListener('keydown', refocus);
  }, []);
  useLayoutEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [entries]);

  /** Writes the box at once, since the next key may come before the next render. */
  function show(line: string): void {
    box.current!.value = line;
    setText(line);
  }

  function edit(line: string): void {
    completion.reset();
    show(line);
  }

  function submit(line: string): void {
    edit('');
    if (line === '') return;
    history.add(line);
    model.run(line);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { value } = box.current!;
    if (event.isComposing) return;
    if (event.key === 'Enter') submit(value.trim());
    else if (event.key === 'Tab') show(completion.next(value, event.shiftKey ? -1 : 1));
    else if (event.key === 'ArrowUp') edit(history.browse(-1, value));
    else if (event.key === 'ArrowDown') edit(history.browse(1, value));
    else return;
    event.preventDefault();
  }

  function onInput(): void {
    completion.reset();
    setText(box.current!.value);
  }

  const choices = text.trim() === '' ? [] : completion.choices(text);
  const first = Math.max(0, choices.indexOf(text) - MOST_CHOICES + 1);
  return (
    <section class="py-console" aria-label="Console">
      <div ref={log} role="log">
        {entries.map(({ id, kind, text }) => (
          <p key={id} class={`py-${kind}`}>
            {text}
          </p>
        ))}
      </div>
      <label>
        <input
          ref={box}
          type="text"
          aria-label="Command"
          placeholder="Type a command, or help. Tab completes."
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onInput={onInput}
          onKeyDown={onKeyDown}
        />
      </label>
      {choices.length > 0 && (
        <ul>
          {choices.slice(first, first + MOST_CHOICES).map((choice) => (
            <li key={choice} aria-current={choice === text}>
              {choice}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
