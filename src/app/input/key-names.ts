import { signal } from '@preact/signals';

const NAMES: Readonly<Record<string, string>> = {
  Mouse0: 'Left click',
  Mouse1: 'Middle click',
  Mouse2: 'Right click',
  Mouse3: 'Mouse 4',
  Mouse4: 'Mouse 5',
  ShiftLeft: 'Shift',
  AltLeft: 'Alt',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageUp: 'PgUp',
  PageDown: 'PgDn',
  Backquote: '`',
};

type Layout = ReadonlyMap<string, string>;

const layout = signal<Layout | undefined>(undefined);

/** Where the browser tells, letters are then named as this keyboard prints them. */
export function learnLayout(): void {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Layout> } };
  keyboard?.getLayoutMap?.().then(
    (map) => (layout.value = map),
    () => {},
  );
}

export function keyName(key: string): string {
  const printed = key.startsWith('Digit') ? undefined : layout.value?.get(key)?.toUpperCase();
  return NAMES[key] ?? printed ?? key.replace(/^(Key|Digit)/, '').replace(/(?<=[a-z])(?=[A-Z\d])/g, ' ');
}
