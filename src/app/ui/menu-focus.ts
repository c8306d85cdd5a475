// Moving through a menu with no pointer: by arrow keys, Tab or a gamepad.

export type Direction = 'up' | 'down' | 'left' | 'right';

const ARROWS: Readonly<Record<string, Direction | undefined>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

/** A gamepad crosses a slider in this many steps. */
const SLIDER_STEPS = 25;

/** Of the topmost menu. */
function controlsIn(root: HTMLElement): HTMLElement[] {
  const menu = [...root.querySelectorAll('[role=dialog]')].at(-1);
  const all = menu?.querySelectorAll<HTMLElement>('button, input, [tabindex="0"]') ?? [];
  return [...all].filter((control) => !control.matches(':disabled') && control.offsetParent !== null);
}

function focusedIn(root: HTMLElement): HTMLElement | undefined {
  return controlsIn(root).find((control) => control === (root.getRootNode() as Document).activeElement);
}

/** Gaps to the side count for more than gaps ahead, so that movement keeps to its row or column. */
function distance(from: DOMRect, to: DOMRect, direction: Direction): number {
  const ahead = {
    up: from.top - to.bottom,
    down: to.top - from.bottom,
    left: from.left - to.right,
    right: to.left - from.right,
  }[direction];
  const [start, end] =
    direction === 'up' || direction === 'down' ? (['left', 'right'] as const) : (['top', 'bottom'] as const);
  const aside = Math.max(0, to[start] - from[end], from[start] - to[end]);
  return ahead < -2 ? Infinity : ahead + 4 * aside + 0.01 * Math.abs(to[start] - from[start]);
}

function moveFocus(root: HTMLElement, direction: Direction): void {
  const [controls, focused] = [controlsIn(root), focusedIn(root)];
  if (!focused) return void controls[0]?.focus();
  const from = focused.getBoundingClientRect();
  // What is scrolled out of sight lies under other controls, so a scrolling list is searched first.
  const list = focused.closest('.py-scroll');
  for (const candidates of [controls.filter((control) => list?.contains(control)), controls]) {
    const [nearest] = candidates
      .map((control) => ({ control, gap: distance(from, control.getBoundingClientRect(), direction) }))
      .filter(({ control, gap }) => control !== focused && gap < Infinity)
      .sort((a, b) => a.gap - b.gap);
    if (nearest) return void nearest.control.focus();
  }
}

/** Arrows move the focus wherever the focused control has no use for them, and Tab stays inside the menu. */
export function steerMenu(root: HTMLElement, event: KeyboardEvent): void {
  const [controls, focused, direction] = [controlsIn(root), focusedIn(root), ARROWS[event.key]];
  if (event.key === 'Tab' && root.querySelector('[aria-modal=true]')) {
    event.preventDefault();
    const index = focused ? controls.indexOf(focused) + (event.shiftKey ? -1 : 1) : 0;
    controls.at(index % controls.length)?.focus();
  }
  if (!direction || !focused) return;
  const isSideways = direction === 'left' || direction === 'right';
  if (isSideways && focused instanceof HTMLInputElement && focused.type !== 'color' && focused.value !== '') return;
  if (
    direction === 'down' &&
    focused.scrollTop + focused.clientHeight < focused.scrollHeight - 1 &&
    focused.matches('.py-scroll')
  )
    return;
  if (direction === 'up' && focused.scrollTop > 0) return;
  event.preventDefault();
  moveFocus(root, direction);
}

export function nudgeMenu(root: HTMLElement, direction: Direction): void {
  const focused = focusedIn(root);
  const isSlider = focused instanceof HTMLInputElement && focused.type === 'range';
  if (!isSlider || direction === 'up' || direction === 'down') return void moveFocus(root, direction);
  const step = Math.max(Number(focused.step), (Number(focused.max) - Number(focused.min)) / SLIDER_STEPS);
  focused.valueAsNumber += direction === 'left' ? -step : step;
  for (const type of ['input', 'change']) focused.dispatchEvent(new Event(type, { bubbles: true }));
}

export function pressFocused(root: HTMLElement): void {
  const focused = focusedIn(root);
  if (focused) focused.click();
  else controlsIn(root)[0]?.focus();
}
