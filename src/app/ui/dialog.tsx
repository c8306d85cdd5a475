import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface DialogProps {
  label: string;
  class: string;
  /** False for a cover that an embedding page shows unasked: Tab can then leave it. */
  modal?: boolean;
  children: ComponentChildren;
}

/** A menu. It takes the focus to its `data-first` control, or else to its first button. */
export function Dialog({ label, class: name, modal = true, children }: DialogProps) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const menu = element.current!;
    const { activeElement, body } = document;
    if (!modal && activeElement !== body && !menu.closest('.propyard')?.contains(activeElement)) return;
    (menu.querySelector<HTMLElement>('[data-first=true]') ?? menu.querySelector('button'))?.focus({
      preventScroll: true,
    });
  }, []);
  return (
    <section ref={element} class={name} role="dialog" aria-modal={modal} aria-label={label}>
      {children}
    </section>
  );
}

/** A titled sheet in the middle of the screen, with a way back. */
export function Sheet(props: { title: string; onBack(): void; narrow?: boolean; children: ComponentChildren }) {
  return (
    <Dialog label={props.title} class="py-shade">
      <div class={props.narrow ? 'py-sheet py-panel py-narrow' : 'py-sheet py-panel'}>
        <header>
          <h2>{props.title}</h2>
          <button type="button" class="py-button" onClick={props.onBack}>
            Back
          </button>
        </header>
        {props.children}
      </div>
    </Dialog>
  );
}
