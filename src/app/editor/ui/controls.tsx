import type { ComponentChildren } from 'preact';

/** Strokes on a 24 × 24 grid. */
const PATHS = {
  back: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  undo: 'M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4',
  redo: 'M16 4l5 5-5 5M21 9H10a6 6 0 000 12h4',
  open: 'M3 19V5h6l2 3h9v3M3 19l3-8h16l-3 8z',
  save: 'M12 3v12M7 10l5 5 5-5M4 17v3h16v-3',
  share: 'M10 14a4 4 0 006 0l3.5-3.5a4.2 4.2 0 00-6-6L12 6M14 10a4 4 0 00-6 0l-3.5 3.5a4.2 4.2 0 006 6L12 18',
  export: 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6',
  play: 'M7 4l13 8-13 8z',
  pause: 'M8 5v14M16 5v14',
  step: 'M5 5l10 7-10 7zM19 5v14',
  restart: 'M4 4v6h6M4.5 10a8 8 0 11.5 6',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  dice: 'M4 4h16v16H4zM8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1',
  brush: 'M20 3L9.5 12.5l2.5 2.5L21 4zM9 14q-4 0-4 3.5Q5 20 3 21q9 1 9-4',
  pin: 'M8 3h8M9.5 3v6L6 14h12l-3.5-5V3M12 14v7',
  erase: 'M9 20l-6-6L14 3l8 8-9 9zM8 9l8 8M13 20h8',
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  /** Its key, for the tooltip. */
  keys?: string;
  class?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
  /** Shown beside the icon. */
  children?: ComponentChildren;
}

export function IconButton({ icon, label, keys, class: name = '', pressed, disabled, onClick, children }: Props) {
  return (
    <button
      type="button"
      class={`py-button py-with-icon ${name}`}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <svg class="py-icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
      {children && <span>{children}</span>}
    </button>
  );
}

interface TabsProps<Tab extends string> {
  label: string;
  tabs: Readonly<Record<Tab, string>>;
  value: Tab;
  onChange(tab: Tab): void;
}

export function Tabs<Tab extends string>({ label, tabs, value, onChange }: TabsProps<Tab>) {
  return (
    <fieldset class="py-tabs" aria-label={label}>
      {(Object.keys(tabs) as Tab[]).map((tab) => (
        <button key={tab} type="button" data-tab={tab} aria-pressed={tab === value} onClick={() => onChange(tab)}>
          {tabs[tab]}
        </button>
      ))}
    </fieldset>
  );
}
